//! Scores, and how the table keeps them. They come from a pruned search, so even a "win" among
//! them is an estimate.

use crate::search::Entry;

/// For the side to move: log-odds of winning, or beyond those a win or loss at some ply.
pub type Score = i32;

/// One in the log-odds.
pub const SCALE: f32 = 200.0;
pub const BEST_ESTIMATE: Score = 1400;
pub const INFINITE: Score = 2047;

/// A five on this ply, counted from the root.
#[inline(always)]
pub fn win_at(ply: usize) -> Score {
    (INFINITE - ply as Score).max(BEST_ESTIMATE + 1)
}

#[inline(always)]
pub fn is_win(score: Score) -> bool {
    score > BEST_ESTIMATE
}

#[inline(always)]
pub fn is_loss(score: Score) -> bool {
    score < -BEST_ESTIMATE
}

/// The share of the points that a score is worth, where a draw counts half.
pub fn win_rate(score: Score) -> f32 {
    // Self-play shows that a lead is surer than its score says, and that a search flatters the mover.
    const SURENESS: f32 = 1.25;
    const FLATTERY: f32 = 0.25;
    1.0 / (1.0 + (FLATTERY - SURENESS * score as f32 / SCALE).exp())
}

/// What a search found at a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub score: Score,
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
    pub depth: f32,
    pub best: Option<usize>,
}

impl Finding {
    const NO_CELL: usize = (1 << 10) - 1;
    const STEPS_PER_PLY: f32 = 4.0;

    /// Twelve bits of score, two of bounds and ten of cell; the depth is the entry's work. A win
    /// is counted from the node, which another search may reach at another ply.
    #[inline(always)]
    pub fn pack(self, ply: usize) -> Entry<0> {
        let score = (sooner(self.score, ply as Score) + INFINITE) as u32;
        let bounds = u32::from(self.is_lower_bound) << 1 | u32::from(self.is_upper_bound);
        let value = score << 12 | bounds << 10 | self.best.unwrap_or(Self::NO_CELL) as u32;
        Entry { value, work: (self.depth * Self::STEPS_PER_PLY).ceil() as u8, payload: [] }
    }

    #[inline(always)]
    pub fn unpack(entry: Entry<0>, ply: usize) -> Self {
        Self {
            score: sooner((entry.value >> 12) as Score - INFINITE, -(ply as Score)),
            is_lower_bound: entry.value >> 11 & 1 == 1,
            is_upper_bound: entry.value >> 10 & 1 == 1,
            depth: f32::from(entry.work) / Self::STEPS_PER_PLY,
            best: Some(entry.value as usize & Self::NO_CELL).filter(|&cell| cell != Self::NO_CELL),
        }
    }

    /// Whether it is a win or a loss that more depth would not change.
    #[inline(always)]
    pub fn is_decisive(self) -> bool {
        is_win(self.score.abs()) && self.settles(0)
    }

    /// Whether the true score is known to be on the same side of `bar` as this one.
    #[inline(always)]
    pub fn settles(self, bar: Score) -> bool {
        if self.score >= bar { self.is_lower_bound } else { self.is_upper_bound }
    }
}

#[inline(always)]
fn sooner(score: Score, plies: Score) -> Score {
    match is_win(score.abs()) {
        true => score.signum() * (score.abs() + plies).clamp(BEST_ESTIMATE + 1, INFINITE),
        false => score,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finding_reads_back_with_its_win_counted_from_the_new_ply() {
        let at = |score, best| Finding {
            score,
            is_lower_bound: true,
            is_upper_bound: false,
            depth: 7.25,
            best,
        };
        for (stored, read) in [(-1400, -1400), (win_at(9), win_at(11)), (-win_at(4), -win_at(6))] {
            for best in [None, Some(0), Some(648)] {
                assert_eq!(Finding::unpack(at(stored, best).pack(3), 5), at(read, best));
            }
        }
    }
}
