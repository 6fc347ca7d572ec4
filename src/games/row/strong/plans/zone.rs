//! Where extra stones of the loser's could spoil a plan: Wu and Lin's sequence of relevance zones.
//!
//! **A plan works unchanged if, for each j, fewer than j extra stones lie in its j-th zone.** The
//! fifth zone is the whole board. The winner plays as if those stones were not there, and that can
//! fail only if one is on a point of the plan, or if they help to make a five first. For that, j of
//! them must fill a window that lacks j stones, and such a window is in the j-th zone. This holds
//! under every rule; the parts that Renju adds are explained where they are made.

use std::array;

use crate::board::{Bits, Color};
use crate::games::row::shapes::{ShapeBoard, Threat};

/// The first four zones, each within the next.
#[derive(Clone, Copy)]
pub struct Zone<const WORDS: usize>([Bits<WORDS>; 4]);

impl<const WORDS: usize> Zone<WORDS> {
    const EVERYWHERE: Bits<WORDS> = Bits([u64::MAX; WORDS]);

    /// That of a plan that tolerates no stone.
    pub const WHOLE_BOARD: Self = Self([Self::EVERYWHERE; 4]);

    /// That of making five at once, but for the five's own point.
    pub fn of_five(board: &ShapeBoard<WORDS>, loser: Color) -> Self {
        let lacking = [Threat::Five, Threat::Four, Threat::Three, Threat::Two];
        let mut zones = lacking.map(|threat| board.at_least(loser, threat));
        if board.rule().restricts(loser) {
            // Black draws by having no allowed point. A foul takes two stones within two steps,
            // and a stone is so near to 16 points: each fills or forbids at most 9 lonely ones.
            let lonely = lonely_points(board, loser);
            zones[(lonely.saturating_sub(1) / 9).min(4)..].fill(Self::EVERYWHERE);
        }
        Self(zones)
    }

    /// The points on which a single stone may matter.
    pub fn first(&self) -> Bits<WORDS> {
        self.0[0]
    }

    pub fn with_point(self, cell: usize) -> Self {
        Self(self.0.map(|zone| zone | Bits::single(cell)))
    }

    pub fn with(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] | other.0[at]))
    }

    /// What is left once the loser may put one stone anywhere outside the first zone.
    pub fn after_spare_move(self) -> Self {
        let [_, second, third, fourth] = self.0;
        Self([second, third, fourth, Self::EVERYWHERE])
    }
}

/// How many empty points have no stone of this colour within two steps along a line.
fn lonely_points<const WORDS: usize>(board: &ShapeBoard<WORDS>, color: Color) -> usize {
    let stones = board.stones(color);
    let steps = (0..4).map(|direction| (board.step(direction) as isize).unsigned_abs());
    let distances = steps.flat_map(|step| [step, 2 * step]).filter(|&distance| distance > 0);
    distances.fold(board.empty(), |far, by| far - (stones << by) - (stones >> by)).len()
}
