//! [Relevance zones](crate::games::go::zone) in a region.
//!
//! A proof holds for every state with the same stones on its zone, the same side to move and the
//! same ko. One that counts on a repetition, or on the loser having no move left, has the zone
//! [`Arena::everything`].

use super::arena::{Arena, Ply, State};
use crate::board::Bits;
use crate::games::go::zone::Zoning;

impl<const W: usize> Arena<W> {
    #[inline(always)]
    pub fn everything(&self) -> Bits<W> {
        self.grid.points
    }

    #[inline(always)]
    fn zoning(&self) -> Zoning<W> {
        Zoning { grid: self.grid, anchors: self.anchors }
    }

    #[inline(always)]
    pub fn closed(&self, state: &State<W>, points: Bits<W>) -> Bits<W> {
        self.zoning().closed(state.stones, points)
    }

    /// The zone before a ply, given that of the proof after it.
    #[inline(always)]
    pub fn zone_before(&self, state: &State<W>, ply: Ply, after: Bits<W>) -> Bits<W> {
        let Some(bit) = ply.bit().filter(|_| after != self.everything()) else { return after };
        let next = self.after(state, ply).expect("a legal ply");
        self.zoning().before(state.stones, bit, next.stones, after)
    }

    #[inline(always)]
    pub fn zone_of_suicide(&self, state: &State<W>, bit: usize) -> Bits<W> {
        debug_assert_eq!(self.after(state, Ply::at(bit)), None);
        self.zoning().of_suicide(state.stones, state.mover, bit)
    }
}
