use super::{Point, Size};

/// A turn or reflection that maps a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    size: Size,
    mirror_columns: bool,
    mirror_rows: bool,
    transpose: bool,
}

impl Symmetry {
    /// The eight symmetries of a square, or the four of another rectangle. The identity is first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(move |choice| Self {
            size,
            mirror_columns: choice & 1 != 0,
            mirror_rows: choice & 2 != 0,
            transpose: choice & 4 != 0,
        })
    }

    pub fn apply(self, point: Point) -> Point {
        let mirror = |wanted, at, length| if wanted { length - 1 - at } else { at };
        let column = mirror(self.mirror_columns, point.column(), self.size.width());
        let row = mirror(self.mirror_rows, point.row(), self.size.height());
        if self.transpose { Point::new(row, column) } else { Point::new(column, row) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn images_of_b1(size: &str) -> String {
        let images = Symmetry::all(size.parse().unwrap()).map(|s| s.apply(Point::new(1, 0)));
        images.map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_squares_are_transposed() {
        assert_eq!(images_of_b1("5"), "B1 D1 B5 D5 A2 A4 E2 E4");
        assert_eq!(images_of_b1("5x3"), "B1 D1 B3 D3");
    }
}
