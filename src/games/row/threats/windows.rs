//! Walking along lines, and finding *windows*: the runs of `connect` points that could become a five.

use crate::board::Bits;
use crate::games::row::shapes::ShapeBoard;

/// The points that could share a window with one cell, along one direction. A set of them is a
/// word with a bit for each, in order.
pub struct Span {
    first: usize,
    step: usize,
    length: usize,
    connect: usize,
}

impl Span {
    /// The span ends where `open` does. Every window in it holds `cell`.
    #[inline(always)]
    pub fn around<const WORDS: usize>(
        board: &ShapeBoard<WORDS>,
        open: &Bits<WORDS>,
        cell: usize,
        direction: usize,
    ) -> Self {
        let (step, connect) = (board.step(direction), board.connect());
        let reach = |step| ray(open, cell, step, connect - 1).count();
        let (before, after) = (reach(-(step as isize)), reach(step as isize));
        Self { first: cell - before * step, step, length: before + 1 + after, connect }
    }

    /// The points of the windows that lie wholly in `set`.
    #[inline(always)]
    pub fn windows_within<const WORDS: usize>(&self, set: &Bits<WORDS>) -> u32 {
        let bit = |place| u32::from(set.contains(self.first + place * self.step)) << place;
        let members: u32 = (0..self.length).map(bit).sum();
        let starts = (1..self.connect).fold(members, |starts, by| starts & members >> by);
        (1..self.connect).fold(starts, |points, by| points | starts << by)
    }

    #[inline(always)]
    pub fn add_to<const WORDS: usize>(&self, set: &mut Bits<WORDS>, mut points: u32) {
        while points != 0 {
            let cell = self.first + points.trailing_zeros() as usize * self.step;
            set.0[cell / 64] |= 1 << (cell % 64);
            points &= points - 1;
        }
    }
}

/// Up to `length` cells after `from`, for as long as they are in `within`.
#[inline(always)]
pub fn ray<const WORDS: usize>(
    within: &Bits<WORDS>,
    from: usize,
    step: isize,
    length: usize,
) -> impl Iterator<Item = usize> {
    let cells = (1..length as isize + 1).map(move |steps| from.wrapping_add_signed(steps * step));
    cells.take_while(|&cell| cell < Bits::<WORDS>::CAPACITY && within.contains(cell))
}

/// The steps to a cell's eight neighbours.
#[inline(always)]
pub fn all_ways<const WORDS: usize>(board: &ShapeBoard<WORDS>) -> impl Iterator<Item = isize> {
    (0..4).map(|direction| board.step(direction) as isize).flat_map(|step| [-step, step])
}
