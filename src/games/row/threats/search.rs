//! The best-first search: depth first under a limit on cost, as df-pn is on proof numbers.

use super::costs::{Cost, HOPELESS, p};
use super::fours::{self, Fours, Quick};
use super::memory::Memory;
use super::precedents::Precedents;
use super::zone::Zone;
use crate::board::{Color, Key};
use crate::games::row::RowPosition;
use crate::games::row::shapes::{ShapeBoard, Threat};
use crate::search::{Budget, Meter, Stopped};

/// What is known of a position.
#[derive(Clone, Copy)]
pub enum Status<const WORDS: usize> {
    /// The attacker wins.
    Won(Zone<WORDS>),
    /// Nothing is proved. The cost, at least one, says how far off a proof looks.
    Open(Cost),
}

/// How the search came to a position.
#[derive(Clone, Copy, Default)]
pub struct Path {
    /// A hash of the moves that the attacker chose freely.
    pub plan: u64,
    /// The last two of those moves, latest first.
    pub recent: [Option<u16>; 2],
    pub depth: u16,
    pub after_pass: bool,
}

/// A move of a position that is being searched.
#[derive(Clone, Copy)]
pub struct Branch {
    pub cell: u16,
    pub is_visited: bool,
    /// For an attack, what choosing it adds to the cost. For a defence, its place in the order.
    pub toll: Cost,
    pub cost: Cost,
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
    pub fours: Fours,
}

/// Deeper than this the search gives up, to stay within its stack.
const DEEPEST: u16 = 250;

impl<'a, const WORDS: usize, const PAYLOAD: usize> Search<'a, WORDS, PAYLOAD> {
    pub fn new(
        position: &RowPosition,
        attacker: Color,
        memory: &'a Memory<WORDS, PAYLOAD>,
        precedents: &'a mut Precedents<WORDS>,
        budget: &'a Budget,
    ) -> Self {
        let (board, meter) = (ShapeBoard::new(position), budget.meter());
        let (branches, fours) = (Vec::with_capacity(4096), Fours::new());
        Self { board, attacker, memory, precedents, meter, branches, fours }
    }

    /// Searches until the position is won or its cost reaches `limit`.
    #[inline(always)]
    pub fn visit(
        &mut self,
        mover: Color,
        limit: Cost,
        path: Path,
    ) -> Result<Status<WORDS>, Stopped> {
        self.meter.tick()?;
        let key = turn_key(self.board.key(), mover);
        let known = self.memory.cost(key);
        match known {
            Some(0) => {
                if let Some(zone) = self.memory.zone(key) {
                    return Ok(Status::Won(zone));
                }
            }
            Some(cost) if cost >= limit => return Ok(Status::Open(cost)),
            _ if path.depth >= DEEPEST => return Ok(Status::Open(HOPELESS)),
            _ => {}
        }
        let is_new = known.is_none_or(|cost| cost == 0);
        let (nodes, branches) = (self.meter.nodes(), self.branches.len());
        let path = Path { depth: path.depth + 1, ..path };
        let status = if mover == self.attacker {
            self.attack(limit, path, is_new)
        } else {
            self.defend(limit, path, is_new)
        };
        self.branches.truncate(branches);
        let nodes = self.meter.nodes() - nodes;
        match &status {
            Ok(Status::Won(zone)) => self.memory.put_zone(key, zone, nodes),
            Ok(Status::Open(cost)) => self.memory.put_cost(key, *cost, nodes),
            Err(Stopped) => {}
        }
        status
    }

    /// [`Self::visit`] after a move.
    #[inline(always)]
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

    /// Whether a short search finds a win by fours, which it leaves in `self.fours`.
    #[inline(always)]
    pub fn has_quick_win(&mut self, mover: Color) -> bool {
        fours::find(&mut self.board, mover, &mut Quick { tries: p(42) as u32 }, &mut self.fours)
    }

    /// The zone of the win in `self.fours`, from the move that has `left` moves after it.
    pub fn zone_of_fours(&mut self, left: usize) -> Option<Zone<WORDS>> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let mut zone = Zone::EMPTY;
        let mut placed = 0;
        let mut is_won = true;
        for index in (0..=left).rev() {
            let cell = self.fours[index].into();
            zone.add_attack(&self.board, attacker, cell);
            if self.board.threat(attacker, cell) == Threat::Five {
                zone.add_five(&self.board, attacker, cell);
                break;
            }
            self.board.place(attacker, cell);
            placed += 1;
            match self.meet_four(&mut zone) {
                Some(Some(block)) if index > 0 => {
                    self.board.place(defender, block);
                    placed += 1;
                }
                answer => is_won = answer == Some(None),
            }
        }
        (0..placed).for_each(|_| self.board.undo());
        zone.first = self.fours[left];
        is_won.then_some(zone)
    }

    /// Adds the attacker's four to a zone, and gives the block if there is one. Fails on a draw.
    #[inline(always)]
    pub fn meet_four(&self, zone: &mut Zone<WORDS>) -> Option<Option<usize>> {
        let (board, defender) = (&self.board, self.attacker.opponent());
        zone.add_turn(board, defender)?;
        let mut fives = board.at_least(self.attacker, Threat::Five).into_iter();
        let block = fives.next()?;
        zone.add_five(board, self.attacker, block);
        if let Some(other) = fives.next() {
            zone.add_five(board, self.attacker, other);
        } else if board.is_forbidden(defender, block) {
            zone.add_foul(board, block);
        } else {
            zone.defences.insert(block);
            return Some(Some(block));
        }
        Some(None)
    }
}

/// The key of some stones with one side to move.
#[inline(always)]
pub fn turn_key(stones: Key, mover: Color) -> Key {
    const WHITE: Key = Key { low: 1, high: 2 }.with(3);
    if mover == Color::White { stones ^ WHITE } else { stones }
}
