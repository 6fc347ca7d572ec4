//! The named rules of Go that servers announce and records state.

use std::fmt;
use std::str::FromStr;

use super::go::{KoRule, Scoring};
use crate::board::ParseError;

/// A named set of rules for Go. It prints as SGF's `RU` spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// Area and positional superko. White gets a point for each handicap stone.
    Chinese,
    /// Area and situational superko. White gets a point for each handicap stone after the first.
    Aga,
    /// Territory and simple ko.
    Japanese,
    /// The same as Japanese.
    Korean,
}

impl RuleSet {
    pub(crate) fn scoring(self) -> Scoring {
        match self {
            Self::Chinese | Self::Aga => Scoring::Area,
            Self::Japanese | Self::Korean => Scoring::Territory,
        }
    }

    pub(crate) fn ko(self) -> KoRule {
        match self {
            Self::Chinese => KoRule::Positional,
            Self::Aga => KoRule::Situational,
            Self::Japanese | Self::Korean => KoRule::Simple,
        }
    }

    /// The points that White gets back, since handicap stones count for Black's area.
    pub(crate) fn compensation(self, handicap: usize) -> usize {
        match self {
            Self::Chinese => handicap,
            Self::Aga => handicap.saturating_sub(1),
            Self::Japanese | Self::Korean => 0,
        }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Chinese => "Chinese",
            Self::Aga => "AGA",
            Self::Japanese => "Japanese",
            Self::Korean => "Korean",
        })
    }
}

impl FromStr for RuleSet {
    type Err = ParseError;

    /// Only the first word counts, so `Japanese (1989)` and `chinese-kgs` are understood.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        match word.to_lowercase().as_str() {
            "chinese" | "china" | "cn" | "中国" | "中国规则" => Ok(Self::Chinese),
            // British and French rules count as the AGA's do.
            "aga" | "bga" | "french" => Ok(Self::Aga),
            "japanese" | "japan" | "jp" | "jpn" | "日本" | "日本规则" => Ok(Self::Japanese),
            "korean" | "korea" | "kr" | "韩国" | "한국" => Ok(Self::Korean),
            _ => Err(ParseError::new(text, "Chinese, AGA, Japanese or Korean")),
        }
    }
}
