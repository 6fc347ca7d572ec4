//! The Go family: Go, NoGo and capture Go.
//!
//! [`board::Board`] places and captures stones, at any bitboard width. [`GoPosition`] adds what
//! a game needs around that: history, ko, passes and the result.

mod board;
mod capture;
mod choice;
mod grid;
mod handicap;
pub mod life;
mod playout;
mod position;
mod rules;
mod safety;
mod score;
mod solve;
pub mod strong;
#[cfg(test)]
mod tests;
pub mod vectors;
mod zone;

pub use capture::capture_move;
pub use choice::{first_legal_move, lookahead_move};
pub use handicap::{fixed_handicap, free_handicap};
pub use playout::{Playouts, uniform_playouts};
pub use position::GoPosition;
pub use rules::{KoRule, Scoring, Variant};
pub use score::Score;
#[cfg(feature = "tune")]
pub use solve::nogo;
pub use solve::{Margin, Query, Solver, solver};
