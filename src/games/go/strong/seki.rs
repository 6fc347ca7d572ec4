//! The sekis on a board, and the moves that a game must leave unplayed to keep them.

use super::tactics::Tactics;
use crate::board::{Bits, Color};
use crate::games::go::board::Board;
use crate::games::go::grid::Grid;

#[derive(Clone, Copy, Debug, Default)]
pub struct Sekis<const W: usize> {
    /// The chains in seki, of both colours.
    pub stones: Bits<W>,
    /// For each colour, the points where it would kill its own stones.
    pub spoilers: [Bits<W>; 2],
    /// For each colour, the eyes and shared liberties where it has nothing to gain.
    futile: [Bits<W>; 2],
    /// The stones whose capture ends a seki: its own, and the wall that it touches.
    pillars: Bits<W>,
    /// The zones and their walls.
    extent: Bits<W>,
}

impl<const W: usize> Sekis<W> {
    /// `stones` were read in `zones`. `weak` chains can be captured, and `dead` ones cannot be saved.
    pub fn new(
        board: &Board<W>,
        stones: Bits<W>,
        zones: Bits<W>,
        weak: Bits<W>,
        dead: Bits<W>,
        spoilers: [Bits<W>; 2],
    ) -> Self {
        let (grid, empty) = (board.grid, board.empty());
        let outsiders = grid.points - empty - stones - weak;
        let inside = grid.flood(board.liberties(stones), empty) - grid.around(outsiders);
        let futile = Color::BOTH.map(|color| inside - grid.around(dead - board.of(color)));
        let pillars = stones | (grid.around(stones) - zones);
        Self { stones, spoilers, futile, pillars, extent: zones | grid.around(zones) }
    }

    /// The same sekis at another width, which must hold them.
    pub fn at_width<const OTHER: usize>(&self) -> Sekis<OTHER> {
        let fit = |set: Bits<W>| set.into_iter().collect();
        Sekis {
            stones: fit(self.stones),
            spoilers: self.spoilers.map(fit),
            futile: self.futile.map(fit),
            pillars: fit(self.pillars),
            extent: fit(self.extent),
        }
    }

    /// Where the mover should not play. It may still capture, and answer an atari.
    #[inline(always)]
    pub fn barred(&self, tactics: &Tactics<W>) -> Bits<W> {
        let mover = tactics.to_move.index();
        self.spoilers[mover] | (self.futile[mover] - tactics.around(tactics.in_atari))
    }

    /// Forgets each seki that a capture has broken up, as when its wall was dead after all.
    #[inline(always)]
    pub fn note_capture(&mut self, grid: Grid<W>, captured: Bits<W>) {
        if captured.intersects(self.pillars) {
            let broken = grid.flood(captured & self.pillars, self.extent);
            let sets = [&mut self.stones, &mut self.pillars, &mut self.extent];
            for set in sets.into_iter().chain(&mut self.spoilers).chain(&mut self.futile) {
                *set -= broken;
            }
        }
    }
}
