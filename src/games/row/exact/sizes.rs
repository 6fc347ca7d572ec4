//! How many empty points each line has, for all lines at once.

use crate::board::Bits;

/// A number from 1 to 8 for every line. Plane `i` holds bit `i` of each number less one, so a
/// stone updates all of its lines in six operations.
#[derive(Clone, Copy)]
pub struct Sizes<const L: usize> {
    planes: [Bits<L>; 3],
}

impl<const L: usize> Sizes<L> {
    pub fn new(size_of: impl Fn(usize) -> usize) -> Self {
        let has_bit = |line, bit: usize| size_of(line).saturating_sub(1) >> bit & 1 == 1;
        let plane = |bit| (0..Bits::<L>::CAPACITY).filter(|&line| has_bit(line, bit)).collect();
        Self { planes: [0, 1, 2].map(plane) }
    }

    /// Takes one from the size of each of `lines`. A size of one wraps, and means nothing after.
    #[inline(always)]
    pub fn shrink(&mut self, lines: Bits<L>) {
        let mut borrow = lines;
        for plane in &mut self.planes {
            *plane ^= borrow;
            borrow &= *plane;
        }
    }

    /// Those of `lines` whose size is `size`.
    #[inline(always)]
    pub fn exactly(&self, size: usize, mut lines: Bits<L>) -> Bits<L> {
        for (bit, &plane) in self.planes.iter().enumerate() {
            lines = if (size - 1) >> bit & 1 == 1 { lines & plane } else { lines - plane };
        }
        lines
    }

    /// Sorts `lines` into those of size 2, 3, 4 and more. None may be smaller.
    #[inline(always)]
    pub fn classes(&self, lines: Bits<L>) -> [Bits<L>; 4] {
        let [ones, twos, fours] = self.planes;
        let short = lines - fours;
        [short - twos, short - ones, short & ones & twos, lines & fours]
    }
}
