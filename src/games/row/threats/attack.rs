//! The attacker's turn: one winning move is enough, so any move may be left out.

use super::costs::{self, Cost, HOPELESS, p};
use super::precedents::Advice;
use super::search::{Branch, Path, Search, Status};
use crate::board::mix;
use crate::games::row::shapes::Threat;
use crate::search::Stopped;

impl<const WORDS: usize, const PAYLOAD: usize> Search<'_, WORDS, PAYLOAD> {
    pub fn attack(
        &mut self,
        limit: Cost,
        path: Path,
        is_new: bool,
    ) -> Result<Status<WORDS>, Stopped> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let has_five = !self.board.at_least(attacker, Threat::Five).is_empty();
        let mut fives = self.board.at_least(defender, Threat::Five).into_iter();
        if !has_five && let Some(block) = fives.next() {
            if fives.next().is_some() || self.board.is_forbidden(attacker, block) {
                return Ok(Status::Open(HOPELESS));
            }
            let mut status = self.visit_after(attacker, block, limit, path)?;
            if let Status::Won(zone) = &mut status {
                zone.add_attack(&self.board, attacker, block);
            }
            return Ok(status);
        }
        // A win by fours has the smallest zone, so it is preferred to a precedent.
        if (is_new || has_five)
            && self.has_quick_win(attacker)
            && let Some(zone) = self.zone_of_fours(self.fours.len() - 1)
        {
            return Ok(Status::Won(zone));
        }
        let hint = match self.precedents.advise(path.plan, &self.board, attacker) {
            Advice::Won(zone) => return Ok(Status::Won(zone)),
            Advice::Try(cell) => Some(cell),
            Advice::None => None,
        };
        let start = self.branches.len();
        costs::list_attacks(&self.board, attacker, path, hint, &mut self.branches);
        if !is_new {
            for index in start..self.branches.len() {
                if self.branches[index].toll >= limit {
                    continue;
                }
                let key = self.key_after(attacker, self.branches[index].cell.into());
                if let Some(cost) = self.memory.cost(key) {
                    self.branches[index].cost = cost;
                }
            }
        }
        loop {
            let (best, cost, second) = cheapest(&self.branches[start..]);
            if cost >= limit {
                return Ok(Status::Open(cost.max(1)));
            }
            let Branch { cell, toll, .. } = self.branches[start + best];
            let plan = path.plan ^ mix(u64::from(cell) + 1);
            let path =
                Path { plan, recent: [Some(cell), path.recent[0]], after_pass: false, ..path };
            let limit = limit.min(second + p(43) + second * p(44) / 64);
            let limit = if limit >= HOPELESS { HOPELESS } else { limit - toll };
            let status = if self.board.is_forbidden(attacker, cell.into()) {
                Status::Open(HOPELESS)
            } else {
                self.visit_after(attacker, cell.into(), limit, path)?
            };
            match status {
                Status::Won(mut zone) => {
                    zone.add_attack(&self.board, attacker, cell.into());
                    self.precedents.add(
                        path.plan ^ mix(u64::from(cell) + 1),
                        &self.board,
                        attacker,
                        zone,
                    );
                    return Ok(Status::Won(zone));
                }
                Status::Open(cost) => self.branches[start + best].cost = cost,
            }
        }
    }
}

/// The place and whole cost of the cheapest branch, and the cost of the next cheapest.
#[inline(always)]
fn cheapest(branches: &[Branch]) -> (usize, Cost, Cost) {
    let (mut best, mut least, mut second) = (0, HOPELESS, HOPELESS);
    for (index, branch) in branches.iter().enumerate() {
        let cost = if branch.cost == 0 { 0 } else { branch.toll + branch.cost };
        second = second.min(least.max(cost));
        if cost < least {
            (best, least) = (index, cost);
        }
    }
    (best, least, second)
}
