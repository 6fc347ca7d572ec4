//! Fits the networks that order the exact prover's moves, to the prover's own searches.

mod collect;
mod example;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::ops::{Range, RangeInclusive};

use rand::prelude::*;

use self::collect::Prover;
use self::example::Choice;
use super::learn::{self, Schedule};
use super::node_counts::NodeCounts;
use super::{Error, Recipe, play_at_random};
use crate::board::Color;
use crate::games::row::exact_parts::graph::KINDS;
use crate::games::row::exact_parts::network::{CHANNELS, HOPS, Network};
use crate::games::row::exact_parts::{Networks, Role};
use crate::games::row::{RowPosition, RowRule};

/// The new examples of each round.
const ROUNDS: &[usize] = &[5_000, 15_000, 40_000, 100_000, 250_000];
const SCHEDULE: Schedule = Schedule { passes: 12, batch: 32, top_rate: 0.004, decay: 0.02 };

/// A board, its length of row, and how many random stones it gets.
type Boards = (&'static str, usize, RangeInclusive<usize>);

/// Each with its odds. The easier a board is, the fewer examples one of its positions gives.
const TRAINING: [(Boards, u32); 3] =
    [(("7", 5, 1..=10), 80), (("8", 5, 2..=20), 4), (("9x4", 4, 0..=6), 1)];

/// Each with its share of the cases, in tenths. Four stones make a position that training is
/// unlikely to have met, and it has met no 8x7 board at all.
const HELD_OUT: [(Boards, usize); 3] =
    [(("7", 5, 4..=8), 10), (("8x7", 5, 6..=12), 2), (("8", 5, 14..=22), 2)];
const HELD_OUT_NODES: u64 = 500_000;

/// Each round gathers examples with the networks of the round before, and fits those further.
pub fn train(recipe: &Recipe, output: &mut impl Write) -> Result<(), Error> {
    let (mut rng, given) = (recipe.rng(), recipe.start(|text| Networks::FORMAT.parse(text))?);
    let mut networks = given.as_deref().map(Networks::new);
    let mut weights = given.unwrap_or_else(|| Role::ALL.map(|_| random_weights(&mut rng)).concat());
    let mut examples: [Vec<Choice>; Role::ALL.len()] = Default::default();
    recipe.run(ROUNDS, output, |size| {
        for (role, choice) in gather(Prover(networks.as_ref()), size, &mut rng) {
            examples[role as usize].push(choice);
        }
        let mut report = Vec::new();
        for (role, weights) in
            Role::ALL.into_iter().zip(weights.chunks_mut(Network::ROWS * CHANNELS))
        {
            let examples = &examples[role as usize];
            let loss = learn::fit(weights, examples, SCHEDULE, &mut rng);
            report.push(format!("{role:?} {} examples, loss {loss:.3}", examples.len()));
        }
        networks = Some(Networks::new(&weights));
        (Networks::FORMAT.text(&weights), report.join("; "))
    })
}

/// Asks of random positions whether each side wins, with these weights and the built-in ones.
pub fn compare(
    weights: &[f32],
    cases: usize,
    rng: &mut StdRng,
    output: &mut impl Write,
) -> Result<(), Error> {
    let networks = Networks::new(weights);
    let provers = [Prover(Some(&networks)), Prover(Some(Networks::built_in()))];
    for (boards, tenths) in HELD_OUT {
        let mut counts = NodeCounts::default();
        for _ in 0..(cases * tenths).div_ceil(10) {
            let position = random_position(&boards, rng);
            let nodes = |prover: Prover| {
                Color::BOTH.map(|side| prover.nodes(&position, side, HELD_OUT_NODES)).iter().sum()
            };
            counts.add(provers.map(nodes));
        }
        writeln!(output, "board {}, {:?} stones: {counts}", boards.0, boards.2)?;
    }
    Ok(())
}

/// At least `count` examples, from the searches of random positions.
fn gather(prover: Prover, count: usize, rng: &mut StdRng) -> Vec<(Role, Choice)> {
    let mut examples = Vec::new();
    while examples.len() < count {
        let (boards, _) = TRAINING.choose_weighted(rng, |it| it.1).expect("positive odds").clone();
        let (position, attacker) =
            (random_position(&boards, rng), Color::BOTH[rng.random_range(0..2)]);
        examples.extend(prover.examples(&position, attacker, rng));
    }
    examples
}

fn random_position((size, connect, stones): &Boards, rng: &mut StdRng) -> RowPosition {
    let size = size.parse().expect("a size");
    let mut position = RowPosition::with_rule(size, *connect, RowRule::Freestyle);
    play_at_random(&mut position, rng.random_range(stones.clone()), rng);
    position
}

/// The weights of one network that has learned nothing.
fn random_weights(rng: &mut StdRng) -> Vec<f32> {
    let mut weights = Vec::new();
    let mut add = |rows: usize, range: Range<f32>| {
        weights.extend((0..rows * CHANNELS).map(|_| rng.random_range(range.clone())));
    };
    for _ in 0..HOPS {
        add(KINDS - 1, -0.4..0.6);
        // The last kind links every point to one track, whose sum must not drown the others.
        add(1, -0.05..0.05);
        add(CHANNELS, -0.4..0.4);
        add(1, -0.01..0.01);
    }
    add(1, -0.3..0.3);
    weights
}
