//! Fits the model that guides the threat prover, to the prover's own searches.

mod games;
mod harvest;
mod lesson;

use std::io::Write;
use std::ops::Range;

use rand::prelude::*;

use self::harvest::Lessons;
use self::lesson::Lesson;
use super::learn::{Circuit, Schedule, descend};
use super::node_counts::NodeCounts;
use super::{Error, Recipe, repeatable};
use crate::board::{Color, Size};
use crate::games::row::RowRule;
use crate::games::row::threat_parts::graph::{KINDS, THREATS};
use crate::games::row::threat_parts::network::{CHANNELS, HOPS, layout};
use crate::games::row::threat_parts::{Model, Prover, ThreatProver};
use crate::search::Budget;

/// The thousands of nodes that each round searches.
const ROUNDS: &[&[usize]] = &[&[300; 4], &[1000; 8], &[3000; 15], &[6000; 19]];
const SCHEDULE: Schedule = Schedule { passes: 1, batch: 32, top_rate: 0.002, decay: 0.02 };
/// The costs of open positions go stale, so only the last rounds' lessons are kept.
const ROUNDS_KEPT: usize = 3;
/// A comparison gives up on a position after so many nodes.
const COMPARED_NODES: u64 = 100_000;

/// Each round gathers lessons with the model of the round before, and fits that further.
pub fn train(recipe: &Recipe, output: &mut impl Write) -> Result<(), Error> {
    let (mut rng, given) = (recipe.rng(), recipe.start(|text| Model::FORMAT.parse(text))?);
    let mut weights = given.unwrap_or_else(|| random_weights(&mut rng));
    let (mut kept, mut circuit) = (Vec::new(), Circuit::default());
    recipe.run(&ROUNDS.concat(), output, |size| {
        kept.insert(0, gather(&Model::new(&weights), 1000 * size as u64, &mut rng));
        kept.truncate(ROUNDS_KEPT);
        let report = [0, 1].map(|turn| examine(&weights, &kept[0], turn));
        let lessons: Vec<_> = kept.iter().flatten().collect();
        descend(&mut weights, &lessons, SCHEDULE, &mut rng, |weights, lesson, gradient| {
            lesson.add_gradient(&mut circuit, weights, gradient);
        });
        (Model::FORMAT.text(&weights), report.join("; "))
    })
}

/// The model's errors on a sample of one turn's lessons. It has not seen them, so the test is fair.
fn examine(weights: &[f32], lessons: &[Lesson], turn: usize) -> String {
    let (mut circuit, mut unused) = (Circuit::default(), vec![0.0; weights.len()]);
    let lessons: Vec<_> = lessons.iter().filter(|it| it.graph.turn == turn).collect();
    let sample = lessons.iter().step_by(10);
    let errors: Vec<_> =
        sample.map(|it| it.add_gradient(&mut circuit, weights, &mut unused)).collect();
    let [worth, moves] =
        [0, 1].map(|at| errors.iter().map(|it| it[at]).sum::<f32>() / errors.len() as f32);
    let side = ["attacker", "defender"][turn];
    format!("{side} {} lessons, off by {worth:.3}, loss {moves:.3}", lessons.len())
}

/// Counts the nodes that each model takes for Black's win, from random openings of 4 and 6 stones.
pub fn compare(
    weights: &[f32],
    cases: usize,
    rng: &mut StdRng,
    output: &mut impl Write,
) -> Result<(), Error> {
    let (given, limits) = (Model::new(weights), repeatable(COMPARED_NODES));
    for rule in [RowRule::Freestyle, RowRule::Standard, RowRule::Renju] {
        let mut counts = NodeCounts::default();
        for case in 0..cases {
            let position = games::opening(Size::square(15), rule, 4 + case % 2 * 2, rng);
            let nodes = [&given, Model::built_in()].map(|model| {
                let (prover, budget) =
                    (Prover::<4, 21>::new(&position, 64 << 20, model), Budget::start(&limits));
                let way = prover.prove(&position, Color::Black, &budget);
                if matches!(way, Ok(Some(_))) { budget.nodes() } else { COMPARED_NODES }
            });
            if nodes != [COMPARED_NODES; 2] {
                counts.add(nodes);
            }
        }
        writeln!(output, "{rule:?}: {counts}")?;
    }
    Ok(())
}

/// The lessons of games that take about so many nodes in all.
fn gather(model: &Model, nodes: u64, rng: &mut StdRng) -> Vec<Lesson> {
    let (mut all, mut spent) = (Vec::new(), 0);
    while spent < nodes {
        // Short searches meet many positions, and long ones see large proofs through.
        let per_move = [(nodes / 20_000, 40), (nodes / 4000, 10), (nodes / 300, 1)];
        let per_move = per_move.choose_weighted(rng, |it| it.1).expect("positive odds").0;
        let mut lessons = Lessons::default();
        spent += games::play(model, per_move.max(300), &mut lessons, rng);
        all.extend(lessons.into_values());
    }
    all
}

/// The weights of a network that has learned nothing.
fn random_weights(rng: &mut StdRng) -> Vec<f32> {
    let mut weights = Vec::new();
    let mut add = |rows: usize, range: Range<f32>| {
        weights.extend((0..rows * CHANNELS).map(|_| rng.random_range(range.clone())));
    };
    add(layout::FIRST_HOP, -0.1..0.15);
    for _ in 0..2 * HOPS {
        add(KINDS, 0.0..0.2);
        // Every spot is linked to the whole board, whose sum must not drown the others.
        add(1, -0.02..0.02);
        add(CHANNELS, -0.3..0.3);
        add(1, 0.0..0.05);
    }
    for _ in layout::TURNS {
        add(THREATS, -0.1..0.15);
        add(1, -0.1..0.1);
        add(1, -0.03..0.03);
        add(CHANNELS, -0.3..0.3);
        add(1, 0.1..0.3);
        add(1, -0.1..0.1);
    }
    weights
}
