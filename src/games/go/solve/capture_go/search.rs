//! Depth-first proof-number search (df-pn) for capture Go, which has no cycles.

use super::ladder::wins_by_ataris;
use super::tree::{CaptureGo, CaptureState};
use crate::board::Key;
use crate::games::go::solve::learning::{Judge, Subject};
use crate::search::{Budget, Claims, Entry, Meter, Stopped, Table, Tree};

/// Estimates of the work to prove that the mover wins, and that it loses. Zero means proved.
#[derive(Clone, Copy, PartialEq)]
struct ProofNumbers {
    proof: f32,
    disproof: f32,
}

impl ProofNumbers {
    const WON: Self = Self { proof: 0.0, disproof: f32::INFINITY };
    const LOST: Self = Self { proof: f32::INFINITY, disproof: 0.0 };
    const UNLIMITED: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };

    #[inline(always)]
    fn is_proved(self) -> bool {
        self == Self::WON || self == Self::LOST
    }

    /// The low two bits are zero for a proof. Otherwise they tell the judge's round from the last
    /// two, and above them are the top 11 bits of each number, which is from 2 to 2^64.
    #[inline(always)]
    fn pack(self, round: u64) -> u32 {
        let top = |number: f32| number.clamp(2.0, 1e19).to_bits() >> 18 & 0x7ff;
        match self.is_proved() {
            true => u32::from(self == Self::WON) << 2,
            false => top(self.proof) << 13 | top(self.disproof) << 2 | Self::stamp(round),
        }
    }

    #[inline(always)]
    fn unpack(value: u32, round: u64) -> Option<Self> {
        let number = |top: u32| f32::from_bits(2_f32.to_bits() | (top & 0x7ff) << 18);
        if value & 3 == 0 {
            return Some(if value == 0 { Self::LOST } else { Self::WON });
        }
        (value & 3 == Self::stamp(round))
            .then(|| Self { proof: number(value >> 13), disproof: number(value >> 2) })
    }

    #[inline(always)]
    fn stamp(round: u64) -> u32 {
        1 + (round % 3) as u32
    }
}

/// A search, and what it has found so far.
#[derive(Clone, Copy)]
pub struct DfPn<'a, const W: usize> {
    pub tree: &'a CaptureGo<W>,
    pub table: &'a Table<0>,
}

impl<const W: usize> DfPn<'_, W> {
    /// Where the mover wins, or `None` if it is proved to lose.
    pub fn winning_bit(
        self,
        root: &CaptureState<W>,
        judge: &Judge,
        budget: &Budget,
    ) -> Result<Option<usize>, Stopped> {
        let claims = &Claims::default();
        budget.race(|_, budget| {
            let (meter, children) = (budget.meter(), Vec::new());
            let mut worker = Worker { shared: self, claims, judge, meter, children };
            let (numbers, bit) = search(&mut worker, root, ProofNumbers::UNLIMITED)?;
            numbers.is_proved().then_some(bit).ok_or(Stopped)
        })
    }
}

#[derive(Clone, Copy)]
struct Child<const W: usize> {
    bit: usize,
    state: CaptureState<W>,
    key: Key,
    numbers: ProofNumbers,
}

/// One thread's part of a search.
struct Worker<'a, const W: usize> {
    shared: DfPn<'a, W>,
    claims: &'a Claims,
    judge: &'a Judge,
    meter: Meter<'a>,
    /// The children of every node on the path.
    children: Vec<Child<W>>,
}

