//! When to pass and when to resign in Go.

use super::Ownership;
use super::go_game::GoGame;
use crate::board::{Color, Move, Point};
use crate::game::{Outcome, Position};
use crate::games::go::{GoPosition, Scoring, Variant};
use crate::search::Budget;

/// Enough to tell a settled board, and few enough to spend on every move.
const PLAYOUTS: u64 = 200;

/// How a game of Go will be counted after two passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Dead stones are taken off by agreement.
    Agreed,
    /// Every stone counts, so the player does not pass while the opponent has dead ones.
    CleanUp,
}

/// How the side to move expects the board to be counted.
pub struct Count<'a> {
    position: &'a GoPosition,
    ending: Ending,
    /// With the opponent to move, as after a pass. The other games are played to the end.
    ownership: Option<Ownership>,
}

impl<'a> Count<'a> {
    pub fn new(position: &'a GoPosition, ending: Ending, budget: &Budget, seed: u64) -> Self {
        let estimate = |passed| Ownership::from_playouts(&passed, PLAYOUTS, budget, seed);
        Self { position, ending, ownership: after_pass(position).map(estimate) }
    }

    /// Only what a tree search needs. By area that is the sekis, which take no playouts to find.
    pub fn for_analysis(position: &'a GoPosition, budget: &Budget, seed: u64) -> Self {
        let playouts = if position.scoring() == Scoring::Area { 0 } else { PLAYOUTS };
        let estimate = |passed| Ownership::from_playouts(&passed, playouts, budget, seed);
        Self { position, ending: Ending::Agreed, ownership: after_pass(position).map(estimate) }
    }

    /// `position`, which has the counted board, as the tree search of Go should play it.
    pub fn game<const W: usize>(&self, position: &GoPosition) -> GoGame<W> {
        self.ownership.as_ref().map_or_else(|| GoGame::new(position), |it| it.game(position))
    }

    pub fn spoils_seki(&self, point: Point) -> bool {
        self.ownership.as_ref().is_some_and(|it| it.spoils_seki(self.position.to_move(), point))
    }

    /// Whether the move costs a point unless it is needed: under territory scoring, a stone in
    /// either player's territory.
    pub fn costs_a_point(&self, mv: Move) -> bool {
        let is_owned = |(point, ownership): (_, &Ownership)| ownership.is_owned(point);
        self.position.scoring() == Scoring::Territory
            && self.may_pass()
            && mv.point().zip(self.ownership.as_ref()).is_some_and(is_owned)
    }

    pub fn may_pass(&self) -> bool {
        let opponent = self.position.to_move().opponent();
        self.ownership
            .as_ref()
            .is_some_and(|it| self.ending == Ending::Agreed || !it.has_dead_stones(opponent))
    }

    /// Whether a pass that the solver proves, with every stone counted, also looks right if the
    /// dead ones will go.
    pub fn agrees_with_pass(&self) -> bool {
        self.may_pass() && (self.ending == Ending::CleanUp || !self.is_behind())
    }

    /// Whether a pass wins by the count: with nothing left to play for or, if it ends the game,
    /// even with every doubtful point lost.
    pub fn wins_by_passing(&self) -> bool {
        let (color, Some(ownership)) = (self.position.to_move(), &self.ownership) else {
            return false;
        };
        let win = Outcome::Win(color);
        self.may_pass()
            && (self.position.passes() > 0 || ownership.is_settled())
            && self.is_far_ahead(color)
            && (self.ending == Ending::Agreed || self.position.count().outcome() == win)
    }

    /// Whether there are dead stones to capture, in a game that is won with every doubtful point lost.
    pub fn can_afford_clean_up(&self) -> bool {
        !self.may_pass() && self.is_far_ahead(self.position.to_move())
    }

    /// Whether a game that is drawn or hopeless has nothing left to play for.
    pub fn is_finished(&self, is_hopeless: bool) -> bool {
        let is_over = |it: &Ownership| {
            it.is_settled() && (is_hopeless || it.score().outcome() == Outcome::Draw)
        };
        self.may_pass() && self.ownership.as_ref().is_some_and(is_over)
    }

    /// Whether to give up a hopeless game rather than play `mv`. Not if `mv` ends it anyway, and
    /// not early on, when a handicap looks hopeless only because playouts assume equal players.
    pub fn may_resign(&self, mv: Move) -> bool {
        let (position, size) = (self.position, self.position.size());
        let stones = size.points().filter_map(|point| position.stone_at(point)).count();
        let ends_game = mv == Move::Pass && position.passes() > 0;
        self.is_behind() && !ends_game && 3 * stones >= size.area()
    }

    /// Whether the player loses even with every doubtful point.
    pub fn is_far_behind(&self) -> bool {
        self.is_far_ahead(self.position.to_move().opponent())
    }

    fn is_far_ahead(&self, color: Color) -> bool {
        let wins = |it: &Ownership| it.worst_score(color).outcome() == Outcome::Win(color);
        self.ownership.as_ref().is_some_and(wins)
    }

    fn is_behind(&self) -> bool {
        let loss = Outcome::Win(self.position.to_move().opponent());
        self.ownership.as_ref().is_some_and(|ownership| ownership.score().outcome() == loss)
    }
}

/// `None` in the games that have no pass.
pub fn after_pass(position: &GoPosition) -> Option<GoPosition> {
    (position.variant() == Variant::Go).then(|| after(position, Move::Pass))?
}

/// `None` if the move is illegal.
pub fn after(position: &GoPosition, mv: Move) -> Option<GoPosition> {
    let mut next = position.clone();
    next.play(position.to_move(), mv).ok()?;
    Some(next)
}
