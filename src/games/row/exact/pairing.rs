//! Pairing strategies: the static proof that the attacker cannot win.
//!
//! A pairing is a set of disjoint pairs of empty points such that every line of the attacker
//! holds a whole pair. The defender answers a stone on one point of a pair with the other, so no
//! line is ever completed. That is sound with either side to move, under any rules that let the
//! defender play on every empty point.

use super::lines::LineIndex;
use super::sizes::Sizes;
use super::state::{Side, State};
use crate::board::Bits;

/// A line is *starved* when other lines' pairs leave it a single free point. An attempt that
/// starves at most so many lines is made again, with those lines going first.
const NEAR_MISS: usize = 2;
const MAX_ATTEMPTS: usize = 4;

/// A pair's worth for each line that it covers.
const COVER_GAIN: i32 = 48;
/// Its cost for each other line that it takes a point from, by that line's free points: 2, 3, 4,
/// more.
const HURT_COSTS: [i32; 4] = [600, 48, 18, 8];

/// Looks greedily for a pairing after a defending stone at `block`, and returns its points.
/// The stone must block every line that lacks only one.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt", "x86_64+popcnt"))
)]
pub fn after_block<const P: usize, const L: usize>(
    state: &State<P, L>,
    block: usize,
) -> Option<Bits<P>> {
    let free = state.empty - Bits::single(block);
    let unpaired = state.live(Side::Attacker) - state.lines.through(block);
    search(Attempt { lines: state.lines, free, unpaired, sizes: state.sizes }, |_, _| {})
}

/// Looks for a pairing in the state as it stands, and returns the pairs themselves.
pub fn listed<const P: usize, const L: usize>(state: &State<P, L>) -> Option<Vec<[usize; 2]>> {
    if !state.lacking(Side::Attacker, 1).is_empty() {
        return None;
    }
    let (free, unpaired) = (state.empty, state.live(Side::Attacker));
    let mut pairs = Vec::new();
    let note = |count, pair| {
        pairs.truncate(count);
        pairs.push(pair);
    };
    search(Attempt { lines: state.lines, free, unpaired, sizes: state.sizes }, note)?;
    Some(pairs)
}

/// `note` is told of each pair, and of how many the same attempt has taken before it.
#[inline(always)]
fn search<const P: usize, const L: usize>(
    start: Attempt<P, L>,
    mut note: impl FnMut(usize, [usize; 2]),
) -> Option<Bits<P>> {
    let mut urgent = Bits::EMPTY;
    for _ in 0..MAX_ATTEMPTS {
        let mut attempt = start;
        let mut starved = Bits::EMPTY;
        while let Some(line) = attempt.tightest_line(urgent) {
            let pair = attempt.best_pair_on(line);
            note((start.free - attempt.free).len() / 2, pair);
            starved |= attempt.take(pair);
            if starved.len() > NEAR_MISS {
                return None;
            }
        }
        if starved.is_empty() {
            return Some(start.free - attempt.free);
        }
        urgent |= starved;
    }
    None
}

/// A pairing under construction.
#[derive(Clone, Copy)]
struct Attempt<'a, const P: usize, const L: usize> {
    lines: &'a LineIndex<P, L>,
    /// The empty points that are in no pair yet.
    free: Bits<P>,
    unpaired: Bits<L>,
    /// How many free points each unpaired line has: always two or more.
    sizes: Sizes<L>,
}

impl<const P: usize, const L: usize> Attempt<'_, P, L> {
    /// A line that has no choice, or else an urgent one, or else one with the fewest free points.
    #[inline(always)]
    fn tightest_line(&self, urgent: Bits<L>) -> Option<usize> {
        let [twos, threes, fours, mut tightest] = self.sizes.classes(self.unpaired);
        for lines in [fours, threes, urgent & self.unpaired, twos] {
            tightest = if lines.is_empty() { tightest } else { lines };
        }
        tightest.first()
    }

    #[inline(always)]
    fn best_pair_on(&self, line: usize) -> [usize; 2] {
        let classes = self.sizes.classes(self.unpaired);
        // The score and both points share a word, so that keeping the best needs no branch.
        let mut best = i64::MIN;
        let mut points = (self.lines.points_on(line) & self.free).into_iter();
        while let Some(a) = points.next() {
            let through_a = self.lines.through(a) & self.unpaired;
            for b in points.clone() {
                let through_b = self.lines.through(b);
                let mut score = COVER_GAIN * (through_a & through_b).len() as i32;
                for (class, cost) in classes.into_iter().zip(HURT_COSTS) {
                    score -= cost * ((through_a ^ through_b) & class).len() as i32;
                }
                best = best.max(i64::from(score) << 16 | (a << 8 | b) as i64);
            }
        }
        [usize::from((best >> 8) as u8), usize::from(best as u8)]
    }

    /// Adds a pair. Returns, and gives up on, the lines that it leaves with a single free point.
    #[inline(always)]
    fn take(&mut self, [a, b]: [usize; 2]) -> Bits<L> {
        let (through_a, through_b) = (self.lines.through(a), self.lines.through(b));
        let starved = self.sizes.exactly(2, (through_a ^ through_b) & self.unpaired);
        self.free -= Bits::single(a) | Bits::single(b);
        self.unpaired -= (through_a & through_b) | starved;
        self.sizes.shrink(through_a ^ through_b);
        starved
    }
}
