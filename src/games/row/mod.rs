//! K in a row: Gomoku, Renju and tic-tac-toe.

#[cfg(test)]
mod naive;
mod position;
#[cfg(test)]
mod public;
mod shapes;
mod solve;
mod threats;

pub use position::{RowPosition, RowRule};
