//! K in a row: Gomoku and tic-tac-toe.

mod position;
mod solve;

pub use position::RowPosition;
