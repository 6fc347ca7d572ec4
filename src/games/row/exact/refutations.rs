//! The proof, as it grows, that none of the mover's moves succeeds.

use super::state::{Side, State};
use super::verdict::Verdict;
use super::zone::RelevanceZone;
use crate::board::Bits;

pub struct Refutations<const P: usize> {
    /// The moves that nothing has refuted yet.
    pub open: Bits<P>,
    zone: RelevanceZone<P>,
}

impl<const P: usize> Refutations<P> {
    /// A point on no live line is never open. A stone there is a pass, and where overlines win a
    /// pass is no better than any move.
    #[inline(always)]
    pub fn none_yet<const L: usize>(state: &State<P, L>) -> Self {
        Self { open: state.gaps_of_any(state.all_live()), zone: RelevanceZone::of(Bits::EMPTY) }
    }

    /// Notes that a move, or a pass, fails. So does every move outside the zone of that proof.
    #[inline(always)]
    pub fn add(&mut self, point: Option<usize>, zone: RelevanceZone<P>) {
        self.open -= point.into_iter().collect();
        self.zone |= if self.open.is_subset(zone.core()) { zone } else { zone.after_one_stone() };
        self.open &= zone.core();
    }

    /// Whether the move needs a search of its own. It does not if a point that dominates it has
    /// failed; the zone then keeps that point empty, so that it still dominates.
    #[inline(always)]
    pub fn needs_search<const L: usize>(&mut self, state: &State<P, L>, point: usize) -> bool {
        if self.open.contains(point)
            && let Some(better) = (state.dominators(point) - self.open).first()
        {
            self.open.remove(point);
            self.zone |= RelevanceZone::of(Bits::single(better));
        }
        self.open.contains(point)
    }

    #[inline(always)]
    pub fn into_verdict(self, winner: Side) -> Verdict<P> {
        assert!(self.open.is_empty(), "the move order has left out a move");
        Verdict { winner, point: None, zone: self.zone }
    }
}
