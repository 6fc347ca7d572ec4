//! Running the searches on all threads, and reading a main line from what they proved.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::costs::HOPELESS;
use super::guide::ThreatGuide;
use super::memory::Memory;
use super::precedents::Precedents;
use super::search::{Path, Search, Status};
use super::vcf::{self, Thorough, VcfLine};
use crate::board::{Color, FastMap, Move};
use crate::game::Position;
use crate::games::row::RowPosition;
use crate::games::row::shapes::{ShapeBoard, Threat};
use crate::search::{Budget, Stopped};

/// Tries to prove that one player wins a position, whoever is to move.
pub struct ThreatProver(Box<dyn Prove>);

impl ThreatProver {
    /// The game is not over. Memory is touched only as the search needs it.
    pub fn new(position: &RowPosition, attacker: Color, memory_bytes: usize) -> Self {
        Self(if ShapeBoard::<4>::fits(position.size()) {
            Box::new(Prover::<4, 12>::new(position, attacker, memory_bytes))
        } else {
            Box::new(Prover::<11, 33>::new(position, attacker, memory_bytes))
        })
    }

    /// The main line of a win, from the side to move, or `None` if the threats have run out,
    /// which proves nothing. A later call goes on from where this one stopped.
    ///
    /// The line ends in a five unless the budget ends first. If the attacker is to move, it
    /// holds at least the winning move.
    pub fn prove(&self, budget: &Budget) -> Result<Option<Vec<Move>>, Stopped> {
        self.0.prove(budget)
    }

    /// For questions about later positions, which share this prover's tables.
    pub fn guide(&self) -> &dyn ThreatGuide {
        &*self.0
    }
}

/// Hides the width of the bitboards.
trait Prove: ThreatGuide + Send + Sync {
    fn prove(&self, budget: &Budget) -> Result<Option<Vec<Move>>, Stopped>;
}

pub(super) struct Prover<const WORDS: usize, const PAYLOAD: usize> {
    position: RowPosition,
    attacker: Color,
    memory: Memory<WORDS, PAYLOAD>,
    precedent_bytes: usize,
    /// What each thread left in the last call.
    precedents: Mutex<FastMap<usize, Precedents<WORDS>>>,
    is_vcf_ruled_out: AtomicBool,
}

impl<const WORDS: usize, const PAYLOAD: usize> Prove for Prover<WORDS, PAYLOAD> {
    fn prove(&self, budget: &Budget) -> Result<Option<Vec<Move>>, Stopped> {
        self.race(budget, |precedents, budget| self.run(precedents, budget))
    }
}

impl<const WORDS: usize, const PAYLOAD: usize> Prover<WORDS, PAYLOAD> {
    /// The first turn of each search. Every round doubles it.
    const FIRST_NODES: u64 = 500;
    /// About as many fours as can be tried in the time of one node of the VCT search.
    pub const FOURS_PER_NODE: u64 = 6;

    fn new(position: &RowPosition, attacker: Color, bytes: usize) -> Self {
        Self {
            position: position.clone(),
            attacker,
            memory: Memory::new(bytes / 4 * 3),
            // Thread 0 gets this much, thread 1 a quarter of it, thread 2 a ninth, and so on: less
            // than twice this in all.
            precedent_bytes: bytes / 8,
            precedents: Mutex::default(),
            is_vcf_ruled_out: AtomicBool::new(position.to_move() != attacker),
        }
    }

    /// Runs `search` on all threads, each with the precedents that it left last time.
    pub fn race<T: Send>(
        &self,
        budget: &Budget,
        search: impl Fn(&mut Precedents<WORDS>, &Budget) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        budget.race(|thread, budget| {
            let kept = || self.precedents.lock().expect("no thread panicked");
            let new = || Precedents::new(self.precedent_bytes / (thread + 1).pow(2));
            let mut precedents = kept().remove(&thread).unwrap_or_else(new);
            let result = search(&mut precedents, budget);
            kept().insert(thread, precedents);
            result
        })
    }

