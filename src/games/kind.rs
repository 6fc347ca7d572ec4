//! The list of games, and what each can do.

use std::fmt;

use super::go::Variant;
use super::row::RowRule;
use crate::board::ParseError;

/// A game that the engine knows. It prints as `--game` spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameKind {
    /// Five or more in a row wins (7x7).
    Gomoku,
    /// Exactly five in a row wins (15x15).
    Standard,
    /// Five in a row wins; Black may not make an overline, two fours or two threes (15x15).
    Renju,
    /// Three in a row wins (3x3).
    Tictactoe,
    /// The larger area wins; no suicide (19x19).
    Go,
    /// No capture, suicide or pass; a player without a move loses (7x7).
    NoGo,
    /// The first capture wins (9x9).
    CaptureGo,
}

/// Something that only some games have. Front ends ask for these, and not for a game by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// A row of stones wins, and a pairing may prevent one.
    Rows,
    /// Some points are forbidden to Black.
    Fouls,
    /// Stones form chains with liberties, as in Go. Handicaps and the simple players need that.
    Chains,
    /// Two passes end the game, and a count decides it.
    Counting,
    /// The proof format and its checker know the game. Jobs need that too.
    Proofs,
}

/// Which position plays a game, and how it is set.
pub enum Family {
    Row(RowRule),
    Go(Variant),
}

/// All that sets a game apart, besides its position.
pub struct Profile {
    pub name: &'static str,
    /// How it is won, for `--help` and the terminal game. `{k}` stands for the length of a row.
    pub goal: &'static str,
    /// The side of its usual board, and the usual length of a winning row.
    pub side: usize,
    pub connect: usize,
    pub family: Family,
    abilities: &'static [Ability],
}

impl GameKind {
    /// Every game.
    pub const ALL: &[Self] = &[
        Self::Gomoku,
        Self::Standard,
        Self::Renju,
        Self::Tictactoe,
        Self::Go,
        Self::NoGo,
        Self::CaptureGo,
    ];

    /// The game that prints as `name`, in either letter case.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<Self, ParseError> {
        ParseError::one_of(Self::ALL, name, "the name of a game, such as gomoku, renju or go")
    }

    pub(crate) fn profile(self) -> Profile {
        use Ability::{Chains, Counting, Fouls, Proofs, Rows};
        let row = |name, side, rule, goal| Profile {
            name,
            goal,
            side,
            connect: 5,
            family: Family::Row(rule),
            abilities: &[Rows, Proofs],
        };
        let go = |name, side, variant, goal| Profile {
            name,
            goal,
            side,
            connect: 5,
            family: Family::Go(variant),
            abilities: &[Chains, Proofs],
        };
        match self {
            Self::Gomoku => row("gomoku", 7, RowRule::Freestyle, "{k} in a row wins"),
            Self::Standard => row("standard", 15, RowRule::Standard, "Exactly {k} in a row wins"),
            Self::Renju => {
                let goal =
                    "{k} in a row wins. Black may not make an overline, two fours or two threes";
                Profile {
                    abilities: &[Rows, Fouls, Proofs],
                    ..row("renju", 15, RowRule::Renju, goal)
                }
            }
            Self::Tictactoe => Profile {
                connect: 3,
                ..row("tictactoe", 3, RowRule::Freestyle, "{k} in a row wins")
            },
            Self::Go => {
                let abilities = &[Chains, Counting, Proofs];
                Profile { abilities, ..go("go", 19, Variant::Go, "The larger area wins") }
            }
            Self::NoGo => {
                let goal = "Capture and suicide are forbidden. Whoever cannot move loses";
                go("nogo", 7, Variant::NoGo, goal)
            }
            Self::CaptureGo => {
                let goal = "The first capture wins. Whoever cannot move loses";
                go("capture-go", 9, Variant::CaptureGo, goal)
            }
        }
    }

    pub(crate) fn has(self, ability: Ability) -> bool {
        self.profile().abilities.contains(&ability)
    }

    /// The name as GoGui wants it: one word, with one capital.
    pub(crate) fn title(self) -> String {
        let name = self.to_string().replace('-', "");
        name[..1].to_uppercase() + &name[1..]
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.profile().name)
    }
}
