//! Fits the networks to the prover's own searches. `docs/solving-gomoku.md` says how to run it.

mod collect;
mod example;
mod fit;

use std::fs;
use std::io::Write;

use rand::prelude::*;

use self::example::Example;
use super::network::Network;
use super::{FILE_SCALE, HEADER, NETWORKS, Role, parse};
use crate::games::row::naive::cases;
use crate::games::row::tuning::{file, open_log};

const ROLES: [Role; 3] = [Role::Attacker, Role::Defender, Role::Blocker];
const EXAMPLES: &str = "move-order-examples-1.txt";
const PASSES: usize = 20;

fn weights_text(networks: &mut [Network; 3]) -> String {
    let weights = networks.iter_mut().flat_map(Network::rows).flat_map(|row| row.0);
    let numbers: Vec<_> = weights.map(|w| ((w * FILE_SCALE).round() as i32).to_string()).collect();
    let lines: Vec<_> = numbers.chunks(64).map(|line| line.join(" ")).collect();
    format!("{HEADER}\n{}\n", lines.join("\n"))
}

#[test]
#[ignore = "tunes the move order, for minutes"]
fn tune_move_order() {
    let (mut log, mut rng) = open_log(EXAMPLES);
    let mut collected = 0;
    while collected < cases(300_000) {
        for example in collect::examples(&mut rng) {
            writeln!(log, "{example}").unwrap();
            collected += 1;
        }
    }
    let text = fs::read_to_string(file(EXAMPLES)).unwrap();
    let examples: Vec<_> = text.lines().map(Example::parse).collect();
    let mut networks = ROLES.map(|role| {
        let mut examples: Vec<_> = examples.iter().filter(|example| example.role == role).collect();
        let held_out = examples.split_off(examples.len() * 19 / 20);
        let mut network = fit::random_network(&mut rng);
        fit::fit(&mut network, &mut examples, PASSES, &mut rng);
        let [old, new] = [&NETWORKS[role as usize], &network].map(|network| {
            held_out.iter().map(|e| fit::loss(network, e)).sum::<f32>() / held_out.len() as f32
        });
        println!("{role:?}: {} examples; held-out loss {old:.3}, now {new:.3}", examples.len());
        network
    });
    fs::write(file("move-order.txt"), weights_text(&mut networks)).unwrap();
}

fn an_example(rng: &mut StdRng) -> Example {
    std::iter::repeat_with(|| collect::examples(rng)).flatten().next().unwrap()
}

#[test]
fn weights_and_examples_read_back_as_written() {
    assert_eq!(parse(&weights_text(&mut NETWORKS.clone())).as_ref(), Some(&*NETWORKS));
    let example = an_example(&mut StdRng::seed_from_u64(1));
    assert_eq!(Example::parse(&example.to_string()), example);
}

#[test]
fn a_small_step_down_the_gradient_lowers_the_loss_by_as_much_as_it_says() {
    let mut rng = StdRng::seed_from_u64(1);
    let (example, mut network) = (an_example(&mut rng), fit::random_network(&mut rng));
    let (before, mut gradient) = (fit::loss(&network, &example), Network::zero());
    fit::add_gradient(&network, &example, &mut gradient);
    let steepness: f32 = gradient.rows().flat_map(|row| row.0).map(|slope| slope * slope).sum();
    let drop = 1e-3;
    for (weights, slopes) in network.rows().zip(gradient.rows()) {
        weights.add_product(*slopes, super::network::Row::splat(-drop / steepness));
    }
    assert!((before - fit::loss(&network, &example) - drop).abs() < drop / 5.0);
}
