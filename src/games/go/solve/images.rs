//! Keys that are the same for a position and its turns and reflections.

use std::array;

use crate::board::{Bits, Key, Size, Symmetry};

/// Makes the keys for one size of board.
pub enum Images {
    HalfWord(Mirror<1>),
    OneWord(Mirror<2>),
    /// Left as it is: only its endgames can be solved, and those are seldom symmetric.
    Larger,
}

impl Images {
    pub fn new(size: Size) -> Self {
        match size.stride() * size.height() {
            ..=32 => Self::HalfWord(Mirror::new(size)),
            33..=64 => Self::OneWord(Mirror::new(size)),
            _ => Self::Larger,
        }
    }

    #[inline(always)]
    pub fn key<const W: usize, const N: usize>(&self, sets: [Bits<W>; N]) -> Key {
        match self {
            Self::HalfWord(mirror) if W == 1 => mirror.key(sets),
            Self::OneWord(mirror) if W == 1 => mirror.key(sets),
            _ => Key::of(sets.iter().flat_map(|set| set.0)),
        }
    }
}

/// 32 bits of a set under each of eight symmetries: as much as one vector register holds.
type Lanes = [u32; 8];

/// Where the symmetries take each byte of a set, on a board of `HALVES` half-words.
pub struct Mirror<const HALVES: usize>(Vec<[[Lanes; HALVES]; 256]>);

impl<const HALVES: usize> Mirror<HALVES> {
    const BYTES: usize = 4 * HALVES;

    fn new(size: Size) -> Self {
        let mut table = vec![[[Lanes::default(); HALVES]; 256]; Self::BYTES];
        let symmetries: Vec<_> = Symmetry::all(size).collect();
        for (lane, symmetry) in symmetries.iter().cycle().take(8).enumerate() {
            for point in size.points() {
                let (from, to) = (size.bit(point), size.bit(symmetry.apply(point)));
                for byte in (0..256).filter(|byte| byte >> (from % 8) & 1 == 1) {
                    table[from / 8][byte][to / 32][lane] |= 1 << (to % 32);
                }
            }
        }
        Self(table)
    }

    /// The key of the sets as one symmetry maps them all. Which symmetry depends only on the
    /// images, so symmetric positions choose the same result, unless two ranks happen to tie.
    #[inline(always)]
    fn key<const W: usize, const N: usize>(&self, sets: [Bits<W>; N]) -> Key {
        let mut images = [[Lanes::default(); HALVES]; N];
        for (halves, set) in images.iter_mut().zip(sets) {
            for (rows, byte) in self.0[..Self::BYTES].iter().zip(set.0[0].to_le_bytes()) {
                for (half, row) in halves.iter_mut().zip(&rows[usize::from(byte)]) {
                    *half = array::from_fn(|lane| half[lane] | row[lane]);
                }
            }
        }
        let mut ranks = Lanes::default();
        for half in images.as_flattened() {
            ranks = array::from_fn(|lane| ranks[lane].wrapping_mul(5).wrapping_add(half[lane]));
        }
        let mut least = u32::MAX;
        for (lane, rank) in (0..).zip(ranks) {
            least = least.min(rank << 3 | lane);
        }
        let (lane, mut key) = (least as usize % 8, Key::of([]));
        for halves in images.as_flattened().chunks(2) {
            key = key.with(halves.iter().fold(0, |word, half| word << 32 | u64::from(half[lane])));
        }
        key
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{FastMap, Point};

    #[test]
    fn two_stones_share_a_key_with_their_images_alone() {
        for size in ["4", "5x4", "5", "6x5", "7", "7x8"].map(|size| size.parse::<Size>().unwrap()) {
            let images = Images::new(size);
            let key =
                |stones: [Point; 2]| images.key(stones.map(|at| Bits::<1>::single(size.bit(at))));
            let mut first_with_key = FastMap::default();
            let pairs = size.points().flat_map(|a| size.points().map(move |b| [a, b]));
            for stones in pairs {
                let first = *first_with_key.entry(key(stones)).or_insert(stones);
                assert!(Symmetry::all(size).any(|turn| first.map(|at| turn.apply(at)) == stones));
            }
            let halved = size.area().pow(2) / 2;
            assert!(first_with_key.len() < halved, "{size} has {} keys", first_with_key.len());
        }
    }
}
