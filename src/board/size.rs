use std::fmt;
use std::str::FromStr;

use super::{ParseError, Point};

/// The width and height of a board, each from 1 to 25. Written `7` or `8x7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// GTP has 25 column letters.
    pub(crate) const MAX_SIDE: usize = 25;

    /// A board of `width` columns and `height` rows, if both are from 1 to 25.
    pub const fn new(width: usize, height: usize) -> Option<Self> {
        if matches!(width, 1..=Self::MAX_SIDE) && matches!(height, 1..=Self::MAX_SIDE) {
            Some(Self { width: width as u8, height: height as u8 })
        } else {
            None
        }
    }

    /// A square whose side is known to be in range.
    pub(crate) const fn square(side: usize) -> Self {
        Self::new(side, side).expect("a side from 1 to 25")
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// Every point, by column and then by row.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.width())
            .flat_map(move |column| (0..self.height()).map(move |row| Point::new(column, row)))
    }

    #[inline]
    pub(crate) const fn area(self) -> usize {
        self.width() * self.height()
    }

    #[inline]
    pub(crate) const fn contains(self, point: Point) -> bool {
        point.column() < self.width() && point.row() < self.height()
    }

    /// The point with these coordinates, if it is on the board.
    #[inline]
    pub(crate) fn point(self, column: usize, row: usize) -> Option<Point> {
        (column < self.width() && row < self.height()).then(|| Point::new(column, row))
    }

    /// The point so many columns and rows from `from`, if it is on the board.
    #[inline]
    pub(crate) fn offset(self, from: Point, columns: isize, rows: isize) -> Option<Point> {
        self.point(from.column().checked_add_signed(columns)?, from.row().checked_add_signed(rows)?)
    }

    /// Four times the square of a point's distance from the centre.
    pub(crate) fn off_centre(self, point: Point) -> usize {
        let off = |at: usize, length: usize| (2 * at + 1).abs_diff(length).pow(2);
        off(point.column(), self.width()) + off(point.row(), self.height())
    }

    /// The distance between two rows of a bitboard.
    ///
    /// Each row ends in a guard bit that is never set, so a shift by one column cannot carry
    /// a stone into the next row. On a board of 4x3:
    ///
    /// ```text
    /// 3 | 10 11 12 13 (14)
    /// 2 |  5  6  7  8  (9)
    /// 1 |  0  1  2  3  (4)
    ///      A  B  C  D
    /// ```
    #[inline]
    pub(crate) const fn stride(self) -> usize {
        self.width() + 1
    }

    /// Where a point lies in a bitboard.
    #[inline]
    pub(crate) const fn bit(self, point: Point) -> usize {
        point.row() * self.stride() + point.column()
    }

    /// The inverse of [`Self::bit`].
    #[inline]
    pub(crate) const fn point_at(self, bit: usize) -> Point {
        Point::new(bit % self.stride(), bit / self.stride())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let parse = || Self::new(width.parse().ok()?, height.parse().ok()?);
        parse().ok_or_else(|| ParseError::new(text, "a size N or WxH, from 1 to 25"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_squares_or_rectangles_to_25() {
        assert_eq!("7".parse(), Ok(Size::square(7)));
        assert_eq!("8X25".parse().ok(), Size::new(8, 25));
        for text in ["0", "26", "7x", "x7", "7x0", "7x7x7", "-1", "263"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }

    #[test]
    fn bits_follow_the_diagram() {
        let size = Size::new(4, 3).unwrap();
        assert_eq!(size.bit("B3".parse().unwrap()), 11);
        assert!(size.points().all(|point| size.point_at(size.bit(point)) == point));
    }
}
