//! The best few moves of any game. Estimates and proofs take turns, and a proof has the last word.

use std::time::Duration;
use std::{io, thread};

use super::estimates::progress;
use super::{Candidate, Candidates, Engine, Estimate, Interim, Interrupt, Limits, Worth};
use crate::board::Move;
use crate::game::Outcome;
use crate::games::AnyPosition;
use crate::games::go::strong::StrongPlayer;
use crate::games::row::Ranking;
use crate::play::Game;
use crate::search::{Budget, Observer, Proved, Solution};

/// How many moves a person is shown.
pub const USUAL_COUNT: usize = 5;

/// What is wanted of an estimate.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// The moves that get a search and a try at a proof. A tree search may rate more.
    pub count: usize,
    pub seed: u64,
    /// How often the findings so far are read.
    pub interval: Duration,
}

impl Wanted {
    pub fn new(count: usize, seed: u64) -> Self {
        Self { count, seed, interval: Observer::INTERVAL }
    }
}

impl Engine {
    /// There are none if the game is over. The progress callback sees them as they improve.
    pub(crate) fn candidates(&mut self, game: &Game, wanted: Wanted) -> Candidates {
        let known = self.followed.recall(game);
        self.call(self.limits.clone(), |limits, tree_search| {
            Budget::run(limits, |budget| find(game, known.as_ref(), wanted, tree_search, budget))
        })
    }

    /// As [`Self::candidates`], within other limits. `show` sees them at each interval and at the
    /// end, and the search ends if it fails.
    pub(super) fn watch_candidates(
        &mut self,
        game: &Game,
        wanted: Wanted,
        limits: Limits,
        mut show: impl FnMut(&Candidates) -> io::Result<()>,
    ) -> io::Result<Candidates> {
        let (mut shown, stop) = (Ok(()), self.stop_handle());
        let known = self.followed.recall(game);
        let found = self.call(limits, |limits, tree_search| {
            let search = |budget: &Budget| find(game, known.as_ref(), wanted, tree_search, budget);
            Budget::watch(limits, wanted.interval, search, |report| {
                if let (Interim::Candidates(found), Ok(())) = (&report.interim, &shown) {
                    shown = show(found).inspect_err(|_| stop.stop());
                }
            })
        });
        shown.map(|()| found)
    }

    /// Shows them at each interval, without a limit, until `end` is raised or `show` fails.
    pub(crate) fn stream_candidates(
        &mut self,
        game: &Game,
        wanted: Wanted,
        end: &Interrupt,
        mut show: impl FnMut(&Candidates) -> io::Result<()>,
    ) -> io::Result<()> {
        let limits = self.limits.clone().time(Duration::MAX).nodes(u64::MAX);
        let limits = Limits { interrupt: end.clone(), ..limits };
        let show = |found: &Candidates| match end.is_raised() || found.moves.is_empty() {
            true => Ok(()),
            false => show(found),
        };
        let found = self.watch_candidates(game, wanted, limits, show)?;
        // All may be proved at once, but a viewer expects the stream to stay open.
        while !found.moves.is_empty() && !end.is_raised() {
            thread::sleep(Duration::from_millis(5));
        }
        Ok(())
    }
}

