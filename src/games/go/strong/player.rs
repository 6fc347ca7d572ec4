//! Choosing a move: by proof if one is in reach, and otherwise by search.

use super::ending::{Count, Ending, after_pass};
use super::go_game::GoGame;
use super::last_move_game::LastMoveGame;
use crate::board::{Color, Move};
use crate::game::{Outcome, Position};
use crate::games::go::grid::{WIDEST, at_narrowest_width};
use crate::games::go::{GoPosition, Variant, first_legal_move};
use crate::search::mcts::{Estimate, Mcts, Progress, Request};
use crate::search::{Budget, Proved, Solvable};

/// The parts of a move's budget that the solver and the count before a pass may take.
const SOLVER_SHARE: f64 = 0.4;
const COUNTING_SHARE: f64 = 0.2;

/// A game is given up below this win rate, if so many playouts agree.
const HOPELESS: f32 = 0.03;
const PLAYOUTS_TO_RESIGN: u64 = 300;

/// A winning pass stands if a search of this size gives the opponent less than this win rate.
const PASS_CHECK_SHARE: f64 = 0.5;
const PASS_CHECK_PLAYOUTS: u64 = 4000;
const SAFE_TO_PASS: f32 = 0.1;

/// How much better than every stone a pass must look, while the board is not settled.
const PASS_ADVANTAGE: f32 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// Always legal, even if the player would rather resign.
    pub mv: Move,
    /// Whether a game of Go looks too far lost to go on.
    pub resigns: bool,
    /// The outcome, if the solver proved it.
    pub proved: Option<Proved>,
    /// Empty if the move needed no tree search.
    pub estimate: Estimate,
}

/// The strong player of Go, NoGo and capture Go. It holds no memory until it has searched.
#[derive(Default)]
pub struct StrongPlayer {
    mcts: Mcts,
}

impl StrongPlayer {
    /// A move for the side to move. NoGo and capture Go must not be over.
    pub fn choose(
        &mut self,
        position: &GoPosition,
        ending: Ending,
        budget: &Budget,
        seed: u64,
        progress: Option<Progress>,
    ) -> Decision {
        let count = Count::new(position, ending, &budget.share(COUNTING_SHARE), seed);
        let solve = || position.solve(&budget.share(SOLVER_SHARE));
        let proved = is_within_proof(position).then(solve).flatten();
        let color = position.to_move();
        let is_lost =
            proved.as_ref().is_some_and(|it| it.outcome == Outcome::Win(color.opponent()));
        let perfect = proved.as_ref().filter(|_| !is_lost).and_then(|it| it.line.first().copied());
        let perfect = perfect.filter(|&mv| mv != Move::Pass || count.trusts_proved_pass());
        let is_won = || count.wins_by_passing() && survives_pass(position, budget, seed);
        if let Some(mv) = perfect.or_else(|| is_won().then_some(Move::Pass)) {
            return Decision { mv, resigns: false, proved, estimate: Estimate::default() };
        }

        let allows =
            |mv| position.check(color, mv).is_ok() && (mv != Move::Pass || count.may_pass());
        let request = Request { allows: &allows, stops_early: true, progress, seed };
        let estimate = self.search(position, &request, budget);
        let is_hopeless = is_lost
            || estimate.playouts() >= PLAYOUTS_TO_RESIGN && estimate.moves[0].win_rate < HOPELESS;
        let mv = match best_move(&estimate) {
            Some(mv) if !count.is_finished(is_hopeless) => mv,
            _ if position.variant() == Variant::Go => Move::Pass,
            _ => first_legal_move(position, color),
        };
        Decision { mv, resigns: is_hopeless && count.may_resign(mv), proved, estimate }
    }

    /// Searches until the budget is spent or interrupted, without the solver.
    pub fn analyze(
        &mut self,
        position: &GoPosition,
        budget: &Budget,
        seed: u64,
        progress: Option<Progress>,
    ) -> Estimate {
        let allows = |mv| position.check(position.to_move(), mv).is_ok();
        self.search(
            position,
            &Request { allows: &allows, stops_early: false, progress, seed },
            budget,
        )
    }

    fn search(&mut self, position: &GoPosition, request: &Request, budget: &Budget) -> Estimate {
        at_narrowest_width!(position.size(), W => match position.variant() {
            Variant::Go => self.mcts.search(&GoGame::<W>::new(position), request, budget),
            _ => self.mcts.search(&LastMoveGame::<W>::new(position), request, budget),
        })
    }
}

/// Whether so few points are still in play that the solver has a fair chance.
fn is_within_proof(position: &GoPosition) -> bool {
    let board = position.board::<WIDEST>();
    let playable = || {
        let game = LastMoveGame::<WIDEST>::new(position);
        (game.quiet_points(Color::Black) | game.quiet_points(Color::White)).len()
    };
    position.outcome().is_none()
        && match position.variant() {
            Variant::Go => {
                let [black, white] = Color::BOTH.map(|color| board.safety(color).points());
                (board.grid.points - black - white).len() <= 12
            }
            Variant::NoGo => playable() <= 20,
            Variant::CaptureGo => playable() <= 24,
        }
}

/// Whether a search finds nothing for the opponent after a pass. Playouts alone can miss a
/// weakness that takes several moves to exploit.
fn survives_pass(position: &GoPosition, budget: &Budget, seed: u64) -> bool {
    after_pass(position).is_some_and(|passed| {
        let share = budget.share(PASS_CHECK_SHARE);
        let replies = StrongPlayer::default().analyze(
            &passed,
            &share.at_most(PASS_CHECK_PLAYOUTS),
            seed,
            None,
        );
        replies.moves.first().is_some_and(|best| best.visits > 0 && best.win_rate < SAFE_TO_PASS)
    })
}

/// In a decided game a pass looks as good as any move, so it must look clearly better.
fn best_move(estimate: &Estimate) -> Option<Move> {
    let best = estimate.moves.first()?;
    let stone = estimate.moves.iter().find(|candidate| candidate.mv != Move::Pass);
    Some(stone.filter(|stone| stone.win_rate + PASS_ADVANTAGE >= best.win_rate).unwrap_or(best).mv)
}
