//! Other ways to word the same replies.

use super::failure::{Failure, Reply};
use crate::board::Color;
use crate::front::options::Dialect;
use crate::game::Illegal;
use crate::games::{Ability, GameKind};

impl Dialect {
    /// Turns the GTP 2 reply to a command into this dialect's.
    pub fn reword(self, game: GameKind, words: &[&str], reply: Reply) -> Reply {
        match (self, words, reply) {
            (Self::Gtp, _, reply) => reply,
            (_, ["play", color, vertex], Err(failure)) => {
                Ok(refusal(game, &color.to_lowercase(), &vertex.to_lowercase(), &failure))
            }
            (_, ["solve" | "genmove" | "reg_genmove" | "legal_moves", ..], Ok(text))
                if game.has(Ability::Chains) =>
            {
                Ok(text.to_lowercase())
            }
            (_, _, reply) => reply,
        }
    }
}

/// The course words a refused move as a success, because gogui-regress fails every `?` reply.
fn refusal(game: GameKind, color: &str, vertex: &str, failure: &Failure) -> String {
    let cause = match failure {
        Failure::IllegalMove(Illegal::Occupied) => "occupied",
        Failure::IllegalMove(Illegal::Capture) => "capture",
        Failure::IllegalMove(Illegal::Suicide) => "suicide",
        Failure::IllegalMove(Illegal::Forbidden) => "forbidden",
        Failure::IllegalMove(Illegal::GameOver) => "game over",
        _ => "wrong coordinate",
    };
    if game.has(Ability::Counting) {
        format!("Illegal Move: {vertex}")
    } else if color.parse::<Color>().is_err() {
        format!("illegal move: \"{color}\" wrong color")
    } else if game.has(Ability::Chains) {
        format!("illegal move: \"{color} {vertex}\" {cause}")
    } else {
        format!("illegal move: \"{vertex}\" {cause}")
    }
}
