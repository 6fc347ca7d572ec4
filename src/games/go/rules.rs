//! The choices that set one game of the family apart from another.

use std::fmt;
use std::str::FromStr;

use crate::board::ParseError;

/// Which game is played with the stones. None allows suicide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Two passes end the game, and the larger area wins.
    Go,
    /// No capture and no pass. A player without a move loses.
    NoGo,
    /// The first capture wins. There is no pass, and a player without a move loses.
    CaptureGo,
}

/// Which repetitions a stone may not cause in Go. A pass is always allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum KoRule {
    /// The board before the last move may not return.
    Simple,
    /// No earlier board may return.
    #[default]
    Positional,
    /// No earlier board may return with the same player to move.
    Situational,
}

impl KoRule {
    pub(crate) const ALL: [Self; 3] = [Self::Simple, Self::Positional, Self::Situational];
}

impl fmt::Display for KoRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Simple => "simple",
            Self::Positional => "positional",
            Self::Situational => "situational",
        })
    }
}

impl FromStr for KoRule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = Self::ALL.into_iter().find(|rule| text.eq_ignore_ascii_case(&rule.to_string()));
        named.ok_or_else(|| ParseError::new(text, "simple, positional or situational"))
    }
}

/// How the players and the final score count a game of Go. A proof is always by area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// Stones, and the empty points that they surround.
    #[default]
    Area,
    /// Surrounded points and prisoners. Points in a seki belong to nobody.
    Territory,
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Area => "area",
            Self::Territory => "territory",
        })
    }
}

impl FromStr for Scoring {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_named = |scoring: &Self| text.eq_ignore_ascii_case(&scoring.to_string());
        let named = [Self::Area, Self::Territory].into_iter().find(is_named);
        named.ok_or_else(|| ParseError::new(text, "area or territory"))
    }
}
