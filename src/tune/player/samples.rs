//! What the evaluation and the policy should learn from a game.

use super::games::{CONNECT, Game, position_after};
use crate::board::Color;
use crate::games::row::RowRule;
use crate::games::row::strong_parts::{
    Board, FEATURES, Model, SCORE_SCALE, Shape, Side, UNITS, Weights, features, find_vcf,
    is_background, is_loss, is_win,
};
use crate::search::Budget;
use crate::tune::learn::{Circuit, Example, Layer, Link};
use crate::tune::repeatable;

/// How much of a position's target comes from the next position's, and so at last from the result.
const HINDSIGHT: f32 = 0.7;

/// A position, and the odds that its mover wins.
pub struct ValueSample {
    /// The row of weights of each feature that is present, and the feature's count.
    pub inputs: Vec<(u16, f32)>,
    target: f32,
}

/// The evaluation as a choice between two: a win, which gets the network's output, and a loss,
/// which scores zero.
impl Example<UNITS> for ValueSample {
    fn wire(&self, circuit: &mut Circuit<UNITS>) -> Layer {
        let inputs =
            || self.inputs.iter().copied().chain([((Weights::BIASES / UNITS) as u16, 1.0)]);
        let (counts, nothing) = (circuit.input(inputs().map(|(_, count)| count)), circuit.zeros(1));
        let links = inputs().enumerate().map(|(input, (row, _))| Link::new(input, row.into(), 0));
        let sums = circuit.send(counts, nothing, links);
        let (units, outcomes) = (circuit.rectify(sums), circuit.zeros(2));
        circuit.send(units, outcomes, [Link::new(0, Weights::OUTPUTS / UNITS, 0)])
    }

    fn target(&self, outcome: usize) -> f32 {
        [self.target, 1.0 - self.target][outcome]
    }
}

/// The weights that each move of a position sums, counted from [`Weights::POLICY`]. The search
/// chose the first move.
pub struct PolicySample(Vec<[u16; 17]>);

impl Example<1> for PolicySample {
    fn wire(&self, circuit: &mut Circuit<1>) -> Layer {
        let (one, mut links) = (circuit.input([1.0]), Vec::with_capacity(17 * self.0.len()));
        for (mv, weights) in self.0.iter().enumerate() {
            links.extend(weights.map(|weight| Link::new(0, weight.into(), mv)));
        }
        let ratings = circuit.zeros(self.0.len());
        circuit.send(one, ratings, links)
    }

    fn target(&self, mv: usize) -> f32 {
        f32::from(mv == 0)
    }
}

#[derive(Default)]
pub struct Samples {
    pub values: Vec<ValueSample>,
    pub policies: Vec<PolicySample>,
}

fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Samples {
    /// Takes the positions with one of `movers` to move. The model serves only to replay the game.
    pub fn add(&mut self, game: &Game, rule: RowRule, movers: &[Color], model: &Model) {
        let limits = repeatable(u64::MAX);
        let budget = Budget::start(&limits);
        let mut board = Board::<4>::new(&position_after(rule, &[]), model);
        let size = board.shapes.size();
        for (ply, target) in game.0.iter().zip(targets(game)) {
            // The search never asks about a position that it can see is won.
            if let (Some((best, score)), Some(target)) = (ply.searched, target)
                && movers.contains(&board.mover)
                && board.quick_win().is_none()
                && find_vcf(&mut board, &mut budget.meter()) == Ok(None)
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
            let own = sigmoid(score as f32 / SCORE_SCALE);
            let hindsight = later.filter(|_| best == ply.played && !is_win(score.abs()));
            later = Some(own + HINDSIGHT * (hindsight.unwrap_or(own) - own));
            *target = later;
        }
    }
    targets
}

/// To Renju's Black, a foul is a dead point.
fn shapes(board: &Board<4>, color: Color, cell: usize) -> [Shape; 4] {
    let is_foul = board.shapes.looks_forbidden(color, cell);
    if is_foul { [Shape::Dead; 4] } else { board.shapes.shapes(color, cell).each() }
}

fn inputs(board: &Board<4>) -> Vec<(u16, f32)> {
    let mut inputs = Vec::new();
    for (side, color) in Side::BOTH.into_iter().zip([board.mover, board.waiter()]) {
        let mut counts = [0.0; FEATURES];
        let all = board.shapes.empty().into_iter().map(|cell| shapes(board, color, cell));
        for feature in all.filter(|&shapes| !is_background(shapes, CONNECT)).flat_map(features) {
            counts[feature] += 1.0;
        }
        let present = (0..FEATURES).filter(|&feature| counts[feature] > 0.0);
        let row = |feature| (Weights::input(side, feature) / UNITS) as u16;
        inputs.extend(present.map(|feature| (row(feature), counts[feature])));
    }
    inputs
}

fn policy_sample(board: &Board<4>, best: usize) -> PolicySample {
    let (pressure, cells) = board.choices();
    let weights = |cell| {
        let of = |side, color| {
            let features = features(shapes(board, color, cell));
            features.map(|feature| Weights::of_feature(pressure, side, feature))
        };
        let mut all = (of(Side::Mover, board.mover).into_iter())
            .chain(of(Side::Waiter, board.waiter()))
            .chain(board.placement_weights(pressure, cell));
        std::array::from_fn(|_| (all.next().expect("17 weights") - Weights::POLICY) as u16)
    };
    let others = cells.into_iter().filter(|&cell| cell != best);
    PolicySample([best].into_iter().chain(others).map(weights).collect())
}
