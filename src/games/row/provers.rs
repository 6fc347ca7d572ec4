//! The provers of one game, which keep their tables from one position to the next.

use std::sync::{Arc, OnceLock};

use super::exact::{self, ExactProver};
use super::schedule::{Favourite, Schedule};
use super::threats::{self, ThreatProver};
use super::{RowPosition, RowRule};
use crate::board::{Color, Size};
use crate::game::Position;
use crate::search::{Budget, Lasting};

pub struct Provers {
    game: (Size, usize, RowRule),
    /// It lasts only where it is the likelier to answer. It serves no position before its root.
    exact: Option<Arc<dyn ExactProver>>,
    threats: OnceLock<Box<dyn ThreatProver>>,
    exact_bytes: usize,
    threat_bytes: usize,
}

impl Provers {
    /// The engine's provers if they serve the position, or else new ones. The part of the budget has
    /// the memory that they leave: an eighth, or on a large board a quarter.
    pub fn of<'b>(position: &RowPosition, budget: &'b Budget) -> (Arc<Self>, Budget<'b>) {
        budget.lasting(|old: &Self| old.serve(position), |bytes| Self::new(position, bytes))
    }

    fn new(position: &RowPosition, bytes: usize) -> Self {
        let is_small = position.rule() == RowRule::Freestyle
            && Schedule::of(position).favourite != Favourite::Threats;
        let exact = is_small.then(|| exact::prover(position, bytes / 8 * 6)).flatten();
        let [exact_bytes, threat_bytes] =
            if exact.is_some() { [6, 1] } else { [0, 6] }.map(|eighths| bytes / 8 * eighths);
        let (game, exact) = (game_of(position), exact.map(Arc::from));
        Self { game, exact, threats: OnceLock::new(), exact_bytes, threat_bytes }
    }

    /// The lasting exact prover, or else a new one of so many bytes, if the position is not too large.
    pub fn exact(&self, position: &RowPosition, bytes: usize) -> Option<Arc<dyn ExactProver>> {
        self.exact.clone().or_else(|| exact::prover(position, bytes).map(Arc::from))
    }

    /// As [`Self::exact`], but with the position for its root, from which a proof's steps count.
    pub fn take_exact(
        &mut self,
        position: &RowPosition,
        bytes: usize,
    ) -> Option<Arc<dyn ExactProver>> {
        let kept = self.exact.take().filter(|exact| exact.is_rooted_at(position));
        kept.or_else(|| exact::prover(position, bytes.max(self.exact_bytes)).map(Arc::from))
    }

    pub fn threats(&self, position: &RowPosition) -> &dyn ThreatProver {
        &**self.threats.get_or_init(|| threats::new_prover(position, self.threat_bytes))
    }

    /// The side that the threat prover knows to win, without a search.
    pub fn known_winner(&self, position: &RowPosition) -> Option<Color> {
        let threats = self.threats.get()?;
        Color::BOTH.into_iter().find(|&attacker| threats.recall(position, attacker).is_some())
    }

    /// Gives the memory of the threat prover to a new one.
    pub fn forget_threats(&mut self) {
        self.threats.take();
    }

    /// A crowded threat prover stays for as long as the game follows a win that it has proved.
    fn serve(&self, position: &RowPosition) -> bool {
        self.game == game_of(position)
            && self.exact.as_ref().is_none_or(|exact| exact.serves(position))
            && (self.threats.get().is_none_or(|threats| !threats.is_crowded())
                || self.known_winner(position).is_some())
    }
}

impl Lasting for Provers {
    fn bytes(&self) -> usize {
        self.exact_bytes + self.threat_bytes
    }
}

fn game_of(position: &RowPosition) -> (Size, usize, RowRule) {
    (position.size(), position.connect(), position.rule())
}
