//! The rules that a user has asked for, which outrank whatever a file says.

use crate::board::Size;
use crate::formats::Notation;
use crate::games::{GameKind, KoRule, RuleSet, Rules, RulesError, Scoring};

/// What was not asked for is `None`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub game: Option<GameKind>,
    /// Unlike the others, it gives way to a file: a file's points need the file's board.
    pub size: Option<Size>,
    pub connect: Option<usize>,
    pub komi: Option<f64>,
    pub ko: Option<KoRule>,
    pub scoring: Option<Scoring>,
}

impl Settings {
    pub fn kind(&self) -> GameKind {
        self.game.unwrap_or(GameKind::Gomoku)
    }

    /// The rules of a new game whose moves are written in `notation`.
    pub fn rules(&self, notation: Notation) -> Result<Rules, RulesError> {
        let usual = Rules::new(self.kind());
        self.applied_to(usual.size(self.size_for(usual, notation)))
    }

    /// The size, where no file states one. Those who write club notation play Gomoku on 15x15.
    pub fn size_for(&self, usual: Rules, notation: Notation) -> Size {
        let is_club = notation == Notation::Club && usual.kind == GameKind::Gomoku;
        self.size.unwrap_or(if is_club { Size::square(15) } else { usual.size })
    }

    /// `rules` with all that was asked for, but for the game and the size.
    pub fn applied_to(&self, mut rules: Rules) -> Result<Rules, RulesError> {
        rules = match self.scoring {
            Some(Scoring::Territory) if rules.scoring != Scoring::Territory => {
                rules.rule_set(RuleSet::Japanese)
            }
            scoring => scoring.into_iter().fold(rules, Rules::scoring),
        };
        rules = self.ko.into_iter().fold(rules, Rules::ko);
        rules = self.komi.into_iter().try_fold(rules, Rules::komi)?;
        self.connect.into_iter().try_fold(rules, Rules::connect)
    }
}
