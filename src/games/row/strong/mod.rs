//! The strong player: a proved move where there is one, and otherwise the best estimate.

mod bets;
mod board;
mod casual;
mod draws;
mod estimate;
mod features;
mod model;
mod ordering;
pub mod plans;
mod ranking;
mod score;
mod search;
mod tactics;
#[cfg(test)]
mod tests;
mod vcf;
mod weights;

/// What the trainer of the weights needs, to play games and to read their positions.
#[cfg(feature = "tune")]
pub mod for_tuning {
    pub use super::board::Board;
    pub use super::estimate::{Estimate, Estimator};
    pub use super::features::{FEATURES, features, is_background};
    pub use super::model::{Model, RATING_SCALE};
    pub use super::score::{SCALE as SCORE_SCALE, Score, is_loss, is_win};
    pub use super::vcf::find_vcf;
    pub use super::weights::{Side, UNITS, Weights};
    pub use crate::games::row::shapes::Shape;
}

use rand::prelude::*;

pub use self::casual::casual_move;
use self::estimate::{Estimate, Estimator};
use self::model::Model;
pub use self::ranking::Ranking;
use self::score::{Score, is_loss};
use super::RowPosition;
use super::provers::Provers;
use crate::board::{Move, Point};
use crate::game::{Outcome, Position};
use crate::search::{Budget, Solution};

/// The solver goes first, with a share of the time that follows its chance of finishing.
fn solver_share(empty_points: usize) -> f64 {
    match empty_points {
        0..=64 => 0.6,
        65..=100 => 0.25,
        _ => 0.04,
    }
}

/// The search's share of the time that is left. The solver checks its move with the rest.
const SEARCH_SHARE: f64 = 0.92;

/// A short search looks for a score so high that a win may be near. If it finds one, the solver
/// has a second try.
const FIRST_LOOK_SHARE: f64 = 0.25;
const PROMISING: Score = 600;
const SECOND_TRY_SHARE: f64 = 0.3;

/// A legal move for the side to move, even if the budget is already spent. The game is not over.
pub fn strong_move(position: &RowPosition, budget: &Budget, rng: &mut StdRng) -> Move {
    // The search and the solver share what the solver's lasting tables leave.
    let (_, budget) = Provers::of(position, budget);
    let budget = budget.with_memory(budget.memory() / 2);
    let mut turn = Turn::new(position, &budget, rng.random());
    if turn.points.is_empty() { Move::Pass } else { turn.choose().into() }
}

struct Turn<'a> {
    position: &'a RowPosition,
    estimator: Estimator<'a>,
    /// The legal points that are not yet proved to lose.
    points: Vec<Point>,
    budget: &'a Budget<'a>,
}

impl<'a> Turn<'a> {
    fn new(position: &'a RowPosition, budget: &'a Budget, seed: u64) -> Self {
        let model = Model::get(position.rule(), position.connect());
        let estimator = Estimator::new(position, model, budget.memory(), seed);
        Self { position, estimator, points: position.legal_points(position.to_move()), budget }
    }

    fn choose(&mut self) -> Point {
        let second_try = || {
            let is_promising = self.estimate(FIRST_LOOK_SHARE).score >= PROMISING;
            is_promising.then(|| self.proved_move(SECOND_TRY_SHARE))?
        };
        (self.estimator.only_move())
            .or_else(|| self.proved_move(solver_share(self.points.len())))
            .or_else(second_try)
            .unwrap_or_else(|| self.unless_refuted(self.estimate(SEARCH_SHARE)))
    }

    /// The move to play, if the solver settles the position in its share of the budget.
    fn proved_move(&self, share: f64) -> Option<Point> {
        let solution = solve(self.position, &self.budget.share(share))?;
        Some(match (solution.outcome()?, solution.best_move().and_then(Move::point)) {
            (Outcome::Draw, Some(draw)) => draws::trickiest_draw(self.position, draw, self.budget),
            (_, Some(win)) => win,
            // The search puts a later loss above an earlier one.
            (_, None) => self.estimate(1.0).point,
        })
    }

    /// The search's choice, made again for as long as the solver proves that it loses.
    fn unless_refuted(&mut self, first: Estimate) -> Point {
        let lost = Some(Outcome::Win(self.position.to_move().opponent()));
        let mut choice = first;
        while !is_loss(choice.score) {
            let verdict = solve(&after(self.position, choice.point), self.budget);
            if verdict.and_then(|solution| solution.outcome()) != lost {
                return choice.point;
            }
            self.points.retain(|&point| point != choice.point);
            if self.points.is_empty() {
                break;
            }
            choice = self.estimate(0.5);
        }
        // Everything seems to lose, and the first choice hides it best.
        first.point
    }

    fn estimate(&self, share: f64) -> Estimate {
        let estimate = self.estimator.best_of(&self.points, &self.budget.share(share));
        let Estimate { point, score, depth } = estimate;
        log::debug!(
            "estimate: {point} scores {score} at depth {depth}, {} nodes",
            self.budget.nodes()
        );
        estimate
    }
}

/// Does not even start the solver on a spent budget.
fn solve(position: &RowPosition, budget: &Budget) -> Option<Solution> {
    (!budget.is_spent()).then(|| Solution::find(position, budget))
}

/// The position after a legal move.
fn after(position: &RowPosition, point: Point) -> RowPosition {
    let mut next = position.clone();
    next.play(position.to_move(), point.into()).expect("a legal move");
    next
}
