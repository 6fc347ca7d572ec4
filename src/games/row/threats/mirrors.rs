//! The symmetries of a position. Moves that are images of each other need only one search: this is
//! sound under all rules, since no rule tells a board from its image.

use arrayvec::ArrayVec;

use super::zone::RelevanceZone;
use crate::board::{Bits, Color, Symmetry};
use crate::games::row::shapes::ShapeBoard;

/// Positions with more stones are too seldom symmetric to be worth the test.
const MOST_STONES: usize = 8;

/// A symmetry other than the identity that leaves a position as it is.
#[derive(Clone, Copy)]
pub struct Mirror {
    /// Its place in [`Symmetry::all`].
    pub number: usize,
    symmetry: Symmetry,
}

pub type Mirrors = ArrayVec<Mirror, 7>;

impl Mirror {
    pub fn all_of<const WORDS: usize>(board: &ShapeBoard<WORDS>) -> Mirrors {
        let stones = Color::BOTH.map(|color| board.stones(color));
        if (stones[0] | stones[1]).len() > MOST_STONES {
            return Mirrors::new();
        }
        let all = Symmetry::all(board.size()).enumerate().skip(1);
        all.map(|(number, symmetry)| Self { number, symmetry })
            .filter(|mirror| stones.iter().all(|&set| mirror.image_of_set(board, set) == set))
            .collect()
    }

    pub fn image<const WORDS: usize>(self, board: &ShapeBoard<WORDS>, cell: usize) -> usize {
        board.size().bit(self.symmetry.apply(board.point(cell)))
    }

    pub fn image_of_zone<const WORDS: usize>(
        self,
        board: &ShapeBoard<WORDS>,
        zone: &RelevanceZone<WORDS>,
    ) -> RelevanceZone<WORDS> {
        let all = board.empty() | board.stones(Color::Black) | board.stones(Color::White);
        RelevanceZone::from_sets(zone.sets().map(|set| self.image_of_set(board, set & all)))
    }

    fn image_of_set<const WORDS: usize>(
        self,
        board: &ShapeBoard<WORDS>,
        set: Bits<WORDS>,
    ) -> Bits<WORDS> {
        set.into_iter().map(|cell| self.image(board, cell)).collect()
    }
}

/// The moves that have no smaller image among `moves`.
#[inline(always)]
pub fn distinct<const WORDS: usize>(
    mirrors: &[Mirror],
    board: &ShapeBoard<WORDS>,
    moves: Bits<WORDS>,
) -> Bits<WORDS> {
    if mirrors.is_empty() {
        return moves;
    }
    let is_first = |&cell: &usize| {
        let mut images = mirrors.iter().map(|mirror| mirror.image(board, cell));
        !images.any(|image| image < cell && moves.contains(image))
    };
    moves.into_iter().filter(is_first).collect()
}
