//! Other ways to word the same replies.

use super::failure::{Failure, Reply};
use crate::board::Color;
use crate::game::Illegal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Dialect {
    /// GTP version 2.
    Gtp,
    /// The replies that the test files of the University of Alberta's CMPUT 455 expect.
    Cmput455,
}

impl Dialect {
    /// Turns the GTP 2 reply to a command into this dialect's.
    pub fn reword(self, words: &[&str], reply: Reply) -> Reply {
        match (self, words, reply) {
            (Self::Cmput455, ["play", color, vertex], Err(failure)) => {
                Ok(refusal(color, vertex, &failure).to_lowercase())
            }
            (_, _, reply) => reply,
        }
    }
}

/// The course words a refused move as a success, because gogui-regress fails every `?` reply.
fn refusal(color: &str, vertex: &str, failure: &Failure) -> String {
    if color.parse::<Color>().is_err() {
        return format!("illegal move: \"{color}\" wrong color");
    }
    let cause = match failure {
        Failure::IllegalMove(Illegal::Occupied) => "occupied",
        Failure::IllegalMove(Illegal::GameOver) => "game over",
        _ => "wrong coordinate",
    };
    format!("illegal move: \"{vertex}\" {cause}")
}
