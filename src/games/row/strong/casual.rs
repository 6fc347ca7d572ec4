//! Playing below full strength, with the mistakes that people make.
//!
//! A weak player considers only a few natural moves, reads them out only a little way, and at times
//! is so taken up with its own rows that it misses a threat. It never plays a move at random.

use rand::prelude::*;

use super::board::Board;
use super::estimate::{Estimator, root_moves};
use super::model::{Model, RATING_SCALE};
use super::tactics::{Pressure, Urgency};
use crate::board::{BoardBits, Move};
use crate::game::Position;
use crate::games::row::RowPosition;
use crate::games::row::shapes::Threat;
use crate::search::Budget;

struct Habits {
    /// How many moves it considers.
    breadth: usize,
    /// How far it reads them.
    nodes: u64,
    /// How often a less natural move catches its eye: 1 follows the policy, and more is wilder.
    temperature: f32,
    /// The chance that it looks only at its own rows.
    lapse: f64,
}

const fn habits(breadth: usize, nodes: u64, temperature: f32, lapse: f64) -> Habits {
    Habits { breadth, nodes, temperature, lapse }
}

/// From level 1 up.
const LEVELS: [Habits; 9] = [
    habits(1, 0, 1.6, 0.5),
    habits(1, 0, 1.2, 0.25),
    habits(1, 0, 0.8, 0.08),
    habits(2, 30, 0.8, 0.03),
    habits(3, 100, 0.7, 0.0),
    habits(5, 300, 0.6, 0.0),
    habits(8, 1_000, 0.5, 0.0),
    habits(16, 4_000, 0.5, 0.0),
    habits(32, 16_000, 0.5, 0.0),
];

/// A four is harder to miss than a three.
const FOUR_MISSED_IN_A_LAPSE: f64 = 0.25;

const TABLE_BYTES: usize = 1 << 20;

/// A legal move at a level from 1 to 9, even if the budget is spent. The game is not over.
pub fn casual_move(position: &RowPosition, level: u8, budget: &Budget, rng: &mut StdRng) -> Move {
    let Habits { breadth, nodes, temperature, lapse } = LEVELS[usize::from(level) - 1];
    let (model, legal) = (
        Model::get(position.rule(), position.connect()),
        position.legal_points(position.to_move()),
    );
    let board = Board::<11>::new(position, model);
    let own_rows: BoardBits =
        board.own(Threat::OpenTwo).into_iter().filter(|&cell| board.is_allowed(cell)).collect();
    let is_lapse = !own_rows.is_empty()
        && rng.random_bool(match board.urgency() {
            Urgency::Five(_) => 0.0,
            Urgency::Block(_) | Urgency::Lost => lapse * FOUR_MISSED_IN_A_LAPSE,
            Urgency::None => lapse,
        });
    let (pressure, moves, breadth) = match is_lapse {
        true => (Pressure::None, own_rows, 1),
        false => (board.choices().0, root_moves(&board, &legal), breadth),
    };
    // Adding Gumbel noise and taking the top few draws them from the policy without replacement.
    let mut appeal = |cell| {
        let noise = -(-rng.random::<f32>().ln()).ln();
        (board.rate(pressure, cell) as f32 / RATING_SCALE + temperature * noise, cell)
    };
    let mut noticed: Vec<_> = moves.into_iter().map(&mut appeal).collect();
    noticed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let points: Vec<_> = noticed.iter().take(breadth).map(|it| board.shapes.point(it.1)).collect();
    match points[..] {
        [] => Move::Pass,
        [only] => only.into(),
        _ => Estimator::new(position, model, TABLE_BYTES.min(budget.memory()), rng.random())
            .best_of(&points, &budget.at_most(nodes))
            .point
            .into(),
    }
}