/// Searches in rounds that double, until the budget is spent or all that is wanted is proved.
/// `known` is what a solver has said of the position.
pub(super) fn find(
    game: &Game,
    known: Option<&Solution>,
    wanted: Wanted,
    tree_search: &mut StrongPlayer,
    budget: &Budget,
) -> Candidates {
    let mut found =
        Candidates { mover: game.to_move(), outcome: game.outcome(), moves: Vec::new() };
    if found.outcome.is_some() {
        return found;
    }
    // The estimate and the solver each get a table of this size.
    let budget = budget.with_memory(budget.memory() / 2);
    let rows = game.position().with_rows();
    let ranking = rows.map(|rows| Ranking::new(rows, wanted.count, budget.memory(), wanted.seed));
    let (mut proofs, mut estimate) = (Proofs::new(game, known), Estimate::default());
    let (first_nodes, solver_nodes) = first_round(game);
    for growth in (0..48).map(|round| 1 << round) {
        let report = &|it: &Estimate| budget.publish(Interim::Candidates(proofs.applied_to(it)));
        let turn = budget.at_most(first_nodes * growth);
        let latest = match (game.position(), &ranking) {
            (AnyPosition::Go(position), _) => {
                let progress = Some(progress(wanted.interval, report));
                tree_search.analyze(position, &turn, wanted.seed, progress)
            }
            (AnyPosition::Row(_), ranking) => {
                ranking.as_ref().map(|it| it.deepen(&turn, report)).unwrap_or_default()
            }
        };
        // A tree search that is stopped at once may not even have taken up its last tree.
        if !budget.is_spent() || latest.playouts() >= estimate.playouts() {
            estimate = latest;
        }
        let moves = proofs.applied_to(&estimate).moves;
        proofs.extend(moves.iter().take(wanted.count), solver_nodes * growth, &budget);
        found = proofs.applied_to(&estimate);
        budget.publish(Interim::Candidates(found.clone()));
        let mut worths = found.moves.iter().take(wanted.count).map(|it| it.worth.outcome());
        if budget.is_spent() || found.outcome.and(worths.try_for_each(|it| it.map(drop))).is_some()
        {
            break;
        }
    }
    found
}

/// The nodes of the estimate and of the solver, which gets more where it is likelier to finish.
fn first_round(game: &Game) -> (u64, u64) {
    match (game.position(), game.rules().size.area() - game.stone_count()) {
        (AnyPosition::Row(_), ..=64) => (2_000, 8_000),
        (AnyPosition::Row(_), _) => (4_000, 1_000),
        // Proofs count by area.
        (AnyPosition::Go(_), _) if game.rules().counts_territory() => (1_000, 0),
        (AnyPosition::Go(_), ..=30) => (1_000, 20_000),
        (AnyPosition::Go(_), _) => (1_000, 200),
    }
}

/// What has been proved of a position, and of its moves.
struct Proofs<'a> {
    game: &'a Game,
    outcome: Option<Outcome>,
    /// Each line starts with the move. One that achieves the position's outcome is first.
    moves: Vec<Proved>,
}

impl<'a> Proofs<'a> {
    fn new(game: &'a Game, known: Option<&Solution>) -> Self {
        let mut proofs = Self { game, outcome: None, moves: Vec::new() };
        let applies = !game.rules().counts_territory();
        known.into_iter().filter(|_| applies).for_each(|solution| proofs.accept(solution));
        proofs
    }

    fn accept(&mut self, solution: &Solution) {
        self.outcome = solution.outcome;
        if let (Some(outcome), Some(_)) = (solution.outcome, solution.best_move) {
            self.moves.insert(0, Proved { outcome, line: solution.line.clone() });
        }
    }

