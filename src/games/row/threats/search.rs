//! The VCT search. It is best-first, but runs depth first under a limit, as depth-first
//! proof-number search (df-pn) does. One [`Cost`] stands in for df-pn's two numbers.

use super::costs::{Cost, HOPELESS};
use super::memory::Memory;
use super::precedents::Precedents;
use super::vcf::{self, Quick, VcfLine};
use super::zone::RelevanceZone;
use crate::board::{Color, Key, mix};
use crate::games::row::RowPosition;
use crate::games::row::shapes::{ShapeBoard, Threat};
use crate::search::{Budget, Meter, Stopped};

/// What is known of a position.
#[derive(Clone, Copy)]
pub enum Status<const WORDS: usize> {
    /// The attacker wins.
    Won(RelevanceZone<WORDS>),
    /// Nothing is proved. The cost, at least one, says how far off a proof looks.
    Open(Cost),
}

/// How the search came to a position.
#[derive(Clone, Copy, Default)]
pub struct Path {
    /// A hash of the attacker's moves, in any order, other than forced blocks.
    pub plan: u64,
    /// The last two of those moves, latest first.
    pub recent: [Option<u16>; 2],
    /// Whether the defender has passed since the latest.
    pub after_pass: bool,
    pub depth: u16,
}

impl Path {
    /// The path after the attacker has chosen a move.
    #[inline(always)]
    pub fn choosing(self, cell: u16) -> Self {
        let plan = self.plan ^ mix(u64::from(cell) + 1);
        Self { plan, recent: [Some(cell), self.recent[0]], after_pass: false, ..self }
    }
}

/// A move of a position that is being searched.
#[derive(Clone, Copy)]
pub struct Branch {
    pub cell: u16,
    pub merit: Cost,
    /// What choosing this attack adds to its cost, however far it has been searched.
    pub toll: Cost,
    /// The cost of the position after the move. It is zero if the table has a proof of that, and
    /// for a defence that has not been tried.
    pub cost: Cost,
}

impl Branch {
    #[inline(always)]
    pub fn new(cell: usize, merit: Cost) -> Self {
        Self { cell: cell as u16, merit, toll: 0, cost: 0 }
    }
}

/// One thread's search.
pub struct Search<'a, const WORDS: usize, const PAYLOAD: usize> {
    pub board: ShapeBoard<WORDS>,
    pub attacker: Color,
    pub memory: &'a Memory<WORDS, PAYLOAD>,
    pub precedents: &'a mut Precedents<WORDS>,
    pub meter: Meter<'a>,
    /// The branches of every position on the path.
    pub branches: Vec<Branch>,
    /// The last VCF that was found.
    pub vcf: VcfLine,
}

/// Deeper than this the search gives up, to stay within its stack.
const DEEPEST: u16 = 250;

/// The fours that are tried in each new position, in the hope of a VCF.
const QUICK_TRIES: u32 = 20;

impl<'a, const WORDS: usize, const PAYLOAD: usize> Search<'a, WORDS, PAYLOAD> {
    pub fn new(
        position: &RowPosition,
        attacker: Color,
        memory: &'a Memory<WORDS, PAYLOAD>,
        precedents: &'a mut Precedents<WORDS>,
        budget: &'a Budget,
    ) -> Self {
        let (board, meter) = (ShapeBoard::new(position), budget.meter());
        let (branches, vcf) = (Vec::with_capacity(4096), VcfLine::new());
        Self { board, attacker, memory, precedents, meter, branches, vcf }
    }

    /// Searches until the position is won or its cost reaches `limit`.
    pub fn visit(
        &mut self,
        mover: Color,
        limit: Cost,
        path: Path,
    ) -> Result<Status<WORDS>, Stopped> {
        self.meter.tick()?;
        let key = turn_key(self.board.key(), mover);
        let known = self.memory.cost(key);
        if known == Some(0)
            && let Some(zone) = self.memory.zone(key)
        {
            return Ok(Status::Won(zone));
        } else if let Some(cost) = known.filter(|&cost| cost >= limit) {
            return Ok(Status::Open(cost));
        } else if path.depth >= DEEPEST {
            return Ok(Status::Open(HOPELESS));
        }
        let is_new = known.is_none_or(|cost| cost == 0);
        let (nodes, branches) = (self.meter.nodes(), self.branches.len());
        let path = Path { depth: path.depth + 1, ..path };
        if !is_new {
            self.memory.claims.claim(key);
        }
        let status = if mover == self.attacker {
            self.attack(limit, path, is_new)
        } else {
            self.defend(limit, path, is_new)
        };
        self.branches.truncate(branches);
        if !is_new {
            self.memory.claims.release(key);
        }
        let nodes = self.meter.nodes() - nodes;
        match &status {
            Ok(Status::Won(zone)) => self.memory.put_zone(key, zone, nodes),
            // Another thread may have proved the position meanwhile.
            Ok(Status::Open(_)) if known != Some(0) && self.memory.cost(key) == Some(0) => {}
            Ok(Status::Open(cost)) => self.memory.put_cost(key, *cost, nodes),
            Err(Stopped) => {}
        }
        status
    }

    /// [`Self::visit`] after a move.
    pub fn visit_after(
        &mut self,
        mover: Color,
        cell: usize,
        limit: Cost,
        path: Path,
    ) -> Result<Status<WORDS>, Stopped> {
        self.board.place(mover, cell);
        let status = self.visit(mover.opponent(), limit, path);
        self.board.undo();
        status
    }

    #[inline(always)]
    pub fn key_after(&self, mover: Color, cell: usize) -> Key {
        turn_key(self.board.key_after(mover, cell), mover.opponent())
    }

    /// Whether a short search finds a VCF, which it leaves in `self.vcf`.
    #[inline(always)]
    pub fn has_quick_vcf(&mut self, mover: Color) -> bool {
        vcf::find(&mut self.board, mover, &mut Quick { tries: QUICK_TRIES }, &mut self.vcf)
    }

    /// The zone of the attacker's win in `self.vcf`.
    pub fn zone_of_vcf(&mut self) -> RelevanceZone<WORDS> {
        let (board, attacker) = (&mut self.board, self.attacker);
        let (mut zone, mut placed) = (RelevanceZone::EMPTY, 0);
        for cell in self.vcf.iter().rev().map(|&cell| cell.into()) {
            zone.add_attack(board, attacker, cell);
            if board.threat(attacker, cell) == Threat::Five {
                zone.add_five(board, attacker, cell);
                break;
            }
            board.place(attacker, cell);
            placed += 1;
            if let Some(block) = zone.add_four(board, attacker) {
                board.place(attacker.opponent(), block);
                placed += 1;
            }
        }
        (0..placed).for_each(|_| board.undo());
        RelevanceZone { first: self.vcf[self.vcf.len() - 1], ..zone }
    }
}

/// The key of some stones with one side to move.
#[inline(always)]
fn turn_key(stones: Key, mover: Color) -> Key {
    const WHITE: Key = Key { low: 1, high: 2 }.with(3);
    if mover == Color::White { stones ^ WHITE } else { stones }
}
