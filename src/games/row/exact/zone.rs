//! Relevance zones: which of the loser's other moves a proof has already answered.
//!
//! A proof still stands if the loser is given extra stones, so long as the first is outside level
//! 0 of its zone, the second outside level 1, and all further ones outside the last level. Each
//! level contains the one before. (The levels follow Wu and Lin's relevance-zone proof search.)
//!
//! So once one move is refuted, any other move outside level 0 is refuted too: it is no better
//! than both together. That needs an extra stone never to hurt its owner, which is true where
//! overlines win.

use std::ops::BitOrAssign;

use super::state::{Side, State};
use crate::board::Bits;

pub const LEVELS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RelevanceZone<const P: usize> {
    pub levels: [Bits<P>; LEVELS],
}

impl<const P: usize> RelevanceZone<P> {
    /// The zone of a proof that relies on these points and on nothing else.
    #[inline(always)]
    pub fn of(points: Bits<P>) -> Self {
        Self { levels: [points; LEVELS] }
    }

    /// Where a single extra stone could matter.
    #[inline(always)]
    pub fn core(&self) -> Bits<P> {
        self.levels[0]
    }

    /// The zone once the loser has used up one of the extra stones.
    #[inline(always)]
    pub fn after_one_stone(&self) -> Self {
        Self { levels: std::array::from_fn(|level| self.levels[(level + 1).min(LEVELS - 1)]) }
    }

    /// Widens the zone until extra stones leave each of the loser's lines two short of complete.
    /// A proof needs that wherever it forces the loser to block, who must not win instead.
    #[inline(always)]
    pub fn forbid_threats<const L: usize>(&mut self, state: &State<P, L>, loser: Side) {
        for line in state.live(loser) {
            let gaps = state.gaps(line);
            if (gaps & self.core()).len() >= 2 {
                continue;
            }
            match loser {
                // A line that lacks n stones becomes a threat with extra stone n - 1.
                Side::Defender => {
                    let first_level = (gaps.len() - 2).min(LEVELS - 1);
                    for (level, points) in self.levels.iter_mut().enumerate() {
                        *points |= if level >= first_level { gaps } else { Bits::EMPTY };
                    }
                }
                // A proof of a draw gives the attacker more extra stones than there are levels.
                // So two of the line's points go into every level, where no extra stone may land.
                // That costs little, since such a proof already touches nearly every line.
                Side::Attacker => {
                    let missing = 2 - (gaps & self.core()).len();
                    *self |= Self::of((gaps - self.core()).into_iter().take(missing).collect());
                }
            }
        }
    }
}

impl<const P: usize> BitOrAssign for RelevanceZone<P> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        for (points, more) in self.levels.iter_mut().zip(other.levels) {
            *points |= more;
        }
    }
}