    /// Tries the position with these nodes, and then its unproved candidates with as many again.
    fn extend<'c>(
        &mut self,
        candidates: impl ExactSizeIterator<Item = &'c Candidate>,
        nodes: u64,
        budget: &Budget,
    ) {
        let solve = |game: &Game, nodes| {
            let budget = budget.at_most(nodes);
            (!budget.is_spent()).then(|| Solution::find(&**game.position(), &budget))
        };
        if let Some(solution) = self.outcome.is_none().then(|| solve(self.game, nodes)).flatten() {
            self.accept(&solution);
        }
        let (each, win) =
            (nodes / candidates.len().max(1) as u64, Outcome::Win(self.game.to_move()));
        for &Candidate { mv, .. } in candidates {
            let mut next = self.game.clone();
            if self.of(mv).is_none()
                && next.play(mv).is_ok()
                && let Some(Solution { outcome: Some(outcome), line, .. }) = solve(&next, each)
            {
                self.moves.push(Proved { outcome, line: [vec![mv], line].concat() });
                self.outcome = self.outcome.or(Some(outcome).filter(|&it| it == win));
            }
        }
    }

    /// A move's outcome, and its line if the solver gave one.
    fn of(&self, mv: Move) -> Option<(Outcome, Option<&Vec<Move>>)> {
        let loss = Outcome::Win(self.game.to_move().opponent());
        let own = self.moves.iter().find(|proved| proved.line[0] == mv);
        let own = own.map(|proved| (proved.outcome, Some(&proved.line)));
        own.or((self.outcome == Some(loss)).then_some((loss, None)))
    }

    fn applied_to(&self, estimate: &Estimate) -> Candidates {
        let mover = self.game.to_move();
        let mut moves = Candidates::of(estimate, mover).moves;
        let best = self.moves.iter().find(|proved| Some(proved.outcome) == self.outcome);
        if let Some(Proved { outcome, line }) = best {
            let (mv, worth, line) = (line[0], Worth::Proved(*outcome), line.clone());
            let listed = moves.iter().position(|it| it.mv == mv).map(|at| moves.remove(at));
            moves.insert(0, listed.unwrap_or(Candidate { mv, worth, line, visits: 0, prior: 0.0 }));
        }
        for candidate in &mut moves {
            if let Some((outcome, line)) = self.of(candidate.mv) {
                candidate.worth = Worth::Proved(outcome);
                line.into_iter().for_each(|line| candidate.line.clone_from(line));
            } else if self.outcome == Some(Outcome::Draw) {
                // No move can be better than the position.
                candidate.worth =
                    Worth::estimated(candidate.worth.win_rate(mover).min(0.49), mover);
            }
        }
        // The search's order stands among the estimates.
        moves.sort_by_key(|it| match it.worth.outcome() {
            Some(Outcome::Win(winner)) if winner != mover => 2,
            outcome => u8::from(outcome.is_none() || outcome != self.outcome),
        });
        Candidates { mover, outcome: self.outcome, moves }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::board::Size;
    use crate::games::{GameKind, Rules};

    #[test]
    fn no_estimate_is_certain_or_contradicts_a_proof_and_every_line_is_legal() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut referee = Engine::new(Limits::repeatable(50_000).memory_mib(1));
        let mut seen = [0; 2];
        for (kind, side, moves) in [
            (GameKind::Tictactoe, 3, 2),
            (GameKind::Gomoku, 7, 20),
            (GameKind::Renju, 9, 6),
            (GameKind::NoGo, 4, 4),
            (GameKind::Go, 3, 3),
        ] {
            for nodes in [1, 300, 12_000] {
                let mut game = Game::new(Rules::new(kind).size(Size::square(side)));
                for _ in 0..moves {
                    game.legal_moves().choose(&mut rng).map(|&mv| game.play(mv));
                }
                let mut engine = Engine::new(Limits::repeatable(nodes).memory_mib(2));
                let found = engine.candidates(&game, Wanted::new(3, 1));
                for Candidate { mv, worth, line, .. } in found.moves.iter().take(3) {
                    let mut next = game.clone();
                    next.play(*mv).unwrap();
                    let rate = worth.win_rate(game.to_move());
                    seen[usize::from(worth.outcome().is_some())] += 1;
                    match (worth.outcome(), found.outcome.map(Worth::Proved)) {
                        (Some(outcome), _) => {
                            assert!(referee.solve(&next).outcome.is_none_or(|it| it == outcome));
                        }
                        (None, Some(best)) => assert!(rate < best.win_rate(game.to_move())),
                        (None, None) => assert!(0.0 < rate && rate < 1.0),
                    }
                    let is_legal = line[1..].iter().all(|&mv| next.play(mv).is_ok());
                    assert!(line[0] == *mv && (is_legal || game.is_counted()), "{game:?} {line:?}");
                }
            }
        }
        assert!(seen.iter().all(|&count| count > 3), "{seen:?}");
    }
}
