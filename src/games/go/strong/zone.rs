//! The part of the board in which an enclosed chain lives or dies.

use crate::board::Bits;
use crate::games::go::board::Board;

/// No fight over more empty points than this is read.
const MOST_ROOM: usize = 13;

/// A chain that does not touch the target joins only if it brings at most so many empty points.
const DISTANT_ROOM: usize = 2;

/// Whole chains and whole empty regions, inside a wall of stones that is taken to be safe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Zone<const W: usize> {
    pub points: Bits<W>,
    pub wall: Bits<W>,
    /// False if a weak chain was left in the wall for want of room.
    pub is_whole: bool,
}

impl<const W: usize> Zone<W> {
    /// The zone of `target`, unless it has too much room. It takes in each neighbouring chain that
    /// is not `safe` and has at most `extra_room` more empty points, and then their weak neighbours.
    pub fn around(
        board: &Board<W>,
        target: Bits<W>,
        safe: Bits<W>,
        extra_room: usize,
    ) -> Option<Self> {
        let (grid, empty) = (board.grid, board.empty());
        let room_of = |chain| grid.flood(board.liberties(chain), empty);
        let fits = |points: Bits<W>| (points & empty).len() <= MOST_ROOM;
        let mut points = Some(target | room_of(target)).filter(|&points| fits(points))?;
        let near = grid.around(points);
        loop {
            let (before, wall, mut is_whole) = (points, grid.around(points) - points, true);
            for chain in board.stones.iter().flat_map(|&own| grid.parts_meeting(own, wall - safe)) {
                let allowed = if chain.intersects(near) { extra_room } else { DISTANT_ROOM };
                let room = room_of(chain);
                if (room - points).len() > allowed {
                    continue;
                }
                if fits(points | room) {
                    points |= chain | room;
                } else {
                    is_whole = false;
                }
            }
            if points == before {
                return Some(Self { points, wall, is_whole });
            }
        }
    }

    /// The same zone, in which these stones can no longer be captured.
    pub fn with_safe(self, stones: Bits<W>) -> Self {
        Self { points: self.points - stones, wall: self.wall | (self.points & stones), ..self }
    }
}
