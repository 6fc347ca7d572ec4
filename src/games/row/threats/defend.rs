//! The defender's turn: every move must lose, so one is left out only for a sound reason.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use super::costs::{self, Cost, HOPELESS, PASS_TOLL};
use super::search::{Branch, Path, Search, Status};
use super::vcf::can_move;
use super::zone::RelevanceZone;
use crate::board::Bits;
use crate::games::row::shapes::Threat;
use crate::search::Stopped;

/// Defences are taken up in order, with at most this many unrefuted at a time.
const OPEN_DEFENCES: usize = 3;

impl<const WORDS: usize, const PAYLOAD: usize> Search<'_, WORDS, PAYLOAD> {
    pub fn defend(
        &mut self,
        limit: Cost,
        path: Path,
        is_new: bool,
    ) -> Result<Status<WORDS>, Stopped> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        if !self.board.at_least(defender, Threat::Five).is_empty()
            || !can_move(&self.board, defender)
        {
            return Ok(Status::Open(HOPELESS));
        }
        if !self.board.at_least(attacker, Threat::Five).is_empty() {
            return self.block_four(limit, path);
        }
        if is_new && self.has_quick_vcf(defender) {
            return Ok(Status::Open(HOPELESS));
        }
        let passed = Path { after_pass: true, ..path };
        match self.visit(attacker, costs::less(limit, PASS_TOLL), passed)? {
            Status::Won(zone) => self.meet_threat(zone, limit, path),
            Status::Open(cost) => Ok(Status::Open((cost + PASS_TOLL).min(HOPELESS))),
        }
    }

    fn block_four(&mut self, limit: Cost, path: Path) -> Result<Status<WORDS>, Stopped> {
        let mut zone = RelevanceZone::EMPTY;
        if let Some(block) = zone.add_four(&self.board, self.attacker) {
            match self.visit_after(self.attacker.opponent(), block, limit, path)? {
                Status::Won(after) => zone.merge(&after),
                open => return Ok(open),
            }
        }
        Ok(Status::Won(zone))
    }

    /// `zone` is that of the proof after a pass, which answers every move that does not matter
    /// to it. This searches the others.
    #[inline(always)]
    fn meet_threat(
        &mut self,
        mut zone: RelevanceZone<WORDS>,
        limit: Cost,
        path: Path,
    ) -> Result<Status<WORDS>, Stopped> {
        let (board, defender) = (&self.board, self.attacker.opponent());
        let mut moves = zone.moves_that_matter(board, defender);
        let fours =
            board.at_least(defender, Threat::Four) - board.at_least(defender, Threat::FourThree);
        let mut idle = fours - zone.needed;
        zone.allow_spare_move();
        zone.add_turn(board, defender);
        if board.rule().restricts(defender) {
            for cell in moves.into_iter().filter(|&cell| board.is_forbidden(defender, cell)) {
                zone.add_foul(board, cell);
                moves.remove(cell);
            }
        }
        idle &= moves;
        moves -= idle;
        loop {
            if let Some(cost) = self.refute(moves, &mut zone, limit, path)? {
                return Ok(Status::Open(cost));
            }
            let (with_idle, busy) = self.with_idle_fours(&zone, idle);
            if busy.is_empty() {
                return Ok(Status::Won(with_idle));
            }
            (moves, idle) = (busy, idle - busy);
        }
    }

    /// Searches defences and merges their proofs into `zone`. Gives the cost if some are left.
    #[inline(always)]
    fn refute(
        &mut self,
        moves: Bits<WORDS>,
        zone: &mut RelevanceZone<WORDS>,
        limit: Cost,
        path: Path,
    ) -> Result<Option<Cost>, Stopped> {
        let defender = self.attacker.opponent();
        zone.defences |= moves;
        let start = self.branches.len();
        for cell in moves {
            let merit = costs::defence_merit(&self.board, defender, cell);
            let cost = self.memory.cost(self.key_after(defender, cell));
            // A defence that is refuted already is left to the end, when its zone is wanted.
            let merit = if cost == Some(0) { Cost::MIN } else { merit };
            self.branches.push(Branch { cost: cost.unwrap_or(0), ..Branch::new(cell, merit) });
        }
        self.branches[start..].sort_unstable_by_key(|branch| Reverse(branch.merit));
        while self.branches.len() > start {
            let (index, limit) = match self.next_defence(&self.branches[start..], limit) {
                Continue(choice) => choice,
                Break(cost) => return Ok(Some(cost)),
            };
            let cell = self.branches[start + index].cell.into();
            match self.visit_after(defender, cell, limit, path)? {
                Status::Won(after) => {
                    zone.merge(&after);
                    self.branches.remove(start + index);
                }
                Status::Open(cost) => self.branches[start + index].cost = cost,
            }
        }
        Ok(None)
    }

    /// The place of the defence to search and its limit, or else the cost that has reached `limit`.
    #[inline(always)]
    fn next_defence(&self, branches: &[Branch], limit: Cost) -> ControlFlow<Cost, (usize, Cost)> {
        let (mut dearest, mut sum, mut open, mut untried) = (0, 0, 0, 0);
        for (index, branch) in branches.iter().enumerate() {
            sum += branch.cost;
            open += usize::from(branch.cost > 0);
            untried += usize::from(branch.cost == 0 && branch.merit != Cost::MIN);
            if branch.cost > branches[dearest].cost {
                dearest = index;
            }
        }
        let most = branches[dearest].cost;
        let others = costs::other_defences(sum - most, untried);
        let cost = (most + others).min(HOPELESS);
        if open > 0 && cost >= limit {
            return Break(cost);
        }
        let wants_another = open == 0 || open < OPEN_DEFENCES && untried > 0;
        let key = |branch: &Branch| self.key_after(self.attacker.opponent(), branch.cell.into());
        let is_free = |branch: &Branch| !self.memory.claims.is_claimed(key(branch));
        let deeper = costs::less(limit, others);
        Continue(match branches.iter().position(|branch| branch.cost == 0) {
            Some(index) if wants_another => (index, 1),
            _ if is_free(&branches[dearest]) => (dearest, deeper),
            _ => (branches.iter().position(is_free).unwrap_or(dearest), deeper),
        })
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
        zone: &RelevanceZone<WORDS>,
        fours: Bits<WORDS>,
    ) -> (RelevanceZone<WORDS>, Bits<WORDS>) {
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
