//! Who wins: one position on all threads, or many positions on a thread each.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::{Engine, Limits, Report, Solution};
use crate::play::Game;
use crate::search::{Budget, Stopped};

impl Engine {
    /// Proves who wins with perfect play, if that can be done within the limits.
    pub fn solve(&mut self, game: &Game) -> Solution {
        // Even waking a thread would take many times as long as this.
        if let Some(solution) = Solution::at_sight(&**game.position()).or_else(|| self.followed.recall(game)) {
            let (elapsed, interim) = Default::default();
            let report = Report { nodes: 0, elapsed, interim, has_ended: true };
            self.observer.iter().for_each(|observer| observer.0(&report));
            self.stop.reset();
            return solution;
        }
        self.search(|budget| Solution::find(&**game.position(), budget))
    }

    /// Solves each game on one thread, with all threads at work. Each has the whole limit on time
    /// and nodes, and they share the memory. After a stop, the rest have no outcome.
    ///
    /// ```
    /// use stoneproof::{Engine, Game, GameKind, Rules};
    ///
    /// let start = Game::new(Rules::new(GameKind::Tictactoe));
    /// let mut openings = Vec::new();
    /// for mv in start.legal_moves() {
    ///     let mut game = start.clone();
    ///     game.play(mv)?;
    ///     openings.push(game);
    /// }
    /// let solutions = Engine::default().solve_many(&openings);
    /// assert!(solutions.iter().all(|it| it.outcome() == Some(stoneproof::Outcome::Draw)));
    /// # Ok::<(), stoneproof::Illegal>(())
    /// ```
    pub fn solve_many(&mut self, games: &[Game]) -> Vec<Solution> {
        let solutions: Vec<_> = games.iter().map(|_| OnceLock::new()).collect();
        let (next, each) = (AtomicUsize::new(0), self.limits.clone());
        let followed = self.followed.clone();
        let whole = each.clone().time(Duration::MAX).nodes(u64::MAX);
        let work_through = |_, budget: &Budget| {
            while !budget.is_spent() {
                let index = next.fetch_add(1, Relaxed);
                let Some(game) = games.get(index) else { break };
                let solution = followed.solve(game, &budget.on_one_thread(&each));
                solutions[index].set(solution).expect("each index is taken once");
            }
            // No thread is first to finish: the others are to go on with their games.
            Err::<(), _>(Stopped)
        };
        let _ =
            self.call(whole, |limits, _| Budget::run(limits, |budget| budget.race(work_through)));
        solutions.into_iter().map(|it| it.into_inner().unwrap_or(Solution::UNKNOWN)).collect()
    }
}

impl Game {
    /// [`Engine::solve`] on a new engine.
    pub fn solve(&self, limits: &Limits) -> Solution {
        Engine::new(limits.clone()).solve(self)
    }
}
