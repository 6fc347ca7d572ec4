//! Deciding who wins a k-in-a-row position.
//!
//! There are two questions: can the side to move force a win, and can the other? Two noes are a
//! draw. Several searches take turns on them, as [`super::schedule`] lays down.

mod full_width;
mod searches;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use searches::Searches;

use super::RowPosition;
use super::exact::ExactProver;
use super::provers::Provers;
use super::threats::fastest_win;
use crate::board::Move;
use crate::game::{Outcome, Position};
use crate::search::{Budget, MoveValue, Proved, Solvable, value_moves};

/// What may be spent on making a proved win shorter.
const SHORTENING_NODES: u64 = 30_000;

impl RowPosition {
    /// Solves the position, and then spends up to so many nodes on a faster win for the mover.
    pub(super) fn solve_and_shorten(&self, nodes: u64, budget: &Budget) -> Option<Proved> {
        let (solver, budget) = Solver::new(self, budget);
        let proved = solver.solve(self, &budget)?;
        if proved.outcome != Outcome::Win(self.to_move()) {
            return Some(proved);
        }
        Some(solver.shortened(self, proved, &budget.at_most(nodes)))
    }
}

impl Solvable for RowPosition {
    fn solve(&self, budget: &Budget) -> Option<Proved> {
        self.solve_and_shorten(SHORTENING_NODES, budget)
    }

    fn solve_moves(&self, budget: &Budget) -> Vec<MoveValue> {
        let (solver, budget) = Solver::new(self, budget);
        value_moves(self, &budget, |mv, budget| Some(solver.solve_after(self, mv, budget)?.outcome))
    }

    fn solve_at_sight(&self) -> Option<Proved> {
        let five = self.five_for(self.to_move())?;
        Some(Proved { outcome: Outcome::Win(self.to_move()), line: vec![five.into()] })
    }
}

/// The provers for a position and for those after it.
struct Solver {
    provers: Arc<Provers>,
    exact: Option<Arc<dyn ExactProver>>,
}

impl Solver {
    /// Of the memory that the lasting tables leave, half is for the search of every move.
    fn new<'b>(position: &RowPosition, budget: &'b Budget) -> (Self, Budget<'b>) {
        let (provers, budget) = Provers::of(position, budget);
        (Self { exact: provers.exact(position, budget.memory() / 2), provers }, budget)
    }

    fn solve(&self, position: &RowPosition, budget: &Budget) -> Option<Proved> {
        position.solve_at_sight().or_else(|| Searches::new(position, self).solve(budget).ok())
    }

    fn solve_after(&self, position: &RowPosition, mv: Move, budget: &Budget) -> Option<Proved> {
        let mut next = position.clone();
        next.play(position.to_move(), mv).ok()?;
        let finished = next.outcome().map(|outcome| Proved { outcome, line: Vec::new() });
        finished.or_else(|| self.solve(&next, budget))
    }

    /// The win, by a faster first move if one is cheap to find.
    fn shortened(&self, position: &RowPosition, win: Proved, budget: &Budget) -> Proved {
        let faster = fastest_win(position, position.size().area(), budget);
        let Some(first) = faster.filter(|first| Some(first) != win.line.first()) else {
            return win;
        };
        let rest = self.solve_after(position, first, budget).map_or(Vec::new(), |lost| lost.line);
        Proved { line: [vec![first], rest].concat(), ..win }
    }
}
