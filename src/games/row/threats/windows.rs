//! Counting stones in windows, the runs of `connect` points that could become a five.

use crate::board::Bits;
use crate::games::row::shapes::ShapeBoard;

/// The windows that lie wholly in `open` and hold at least `count` of `stones`.
pub struct Crowded<const WORDS: usize> {
    pub open: Bits<WORDS>,
    pub stones: Bits<WORDS>,
    pub count: usize,
}

impl<const WORDS: usize> Crowded<WORDS> {
    /// Every point of those windows.
    #[inline(always)]
    pub fn points(&self, board: &ShapeBoard<WORDS>) -> Bits<WORDS> {
        let mut points = Bits::EMPTY;
        for direction in 0..4 {
            let step = board.step(direction);
            let (mut open, mut stones) = (self.open, self.stones);
            // The first points of the windows that hold at least so many stones.
            let mut holding = [Bits::EMPTY; 8];
            holding[0] = open;
            let mut starts = open;
            for _ in 0..board.connect() {
                for count in (0..self.count).rev() {
                    holding[count + 1] |= holding[count] & stones;
                }
                starts &= open;
                (open, stones) = (open >> step, stones >> step);
            }
            starts &= holding[self.count];
            for _ in 0..board.connect() {
                points |= starts;
                starts = starts << step;
            }
        }
        points
    }

    /// Whether one of those windows holds `cell`, which is in `open`.
    #[inline(always)]
    pub fn holds(&self, board: &ShapeBoard<WORDS>, cell: usize) -> bool {
        let connect = board.connect();
        (0..4).any(|direction| {
            let step = board.step(direction) as isize;
            let before = ray(&self.open, cell, -step, connect - 1).count();
            let first = cell - before * step as usize;
            let (mut count, mut window) = (0, 0_u32);
            let line = ray(&self.open, first.wrapping_sub(step as usize), step, before + connect);
            line.enumerate().any(|(index, cell)| {
                window = window << 1 | u32::from(self.stones.contains(cell));
                count = count + (window & 1) - (window >> connect & 1);
                index + 1 >= connect && count as usize >= self.count
            })
        })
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
