//! The attacker's turn: one winning move is enough, so any move may be left out.

use super::costs::{self, BIT, Cost, HOPELESS, MOVE_TOLL};
use super::model::{Opinion, Rated};
use super::precedents::{Advice, Hint};
use super::search::{Branch, Path, Search, Status};
use crate::games::row::shapes::Threat;
use crate::search::Stopped;

/// A close precedent is followed until it looks this much dearer than it was.
const REPLAY_SLACK: Cost = 3 * BIT;
/// What a looser precedent takes off the toll of its move.
const HINT_BONUS: Cost = BIT;
/// A move is searched until it is this much dearer than the next, so that two close moves do not swap
/// at every step. This is df-pn's 1 + epsilon trick.
const EPSILON: Cost = 6;
/// A thread takes a move that is this much dearer, rather than one that another thread is in.
const DETOUR: Cost = 8;

impl<const WORDS: usize, const PAYLOAD: usize> Search<'_, WORDS, PAYLOAD> {
    #[inline(always)]
    pub fn attack(
        &mut self,
        limit: Cost,
        path: Path,
        is_new: bool,
    ) -> Result<Status<WORDS>, Stopped> {
        let attacker = self.attacker;
        let has_five = !self.board.at_least(attacker, Threat::Five).is_empty();
        let mut blocks = self.board.at_least(attacker.opponent(), Threat::Five).into_iter();
        if !has_five && let Some(block) = blocks.next() {
            if blocks.next().is_some() || self.board.is_forbidden(attacker, block) {
                return Ok(Status::Open(HOPELESS));
            }
            return self.try_attack(block, limit, path);
        }
        // A VCF has the smallest zone, so it is preferred to a precedent.
        if (is_new || has_five) && self.has_quick_vcf(attacker) {
            return Ok(Status::Won(self.win_by_vcf()));
        }
        let hint = match self.memory.precedents.advise(path.plan, &self.board, attacker) {
            Advice::Won(win) => return Ok(Status::Won(win)),
            Advice::Try(hint) if !self.board.is_forbidden(attacker, hint.cell.into()) => Some(hint),
            _ => None,
        };
        let status = match hint.filter(|hint| hint.is_close) {
            Some(hint) => self.replay(hint, limit, path)?,
            None => None,
        };
        let status = match status {
            Some(status) => status,
            None => self.weigh_attacks(hint, limit, path, is_new)?,
        };
        if let Status::Won(win) = &status {
            self.memory.precedents.add(path.plan, &self.board, attacker, win);
        }
        Ok(status)
    }

    /// Follows a precedent without asking the model, unless that comes to look much dearer than
    /// the precedent was.
    #[inline(always)]
    fn replay(
        &mut self,
        hint: Hint,
        limit: Cost,
        path: Path,
    ) -> Result<Option<Status<WORDS>>, Stopped> {
        let (cell, patience) = (usize::from(hint.cell), hint.cost + REPLAY_SLACK);
        let mut cost = self.cost_left(self.key_after(self.attacker, cell)).unwrap_or(1);
        if cost < limit.min(patience) {
            let path = Path { is_replay: true, ..path.choosing(hint.cell) };
            match self.try_attack(cell, limit.min(patience), path)? {
                Status::Open(higher) => cost = higher,
                won => return Ok(Some(won)),
            }
        }
        Ok((cost < patience).then_some(Status::Open(cost)))
    }

    /// Searches the moves that the model likes, and the rest once it has tried all of those.
    #[inline(always)]
    fn weigh_attacks(
        &mut self,
        hint: Option<Hint>,
        limit: Cost,
        path: Path,
        is_new: bool,
    ) -> Result<Status<WORDS>, Stopped> {
        let Opinion { cost: estimate, moves } = self.opinion(self.attacker);
        if is_new && estimate >= limit {
            return Ok(Status::Open(estimate));
        }
        let (start, until) =
            (self.branches.len(), self.wasted() + costs::patience(estimate, limit));
        moves.iter().for_each(|&rated| self.add_attack(rated, estimate, hint, limit, is_new));
        let mut last = moves.last().filter(|_| moves.is_full());
        loop {
            let status = self.choose_attack(start, limit, until, path)?;
            let was_tried = |last: &Rated| {
                self.memory.known(self.key_after(self.attacker, last.cell.into())).is_some()
            };
            if matches!(status, Status::Won(_)) || !last.take().is_some_and(was_tried) {
                return Ok(status);
            }
            for rated in self.judge.unlikely_moves(&self.board, self.attacker) {
                self.add_attack(rated, estimate, hint, limit, false);
            }
        }
    }

    #[inline(always)]
    fn add_attack(
        &mut self,
        rated: Rated,
        estimate: Cost,
        hint: Option<Hint>,
        limit: Cost,
        is_new: bool,
    ) {
        let Rated { cell, doubt } = rated;
        let bonus = if hint.is_some_and(|hint| hint.cell == cell) { HINT_BONUS } else { 0 };
        let toll = MOVE_TOLL + doubt / 2 - bonus;
        let key = self.key_after(self.attacker, cell.into());
        let known = if toll < limit && !is_new { self.cost_left(key) } else { None };
        // Some optimism gets an untried move its first look.
        let untried = (estimate - estimate / 8 + doubt / 2).max(1);
        self.branches.push(Branch { cell, toll, cost: known.unwrap_or(untried) });
    }

    /// Searches the cheapest of the branches from `start` on, again and again.
    #[inline(always)]
    fn choose_attack(
        &mut self,
        start: usize,
        limit: Cost,
        until: u64,
        path: Path,
    ) -> Result<Status<WORDS>, Stopped> {
        loop {
            let branches = &self.branches[start..];
            let [(mut index, cost), (other, mut rival)] = cheapest(branches);
            if cost >= limit {
                return Ok(Status::Open(cost));
            } else if cost > 0 && self.wasted() > until {
                return Ok(Status::Open(limit));
            }
            let key = self.key_after(self.attacker, branches[index].cell.into());
            if rival < limit.min(cost + DETOUR) && self.memory.claims.is_claimed(key) {
                (index, rival) = (other, cost + DETOUR);
            }
            let limit = limit.min(rival + EPSILON);
            let Branch { cell, toll, .. } = branches[index];
            match self.try_attack(cell.into(), costs::less(limit, toll), path.choosing(cell))? {
                Status::Open(cost) => self.branches[start + index].cost = cost,
                won => return Ok(won),
            }
        }
    }

    #[inline(always)]
    fn try_attack(
        &mut self,
        cell: usize,
        limit: Cost,
        path: Path,
    ) -> Result<Status<WORDS>, Stopped> {
        let mut status = self.visit_after(self.attacker, cell, limit, path)?;
        if let Status::Won(win) = &mut status {
            win.zone.add_attack(&self.board, self.attacker, cell);
            win.reply.attack = cell as u16;
        }
        Ok(status)
    }
}

/// The places and whole costs of the two cheapest branches. One that is proved costs nothing.
#[inline(always)]
fn cheapest(branches: &[Branch]) -> [(usize, Cost); 2] {
    let mut two = [(0, HOPELESS); 2];
    for (index, branch) in branches.iter().enumerate() {
        let cost = if branch.cost == 0 { 0 } else { costs::plus(branch.cost, branch.toll) };
        if cost < two[0].1 {
            two = [(index, cost), two[0]];
        } else if cost < two[1].1 {
            two[1] = (index, cost);
        }
    }
    two
}
