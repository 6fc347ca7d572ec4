//! When to pass and when to resign in Go.

use super::Ownership;
use crate::board::Move;
use crate::game::{Outcome, Position};
use crate::games::go::{GoPosition, Variant};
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
        let estimate = |passed| Ownership::estimate(&passed, &budget.at_most(PLAYOUTS), seed);
        Self { position, ending, ownership: after_pass(position).map(estimate) }
    }

    pub fn may_pass(&self) -> bool {
        let opponent = self.position.to_move().opponent();
        self.ownership
            .as_ref()
            .is_some_and(|it| self.ending == Ending::Agreed || !it.has_dead_stones(opponent))
    }

    /// The solver counts every stone, which is no ground for a pass if the dead ones will go.
    pub fn trusts_proved_pass(&self) -> bool {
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
            && ownership.worst_score(color).outcome() == win
            && (self.ending == Ending::Agreed || self.position.score().outcome() == win)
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

    fn is_behind(&self) -> bool {
        let loss = Outcome::Win(self.position.to_move().opponent());
        self.ownership.as_ref().is_some_and(|ownership| ownership.score().outcome() == loss)
    }
}

/// `None` in the games that have no pass.
pub fn after_pass(position: &GoPosition) -> Option<GoPosition> {
    let mut passed = (position.variant() == Variant::Go).then(|| position.clone())?;
    passed.play(position.to_move(), Move::Pass).ok()?;
    Some(passed)
}
