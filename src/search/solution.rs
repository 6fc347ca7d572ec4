use std::fmt;

use super::{Budget, MoveValue};
use crate::board::Move;
use crate::game::{Outcome, Position};

/// A position whose outcome can be searched for.
pub trait Solvable: Position {
    /// The outcome with perfect play, if the budget is enough to prove it. The game is not over.
    fn solve(&self, budget: &Budget) -> Option<Proved>;

    /// The value of every legal move, with one table for them all. The game is not over.
    fn solve_moves(&self, budget: &Budget) -> Vec<MoveValue>;

    /// The outcome of an unfinished game, if it is plain without a search.
    fn solve_at_sight(&self) -> Option<Proved> {
        None
    }
}

/// An outcome that a search has proved. An estimate never takes this type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proved {
    pub outcome: Outcome,
    /// A line of play that keeps the outcome, from the side to move. It holds at least one move
    /// if that side wins or draws.
    pub line: Vec<Move>,
}

/// The answer to "who wins?". It prints as GTP's `solve` does: `b D4`, `w`, `draw C3`, `unknown`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) outcome: Option<Outcome>,
    pub(crate) best_move: Option<Move>,
    pub(crate) line: Vec<Move>,
    pub(crate) nodes: u64,
}

impl Solution {
    /// That of a position that was never searched.
    pub(crate) const UNKNOWN: Self =
        Self { outcome: None, best_move: None, line: Vec::new(), nodes: 0 };

    /// Solves any position, finished or not.
    pub(crate) fn find(position: &dyn Solvable, budget: &Budget) -> Self {
        Self::at_sight(position).unwrap_or_else(|| {
            let proved = position.solve(budget);
            Self::of(position, proved, budget.nodes())
        })
    }

    /// Solves a position that is finished, or needs no search.
    pub(crate) fn at_sight(position: &dyn Solvable) -> Option<Self> {
        let finished = position.outcome().map(|outcome| Proved { outcome, line: Vec::new() });
        Some(Self::of(position, Some(finished.or_else(|| position.solve_at_sight())?), 0))
    }

    pub(crate) fn of(position: &dyn Solvable, proved: Option<Proved>, nodes: u64) -> Self {
        let outcome = proved.as_ref().map(|proved| proved.outcome);
        let line = proved.map(|proved| proved.line).unwrap_or_default();
        let is_lost = outcome == Some(Outcome::Win(position.to_move().opponent()));
        let best_move = line.first().copied().filter(|_| !is_lost);
        Self { outcome, best_move, line, nodes }
    }

    /// The proved result of perfect play, or `None` if the limits were reached first.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// A move that achieves the outcome, if the side to move wins or draws an unfinished game.
    pub fn best_move(&self) -> Option<Move> {
        self.best_move
    }

    /// Moves that keep the outcome, from the side to move. [`crate::Engine::main_line`] follows
    /// them further than a plain solve does.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// How many positions the search visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.outcome, self.best_move) {
            (Some(outcome), Some(best_move)) => write!(f, "{outcome} {best_move}"),
            (Some(outcome), None) => write!(f, "{outcome}"),
            (None, _) => f.write_str("unknown"),
        }
    }
}
