//! Boards as text, and the numbers of their points.

use crate::board::{Bits, Move, Point, Size, Symmetry};

/// Black's stones, then White's.
pub type Stones<const W: usize> = [Bits<W>; 2];

/// Numbers the points of a board as *cells*, in the order of reading: the top row comes first.
#[derive(Clone)]
pub struct Grid {
    pub size: Size,
    /// Where each symmetry takes each cell, and where it brings each from.
    symmetries: Vec<[Vec<usize>; 2]>,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let mut grid = Self { size, symmetries: Vec::new() };
        for symmetry in Symmetry::all(size) {
            let [mut forth, mut back] = [vec![0; size.area()], vec![0; size.area()]];
            for point in size.points() {
                let (from, to) = (grid.cell(point), grid.cell(symmetry.apply(point)));
                (forth[from], back[to]) = (to, from);
            }
            grid.symmetries.push([forth, back]);
        }
        grid
    }

    /// The point is on the board.
    pub fn cell(&self, point: Point) -> usize {
        (self.size.height() - 1 - point.row()) * self.size.width() + point.column()
    }

    pub fn point(&self, cell: usize) -> Point {
        Point::new(cell % self.size.width(), self.size.height() - 1 - cell / self.size.width())
    }

    pub fn all<const W: usize>(&self) -> Bits<W> {
        (0..self.size.area()).collect()
    }

    /// The cell so many steps along a direction, if it is on the board.
    pub fn along(&self, cell: usize, (right, up): (isize, isize), steps: isize) -> Option<usize> {
        Some(self.cell(self.size.offset(self.point(cell), right * steps, up * steps)?))
    }

    /// The numbers of the board's symmetries. The identity is 0.
    pub fn symmetries(&self) -> std::ops::Range<usize> {
        0..self.symmetries.len()
    }

    pub fn image<const W: usize>(&self, symmetry: usize, cells: Bits<W>) -> Bits<W> {
        self.map(symmetry, 0, cells)
    }

    pub fn preimage<const W: usize>(&self, symmetry: usize, cells: Bits<W>) -> Bits<W> {
        self.map(symmetry, 1, cells)
    }

    fn map<const W: usize>(&self, symmetry: usize, way: usize, cells: Bits<W>) -> Bits<W> {
        let images = &self.symmetries[symmetry][way];
        if symmetry == 0 { cells } else { cells.into_iter().map(|cell| images[cell]).collect() }
    }

    pub fn parse_move(&self, text: &str) -> Result<Move, String> {
        match super::parse(text)? {
            Move::Place(point) if !self.size.contains(point) => {
                Err(format!("{point} is outside the board"))
            }
            mv => Ok(mv),
        }
    }

    pub fn parse_point(&self, text: &str) -> Result<Point, String> {
        self.parse_move(text)?.point().ok_or("expected a point".into())
    }

    /// Reads rows of `.`, `X` and `O` that `/` separates.
    pub fn parse_stones<const W: usize>(&self, text: &str) -> Result<Stones<W>, String> {
        let rows = || text.split('/');
        let is_row = |row: &str| row.len() == self.size.width();
        if rows().count() != self.size.height() || !rows().all(is_row) {
            return Err(format!("expected a board of {}", self.size));
        }
        let mut stones = [Bits::EMPTY; 2];
        for (cell, symbol) in rows().flat_map(str::bytes).enumerate() {
            match symbol {
                b'X' => stones[0].insert(cell),
                b'O' => stones[1].insert(cell),
                b'.' => {}
                _ => return Err("a board holds only `.`, `X` and `O`".into()),
            }
        }
        Ok(stones)
    }

    pub fn text_of<const W: usize>(&self, stones: Stones<W>) -> String {
        let mut symbols = vec!['.'; self.size.area()];
        for (cells, symbol) in stones.into_iter().zip(['X', 'O']) {
            cells.into_iter().for_each(|cell| symbols[cell] = symbol);
        }
        let rows = symbols.chunks(self.size.width());
        rows.flat_map(|row| ['/'].iter().chain(row)).skip(1).collect()
    }
}
