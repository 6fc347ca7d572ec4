//! The board as its rows, columns and diagonals, a word each.
//!
//! A point takes two bits: the low one says that Black can use it, and the high one that White
//! can. So `11` is empty, `01` black, `10` white, and a shift brings in `00`, the edge.

use std::array;

use super::table::ShapeTable;
use super::{Shape, Shapes};
use crate::board::{Color, Point, Size};
use crate::games::row::RowRule;

/// The four ways that a row can run, in columns and rows.
pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// The low bit of every point.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// Stones, from which any shape can be looked up.
#[derive(Clone)]
pub struct LineBoard {
    table: &'static ShapeTable,
    words: [[u64; 2 * Size::MAX_SIDE - 1]; 4],
}

/// Which line of a direction holds a point, and its place on that line.
#[inline(always)]
fn locate(point: Point, direction: usize) -> (usize, usize) {
    let (column, row) = (point.column(), point.row());
    match direction {
        0 => (row, column),
        1 => (column, row),
        2 => (column + Size::MAX_SIDE - 1 - row, row),
        _ => (column + row, row),
    }
}

impl LineBoard {
    /// An empty board.
    pub fn new(size: Size, connect: usize, rule: RowRule) -> Self {
        let table = ShapeTable::get(connect, rule);
        let mut lines = Self { table, words: [[0; 2 * Size::MAX_SIDE - 1]; 4] };
        for point in size.points() {
            lines.flip(point, 0b11);
        }
        lines
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    #[inline(always)]
    pub fn toggle(&mut self, color: Color, point: Point) {
        self.flip(point, 1 << color.opponent().index());
    }

    #[inline(always)]
    fn flip(&mut self, point: Point, bits: u64) {
        for direction in 0..4 {
            let (line, place) = locate(point, direction);
            self.words[direction][line] ^= bits << (2 * place);
        }
    }

    /// What a stone of this colour makes on the point, whatever is there now.
    #[inline(always)]
    pub fn shapes(&self, color: Color, point: Point) -> Shapes {
        Shapes::new(array::from_fn(|direction| {
            let (line, place) = locate(point, direction);
            self.table.shapes(self.words[direction][line], place)[color.index()]
        }))
    }

    /// How many steps away the five would be, if a stone on this empty point made a four.
    #[inline(always)]
    pub fn steps_to_five(&self, color: Color, point: Point, direction: usize) -> Option<isize> {
        let mut gaps = self.gaps_near(point, direction);
        gaps.line ^= 1 << color.opponent().index() << (2 * gaps.centre);
        gaps.find(|(_, shapes)| shapes[color.index()] == Shape::Five).map(|(steps, _)| steps)
    }

    /// The empty points within reach of a point along one direction: how many steps away each
    /// is, and what each colour would make there.
    #[inline(always)]
    pub fn gaps_near(&self, point: Point, direction: usize) -> Gaps {
        let (line, centre) = locate(point, direction);
        let (line, reach) = (self.words[direction][line], self.table.reach());
        let near = ((1u128 << (4 * reach + 2)) - 1) << (2 * centre) >> (2 * reach);
        Gaps { table: self.table, line, centre, left: line & line >> 1 & LOW_BITS & near as u64 }
    }
}

/// See [`LineBoard::gaps_near`].
pub struct Gaps {
    table: &'static ShapeTable,
    line: u64,
    centre: usize,
    left: u64,
}

impl Iterator for Gaps {
    type Item = (isize, [Shape; 2]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.left == 0 {
            return None;
        }
        let place = self.left.trailing_zeros() as usize / 2;
        self.left &= self.left - 1;
        Some((place as isize - self.centre as isize, self.table.shapes(self.line, place)))
    }
}
