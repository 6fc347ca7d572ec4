//! Proves who wins a position in Gomoku and the Go family.

mod board;
mod game;
mod games;
mod search;

pub use board::{Color, Move, ParseError, Point, Size};
pub use game::{Illegal, Outcome};
pub use search::{Limits, Solution};
