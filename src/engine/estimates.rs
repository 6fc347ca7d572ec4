//! What playouts make of a position. None of it is proved.

use std::io;
use std::time::Duration;

use super::{Engine, Estimate, Interim, Interrupt, Limits, Ownership, Report};
use crate::board::Color;
use crate::games::go::strong::StrongPlayer;
use crate::play::Game;
use crate::search::mcts::Progress;
use crate::search::{Budget, Observer};

impl Engine {
    /// The tree search's win rates. They are empty if the game is over, or has no such search.
    pub(crate) fn estimate(&mut self, game: &Game, seed: u64) -> Estimate {
        self.call(self.limits.clone(), |limits, tree_search| {
            Budget::run(limits, |budget| grow(tree_search, game, seed, Observer::INTERVAL, budget))
        })
    }

    /// Shows them at each `interval`, without a limit, until `end` is raised or `show` fails.
    pub(crate) fn stream_estimates(
        &mut self,
        game: &Game,
        (seed, interval): (u64, Duration),
        end: &Interrupt,
        mut show: impl FnMut(&Estimate) -> io::Result<()>,
    ) -> io::Result<()> {
        let limits = self.limits.clone().time(Duration::MAX).nodes(u64::MAX);
        let mut shown = Ok(());
        self.call(Limits { interrupt: end.clone(), ..limits }, |limits, tree_search| {
            let search = |budget: &Budget| grow(tree_search, game, seed, interval, budget);
            Budget::watch(limits, interval, search, |report| {
                if let Report { interim: Interim::Estimate(_, estimate), has_ended: false, .. } =
                    report
                    && let Err(error) = show(estimate)
                {
                    shown = Err(error);
                    end.raise();
                }
            })
        });
        shown
    }

    /// How a game that is counted would end: who gets each point, and which stones are dead.
    pub(crate) fn ownership(&mut self, game: &Game) -> Option<Ownership> {
        /// Always the same, so that a score agrees with the lists of dead stones.
        const SEED: u64 = 0;
        let position = game.position().with_chains().filter(|_| game.is_counted())?;
        Some(self.search(|budget| Ownership::estimate(position, budget, SEED)))
    }
}

fn grow(
    tree_search: &mut StrongPlayer,
    game: &Game,
    seed: u64,
    interval: Duration,
    budget: &Budget,
) -> Estimate {
    let Some(position) = game.position().with_chains().filter(|_| game.outcome().is_none()) else {
        return Estimate::default();
    };
    let report = &publisher(game.to_move(), budget);
    tree_search.analyze(position, budget, seed, Some(progress(interval, report)))
}

pub(super) fn publisher(mover: Color, budget: &Budget) -> impl Fn(&Estimate) + Sync {
    move |estimate| budget.publish(Interim::Estimate(mover, estimate.clone()))
}

/// Twice as often as it is read, so that no reading finds the last one's estimate again.
pub(super) fn progress(interval: Duration, report: &(dyn Fn(&Estimate) + Sync)) -> Progress<'_> {
    Progress { interval: interval / 2, report }
}
