//! Choosing a move: by proof if one is in reach, and otherwise by search. In Go, also when to
//! pass and when to resign.

use super::Ownership;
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
const COUNTING_PLAYOUTS: u64 = 200;

/// A game is given up below this win rate, if so many playouts agree.
const HOPELESS: f32 = 0.03;
const PLAYOUTS_TO_RESIGN: u64 = 300;

/// How much better than every stone a pass must look, while the board is not settled.
const PASS_ADVANTAGE: f32 = 0.05;

/// How a game of Go will be counted after two passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Dead stones are taken off by agreement.
    Agreed,
    /// Every stone counts, so the player does not pass while the opponent has dead ones.
    CleanUp,
}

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
        let color = position.to_move();
        let count = (position.variant() == Variant::Go).then(|| {
            let share = budget.share(COUNTING_SHARE);
            Ownership::estimate(position, &share.at_most(COUNTING_PLAYOUTS), seed)
        });
        let must_capture = ending == Ending::CleanUp
            && count.as_ref().is_some_and(|count| count.has_dead_stones(color.opponent()));
        let is_behind = count.as_ref().is_some_and(|count| is_loss(count.score().outcome(), color));
        let at_once =
            |mv, proved| Decision { mv, resigns: false, proved, estimate: Estimate::default() };

        let proved = is_within_proof(position)
            .then(|| position.solve(&budget.share(SOLVER_SHARE)))
            .flatten();
        let is_lost = proved.as_ref().is_some_and(|proved| is_loss(proved.outcome, color));
        // The solver counts every stone, which is no ground for a pass if the dead ones will go.
        let trusts_pass = !must_capture && (ending == Ending::CleanUp || !is_behind);
        let perfect = proved.as_ref().filter(|_| !is_lost).and_then(|it| it.line.first().copied());
        if let Some(mv) = perfect.filter(|&mv| mv != Move::Pass || trusts_pass) {
            return at_once(mv, proved);
        }
        if !must_capture
            && count.as_ref().is_some_and(|count| wins_by_passing(position, count, ending))
        {
            return at_once(Move::Pass, proved);
        }

        let allows = |mv| position.check(color, mv).is_ok() && !(must_capture && mv == Move::Pass);
        let request = Request { allows: &allows, stops_early: true, progress, seed };
        let estimate = self.search(position, &request, budget);
        let is_hopeless =
            estimate.playouts() >= PLAYOUTS_TO_RESIGN && estimate.moves[0].win_rate < HOPELESS;
        let is_finished = count.as_ref().is_some_and(|count| count.unsettled().is_empty());
        let mv = match best_move(&estimate) {
            Some(_) if is_finished && (is_hopeless || !is_behind) && !must_capture => Move::Pass,
            Some(mv) => mv,
            None if position.variant() == Variant::Go => Move::Pass,
            None => first_legal_move(position, color),
        };
        let resigns = is_behind
            && (is_lost || is_hopeless)
            && mv != Move::Pass
            && is_well_under_way(position);
        Decision { mv, resigns, proved, estimate }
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

fn is_loss(outcome: Outcome, color: Color) -> bool {
    outcome == Outcome::Win(color.opponent())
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

/// Whether a pass wins by the count: with nothing left to play for or, if it ends the game, even
/// with every doubtful point lost.
fn wins_by_passing(position: &GoPosition, count: &Ownership, ending: Ending) -> bool {
    let win = Outcome::Win(position.to_move());
    (position.passes() > 0 || count.unsettled().is_empty())
        && count.worst_score(position.to_move()).outcome() == win
        && (ending == Ending::Agreed || position.score().outcome() == win)
}

/// In a decided game a pass looks as good as any move, so it must look clearly better.
fn best_move(estimate: &Estimate) -> Option<Move> {
    let best = estimate.moves.first()?;
    let stone = estimate.moves.iter().find(|candidate| candidate.mv != Move::Pass);
    Some(stone.filter(|stone| stone.win_rate + PASS_ADVANTAGE >= best.win_rate).unwrap_or(best).mv)
}

/// Early on, a handicap or a large komi looks hopeless only because playouts assume equal players.
fn is_well_under_way(position: &GoPosition) -> bool {
    3 * position.board::<WIDEST>().empty().len() <= 2 * position.size().area()
}
