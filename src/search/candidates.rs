//! The best few moves of a position, each with a proof or else an estimate.

use super::mcts::{Estimate, MoveEstimate};
use crate::board::{Color, Move};
use crate::game::Outcome;

#[derive(Clone, Debug, PartialEq)]
pub struct Candidates {
    pub mover: Color,
    /// The position's own, if it is proved.
    pub outcome: Option<Outcome>,
    /// Best first.
    pub moves: Vec<Candidate>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub mv: Move,
    pub worth: Worth,
    /// It starts with the move.
    pub line: Vec<Move>,
    /// The playouts or nodes that went into the estimate.
    pub visits: u64,
    /// The move's share of the belief held before any search.
    pub prior: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    Proved(Outcome),
    /// Black's share of the points, where a draw counts half.
    Estimated(f32),
}

impl Worth {
    /// What every estimate leaves for a surprise, so that none reads as a proof.
    const DOUBT: f32 = 0.01;

    pub fn estimated(win_rate: f32, color: Color) -> Self {
        let win_rate = win_rate.clamp(Self::DOUBT, 1.0 - Self::DOUBT);
        Self::Estimated(if color == Color::Black { win_rate } else { 1.0 - win_rate })
    }

    /// From 0 to 1. Only a proof reaches either end.
    pub fn win_rate(self, color: Color) -> f32 {
        let black = match self {
            Self::Proved(Outcome::Win(winner)) => f32::from(winner == Color::Black),
            Self::Proved(Outcome::Draw) => 0.5,
            Self::Estimated(win_rate) => win_rate,
        };
        if color == Color::Black { black } else { 1.0 - black }
    }

    pub fn outcome(self) -> Option<Outcome> {
        if let Self::Proved(outcome) = self { Some(outcome) } else { None }
    }
}

impl Candidates {
    /// The moves that the search has tried, and its first choice in any case.
    pub fn of(estimate: &Estimate, mover: Color) -> Self {
        let candidate = |it: &MoveEstimate| Candidate {
            mv: it.mv,
            worth: Worth::estimated(it.win_rate, mover),
            line: it.line.clone(),
            visits: it.visits,
            prior: it.prior,
        };
        let tried = (0..).zip(&estimate.moves).filter(|(order, it)| *order == 0 || it.visits > 0);
        Self { mover, outcome: None, moves: tried.map(|(_, it)| candidate(it)).collect() }
    }

    /// Those that rest on some search.
    pub fn searched(&self) -> impl Iterator<Item = &Candidate> + Clone {
        self.moves.iter().filter(|it| it.visits > 0 || it.worth.outcome().is_some())
    }

    /// What the position is worth. A proof for one move is only an estimate for the position,
    /// since a move that is not listed may be better.
    pub fn worth(&self) -> Option<Worth> {
        let best = || self.searched().next().map(|best| best.worth.win_rate(self.mover));
        self.outcome.map(Worth::Proved).or_else(|| Some(Worth::estimated(best()?, self.mover)))
    }
}
