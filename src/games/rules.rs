//! The list of games, and the settings that pick one exact set of rules.

use std::ops::RangeInclusive;

use super::row::RowPosition;
use crate::board::{ParseError, Size};
use crate::search::Solvable;

/// A game that the engine knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum GameKind {
    /// Five or more in a row wins (7x7).
    Gomoku,
    /// Three in a row wins (3x3).
    Tictactoe,
}

/// A game with its board size and other settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub(crate) kind: GameKind,
    pub(crate) size: Size,
    pub(crate) connect: usize,
    pub(crate) komi: f64,
}

/// A setting that the game does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The length of a winning row is out of range.
    #[error("a winning row has 3 to 8 stones, not {0}")]
    Connect(usize),
}

impl Rules {
    const CONNECT: RangeInclusive<usize> = 3..=8;

    /// The game with its usual settings.
    pub fn new(kind: GameKind) -> Self {
        let (side, connect) = match kind {
            GameKind::Gomoku => (7, 5),
            GameKind::Tictactoe => (3, 3),
        };
        Self { kind, size: Size::square(side), connect, komi: 7.5 }
    }

    /// The same game on another board.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The same game, won by a row of `connect` stones.
    ///
    /// # Errors
    /// If `connect` is not from 3 to 8.
    pub fn connect(self, connect: usize) -> Result<Self, RulesError> {
        if !Self::CONNECT.contains(&connect) {
            return Err(RulesError::Connect(connect));
        }
        Ok(Self { connect, ..self })
    }

    /// The empty board.
    pub(crate) fn start(&self) -> Box<dyn Solvable> {
        match self.kind {
            GameKind::Gomoku | GameKind::Tictactoe => {
                Box::new(RowPosition::new(self.size, self.connect))
            }
        }
    }
}

/// Reads a komi, which may be any decimal.
pub fn parse_komi(text: &str) -> Result<f64, ParseError> {
    let komi = text.parse().ok().filter(|komi: &f64| komi.is_finite());
    komi.ok_or_else(|| ParseError::new(text, "a decimal such as 7.5"))
}
