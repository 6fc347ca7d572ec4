//! Choosing a move: by proof if one is in reach, and otherwise by search.

use super::ending::{Count, Ending, after, after_pass};
use super::last_move_game::LastMoveGame;
use super::proving::{Prospect, proofs_apply, prove};
use crate::board::Move;
use crate::game::{Outcome, Position};
use crate::games::go::grid::at_narrowest_width;
use crate::games::go::{GoPosition, Scoring, Variant, first_legal_move};
use crate::search::mcts::{Estimate, Mcts, MoveEstimate, Progress, Request};
use crate::search::{Budget, Proved};

/// The part of a move's budget that the count may take.
const COUNTING_SHARE: f64 = 0.2;

/// Under territory scoring the search leaves time for a second one, among the moves that cost no
/// point. A move that does cost one must look so much better than the best of those.
const TERRITORY_SEARCH_SHARE: f64 = 0.85;
const WORTH_A_POINT: f32 = 0.1;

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
    /// The position after the last move, if that kept a proved win or draw.
    secured: Option<GoPosition>,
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
        let prospect = self.prospect(position);
        // Giving up is worth a real try at a proof first.
        let effort = if count.is_far_behind() { prospect.max(Prospect::Fair) } else { prospect };
        let proved =
            proofs_apply(position).then(|| prove(position, effort, &count, budget)).flatten();
        let color = position.to_move();
        let is_lost =
            proved.as_ref().is_some_and(|it| it.outcome == Outcome::Win(color.opponent()));
        let perfect = proved.as_ref().filter(|_| !is_lost).and_then(|it| it.line.first().copied());
        self.secured = perfect.and_then(|mv| after(position, mv));
        let is_won = || count.wins_by_passing() && survives_pass(position, &count, budget, seed);
        // Against a komi beyond the board, not even the opponent's mistakes could help.
        let is_futile = is_lost && position.winner_by_komi().is_some();
        if let Some(mv) = perfect.or_else(|| (is_futile || is_won()).then_some(Move::Pass)) {
            return Decision { mv, resigns: false, proved, estimate: Estimate::default() };
        }

        let (best, estimate) = self.search_moves(position, &count, budget, seed, progress);
        let win_rate = estimate.moves.first().map_or(0.0, |best| best.win_rate);
        let is_hopeless =
            is_lost || estimate.playouts() >= PLAYOUTS_TO_RESIGN && win_rate < HOPELESS;
        let takes_draw = win_rate < 0.5
            && proofs_apply(position)
            && after_pass(position).and_then(|it| it.outcome()) == Some(Outcome::Draw);
        let mv = match best {
            Some(mv) if !takes_draw && !count.is_finished(is_hopeless) => mv,
            _ if position.variant() == Variant::Go => Move::Pass,
            _ => first_legal_move(position, color),
        };
        // Where the solver has a fair chance, only its word is enough to give up.
        let awaits_proof = proofs_apply(position) && prospect >= Prospect::Fair;
        let is_plainly_lost = is_lost || is_hopeless && !awaits_proof && count.is_far_behind();
        Decision { mv, resigns: is_plainly_lost && count.may_resign(mv), proved, estimate }
    }

    /// Searches until the budget is spent or interrupted, without the solver.
    pub fn analyze(
        &mut self,
        position: &GoPosition,
        budget: &Budget,
        seed: u64,
        progress: Option<Progress>,
    ) -> Estimate {
        let count = Count::for_analysis(position, &budget.share(COUNTING_SHARE), seed);
        let allows = |mv| position.check(position.to_move(), mv).is_ok();
        let request = Request { allows: &allows, stops_early: false, progress, seed };
        search(&mut self.mcts, position, &count, &request, budget)
    }

    fn prospect(&self, position: &GoPosition) -> Prospect {
        let follows = |earlier: &GoPosition| {
            (earlier.size(), earlier.komi()) == (position.size(), position.komi())
                && earlier.history().len() + 1 == position.history().len()
                && earlier.move_leading_to(position.to_move().opponent(), position).is_some()
        };
        if self.secured.as_ref().is_some_and(follows) {
            Prospect::Proved
        } else {
            Prospect::of(position)
        }
    }

    /// The best move that the tree search finds, if it has any to choose from.
    fn search_moves(
        &mut self,
        position: &GoPosition,
        count: &Count,
        budget: &Budget,
        seed: u64,
        progress: Option<Progress>,
    ) -> (Option<Move>, Estimate) {
        let allows = |mv| {
            position.check(position.to_move(), mv).is_ok() && (mv != Move::Pass || count.may_pass())
        };
        let request = Request { allows: &allows, stops_early: true, progress, seed };
        let is_by_territory = position.scoring() == Scoring::Territory;
        let share = budget.share(if is_by_territory { TERRITORY_SEARCH_SHARE } else { 1.0 });
        let estimate = search(&mut self.mcts, position, count, &request, &share);
        let Some(best) = best_move(&estimate) else { return (None, estimate) };
        let mut mv = best.mv;
        if count.costs_a_point(mv) {
            let allows = |mv| allows(mv) && !count.costs_a_point(mv);
            let request = Request { allows: &allows, progress: None, ..request };
            let free = search(&mut Mcts::default(), position, count, &request, budget);
            let is_enough = |it: &&MoveEstimate| it.win_rate + WORTH_A_POINT >= best.win_rate;
            mv = best_move(&free).filter(is_enough).map_or(mv, |it| it.mv);
        }
        (Some(mv), estimate)
    }
}

fn search(
    mcts: &mut Mcts,
    position: &GoPosition,
    count: &Count,
    request: &Request,
    budget: &Budget,
) -> Estimate {
    at_narrowest_width!(position.size(), W => match position.variant() {
        Variant::Go => mcts.search(&count.game::<W>(position), request, budget),
        _ => mcts.search(&LastMoveGame::<W>::new(position), request, budget),
    })
}

/// Whether a search finds nothing for the opponent after a pass. Playouts alone can miss a
/// weakness that takes several moves to exploit.
fn survives_pass(position: &GoPosition, count: &Count, budget: &Budget, seed: u64) -> bool {
    after_pass(position).is_some_and(|passed| {
        let allows = |mv| passed.check(passed.to_move(), mv).is_ok();
        let request = Request { allows: &allows, stops_early: false, progress: None, seed };
        let share = budget.share(PASS_CHECK_SHARE);
        let playouts = share.at_most(PASS_CHECK_PLAYOUTS);
        let replies = search(&mut Mcts::default(), &passed, count, &request, &playouts);
        replies.moves.first().is_some_and(|best| best.visits > 0 && best.win_rate < SAFE_TO_PASS)
    })
}

/// In a decided game a pass looks as good as any move, so it must look clearly better.
fn best_move(estimate: &Estimate) -> Option<&MoveEstimate> {
    let best = estimate.moves.first()?;
    let stone = estimate.moves.iter().find(|candidate| candidate.mv != Move::Pass);
    Some(stone.filter(|stone| stone.win_rate + PASS_ADVANTAGE >= best.win_rate).unwrap_or(best))
}
