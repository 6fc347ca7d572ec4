//! K in a row: Gomoku, Renju and tic-tac-toe.

mod exact;
mod guide;
#[cfg(test)]
mod naive;
mod position;
#[cfg(test)]
mod public;
mod shapes;
mod solve;
mod strong;
mod threats;
#[cfg(test)]
mod tuning;

pub use exact::find_pairing;
pub use guide::{Method, RowGuide, Step};
pub use position::{RowPosition, RowRule};
pub use strong::strong_move;
