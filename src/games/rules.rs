//! The settings that pick one exact set of rules.

use std::ops::RangeInclusive;

use super::go::{GoPosition, KoRule, Scoring};
use super::{Ability, GameKind, RuleSet};
use crate::board::{ParseError, Size};

/// A game with its board size and other settings.
///
/// ```
/// use stoneproof::{GameKind, Rules};
///
/// let rules = Rules::new(GameKind::Gomoku).size("9x4".parse()?).connect(4)?;
/// assert_eq!((rules.get_size().width(), rules.get_connect()), (9, Some(4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        let (side, connect) = (kind.profile().side, kind.profile().connect);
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
        if !self.kind.has(Ability::Rows) || (self.kind.has(Ability::Fouls) && connect != 5) {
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

    /// Which game it is.
    pub fn get_kind(&self) -> GameKind {
        self.kind
    }

    /// The size of the board.
    pub fn get_size(&self) -> Size {
        self.size
    }

    /// The length of a winning row, if a row wins.
    pub fn get_connect(&self) -> Option<usize> {
        self.kind.has(Ability::Rows).then_some(self.connect)
    }

    /// White's bonus, without any points for a handicap.
    pub fn get_komi(&self) -> f64 {
        self.komi
    }

    /// The ko rule.
    pub fn get_ko(&self) -> KoRule {
        self.ko
    }

    /// How Go is counted.
    pub fn get_scoring(&self) -> Scoring {
        self.scoring
    }

    /// The named rules of Go, if any were chosen.
    pub fn get_rule_set(&self) -> Option<RuleSet> {
        self.rule_set
    }

    /// How the game is won, in a sentence or two.
    pub(crate) fn goal(&self) -> String {
        self.kind.profile().goal.replace("{k}", &self.connect.to_string())
    }

    /// Whether players count in another way than proofs do.
    pub(crate) fn counts_territory(&self) -> bool {
        self.kind.has(Ability::Counting) && self.scoring == Scoring::Territory
    }
}

/// Reads a komi, which may be any decimal, with a point or a comma.
pub fn parse_komi(text: &str) -> Result<f64, ParseError> {
    let komi = text.replace(',', ".").parse().ok().filter(|komi: &f64| komi.is_finite());
    komi.ok_or_else(|| ParseError::new(text, "a decimal such as 7.5"))
}
