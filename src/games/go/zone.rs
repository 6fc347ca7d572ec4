//! Relevance zones: the points on which a proof depends.
//!
//! A proof with a zone holds on every board that has the same stones on the zone. Zones are
//! *closed*: a chain with a stone in the zone lies wholly in it, and so does one of its liberties
//! unless it is anchored. So no move outside the zone changes anything in it, and a proof that
//! refutes one such move, or a pass, refutes them all. Each solver has its own care for ko.

use super::grid::Grid;
use crate::board::{Bits, Color};

type Stones<const W: usize> = [Bits<W>; 2];

/// What the rules of placing and capturing read.
#[derive(Clone, Copy)]
pub struct Zoning<const W: usize> {
    pub grid: Grid<W>,
    /// For each colour, the points where its chain needs no liberty.
    pub anchors: [Bits<W>; 2],
}

impl<const W: usize> Zoning<W> {
    pub fn without_anchors(grid: Grid<W>) -> Self {
        Self { grid, anchors: [Bits::EMPTY; 2] }
    }

    /// The points, with the whole of their chains and a liberty of each.
    #[inline(always)]
    pub fn closed(self, stones: Stones<W>, points: Bits<W>) -> Bits<W> {
        self.closed_at(stones, points, points)
    }

    /// The same, for a zone that is closed already except for the chains at `doubtful`.
    #[inline(always)]
    fn closed_at(self, stones: Stones<W>, mut zone: Bits<W>, doubtful: Bits<W>) -> Bits<W> {
        let empty = self.grid.points - stones[0] - stones[1];
        for (stones, anchors) in stones.into_iter().zip(self.anchors) {
            for chain in self.grid.parts_meeting(stones, doubtful) {
                let liberties = self.grid.around(chain) & empty;
                zone |= chain;
                if !liberties.intersects(zone) && !chain.intersects(anchors) {
                    zone |= liberties.first().map_or(Bits::EMPTY, Bits::single);
                }
            }
        }
        zone
    }

    /// The zone before the stone at `bit` turned `stones` into `next`, given the zone after it. On any
    /// board that agrees with it, the stone captures the same within the zone and makes the same ko.
    #[inline(always)]
    pub fn before(self, stones: Stones<W>, bit: usize, next: Stones<W>, after: Bits<W>) -> Bits<W> {
        let (stone, captured) = (Bits::single(bit), (stones[0] | stones[1]) - next[0] - next[1]);
        if !captured.is_empty() {
            let may_be_ko = if captured.len() == 1 { stone } else { Bits::EMPTY };
            let read = captured | self.grid.around(captured | may_be_ko);
            self.closed_at(stones, self.closed_at(next, after | read, read), read)
        } else if after.contains(bit) {
            after
        } else {
            self.closed_at(next, after | stone, stone)
        }
    }

    /// The zone on which a stone of the mover's at `bit` is suicide.
    #[inline(always)]
    pub fn of_suicide(self, mut stones: Stones<W>, mover: Color, bit: usize) -> Bits<W> {
        stones[mover.index()].insert(bit);
        let chain = self.grid.flood(Bits::single(bit), stones[mover.index()]);
        self.closed(stones, chain | self.grid.around(chain))
    }
}
