//! What the evaluation and the policy should learn from a game.

use super::games::{Game, position_after};
use crate::games::row::strong::board::Board;
use crate::games::row::strong::features::{FEATURES, features, is_background};
use crate::games::row::strong::fours::win_by_fours;
use crate::games::row::strong::model::Model;
use crate::games::row::strong::score::{self, is_loss, is_win};
use crate::games::row::strong::weights::{Side, Weights};
use crate::search::{Budget, Limits};

/// How much of a position's target comes from the next position's, and so at last from the result.
const HINDSIGHT: f32 = 0.7;

/// A position, and the odds that its mover wins.
pub struct ValueSample {
    /// The start of an input's row of weights, and the input's count.
    pub inputs: Vec<(u16, u16)>,
    pub target: f32,
}

/// The weights that each move of a position sums. The search chose the first.
pub struct PolicySample(pub Vec<[u16; 17]>);

#[derive(Default)]
pub struct Samples {
    pub values: Vec<ValueSample>,
    pub policies: Vec<PolicySample>,
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Samples {
    pub fn add(&mut self, game: &Game, model: &Model) {
        let limits = Limits::repeatable(u64::MAX);
        let budget = Budget::start(&limits);
        let mut board = Board::<4>::new(&position_after(&[]), model);
        let size = board.shapes.size();
        for (ply, target) in game.0.iter().zip(targets(game)) {
            // The search never asks about a position that it can see is won.
            if let (Some((best, score)), Some(target)) = (ply.searched, target)
                && board.quick_win().is_none()
                && win_by_fours(&mut board, &mut budget.meter()) == Ok(None)
            {
                self.values.push(ValueSample { inputs: inputs(&board), target });
                if !is_loss(score) {
                    self.policies.push(policy_sample(&board, size.bit(best)));
                }
            }
            board.play(size.bit(ply.played));
        }
    }
}

/// Each searched score, blended with those that followed as long as the search's moves were played.
fn targets(game: &Game) -> Vec<Option<f32>> {
    let mut targets = vec![None; game.0.len()];
    let mut later: Option<f32> = None;
    for (ply, target) in game.0.iter().zip(&mut targets).rev() {
        later = later.map(|odds| 1.0 - odds);
        if let Some((best, score)) = ply.searched {
            let own = sigmoid(score as f32 / score::SCALE);
            let hindsight = later.filter(|_| best == ply.played && !is_win(score.abs()));
            later = Some(own + HINDSIGHT * (hindsight.unwrap_or(own) - own));
            *target = later;
        }
    }
    targets
}

fn inputs(board: &Board<4>) -> Vec<(u16, u16)> {
    let mut inputs = Vec::new();
    for (side, color) in Side::BOTH.into_iter().zip([board.mover, board.waiter()]) {
        let mut counts = [0; FEATURES];
        let all =
            board.shapes.empty().into_iter().map(|cell| board.shapes.shapes(color, cell).each());
        for feature in all.filter(|&shapes| !is_background(shapes, 5)).flat_map(features) {
            counts[feature] += 1;
        }
        let present = (0..FEATURES).filter(|&feature| counts[feature] > 0);
        inputs
            .extend(present.map(|feature| (Weights::input(side, feature) as u16, counts[feature])));
    }
    inputs
}

fn policy_sample(board: &Board<4>, best: usize) -> PolicySample {
    let (pressure, cells) = board.choices();
    let weights = |cell| {
        let of = |side, color| {
            let features = features(board.shapes.shapes(color, cell).each());
            features.map(|feature| Weights::of_feature(pressure, side, feature))
        };
        let mut all = (of(Side::Mover, board.mover).into_iter())
            .chain(of(Side::Waiter, board.waiter()))
            .chain(board.placement_weights(pressure, cell));
        std::array::from_fn(|_| all.next().unwrap() as u16)
    };
    let others = cells.into_iter().filter(|&cell| cell != best);
    PolicySample([best].into_iter().chain(others).map(weights).collect())
}
