//! Monte Carlo tree search, for any game of alternating moves.
//!
//! A game supplies a [`Simulation`]: its moves with their priors, and a way to finish a game
//! quickly. [`Mcts`] grows one tree on all threads and returns an [`Estimate`], never a proof.

mod estimate;
mod node;
mod search;
mod simulation;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

pub use estimate::{Estimate, MoveEstimate, Progress};
pub use search::{Mcts, Request};
pub use simulation::{Action, PASS, Prior, Reward, Simulation};
