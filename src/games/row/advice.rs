//! The terms in which the searches advise the writer of a proof.

use super::threats::Cursor;
use crate::board::{Color, Point};

/// What happened on the way from the root of the proof.
#[derive(Clone, Copy)]
pub enum ProofStep {
    Stone(Color, Point),
    /// The prover will answer either point with the other.
    Pair([Point; 2]),
}

impl ProofStep {
    pub fn stone(self) -> Option<(Color, Point)> {
        if let Self::Stone(color, point) = self { Some((color, point)) } else { None }
    }
}

/// The search that proved a position, and so is likeliest to know those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The exact prover's relaxed game, in which the prover never makes a row.
    Blocking,
    Exact,
    Threats,
    Any,
}

#[derive(Clone, Copy)]
pub struct Advice {
    pub method: Method,
    /// The prover's move, if the prover is to move and it matters where.
    pub point: Option<Point>,
    /// All the rest of a win by threats, if the prover has kept it.
    pub strategy: Option<Cursor>,
}

/// Hints for a position with the opponent to move.
#[derive(Default)]
pub struct Survey {
    /// Pairs that give nothing up. They may stop every window.
    pub pairs: Vec<[Point; 2]>,
    /// Whether the prover has a threat, whose proof may answer many moves at once.
    pub loses_by_passing: bool,
    /// Some of the opponent's moves, the most testing first.
    pub order: Vec<Point>,
}
