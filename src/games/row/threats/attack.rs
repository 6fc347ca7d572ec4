//! The attacker's turn: one winning move is enough, so any move may be left out.

use super::costs::{self, Cost, HOPELESS, MOVE_TOLL};
use super::precedents::Advice;
use super::search::{Branch, Path, Search, Status};
use crate::games::row::shapes::Threat;
use crate::search::Stopped;

/// How much dearer a move may be, to be preferred to one that another thread is searching.
const DETOUR: Cost = 30;

impl<const WORDS: usize, const PAYLOAD: usize> Search<'_, WORDS, PAYLOAD> {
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
            return Ok(Status::Won(self.zone_of_vcf()));
        }
        let hint = match self.precedents.advise(path.plan, &self.board, attacker) {
            Advice::Won(zone) => return Ok(Status::Won(zone)),
            Advice::Try(cell) => Some(cell),
            Advice::None => None,
        };
        let estimate = costs::estimate(&self.board, attacker);
        if is_new && hint.is_none() && estimate + MOVE_TOLL >= limit {
            return Ok(Status::Open(estimate + MOVE_TOLL));
        }
        let start = self.branches.len();
        self.list_attacks(path, hint, estimate);
        if !is_new {
            self.recall_attacks(start, limit);
        }
        self.choose_attack(start, limit, path)
    }

    /// Searches the cheapest of the branches from `start` on, again and again.
    #[inline(always)]
    fn choose_attack(
        &mut self,
        start: usize,
        limit: Cost,
        path: Path,
    ) -> Result<Status<WORDS>, Stopped> {
        loop {
            let branches = &self.branches[start..];
            let [(mut index, cost), (other, mut rival)] = cheapest(branches);
            if cost >= limit {
                return Ok(Status::Open(cost));
            }
            let key = self.key_after(self.attacker, branches[index].cell.into());
            if rival < limit.min(cost + DETOUR) && self.memory.claims.is_claimed(key) {
                (index, rival) = (other, cost + DETOUR);
            }
            // The limit is a little above the second-cheapest move's cost, so that two close moves
            // do not swap at every step. This is df-pn's 1 + epsilon trick.
            let limit = limit.min(rival + MOVE_TOLL + rival / 8);
            let Branch { cell, toll, .. } = branches[index];
            match self.try_attack(cell.into(), costs::less(limit, toll), path.choosing(cell))? {
                Status::Won(zone) => {
                    self.precedents.add(path.plan, &self.board, self.attacker, zone);
                    return Ok(Status::Won(zone));
                }
                Status::Open(cost) => self.branches[start + index].cost = cost,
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
        if let Status::Won(zone) = &mut status {
            zone.add_attack(&self.board, self.attacker, cell);
        }
        Ok(status)
    }

    /// Adds a branch for each move that makes an open two or more, or else meets an open three.
    #[inline(always)]
    fn list_attacks(&mut self, path: Path, hint: Option<usize>, estimate: Cost) {
        let (board, attacker, defender) = (&self.board, self.attacker, self.attacker.opponent());
        let mut open_fours = board.at_least(defender, Threat::OpenFour).into_iter();
        let moves = if open_fours.any(|cell| !board.is_forbidden(defender, cell)) {
            board.at_least(attacker, Threat::Four) | board.at_least(defender, Threat::Four)
        } else {
            board.at_least(attacker, Threat::OpenTwo)
        };
        let (start, mut best_merit) = (self.branches.len(), 0);
        for cell in moves.into_iter().filter(|&cell| !board.is_forbidden(attacker, cell)) {
            let merit = costs::attack_merit(board, attacker, cell, path.recent, path.after_pass);
            best_merit = best_merit.max(merit);
            self.branches.push(Branch::new(cell, merit));
        }
        for branch in &mut self.branches[start..] {
            let (toll, doubt) = costs::attack_costs(branch.merit, best_merit);
            let is_hinted = hint == Some(branch.cell.into());
            (branch.toll, branch.cost) = if is_hinted { (0, 1) } else { (toll, estimate + doubt) };
        }
    }

    /// Takes from the table the costs of the branches that may be searched under `limit`.
    #[inline(always)]
    fn recall_attacks(&mut self, start: usize, limit: Cost) {
        for index in start..self.branches.len() {
            let Branch { cell, toll, .. } = self.branches[index];
            if toll < limit
                && let Some(cost) = self.memory.cost(self.key_after(self.attacker, cell.into()))
            {
                self.branches[index].cost = cost;
            }
        }
    }
}

/// The places and whole costs of the two cheapest branches. One that is proved costs nothing.
#[inline(always)]
fn cheapest(branches: &[Branch]) -> [(usize, Cost); 2] {
    let mut two = [(0, HOPELESS); 2];
    for (index, branch) in branches.iter().enumerate() {
        let cost = if branch.cost == 0 { 0 } else { branch.toll + branch.cost };
        if cost < two[0].1 {
            two = [(index, cost), two[0]];
        } else if cost < two[1].1 {
            two[1] = (index, cost);
        }
    }
    two
}
