//! The children of a node, and what they add up to.

use super::memo::{Keys, ProofNumbers, Status};
use super::path::Terms;
use super::state::{Ply, State};
use super::zone::Zone;
use crate::search::Claims;

pub const HOPELESS: u64 = 1 << 50;

#[derive(Clone, Copy)]
pub struct Child<const W: usize> {
    pub ply: Ply,
    pub keys: Keys,
    /// What the path must be like for superko to allow the ply.
    pub terms: Terms,
    pub status: Status,
    /// The zone of the proof that the ply wins or loses, on the board before it.
    pub zone: Zone<W>,
}

impl<const W: usize> Child<W> {
    /// With what is now known of `next`, the state after the ply.
    #[inline(always)]
    pub fn updated(
        self,
        parent: &State<W>,
        next: &State<W>,
        status: Status,
        zone: Zone<W>,
    ) -> Self {
        let child = Self { status, ..self };
        let winner = if child.wins() { parent.mover } else { next.mover };
        Self { zone: parent.zone_before(self.ply, next, winner, zone), ..child }
    }

    /// Whether the ply is proved to win.
    #[inline(always)]
    pub fn wins(&self) -> bool {
        matches!(self.status, Status::Proved { mover_wins: false, .. })
    }
}

/// If the child at `index` loses like a pass, so does each that is outside its [zone](super::zone).
#[inline(always)]
pub fn refute_likewise<const W: usize>(children: &mut [Child<W>], index: usize) {
    let Child { ply, zone, .. } = children[index];
    let Some(points) = zone.filter(|&points| !ply.is_in(points)) else { return };
    for child in children {
        let is_known = child.zone.is_some() || child.wins();
        if !is_known && !child.ply.is_in(points) {
            (child.status, child.zone) =
                (Status::Proved { mover_wins: true, terms: Terms::NONE }, zone);
        }
    }
}

pub enum Summary {
    Won(usize, Terms),
    Lost(Terms),
    /// `best` is the child with the least rank, and `runner_up` is the next least. The rank is the
    /// disproof number, raised while another thread is at work on the child.
    Open {
        numbers: ProofNumbers,
        best: usize,
        best_numbers: ProofNumbers,
        runner_up: u64,
    },
}

#[inline(always)]
pub fn summarise<const W: usize>(
    children: &[Child<W>],
    mut refutations: Terms,
    claims: Option<&Claims>,
) -> Summary {
    let (mut best, mut least, mut runner_up) = (None, u64::MAX, u64::MAX);
    let mut sum = ProofNumbers { proof: u64::MAX, disproof: 0 };
    for (index, child) in children.iter().enumerate() {
        match child.status {
            Status::Proved { mover_wins: false, terms } => {
                return Summary::Won(index, terms.and(child.terms));
            }
            Status::Proved { mover_wins: true, terms } => refutations = refutations.and(terms),
            Status::Open(numbers) => {
                sum.proof = sum.proof.min(numbers.disproof);
                sum.disproof = sum.disproof.saturating_add(numbers.proof).min(HOPELESS);
                let is_taken = claims.is_some_and(|claims| claims.is_claimed(child.keys.state));
                let rank = numbers.disproof.saturating_mul(if is_taken { 4 } else { 1 });
                runner_up = runner_up.min(least.max(rank));
                if rank < least {
                    (best, least) = (Some((index, numbers)), rank);
                }
            }
        }
    }
    let Some((best, best_numbers)) = best else { return Summary::Lost(refutations) };
    Summary::Open { numbers: sum, best, best_numbers, runner_up }
}