impl<const W: usize> Worker<'_, W> {
    /// Lists the children, unless a move is known to win.
    #[inline(always)]
    fn expand(&mut self, state: &CaptureState<W>) -> Result<Option<usize>, Stopped> {
        let (DfPn { tree, table }, first) = (self.shared, self.children.len());
        for bit in tree.moves(state) {
            self.meter.tick()?;
            let state = tree.after(state, bit);
            if tree.verdict(&state) == Some(false) {
                return Ok(Some(bit));
            }
            let key = tree.key(&state);
            // Symmetric moves are one move.
            if self.children[first..].iter().all(|child| child.key != key) {
                table.prefetch(key);
                self.children.push(Child { bit, state, key, numbers: ProofNumbers::UNLIMITED });
            }
        }
        for index in first..self.children.len() {
            match self.recall(self.children[index].key) {
                Some(ProofNumbers::LOST) => return Ok(Some(self.children[index].bit)),
                Some(numbers) => self.children[index].numbers = numbers,
                None => {}
            }
        }
        for child in &mut self.children[first..] {
            if child.numbers != ProofNumbers::UNLIMITED {
                continue;
            }
            child.numbers = if wins_by_ataris(&child.state) {
                ProofNumbers::WON
            } else {
                let [proof, disproof] = self.judge.cost(&tree.sight(&child.state)).proof_numbers();
                ProofNumbers { proof, disproof }
            };
        }
        Ok(None)
    }

    #[inline(always)]
    fn recall(&self, key: Key) -> Option<ProofNumbers> {
        ProofNumbers::unpack(self.shared.table.get(key)?.value, self.judge.round)
    }

    #[inline(always)]
    fn remember(&self, key: Key, numbers: ProofNumbers, nodes: u64) {
        let (table, round) = (self.shared.table, self.judge.round);
        let mut entry = Entry::new(numbers.pack(round), nodes, []);
        if let Some(known) = table.get(key) {
            let was_proved =
                ProofNumbers::unpack(known.value, round).is_some_and(ProofNumbers::is_proved);
            if was_proved && !numbers.is_proved() {
                return;
            }
            entry.work = entry.work.max(known.work);
        }
        table.put(key, entry);
    }
}

/// Works on a node until it is proved or one of its numbers reaches that in `limit`. Also returns
/// the winning point, if it has found one.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn search<const W: usize>(
    worker: &mut Worker<W>,
    state: &CaptureState<W>,
    limit: ProofNumbers,
) -> Result<(ProofNumbers, Option<usize>), Stopped> {
    let (first, claims) = (worker.children.len(), worker.claims);
    let mut winner = worker.expand(state)?;
    let numbers = loop {
        if winner.is_some() {
            break ProofNumbers::WON;
        }
        let (mut numbers, mut best) = (ProofNumbers::LOST, first);
        let (mut least, mut runner_up) = (f32::INFINITY, f32::INFINITY);
        for (index, child) in worker.children.iter().enumerate().skip(first) {
            numbers.proof = numbers.proof.min(child.numbers.disproof);
            numbers.disproof += child.numbers.proof;
            let is_taken = claims.is_claimed(child.key);
            let rank = child.numbers.disproof * if is_taken { 4.0 } else { 1.0 };
            runner_up = runner_up.min(least.max(rank));
            if rank < least {
                (least, best) = (rank, index);
            }
        }
        if numbers.is_proved() || numbers.proof >= limit.proof || numbers.disproof >= limit.disproof
        {
            break numbers;
        }
        let child = worker.children[best];
        let found = match worker.recall(child.key).filter(|known| known.is_proved()) {
            Some(proved) => proved,
            None => {
                // Stay well past the runner-up, so as to switch seldom, and always get some work done.
                let limit = ProofNumbers {
                    proof: (limit.disproof - numbers.disproof + child.numbers.proof)
                        .max(child.numbers.proof * 1.25),
                    disproof: limit.proof.min(2.0 * runner_up).max(child.numbers.disproof * 1.25),
                };
                let start = worker.meter.nodes();
                claims.claim(child.key);
                let (found, _) = search(worker, &child.state, limit)?;
                claims.release(child.key);
                worker.remember(child.key, found, worker.meter.nodes() - start);
                found
            }
        };
        worker.children[best].numbers = found;
        winner = (found == ProofNumbers::LOST).then_some(child.bit);
    };
    worker.children.truncate(first);
    Ok((numbers, winner))
}
