//! What playouts make of a position. None of it is proved.

use std::time::Duration;

use super::{Candidates, Engine, Estimate, Interim, Ownership};
use crate::board::Color;
use crate::play::Game;
use crate::search::Budget;
use crate::search::mcts::Progress;

impl Engine {
    /// How a game that is counted would end: who gets each point, and which stones are dead.
    pub(crate) fn ownership(&mut self, game: &Game) -> Option<Ownership> {
        /// Always the same, so that a score agrees with the lists of dead stones.
        const SEED: u64 = 0;
        let position = game.position().with_chains().filter(|_| game.is_counted())?;
        Some(self.search(|budget| Ownership::estimate(position, budget, SEED)))
    }
}

pub(super) fn publisher(mover: Color, budget: &Budget) -> impl Fn(&Estimate) + Sync {
    move |estimate| budget.publish(Interim::Candidates(Candidates::of(estimate, mover)))
}

/// Twice as often as it is read, so that no reading finds the last one's estimate again.
pub(super) fn progress(interval: Duration, report: &(dyn Fn(&Estimate) + Sync)) -> Progress<'_> {
    Progress { interval: interval / 2, report }
}
