//! K in a row: Gomoku and tic-tac-toe.

mod position;

pub use position::RowPosition;
