use crate::board::ParseError;
use crate::game::Illegal;

pub type Reply = Result<String, Failure>;

/// A `?` reply. Controllers match these texts exactly, so the causes go to the log.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error("unknown command")]
    UnknownCommand,
    #[error("syntax error")]
    Syntax(String),
    #[error("unacceptable size")]
    UnacceptableSize,
    #[error("illegal move")]
    IllegalMove(#[from] Illegal),
    #[error("cannot undo")]
    CannotUndo,
    #[error("cannot score")]
    CannotScore,
    #[error("board not empty")]
    BoardNotEmpty,
    #[error("time limit must be an integer from 1 to 100")]
    TimeLimit,
    #[error("line is longer than 1 MiB")]
    LineTooLong,
    #[error("line is not UTF-8")]
    NotUtf8,
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::Syntax(error.to_string())
    }
}
