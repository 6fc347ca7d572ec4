//! The defender's turn: every move must lose, so one is left out only for a sound reason.

use super::costs::{self, Cost, HOPELESS, p};
use super::search::{Branch, Path, Search, Status};
use super::zone::Zone;
use crate::board::Bits;
use crate::games::row::shapes::Threat;
use crate::search::Stopped;

impl<const WORDS: usize, const PAYLOAD: usize> Search<'_, WORDS, PAYLOAD> {
    pub fn defend(
        &mut self,
        limit: Cost,
        path: Path,
        is_new: bool,
    ) -> Result<Status<WORDS>, Stopped> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        if !self.board.at_least(defender, Threat::Five).is_empty() {
            return Ok(Status::Open(HOPELESS));
        }
        if !self.board.at_least(attacker, Threat::Five).is_empty() {
            return self.block_four(limit, path);
        }
        if is_new && self.has_quick_win(defender) {
            return Ok(Status::Open(HOPELESS));
        }
        // The proof after a pass answers every move that does not matter to it.
        let pass_limit = if limit == HOPELESS { limit } else { limit - p(45) };
        let mut zone = match self.visit(attacker, pass_limit, Path { after_pass: true, ..path })? {
            Status::Won(zone) => zone,
            Status::Open(cost) => return Ok(Status::Open((cost + p(45)).min(HOPELESS))),
        };
        let path = Path { after_pass: false, ..path };
        let needed = zone.needed;
        let mut moves = zone.moves_that_matter(&self.board, defender);
        zone.allow_spare_move();
        if zone.add_turn(&self.board, defender).is_none() {
            return Ok(Status::Open(HOPELESS));
        }
        if self.board.rule().restricts(defender) {
            for cell in moves.into_iter().filter(|&cell| self.board.is_forbidden(defender, cell)) {
                zone.add_foul(&self.board, cell);
                moves.remove(cell);
            }
        }
        let fours = self.board.at_least(defender, Threat::Four);
        let mut idle = (moves & fours) - self.board.at_least(defender, Threat::FourThree) - needed;
        moves -= idle;
        loop {
            if let Some(cost) = self.refute(moves, needed, &mut zone, limit, path, is_new)? {
                return Ok(Status::Open(cost));
            }
            let (with_idle, busy) = self.with_idle_fours(&zone, idle);
            if busy.is_empty() {
                return Ok(Status::Won(with_idle));
            }
            (moves, idle) = (busy, idle - busy);
        }
    }

    fn block_four(&mut self, limit: Cost, path: Path) -> Result<Status<WORDS>, Stopped> {
        let mut zone = Zone::EMPTY;
        let Some(block) = self.meet_four(&mut zone) else { return Ok(Status::Open(HOPELESS)) };
        if let Some(block) = block {
            match self.visit_after(self.attacker.opponent(), block, limit, path)? {
                Status::Won(after) => zone.merge(&after),
                open => return Ok(open),
            }
        }
        Ok(Status::Won(zone))
    }

    /// Searches defences and merges their proofs into `zone`. Gives the cost if some are left.
    #[inline(always)]
    fn refute(
        &mut self,
        moves: Bits<WORDS>,
        needed: Bits<WORDS>,
        zone: &mut Zone<WORDS>,
        limit: Cost,
        path: Path,
        is_new: bool,
    ) -> Result<Option<Cost>, Stopped> {
        let defender = self.attacker.opponent();
        zone.defences |= moves;
        let start = self.branches.len();
        for cell in moves {
            let known =
                if is_new { None } else { self.memory.cost(self.key_after(defender, cell)) };
            let toll = -costs::defence_merit(&self.board, defender, cell, needed.contains(cell));
            let (is_visited, cost) = (known.is_some(), known.unwrap_or(0));
            self.branches.push(Branch { cell: cell as u16, is_visited, toll, cost });
        }
        self.branches[start..].sort_unstable_by_key(|branch| branch.toll);
        while self.branches.len() > start {
            let branches = &self.branches[start..];
            let (mut dearest, mut sum, mut open, mut unvisited) = (0, 0, 0, 0);
            for (index, branch) in branches.iter().enumerate() {
                sum += branch.cost;
                open += i32::from(branch.cost > 0);
                unvisited += i32::from(!branch.is_visited);
                if branch.cost > branches[dearest].cost {
                    dearest = index;
                }
            }
            let most = branches[dearest].cost;
            let rest = (sum - most) * p(46) / 64 + unvisited.min(p(48)) * p(47);
            if most > 0 && most + rest >= limit {
                return Ok(Some(if most == HOPELESS { most } else { (most + rest).min(HOPELESS) }));
            }
            let (index, limit) = match branches.iter().position(|branch| !branch.is_visited) {
                Some(index) if open < p(49) => (index, 1),
                _ if limit == HOPELESS => (dearest, limit),
                _ => (dearest, (limit - rest).max(1)),
            };
            let cell = branches[index].cell.into();
            match self.visit_after(defender, cell, limit, path)? {
                Status::Won(after) => {
                    zone.merge(&after);
                    self.branches.remove(start + index);
                }
                Status::Open(cost) => {
                    let branch = &mut self.branches[start + index];
                    (branch.is_visited, branch.cost) = (true, cost);
                }
            }
        }
        Ok(None)
    }

    /// The zone with these fours of the defender's added, and those that it does not tolerate.
    ///
    /// A four and its block only add two stones and return the turn. If the proofs of all other
    /// moves tolerate them, with all the other fours counted in, then the defender may play any
    /// of those fours in any order and still loses. They lead to no new four, since the zone has
    /// a spare move. This saves searching every subset of them.
    #[inline(always)]
    fn with_idle_fours(
        &self,
        zone: &Zone<WORDS>,
        fours: Bits<WORDS>,
    ) -> (Zone<WORDS>, Bits<WORDS>) {
        let block_of = |four| self.board.block_of(self.attacker.opponent(), four).expect("a four");
        let mut zone = *zone;
        zone.defences |= fours;
        zone.attacks |= fours.into_iter().map(block_of).collect();
        let is_busy = |&four: &usize| {
            let (block, four) = (Bits::single(block_of(four)), Bits::single(four));
            !zone.tolerates(&self.board, self.attacker, block, four)
        };
        (zone, fours.into_iter().filter(is_busy).collect())
    }
}