    /// Takes turns at the VCF search, which reaches any depth, and the VCT search.
    fn run(
        &self,
        precedents: &mut Precedents<WORDS>,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        let mover = self.position.to_move();
        let mut nodes = Self::FIRST_NODES;
        let mut are_threats_exhausted = false;
        while !budget.is_spent() {
            if !self.is_vcf_ruled_out.load(Relaxed) {
                match self.find_vcf(&budget.at_most(nodes.saturating_mul(Self::FOURS_PER_NODE))) {
                    Ok(Some(fours)) => {
                        return Ok(Some(self.search(precedents, budget).line(mover, fours)));
                    }
                    Ok(None) => self.is_vcf_ruled_out.store(true, Relaxed),
                    Err(Stopped) => {}
                }
            }
            let is_last = self.is_vcf_ruled_out.load(Relaxed);
            let turn = budget.at_most(if is_last { u64::MAX } else { nodes });
            let status = self.search(precedents, &turn).visit(mover, HOPELESS, Path::default());
            match status {
                Ok(Status::Won(zone)) => {
                    let first = (mover == self.attacker).then_some(zone.first);
                    let turn = budget.at_most(LINE_NODES);
                    return Ok(Some(
                        self.search(precedents, &turn).line(mover, VcfLine::from_iter(first)),
                    ));
                }
                Ok(Status::Open(_)) => are_threats_exhausted = true,
                Err(Stopped) => {}
            }
            if is_last && are_threats_exhausted {
                return Ok(None);
            }
            nodes = nodes.saturating_mul(2);
        }
        Err(Stopped)
    }

    fn find_vcf(&self, budget: &Budget) -> Result<Option<VcfLine>, Stopped> {
        let (dead_ends, meter) = (&self.memory.dead_ends, budget.meter());
        let mut scope = Thorough { dead_ends, meter, status: Ok(()) };
        let (mut board, mut fours) = (ShapeBoard::<WORDS>::new(&self.position), VcfLine::new());
        if vcf::find(&mut board, self.attacker, &mut scope, &mut fours) {
            return Ok(Some(fours));
        }
        scope.status.map(|()| None)
    }

    pub fn search<'a>(
        &'a self,
        precedents: &'a mut Precedents<WORDS>,
        budget: &'a Budget,
    ) -> Search<'a, WORDS, PAYLOAD> {
        Search::new(&self.position, self.attacker, &self.memory, precedents, budget)
    }
}

/// The most that may be spent on the parts of a main line that the tables do not hold.
const LINE_NODES: u64 = 10_000;

impl<const WORDS: usize, const PAYLOAD: usize> Search<'_, WORDS, PAYLOAD> {
    /// Plays out a won position. The attacker begins with the moves in `known`, last first.
    fn line(mut self, mut mover: Color, mut known: VcfLine) -> Vec<Move> {
        let (mut line, mut path) = (Vec::new(), Path::default());
        loop {
            let next = if mover == self.attacker {
                known.pop().map(usize::from).or_else(|| self.winning_move(path))
            } else {
                self.stubborn_defence()
            };
            let Some(cell) = next else { return line };
            line.push(self.board.point(cell).into());
            if self.board.threat(mover, cell) == Threat::Five {
                return line;
            }
            path = self.play(mover, cell, path);
            mover = mover.opponent();
        }
    }

    /// Places a stone, and returns the path after it.
    pub fn play(&mut self, mover: Color, cell: usize, path: Path) -> Path {
        let is_block = self.board.threat(mover.opponent(), cell) == Threat::Five;
        self.board.place(mover, cell);
        if mover == self.attacker && !is_block { path.choosing(cell as u16) } else { path }
    }

    fn winning_move(&mut self, path: Path) -> Option<usize> {
        if self.has_quick_vcf(self.attacker) {
            return self.vcf.last().map(|&cell| cell.into());
        }
        match self.visit(self.attacker, HOPELESS, path) {
            Ok(Status::Won(zone)) => Some(zone.first.into()),
            _ => None,
        }
    }

    /// The block of a four, or else the defence that was hardest to refute.
    fn stubborn_defence(&self) -> Option<usize> {
        let defender = self.attacker.opponent();
        let allowed =
            self.board.empty().into_iter().filter(|&cell| !self.board.is_forbidden(defender, cell));
        allowed.max_by_key(|&cell| {
            let threat = self.board.threat(self.attacker, cell);
            let is_delay = self.board.threat(defender, cell) >= Threat::Four;
            let work = self.memory.work(self.key_after(defender, cell));
            (threat == Threat::Five, work > 0 && !is_delay, work, threat)
        })
    }
}
