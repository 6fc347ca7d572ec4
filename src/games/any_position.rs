//! The position of any game, and what only some games can do with theirs.
//!
//! No `match` here has a wildcard, so the compiler asks each question of a new family.

use std::ops::{Deref, DerefMut};

use super::go::{GoPosition, Variant};
use super::kind::Family;
use super::row::{RowPosition, find_pairing};
use super::{Margin, Rules, Score};
use crate::board::{Color, Move, Point};
use crate::game::{Illegal, Outcome, Position};
use crate::search::{Budget, Solvable};

/// What all games can do is reached through [`Solvable`], to which it dereferences.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a game holds one position, and searches hold none")]
pub enum AnyPosition {
    Row(RowPosition),
    Go(GoPosition),
}

impl AnyPosition {
    /// The empty board.
    pub fn new(rules: Rules) -> Self {
        let mut position = match rules.kind.profile().family {
            Family::Row(rule) => Self::Row(RowPosition::with_rule(rules.size, rules.connect, rule)),
            Family::Go(variant) => Self::Go(GoPosition::new(variant, rules.size)),
        };
        position.amend_rules(rules);
        position
    }

    /// Takes those settings that may change in the middle of a game.
    pub fn amend_rules(&mut self, rules: Rules) {
        match self {
            Self::Row(_) => {}
            Self::Go(position) => {
                position.set_komi(rules.komi);
                position.set_ko_rule(rules.ko);
                position.set_scoring(rules.scoring);
            }
        }
    }

    /// Plays a move from a record, which may break a ko rule.
    pub fn play_recorded(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        match self {
            Self::Row(position) => position.play(color, mv),
            Self::Go(position) => position.play_recorded(color, mv),
        }
    }

    /// Whether the game is over only because the side to move has no legal move.
    pub fn is_stuck(&self) -> bool {
        match self {
            Self::Row(position) => position.outcome() == Some(Outcome::Draw),
            Self::Go(position) => {
                let has_captured = position.captures(position.to_move().opponent()) > 0;
                position.variant() != Variant::Go && position.outcome().is_some() && !has_captured
            }
        }
    }

    pub fn captures(&self, color: Color) -> usize {
        self.with_chains().map_or(0, |position| position.captures(color))
    }

    /// Only a set-up can leave one, and no solver takes such a position.
    pub fn has_chain_without_liberty(&self) -> bool {
        self.with_chains().is_some_and(GoPosition::has_chain_without_liberty)
    }

    /// The count of the board as it stands, and Black's and White's points in it.
    pub fn count(&self) -> Option<(Score, [usize; 2])> {
        let position = self.with_chains()?;
        Some((position.count(), Color::BOTH.map(|color| position.points(color))))
    }

    /// The move by which the side to move turns this board into that of `next`, ko aside.
    pub fn move_leading_to(&self, next: &Self) -> Option<Move> {
        self.with_chains()?.move_leading_to(self.to_move(), next.with_chains()?)
    }

    /// The points that `color` can never lose.
    pub fn safe_points(&self, color: Color) -> Vec<Point> {
        self.with_chains().map_or(Vec::new(), |position| position.safe_points(color))
    }

    /// What the budget can prove of the final score, if the game has one.
    pub fn margin(&self, budget: &Budget) -> Option<Margin> {
        let counted = self.with_chains().filter(|position| position.variant() == Variant::Go);
        Some(counted?.margin(budget))
    }

    pub fn forbidden_points(&self) -> Vec<Point> {
        self.with_rows().map_or(Vec::new(), RowPosition::forbidden_points)
    }

    pub fn winning_stones(&self) -> Vec<Point> {
        self.with_rows().map_or(Vec::new(), RowPosition::winning_stones)
    }

    /// Pairs of points by which the other player keeps `attacker` from ever making a row.
    pub fn pairing_against(&self, attacker: Color) -> Option<Vec<[Point; 2]>> {
        find_pairing(self.with_rows().filter(|_| self.outcome().is_none())?, attacker)
    }

    /// The position, if its game has [`super::Ability::Chains`].
    pub fn with_chains(&self) -> Option<&GoPosition> {
        match self {
            Self::Go(position) => Some(position),
            Self::Row(_) => None,
        }
    }

    /// The position, if its game has [`super::Ability::Rows`].
    pub fn with_rows(&self) -> Option<&RowPosition> {
        match self {
            Self::Row(position) => Some(position),
            Self::Go(_) => None,
        }
    }
}

impl Deref for AnyPosition {
    type Target = dyn Solvable;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Row(position) => position,
            Self::Go(position) => position,
        }
    }
}

impl DerefMut for AnyPosition {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Row(position) => position,
            Self::Go(position) => position,
        }
    }
}
