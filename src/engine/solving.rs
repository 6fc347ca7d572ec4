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
        if let Some(solution) =
            Solution::at_sight(&**game.position()).or_else(|| self.followed.recall(game))
        {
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

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::board::Color;
    use crate::game::Outcome;
    use crate::games::GameKind;
    use crate::proof::tests::{game, limits, rules, small_game, solved};

    #[test]
    fn lasting_tables_change_no_verdict_as_games_go_on_back_and_out_of_turn() {
        let (rng, mut engine) = (&mut StdRng::seed_from_u64(1), Engine::new(limits()));
        for _ in 0..60 {
            let mut game = small_game(rng);
            for _ in 0..8 {
                let solution = engine.solve(&game);
                assert_eq!(solution.outcome, Some(solved(&game)), "{game:?}");
                match (rng.random_range(0..6), game.legal_moves().choose(rng)) {
                    (0, _) => _ = game.undo(),
                    (1, _) => game.set_to_move(game.to_move().opponent()),
                    (2, Some(&mv)) => game.play(mv).unwrap(),
                    _ => {
                        let Some(best) = solution.best_move else { continue };
                        game.play(best).unwrap();
                        assert_eq!(Some(solved(&game)), solution.outcome, "{game:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_proved_win_is_played_out_without_a_search() {
        let (rng, win) = (&mut StdRng::seed_from_u64(2), Some(Outcome::Win(Color::Black)));
        for kind in [GameKind::Gomoku, GameKind::Standard, GameKind::Renju] {
            let start = game(rules(kind, "15"), "H8 A1 J9 A15");
            let mut engine = Engine::new(limits().memory_mib(64));
            assert_eq!(engine.solve(&start).outcome, win);
            engine.adjust(|limits| limits.nodes(0));
            for _ in 0..20 {
                let mut game = start.clone();
                while game.outcome().is_none() {
                    let solution = engine.solve(&game);
                    assert_eq!(solution.outcome, win, "{game:?}");
                    let stubborn = solution.line.first().copied().filter(|_| rng.random_bool(0.7));
                    let any = game.legal_moves().choose(rng).copied();
                    game.play(solution.best_move.or(stubborn).or(any).unwrap()).unwrap();
                }
                assert_eq!(game.outcome(), win);
            }
            engine.clear();
            assert_eq!(engine.solve(&start).outcome, None);
        }
    }
}
