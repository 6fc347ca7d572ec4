//! Renju's forbidden points: an overline, two fours or two threes, unless the stone makes a five.

use super::rules::DIRECTIONS;
use crate::board::Bits;
use crate::proof::format::Grid;

type Way = (isize, isize);

#[derive(Default)]
pub struct Judgement<const W: usize> {
    pub is_forbidden: bool,
    /// The judgement is the same, whatever changes outside these points.
    pub read: Bits<W>,
    /// It is still the same if white stones are then added outside these.
    pub rests_on: Bits<W>,
}

impl<const W: usize> Judgement<W> {
    /// Judges a black stone on an empty cell.
    pub fn of(grid: &Grid, black: Bits<W>, white: Bits<W>, cell: usize) -> Self {
        let mut referee = Referee { grid, black, white, read: Bits::single(cell) };
        let is_forbidden = referee.is_forbidden(cell);
        // The same reads give the same judgement. And a white stone makes no overline, four or
        // three: it can only turn a false three into a true one, which matters if there are two.
        let read = referee.read;
        referee.black.insert(cell);
        let is_three = |way: &Way| !referee.straight_four_points(cell, *way).is_empty();
        let is_plain = !is_forbidden && DIRECTIONS.into_iter().filter(is_three).count() < 2;
        Self { is_forbidden, read, rests_on: if is_plain { Bits::EMPTY } else { read } }
    }
}

/// A board that notes which points have been looked at.
struct Referee<'a, const W: usize> {
    grid: &'a Grid,
    black: Bits<W>,
    white: Bits<W>,
    read: Bits<W>,
}

impl<const W: usize> Referee<'_, W> {
    fn is_forbidden(&mut self, cell: usize) -> bool {
        if self.makes_five(cell) {
            return false;
        }
        self.black.insert(cell);
        let is_forbidden = DIRECTIONS.into_iter().any(|way| self.run(cell, way).0 > 5)
            || DIRECTIONS.into_iter().map(|way| self.fours(cell, way)).sum::<usize>() > 1
            || DIRECTIONS.into_iter().filter(|&way| self.is_true_three(cell, way)).count() > 1;
        self.black.remove(cell);
        is_forbidden
    }

    /// The length of the black run that a stone on `cell` is in, and the empty points at its ends.
    fn run(&mut self, cell: usize, way: Way) -> (usize, Bits<W>) {
        let (mut length, mut gaps) = (1, Bits::EMPTY);
        for sign in [-1, 1] {
            for next in (1..).map_while(|steps| self.grid.along(cell, way, sign * steps)) {
                self.read.insert(next);
                if !self.black.contains(next) {
                    gaps |= Bits::single(next) - self.white;
                    break;
                }
                length += 1;
            }
        }
        (length, gaps)
    }

    fn makes_five(&mut self, cell: usize) -> bool {
        DIRECTIONS.into_iter().any(|way| self.run(cell, way).0 == 5)
    }

    /// How many points make a five with the stone.
    fn five_points(&mut self, stone: usize, way: Way) -> usize {
        self.run(stone, way).1.into_iter().filter(|&gap| self.run(gap, way).0 == 5).count()
    }

    fn is_straight_four(&mut self, stone: usize, way: Way) -> bool {
        self.run(stone, way).0 == 4 && self.five_points(stone, way) == 2
    }

    fn fours(&mut self, stone: usize, way: Way) -> usize {
        if self.is_straight_four(stone, way) { 1 } else { self.five_points(stone, way) }
    }

    fn straight_four_points(&mut self, stone: usize, way: Way) -> Bits<W> {
        let gaps = self.run(stone, way).1.into_iter();
        let is_straight = |&gap: &usize| {
            self.black.insert(gap);
            let is_straight = self.is_straight_four(stone, way);
            self.black.remove(gap);
            is_straight
        };
        gaps.filter(is_straight).collect()
    }

    /// Whether an allowed stone, which makes no five, makes a straight four with this one.
    fn is_true_three(&mut self, stone: usize, way: Way) -> bool {
        let mut gaps = self.straight_four_points(stone, way).into_iter();
        gaps.any(|gap| !self.makes_five(gap) && !self.is_forbidden(gap))
    }
}

/// How many more black stones are sure to leave Black a point to play on.
///
/// A forbidden point has at least two black stones within two steps along its lines. A stone is
/// that near to 16 points, so each spoils on average at most 8 calm ones, and fills a ninth.
pub fn stones_to_spare<const W: usize>(grid: &Grid, black: Bits<W>, empty: Bits<W>) -> usize {
    let lines = |cell| DIRECTIONS.map(|way| [-2, -1, 1, 2].map(|by| grid.along(cell, way, by)));
    let near: Bits<W> = black.into_iter().flat_map(lines).flatten().flatten().collect();
    (empty - near).len().saturating_sub(1) / 9
}
