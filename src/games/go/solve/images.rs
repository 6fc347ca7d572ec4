//! Keys that are the same for a position and its turns and reflections.

use std::array;

use crate::board::{Bits, Key, Size, Symmetry};

/// Where each symmetry takes each group of bits, on a board of one word. Larger boards are left
/// as they are: only their endgames can be solved, and those are seldom symmetric.
pub struct Images(Vec<[[u64; 8]; 1 << GROUP_BITS]>);

const GROUP_BITS: usize = 6;

impl Images {
    pub fn new(size: Size) -> Self {
        let bits = size.stride() * size.height();
        let groups = if bits <= 64 { bits.div_ceil(GROUP_BITS) } else { 0 };
        let mut table = vec![[[0; 8]; 1 << GROUP_BITS]; groups];
        for (lane, symmetry) in
            Symmetry::all(size).collect::<Vec<_>>().iter().cycle().take(8).enumerate()
        {
            for point in size.points() {
                let (from, to) = (size.bit(point), size.bit(symmetry.apply(point)));
                let rows = table.get_mut(from / GROUP_BITS).into_iter().flatten().enumerate();
                for (_, images) in rows.filter(|(group, _)| group >> (from % GROUP_BITS) & 1 == 1) {
                    images[lane] |= 1 << to;
                }
            }
        }
        Self(table)
    }

    /// The key of the sets as one symmetry maps them all. Which symmetry depends only on the
    /// images, so symmetric positions choose the same result.
    #[inline(always)]
    pub fn key<const W: usize, const N: usize>(&self, sets: [Bits<W>; N]) -> Key {
        if W > 1 {
            return Key::of(sets.iter().flat_map(|set| set.0));
        }
        let mut images = [[0; 8]; N];
        let mut ranks = [0_u64; 8];
        for (images, set) in images.iter_mut().zip(sets) {
            for (group, rows) in self.0.iter().enumerate() {
                let row = &rows[(set.0[0] >> (GROUP_BITS * group)) as usize % rows.len()];
                *images = array::from_fn(|lane| images[lane] | row[lane]);
            }
            ranks = array::from_fn(|lane| ranks[lane].wrapping_mul(5).wrapping_add(images[lane]));
        }
        let mut least = u64::MAX;
        for (lane, rank) in (0..).zip(ranks) {
            least = least.min(rank << 3 | lane);
        }
        let mut key = Key::of([]);
        for images in &images {
            key = key.with(images[least as usize % 8]);
        }
        key
    }
}
