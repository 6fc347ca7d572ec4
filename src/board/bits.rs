//! Sets of small numbers, a bit each.
//!
//! Everything here is forced inline, so that it is compiled with the instructions that the
//! calling search chose at run time.

use std::array;
use std::hint::select_unpredictable;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Shl, Shr, Sub, SubAssign,
};

/// A set of numbers below `64 * WORDS`. `a - b` is the set difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

/// Wide enough for any board: 25 rows of 25 points and a guard bit.
pub type BoardBits = Bits<11>;

impl<const WORDS: usize> Bits<WORDS> {
    pub const CAPACITY: usize = 64 * WORDS;
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn single(bit: usize) -> Self {
        debug_assert!(bit < Self::CAPACITY);
        Self(array::from_fn(|word| u64::from(WORDS == 1 || word == bit / 64) << (bit % 64)))
    }

    #[inline(always)]
    pub fn contains(self, bit: usize) -> bool {
        self.0[bit / 64 % WORDS] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, bit: usize) {
        *self |= Self::single(bit);
    }

    #[inline(always)]
    pub fn remove(&mut self, bit: usize) {
        *self -= Self::single(bit);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The smallest member.
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// The member that has `rank` smaller ones, which must exist. The rank is often random, so
    /// this takes no branch that a processor would have to guess.
    #[inline(always)]
    pub fn nth(self, rank: u32) -> usize {
        let (mut index, mut left, mut passed) = (0, rank, 0);
        for word in &self.0[..WORDS - 1] {
            passed += word.count_ones();
            index += usize::from(passed <= rank);
            left = left.min(rank.wrapping_sub(passed));
        }
        let mut bit = 0;
        for step in [32, 16, 8, 4, 2, 1] {
            let below = self.0[index] & ((1 << (bit + step)) - 1);
            bit = select_unpredictable(below.count_ones() <= left, bit + step, bit);
        }
        64 * index + bit
    }
}

impl<const WORDS: usize> Default for Bits<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

macro_rules! wordwise {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $Op for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl<const WORDS: usize> $Assign for Bits<WORDS> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for word in 0..WORDS {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    self.0[word] = $word;
                }
            }
        }
    };
}

wordwise!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
wordwise!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
wordwise!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
wordwise!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl<const WORDS: usize> Shl<usize> for Bits<WORDS> {
    type Output = Self;

    /// Adds `by`, from 1 to 63, to every member.
    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        let carry = |word: usize| if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 };
        Self(array::from_fn(|word| self.0[word] << by | carry(word)))
    }
}

impl<const WORDS: usize> Shr<usize> for Bits<WORDS> {
    type Output = Self;

    /// Takes `by`, from 1 to 63, from every member.
    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        let carry = |word: usize| if word + 1 < WORDS { self.0[word + 1] << (64 - by) } else { 0 };
        Self(array::from_fn(|word| self.0[word] >> by | carry(word)))
    }
}

/// The members of a set, smallest first.
#[derive(Clone)]
pub struct Members<const WORDS: usize>(Bits<WORDS>);

impl<const WORDS: usize> Iterator for Members<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        for (index, word) in self.0.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * index + bit);
            }
        }
        None
    }
}

impl<const WORDS: usize> IntoIterator for Bits<WORDS> {
    type Item = usize;
    type IntoIter = Members<WORDS>;

    #[inline(always)]
    fn into_iter(self) -> Members<WORDS> {
        Members(self)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Self {
        let mut set = Self::EMPTY;
        for bit in bits {
            set.insert(bit);
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn members(set: Bits<3>) -> Vec<usize> {
        set.into_iter().collect()
    }

    #[test]
    fn shifts_carry_between_words() {
        let set = Bits::from_iter([0, 63, 64, 191]);
        assert_eq!(members(set << 2), [2, 65, 66]);
        assert_eq!(members(set >> 2), [61, 62, 189]);
    }

    #[test]
    fn ranks_count_from_the_smallest_member() {
        for set in [Bits([u64::MAX; 3]), Bits([0, 0, 1 << 63]), Bits([0x8421, 0, 0xf0f0 << 40])] {
            let by_rank: Vec<_> = (0..set.len() as u32).map(|rank| set.nth(rank)).collect();
            assert_eq!(by_rank, members(set));
        }
    }

    #[test]
    fn operators_are_those_of_sets() {
        let (a, b) = (Bits::from_iter([1, 70, 130]), Bits::from_iter([70, 131]));
        assert_eq!(members(a & b), [70]);
        assert_eq!(members(a - b), [1, 130]);
        assert_eq!(members(a ^ b), [1, 130, 131]);
        assert_eq!(((a | b).len(), b.first()), (4, Some(70)));
        assert!(a.contains(130) && !a.contains(2) && a.intersects(b) && !b.is_subset(a));
    }
}
