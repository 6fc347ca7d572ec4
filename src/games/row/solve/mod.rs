//! Deciding who wins a k-in-a-row position.
//!
//! There are two questions: can the side to move force a win, and can the other? Two noes are a
//! draw. Several searches take turns on them, as [`super::schedule`] lays down.

mod full_width;
mod searches;
#[cfg(test)]
mod tests;

use searches::{Searches, exact_prover};

use super::RowPosition;
use super::exact::ExactProver;
use super::shapes::Shape;
use super::threats::fastest_win;
use crate::board::{Move, Point};
use crate::game::{Outcome, Position};
use crate::search::{Budget, MoveValue, Proved, Solvable, value_moves};

/// What may be spent on making a proved win shorter.
const SHORTENING_NODES: u64 = 30_000;

impl Solvable for RowPosition {
    fn solve(&self, budget: &Budget) -> Option<Proved> {
        let exact = exact_prover(self, budget);
        let proved = take_turns(self, exact.as_deref(), None, budget)?;
        if proved.outcome != Outcome::Win(self.to_move()) {
            return Some(proved);
        }
        Some(shortened(self, proved, exact.as_deref(), budget))
    }

    fn solve_moves(&self, budget: &Budget) -> Vec<MoveValue> {
        let exact = exact_prover(self, budget);
        value_moves(self, budget, |mv, budget| {
            Some(solve_after(self, mv, exact.as_deref(), budget)?.outcome)
        })
    }

    fn solve_at_sight(&self) -> Option<Proved> {
        let (size, mover) = (self.size(), self.to_move());
        let makes_five = |&point: &Point| {
            self.stone_at(point).is_none()
                && self.lines().shapes(mover, point).each().contains(&Shape::Five)
        };
        let five = size.points().filter(makes_five).min_by_key(|&point| size.bit(point))?;
        Some(Proved { outcome: Outcome::Win(mover), line: vec![five.into()] })
    }
}

/// Solves the position after a move, with the exact prover of the position before it.
fn solve_after(
    position: &RowPosition,
    mv: Move,
    exact: Option<&dyn ExactProver>,
    budget: &Budget,
) -> Option<Proved> {
    let mut next = position.clone();
    next.play(position.to_move(), mv).ok()?;
    let finished = next.outcome().map(|outcome| Proved { outcome, line: Vec::new() });
    finished.or_else(|| take_turns(&next, exact, mv.point(), budget))
}

fn take_turns(
    position: &RowPosition,
    exact: Option<&dyn ExactProver>,
    played: Option<Point>,
    budget: &Budget,
) -> Option<Proved> {
    if let Some(win) = position.solve_at_sight() {
        return Some(win);
    }
    Searches::new(position, exact, played, budget).solve(budget).ok()
}

/// The win, by a faster first move if one is cheap to find.
fn shortened(
    position: &RowPosition,
    win: Proved,
    exact: Option<&dyn ExactProver>,
    budget: &Budget,
) -> Proved {
    let budget = budget.at_most(SHORTENING_NODES);
    let faster = fastest_win(position, position.size().area(), &budget);
    let Some(first) = faster.filter(|first| Some(first) != win.line.first()) else { return win };
    let rest = solve_after(position, first, exact, &budget).map_or(Vec::new(), |lost| lost.line);
    Proved { line: [vec![first], rest].concat(), ..win }
}
