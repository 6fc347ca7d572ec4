//! Fitting a network by gradient descent, with Adam.

use multiversion::multiversion;
use rand::prelude::*;

use super::example::Example;
use crate::games::row::exact::policy::graph::KINDS;
use crate::games::row::exact::policy::network::{
    CHANNELS, Network, Row, Rows, run, to_point, to_track,
};

const BATCH: usize = 32;
const TOP_RATE: f32 = 0.004;
const WARM_UP_BATCHES: f32 = 300.0;
const WEIGHT_DECAY: f32 = 0.02;

/// A network that has learned nothing.
pub fn random_network(rng: &mut StdRng) -> Network {
    let mut network = Network::zero();
    let mut fill = |rows: &mut [Row], range: std::ops::Range<f32>| {
        for weight in rows.iter_mut().flat_map(|row| &mut row.0) {
            *weight = rng.random_range(range.clone());
        }
    };
    for step in &mut network.steps {
        fill(&mut step.gates, -0.4..0.6);
        // The last kind links every point to one track, whose sum must not drown the others.
        fill(&mut step.gates[KINDS - 1..], -0.05..0.05);
        fill(&mut step.mixing, -0.4..0.4);
    }
    fill(std::slice::from_mut(&mut network.output), -0.3..0.3);
    network
}

/// Goes `passes` times through the examples, with steps that shrink to nothing.
pub fn fit(network: &mut Network, examples: &mut [&Example], passes: usize, rng: &mut StdRng) {
    let (mut means, mut squares) = (Network::zero(), Network::zero());
    let batches = passes * examples.len().div_ceil(BATCH);
    let mut done = 0;
    let mut gradient = Network::zero();
    for _ in 0..passes {
        examples.shuffle(rng);
        for batch in examples.chunks(BATCH) {
            batch.iter().for_each(|example| add_gradient(network, example, &mut gradient));
            done += 1;
            let rate =
                TOP_RATE * (done as f32 / WARM_UP_BATCHES).min(1.0 - done as f32 / batches as f32);
            let moments = means.rows().zip(squares.rows());
            for ((weights, slopes), (means, squares)) in
                network.rows().zip(gradient.rows()).zip(moments)
            {
                for at in 0..CHANNELS {
                    // The small constant keeps unused weights' moments from becoming subnormal.
                    let slope = slopes.0[at] + 1e-12;
                    means.0[at] += 0.1 * (slope - means.0[at]);
                    squares.0[at] += 0.005 * (slope * slope - squares.0[at]);
                    let step = means.0[at] / (squares.0[at].sqrt() + 1e-4);
                    weights.0[at] -= rate * (step + WEIGHT_DECAY * weights.0[at]);
                }
                *slopes = Row::default();
            }
        }
    }
}

/// How likely each point should be: the cheaper its proof, the more so.
fn targets(example: &Example) -> Vec<f32> {
    let mut targets = vec![0.0; example.graph.points.len()];
    for trial in example.trials.iter().filter(|trial| trial.has_succeeded) {
        let place = example.graph.points.binary_search(&(trial.point as u8)).unwrap();
        targets[place] = (trial.nodes as f32 + 3.0).powi(-3);
    }
    normalised(targets)
}

fn normalised(odds: Vec<f32>) -> Vec<f32> {
    let sum: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / sum).collect()
}

fn probabilities(network: &Network, points: &[Row]) -> Vec<f32> {
    let scores: Vec<_> = points.iter().map(|point| network.score(point)).collect();
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    normalised(scores.iter().map(|score| (score - best).max(-20.0).exp()).collect())
}

/// The cross-entropy between the targets and the network's probabilities.
pub fn loss(network: &Network, example: &Example) -> f32 {
    let mut rows = Rows::default();
    run(network, &example.graph, &mut rows);
    let pairs = targets(example).into_iter().zip(probabilities(network, &rows.points));
    pairs.map(|(target, probability)| -target * probability.ln()).sum()
}

/// Adds the slope of [`loss`] in each weight.
#[multiversion(targets("x86_64+avx2"))]
pub fn add_gradient(network: &Network, example: &Example, gradient: &mut Network) {
    let (graph, mut rows) = (&example.graph, Rows::default());
    rows.reset(graph);
    // Step `n` reads `outputs[n + 1]`, adds to `outputs[n]` to make `sums[n]`, and mixes that.
    let (mut outputs, mut sums) = (vec![rows.tracks, rows.points], Vec::new());
    let ends = |n: usize, link| if n.is_multiple_of(2) { to_track(link) } else { to_point(link) };
    for (n, step) in network.steps.iter().enumerate() {
        let mut rows = outputs[n].clone();
        step.send(graph, |link| ends(n, link), &outputs[n + 1], &mut rows);
        sums.push(rows.clone());
        step.mix(&mut rows);
        outputs.push(rows);
    }

    let points = &outputs[outputs.len() - 1];
    let mut slopes = vec![Row::default(); points.len()];
    let mut senders_slopes = vec![Row::default(); graph.tracks];
    let errors = probabilities(network, points).into_iter().zip(targets(example));
    for (place, (probability, target)) in errors.enumerate() {
        let error = Row::splat(probability - target);
        gradient.output.add_product(error, points[place]);
        slopes[place].add_product(error, network.output);
    }
    for (n, (step, gradient)) in network.steps.iter().zip(&mut gradient.steps).enumerate().rev() {
        let mut unmixing = step.mixing;
        for (from, row) in unmixing.iter_mut().enumerate() {
            (0..CHANNELS).for_each(|to| row.0[to] = step.mixing[to].0[from]);
        }
        for ((slope, output), sum) in slopes.iter_mut().zip(&outputs[n + 2]).zip(&sums[n]) {
            let mut mixed = *slope;
            for at in 0..CHANNELS {
                mixed.0[at] = if output.0[at] > 0.0 { mixed.0[at] } else { 0.0 };
            }
            gradient.bias.add_product(mixed, Row::splat(1.0));
            let mut unmixed = Row::default();
            for (at, row) in unmixing.into_iter().enumerate() {
                gradient.mixing[at].add_product(mixed, Row::splat(sum.0[at]));
                unmixed.add_product(row, Row::splat(mixed.0[at]));
            }
            *slope = unmixed;
        }
        for &link in &graph.links {
            let ([sender, receiver], kind) = (ends(n, link), usize::from(link.kind));
            gradient.gates[kind].add_product(slopes[receiver], outputs[n + 1][sender]);
            senders_slopes[sender].add_product(slopes[receiver], step.gates[kind]);
        }
        std::mem::swap(&mut slopes, &mut senders_slopes);
    }
}
