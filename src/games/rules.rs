//! The list of games, and the settings that pick one exact set of rules.

use std::fmt;
use std::ops::RangeInclusive;

use clap::ValueEnum;

use super::RuleSet;
use super::go::{GoPosition, KoRule, Scoring, Variant};
use super::row::{RowPosition, RowRule};
use crate::board::{ParseError, Size};
use crate::search::Solvable;

/// A game that the engine knows. It prints as `--game` spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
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
    #[value(name = "nogo")]
    NoGo,
    /// The first capture wins (9x9).
    CaptureGo,
}

/// Which position plays a game, and how it is set.
enum Family {
    Row(RowRule),
    Go(Variant),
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

    fn family(self) -> Family {
        match self {
            Self::Gomoku | Self::Tictactoe => Family::Row(RowRule::Freestyle),
            Self::Standard => Family::Row(RowRule::Standard),
            Self::Renju => Family::Row(RowRule::Renju),
            Self::Go => Family::Go(Variant::Go),
            Self::NoGo => Family::Go(Variant::NoGo),
            Self::CaptureGo => Family::Go(Variant::CaptureGo),
        }
    }

    pub(crate) fn is_go_family(self) -> bool {
        matches!(self.family(), Family::Go(_))
    }

    /// The name as GoGui wants it: one word, with one capital.
    pub(crate) fn title(self) -> String {
        let name = self.to_string().replace('-', "");
        name[..1].to_uppercase() + &name[1..]
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// A game with its board size and other settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub(crate) kind: GameKind,
    pub(crate) size: Size,
    pub(crate) connect: usize,
    pub(crate) komi: f64,
    pub(crate) ko: KoRule,
    pub(crate) scoring: Scoring,
    /// Gives White compensation for a handicap. It always agrees with `scoring`.
    pub(crate) rule_set: Option<RuleSet>,
}

/// A setting that the game does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The length of a winning row is out of range.
    #[error("a winning row has 3 to 8 stones, not {0}")]
    Connect(usize),
    /// The game is not won by a row of that length.
    #[error("{0} is not played to a row of {1}")]
    NoSuchRow(GameKind, usize),
    /// The komi is infinite or not a number.
    #[error("the komi must be finite")]
    Komi,
}

impl Rules {
    const CONNECT: RangeInclusive<usize> = 3..=8;

    /// The game with its usual settings.
    pub fn new(kind: GameKind) -> Self {
        let side = match kind {
            GameKind::Tictactoe => 3,
            GameKind::Gomoku | GameKind::NoGo => 7,
            GameKind::CaptureGo => 9,
            GameKind::Standard | GameKind::Renju => 15,
            GameKind::Go => 19,
        };
        let connect = if kind == GameKind::Tictactoe { 3 } else { 5 };
        let (komi, ko) = (GoPosition::DEFAULT_KOMI, KoRule::default());
        let (scoring, rule_set) = Default::default();
        Self { kind, size: Size::square(side), connect, komi, ko, scoring, rule_set }
    }

    /// The same game on another board.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The same game, won by a row of `connect` stones.
    ///
    /// # Errors
    /// If `connect` is not from 3 to 8, or not 5 in Renju, or the game is of the Go family.
    pub fn connect(self, connect: usize) -> Result<Self, RulesError> {
        if self.kind.is_go_family() || (self.kind == GameKind::Renju && connect != 5) {
            return Err(RulesError::NoSuchRow(self.kind, connect));
        }
        if !Self::CONNECT.contains(&connect) {
            return Err(RulesError::Connect(connect));
        }
        Ok(Self { connect, ..self })
    }

    /// The same game with another bonus for White, which only Go counts. The default is 7.5.
    ///
    /// # Errors
    /// If `komi` is not finite.
    pub fn komi(self, komi: f64) -> Result<Self, RulesError> {
        komi.is_finite().then_some(Self { komi, ..self }).ok_or(RulesError::Komi)
    }

    /// The same game under another ko rule, which only Go needs.
    #[must_use]
    pub fn ko(self, ko: KoRule) -> Self {
        Self { ko, ..self }
    }

    /// The same game, counted in another way. Only Go is counted.
    #[must_use]
    pub fn scoring(self, scoring: Scoring) -> Self {
        let rule_set = self.rule_set.filter(|rule_set| rule_set.scoring() == scoring);
        Self { scoring, rule_set, ..self }
    }

    /// The same game with the scoring, the ko rule and the handicap compensation of named rules.
    #[must_use]
    pub fn rule_set(self, rule_set: RuleSet) -> Self {
        Self { scoring: rule_set.scoring(), ko: rule_set.ko(), rule_set: Some(rule_set), ..self }
    }

    /// The empty board.
    pub(crate) fn start(&self) -> Box<dyn Solvable> {
        match self.kind.family() {
            Family::Row(rule) => Box::new(RowPosition::with_rule(self.size, self.connect, rule)),
            Family::Go(variant) => {
                let mut position = GoPosition::new(variant, self.size);
                position.set_komi(self.komi);
                position.set_ko_rule(self.ko);
                position.set_scoring(self.scoring);
                Box::new(position)
            }
        }
    }
}

/// Reads a komi, which may be any decimal, with a point or a comma.
pub fn parse_komi(text: &str) -> Result<f64, ParseError> {
    let komi = text.replace(',', ".").parse().ok().filter(|komi: &f64| komi.is_finite());
    komi.ok_or_else(|| ParseError::new(text, "a decimal such as 7.5"))
}
