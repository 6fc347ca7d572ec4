//! Counting territory at the end of a playout, which fills the board as if area counted.
//!
//! A lead in territory is the lead in area, less one point for each stone more that the leader has
//! played. That holds for the moves of the game and of the tree. A playout also captures dead
//! stones and fills territory, which players would not, so it pays only for the open points.

use crate::board::{Bits, Color};
use crate::games::go::board::Board;

#[derive(Clone, Copy, Debug)]
pub struct TerritoryCount<const W: usize> {
    /// How many more stones Black has played than White.
    pub surplus: i32,
    /// The points that are still to be played for.
    pub open: Bits<W>,
    /// The eyes in sekis, which are area but not territory.
    pub seki_eyes: Bits<W>,
}

impl<const W: usize> TerritoryCount<W> {
    pub fn note_stone(&mut self, color: Color) {
        self.surplus += if color == Color::Black { 1 } else { -1 };
    }

    /// The players will take turns on the open points, so `mover` gets an odd one.
    pub fn begin_playout(&mut self, board: &Board<W>, mover: Color) {
        if (self.open & board.empty()).len() % 2 == 1 {
            self.note_stone(mover);
        }
    }

    /// Black's lead on a board without dead stones.
    pub fn lead(&self, board: &Board<W>) -> i32 {
        let [black, white] = board.areas().map(|area| (area - self.seki_eyes).len() as i32);
        black - white - self.surplus
    }
}
