//! Fits the weights that order NoGo's moves, to the nodes that the solver takes with them.
//!
//! A node count has no slope to follow, but there are few weights. So each random position is
//! solved twice, with the weights nudged one random way and then the opposite way, and the
//! difference stands in for the slope (simultaneous perturbation, or SPSA).

use std::array;
use std::io::Write;
use std::ops::RangeInclusive;

use rand::prelude::*;

use super::learn::{Schedule, descend};
use super::node_counts::NodeCounts;
use super::{Error, Recipe, play_at_random, repeatable};
use crate::games::go::nogo::{Weights, solve_with};
use crate::games::go::{GoPosition, Variant};
use crate::search::Budget;

/// The positions of each round.
const ROUNDS: &[usize] = &[4000];
const SCHEDULE: Schedule = Schedule { passes: 1, batch: 4, top_rate: 3.0, decay: 0.0 };
const NUDGE: f32 = 10.0;

/// A board, and how many random stones it gets.
type Boards = (&'static str, RangeInclusive<usize>);

const TRAINING: [Boards; 4] = [("4", 1..=3), ("5x4", 4..=7), ("5", 8..=11), ("6", 17..=21)];
const TRAINING_NODES: u64 = 300_000;

/// These have fewer stones than any position that training meets, or are of another size.
const HELD_OUT: [Boards; 3] = [("5x4", 3..=3), ("5", 7..=7), ("7", 26..=28)];
const HELD_OUT_NODES: u64 = 5_000_000;

/// Each round goes on from the weights of the round before. The first starts from zeros.
pub fn train(recipe: &Recipe, output: &mut impl Write) -> Result<(), Error> {
    let (mut rng, given) = (recipe.rng(), recipe.start(Weights::parse)?);
    let mut weights = given.map_or([0.0; Weights::COUNT], |given| given.0.map(|it| it as f32));
    recipe.run(ROUNDS, output, |positions| {
        let seeds: Vec<u64> = (0..positions).map(|_| rng.random()).collect();
        let mut log_nodes = 0.0;
        descend(&mut weights, &seeds, SCHEDULE, &mut rng, |weights, &seed, gradient| {
            log_nodes += add_gradient(weights, &mut StdRng::seed_from_u64(seed), gradient);
        });
        let report =
            format!("typically {:.0} nodes a position", (log_nodes / positions as f32).exp());
        (Weights(weights.map(|weight| weight.round() as i32)).to_string(), report)
    })
}

/// Returns the logarithm of a random position's nodes, and adds a guess at its slope in each
/// weight.
fn add_gradient(weights: &[f32], rng: &mut StdRng, gradient: &mut [f32]) -> f32 {
    let position = random_position(&TRAINING[rng.random_range(0..TRAINING.len())], rng);
    let signs: [f32; Weights::COUNT] = array::from_fn(|_| if rng.random() { 1.0 } else { -1.0 });
    let [ahead, behind] = [NUDGE, -NUDGE].map(|nudge| {
        let nudged = Weights(array::from_fn(|at| (weights[at] + nudge * signs[at]).round() as i32));
        // The constant keeps trivial positions, whose counts jump about, from having much say.
        (nodes(nudged, &position, TRAINING_NODES) as f32 + 2000.0).ln()
    });
    gradient.iter_mut().zip(signs).for_each(|(slope, sign)| *slope += sign * (ahead - behind));
    (ahead + behind) / 2.0
}

/// Solves random positions with these weights and with the built-in ones.
pub fn compare(
    weights: Weights,
    cases: usize,
    rng: &mut StdRng,
    output: &mut impl Write,
) -> Result<(), Error> {
    for boards in HELD_OUT {
        let mut counts = NodeCounts::default();
        for _ in 0..cases {
            let position = random_position(&boards, rng);
            counts.add([weights, Weights::BUILT_IN].map(|it| nodes(it, &position, HELD_OUT_NODES)));
        }
        writeln!(output, "board {}, {:?} stones: {counts}", boards.0, boards.1)?;
    }
    Ok(())
}

/// The nodes that it takes to solve the position, or `limit` if those are too few.
fn nodes(weights: Weights, position: &GoPosition, limit: u64) -> u64 {
    let limits = repeatable(limit);
    let budget = Budget::start(&limits);
    solve_with(weights, position, &budget).map_or(limit, |_| budget.nodes())
}

fn random_position((size, stones): &Boards, rng: &mut StdRng) -> GoPosition {
    let mut position = GoPosition::new(Variant::NoGo, size.parse().expect("a size"));
    play_at_random(&mut position, rng.random_range(stones.clone()), rng);
    position
}
