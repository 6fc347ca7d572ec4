//! The strong player of Go, NoGo and capture Go: what the tree search needs to know of each
//! game, and the judgement around it.

mod ending;
mod fight;
mod go_game;
mod go_policy;
mod go_priors;
mod last_move_game;
mod life;
mod ownership;
mod patterns;
mod player;
mod proving;
mod reading;
mod seki;
mod tactics;
mod territory;
#[cfg(test)]
mod tests;
mod zone;

pub use ending::Ending;
pub use ownership::{Ownership, Status};
pub use player::StrongPlayer;

use crate::board::{Key, Move, Size};
use crate::search::mcts::{Action, PASS};
use tactics::Tactics;

/// An action is the bit of its point.
fn move_of(size: Size, action: Action) -> Move {
    if action == PASS { Move::Pass } else { size.point_at(action.into()).into() }
}

fn position_key<const W: usize>(size: Size, tactics: &Tactics<W>) -> Key {
    let parts = [size.width(), size.height(), tactics.to_move.index()];
    parts.into_iter().fold(tactics.board.key(), |key, part| key.with(part as u64))
}
