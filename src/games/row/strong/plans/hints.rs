//! Finding the winner's move in a position that is known to be won: by another branch's plan, by
//! a short search, or by asking the solver, which costs most.

use super::search::{Forcing, Found, Guide, Search};
use super::store::{Branch, Reply, TurnId};
use crate::board::{Color, Move};
use crate::game::{Outcome, Position};
use crate::search::Stopped;

/// A turn of another plan, and the defence whose reply is wanted from it.
type Model = Option<(TurnId, Option<usize>)>;

/// What the search for a short win gets at the root. Each ply halves that, down to the least.
const ROOT_NODES: u64 = 8_000;
const LEAST_NODES: u64 = 1_000;

const VCF_NODES: u64 = 3_000;
const LONGEST_WIN: usize = 61;

/// How many of the latest branches of a turn are tried for its next defence.
const SIBLINGS: usize = 3;

/// Outside freestyle a pass may save the loser, and then the solver would search in vain.
const NODES_AFTER_PASS: u64 = 2_000_000;

impl<const WORDS: usize> Search<'_, WORDS> {
    /// `other` is the winner's threat before the defence, and `siblings` the other defences.
    pub fn win_by_any_means(
        &mut self,
        model: Model,
        other: Option<Reply>,
        siblings: &[Branch],
    ) -> Found<Reply> {
        match self.win_without_solver(model, other, siblings)? {
            None => self.win_by_solver(model, u64::MAX),
            win => Ok(win),
        }
    }

    pub fn win_after_pass(&mut self, model: Option<TurnId>) -> Found<Reply> {
        match self.win_without_solver(model.map(|turn| (turn, None)), None, &[])? {
            None => self.win_by_solver(None, NODES_AFTER_PASS),
            win => Ok(win),
        }
    }

    pub fn win_without_solver(
        &mut self,
        model: Model,
        other: Option<Reply>,
        siblings: &[Branch],
    ) -> Found<Reply> {
        if let Some(win) = self.known_win() {
            return Ok(Some(win));
        }
        let mut win = other.map_or(Ok(None), |other| self.follow(other))?;
        if let (None, Some((turn, defence))) = (win, model) {
            win = self.imitate(turn, defence)?;
        }
        if win.is_some() {
            return Ok(win);
        }
        let vcf = self.briefly(VCF_NODES, |search| search.attack(Forcing::Fours, LONGEST_WIN));
        let fewer = |search: &Self, win: Option<Reply>| {
            win.map_or(LONGEST_WIN, |win| search.plans.plies(win) - 2)
        };
        let nodes = (ROOT_NODES >> self.path.len().min(16)).max(LEAST_NODES);
        win = vcf;
        for moves in [Forcing::Fours, Forcing::Threats].into_iter().skip(vcf.is_none().into()) {
            let plies = fewer(self, win);
            win = self.briefly(nodes, |search| search.shortest(moves, plies)).or(win);
        }
        for &(_, reply) in siblings.iter().rev().take(SIBLINGS) {
            if win.is_none() {
                win = self.follow(reply)?;
            }
        }
        Ok(win)
    }

    fn win_by_solver(&mut self, model: Model, nodes: u64) -> Found<Reply> {
        if let Some(block) = self.forced_block() {
            return self.try_move(block, Guide::Solver(model.map(|(turn, _)| turn)));
        }
        match self.solver_move(nodes) {
            Some(cell) => self.try_move(cell, Guide::Solver(None)),
            None if self.budget.is_spent() => Err(Stopped),
            None => Ok(None),
        }
    }

    /// Answers a defence, or a pass, as another turn does.
    pub fn imitate(&mut self, turn: TurnId, defence: Option<usize>) -> Found<Reply> {
        if let Some(win) = self.known_win() {
            return Ok(Some(win));
        }
        let reply = self.plans.reply_to(turn, defence);
        match self.forced_block().filter(|&block| reply.is_none_or(|reply| reply.cell() != block)) {
            // A four that the other turn does not know: after its block, that turn comes again.
            Some(block) => self.try_move(block, Guide::Like(turn)),
            None => reply.map_or(Ok(None), |reply| self.follow(reply)),
        }
    }

    fn follow(&mut self, model: Reply) -> Found<Reply> {
        model.next.map_or(Ok(None), |turn| self.try_move(model.cell(), Guide::Like(turn)))
    }

    /// A move that the solver has proved to win.
    pub fn solver_move(&mut self, nodes: u64) -> Option<usize> {
        let (key, winner) = (self.board.key(), self.plans.winner);
        if !self.plans.hints.contains_key(&key) && !self.budget.is_spent() {
            let mut position = self.root.clone();
            for &(color, cell) in &self.path {
                position.play(color, self.board.point(cell).into()).ok()?;
            }
            position.set_to_move(winner);
            // The search for a short win has already had its turn.
            let proved = position.solve_and_shorten(0, &self.budget.at_most(nodes))?;
            if proved.outcome == Outcome::Win(winner) {
                self.note_line(&proved.line, winner);
            }
        }
        self.plans.hints.get(&key).map(|&cell| cell.into())
    }

    /// Keeps the winner's moves in a line of the solver's from the present position.
    pub fn note_line(&mut self, line: &[Move], mut mover: Color) {
        let mut key = self.board.key();
        for cell in line.iter().map_while(|mv| mv.point()).map(|at| self.root.size().bit(at)) {
            if mover == self.plans.winner {
                self.plans.hints.insert(key, cell as u16);
            }
            key ^= self.stone_key(mover, cell);
            mover = mover.opponent();
        }
    }
}
