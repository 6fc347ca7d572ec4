use super::*;
use crate::games::row::exact_parts::network::{Rows, run};
use crate::tune::learn::{Circuit, Example, add_gradient};

fn weights_and_example() -> (Vec<f32>, Choice) {
    let mut rng = StdRng::seed_from_u64(1);
    (random_weights(&mut rng), gather(Prover(None), 1, &mut rng).remove(0).1)
}

#[test]
fn the_circuit_scores_points_as_the_prover_does() {
    let (weights, choice) = weights_and_example();
    let (network, mut rows) = (Network::new(weights.as_chunks().0), Rows::default());
    run(&network, &choice.graph, &mut rows);
    let expected: Vec<_> = rows.points.iter().map(|row| network.score(row)).collect();
    let mut circuit = Circuit::default();
    let scores = choice.wire(&mut circuit);
    assert_eq!(circuit.totals(&weights, scores), expected);
}

#[test]
fn a_small_step_down_the_gradient_lowers_the_loss_by_as_much_as_it_says() {
    let (mut weights, choice) = weights_and_example();
    let (mut circuit, mut gradient) = (Circuit::default(), vec![0.0; weights.len()]);
    let before = add_gradient(&mut circuit, &weights, &choice, &mut gradient);
    let (drop, steepness) = (1e-3, gradient.iter().map(|slope| slope * slope).sum::<f32>());
    weights
        .iter_mut()
        .zip(&gradient)
        .for_each(|(weight, slope)| *weight -= slope * drop / steepness);
    let after = add_gradient(&mut circuit, &weights, &choice, &mut gradient);
    assert!((before - after - drop).abs() < drop / 5.0, "from {before} to {after}");
}
