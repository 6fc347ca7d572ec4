use std::ops::{BitXor, BitXorAssign};

/// A quick map for ordinary keys. Its low bits are poor on raw bitboards: [`mix`] those first.
pub type FastMap<K, V> = fxhash::FxHashMap<K, V>;

/// Scrambles a word so that each bit of it affects every bit of the result. No two words collide.
#[inline(always)]
pub const fn mix(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// A 128-bit hash of a position. The keys of separate features combine by `^`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub low: u64,
    pub high: u64,
}

impl Key {
    /// The key of a sequence of words.
    #[inline(always)]
    pub fn of(words: impl IntoIterator<Item = u64>) -> Self {
        let start = Self { low: 0x9e37_79b9_7f4a_7c15, high: 0x243f_6a88_85a3_08d3 };
        words.into_iter().fold(start, Self::with)
    }

    /// The key of what this one stands for, followed by one more word.
    #[inline(always)]
    pub const fn with(self, word: u64) -> Self {
        Self { low: mix(self.low ^ word), high: mix(self.high.wrapping_add(word.rotate_left(32))) }
    }
}

impl BitXor for Key {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self { low: self.low ^ other.low, high: self.high ^ other.high }
    }
}

impl BitXorAssign for Key {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}
