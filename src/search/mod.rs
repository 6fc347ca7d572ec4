//! What all searches share: budgets, threads, the transposition table and the form of an answer.
//! Nothing here names a game.

mod alpha_beta;
mod budget;
mod candidates;
mod claims;
mod crew;
mod limits;
pub mod mcts;
mod memory;
mod move_values;
mod report;
mod shelf;
mod solution;
mod table;

pub use alpha_beta::{AlphaBeta, Tree};
pub use budget::{Budget, Meter, Stopped};
pub use candidates::{Candidate, Candidates, Worth};
pub use claims::Claims;
pub use crew::Crew;
pub use limits::{Interrupt, Limits, StopHandle};
pub use memory::{Shortage, ZeroedWords};
pub use move_values::{MoveValue, value_moves};
pub use report::{Interim, Observer, Report};
pub use shelf::Lasting;
pub use solution::{Proved, Solution, Solvable};
pub use table::{Entry, Table};
