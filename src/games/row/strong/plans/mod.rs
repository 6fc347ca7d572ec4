//! Plans: whole strategies for a position that is won, kept short, with their lengths.
//!
//! The solvers prove who wins, but not how soon. A plan answers every defence to the end of the
//! game, so its length is a proved bound. Hints choose its moves, and each is then checked.

mod hints;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod zone;

use self::search::{Guide, Search};
use self::store::{Plans, Reply};
use crate::board::{Color, Move, Point};
use crate::game::Position;
use crate::games::row::RowPosition;
use crate::games::row::shapes::ShapeBoard;
use crate::games::row::threats::fastest_win;
use crate::search::Budget;

/// A move of the loser's, and a reply that is proved to win.
#[derive(Clone, Copy, Debug)]
pub struct Refutation {
    pub defence: Point,
    pub answer: Point,
    /// The most plies from the defence to the five, both counted, if there is a plan.
    pub plies: Option<usize>,
}

/// Plans one player's wins. Each position that it is given is unfinished, and proved to be won.
pub trait Planner {
    /// Makes a plan if the budget allows, and returns its first move if the winner is to move.
    /// `line` is the solver's.
    fn plan(&mut self, position: &RowPosition, line: &[Move], budget: &Budget) -> Option<Point>;

    /// Whether the position, with the loser to move, is part of a plan.
    fn has_plan(&self, position: &RowPosition) -> bool;

    /// Refutes the loser's moves: all of them if there is a plan, and otherwise as time allows.
    fn refutations(&mut self, position: &RowPosition, budget: &Budget) -> Vec<Refutation>;
}

pub fn planner(position: &RowPosition, winner: Color, bytes: usize) -> Box<dyn Planner> {
    if ShapeBoard::<4>::fits(position.size()) {
        Box::new(Plans::<4>::new(winner, bytes))
    } else {
        Box::new(Plans::<11>::new(winner, bytes))
    }
}

/// Whether it is proved that the side to move cannot win in fewer than so many plies.
pub fn has_no_faster_win(position: &RowPosition, plies: usize, budget: &Budget) -> bool {
    /// Up to here [`fastest_win`] tries every move.
    const FULL_WIDTH_PLIES: usize = 5;
    let fewer = plies.saturating_sub(2);
    fewer <= FULL_WIDTH_PLIES
        && fastest_win(position, fewer, budget).is_none()
        && !budget.is_spent()
}

impl<const WORDS: usize> Planner for Plans<WORDS> {
    fn plan(&mut self, position: &RowPosition, line: &[Move], budget: &Budget) -> Option<Point> {
        let mut search = Search::new(self, position, budget);
        search.note_line(line, position.to_move());
        let key = search.board.key();
        if position.to_move() != search.plans.winner {
            let turn = search.defend(Guide::Solver(None)).ok()??;
            search.plans.in_use.insert(key, turn);
            return None;
        }
        let reply = search.win_by_any_means(None, None, &[]).ok()??;
        search.put_to_use(key, reply);
        Some(search.board.point(reply.cell()))
    }

    fn has_plan(&self, position: &RowPosition) -> bool {
        self.in_use.contains_key(&ShapeBoard::<WORDS>::new(position).key())
    }

    fn refutations(&mut self, position: &RowPosition, budget: &Budget) -> Vec<Refutation> {
        let (loser, share) = (self.winner.opponent(), budget.share(0.4));
        let mut search = Search::new(self, position, &share);
        let turn = search.plans.in_use.get(&search.board.key()).copied();
        let other =
            turn.is_none().then(|| search.threat(Guide::Solver(None), None).ok()?).flatten();
        let needs_answer =
            other.map_or(search.board.empty(), |other| search.zone_of(other).first());

        let (mut refutations, mut hard) = (Vec::new(), Vec::new());
        for cell in search.most_testing_first(search.board.empty()) {
            if search.board.is_forbidden(loser, cell) {
                continue;
            }
            let planned = turn.and_then(|turn| search.plans.reply_to(turn, Some(cell)));
            match planned.or(other.filter(|_| !needs_answer.contains(cell))) {
                Some(reply) => refutations.push(search.refutation(cell, reply)),
                None => hard.push(cell),
            }
        }
        drop(search);
        for cell in hard.into_iter().take_while(|_| !budget.is_spent()) {
            refutations.extend(Search::new(self, position, &budget.share(0.5)).refute(cell, other));
        }
        refutations
    }
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// Answers a defence by a plan if one is cheap to find, or else with the solver's move alone.
    fn refute(&mut self, cell: usize, other: Option<Reply>) -> Option<Refutation> {
        self.place(self.loser(), cell);
        let reply = self.win_without_solver(None, other, &[]).ok()?;
        let answer = match reply {
            Some(reply) => reply.cell(),
            // The position is won, and every other move would lose.
            None => self.forced_block().or_else(|| self.solver_move(u64::MAX))?,
        };
        self.undo();
        let (defence, answer) = (self.board.point(cell), self.board.point(answer));
        let unplanned = Refutation { defence, answer, plies: None };
        Some(reply.map_or(unplanned, |reply| self.refutation(cell, reply)))
    }

    fn refutation(&mut self, cell: usize, reply: Reply) -> Refutation {
        self.put_to_use(self.board.key_after(self.loser(), cell), reply);
        let (defence, answer) = (self.board.point(cell), self.board.point(reply.cell()));
        Refutation { defence, answer, plies: Some(1 + self.plans.plies(reply)) }
    }
}
