//! Placing, capturing and counting stones, as plainly as they can be put.

use crate::board::Bits;
use crate::proof::format::Grid;

/// The stones of one side, and then of the other.
pub type Board<const W: usize> = [Bits<W>; 2];

pub struct Rules<const W: usize> {
    pub grid: Grid,
    all: Bits<W>,
    neighbours: Vec<Bits<W>>,
}

impl<const W: usize> Rules<W> {
    pub fn new(grid: Grid) -> Self {
        let ways = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
        let beside = |cell| ways.clone().filter_map(|way| grid.along(cell, way, 1)).collect();
        Self { all: grid.all(), neighbours: (0..grid.size.area()).map(beside).collect(), grid }
    }

    pub fn empty(&self, board: Board<W>) -> Bits<W> {
        self.all - board[0] - board[1]
    }

    /// The points next to the set, but not in it.
    pub fn around(&self, cells: Bits<W>) -> Bits<W> {
        cells.into_iter().fold(Bits::EMPTY, |all, cell| all | self.neighbours[cell]) - cells
    }

    /// The connected parts of `cells` that hold one of `seeds`.
    fn parts(&self, cells: Bits<W>, mut seeds: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        std::iter::from_fn(move || {
            let (mut part, mut new) = (Bits::EMPTY, Bits::single((seeds & cells).first()?));
            while !new.is_empty() {
                part |= new;
                new = (self.around(new) & cells) - part;
            }
            seeds -= part;
            Some(part)
        })
    }

    /// The chains of `stones` that hold one of `seeds` and have no liberty.
    fn smothered(&self, stones: Bits<W>, seeds: Bits<W>, empty: Bits<W>) -> Bits<W> {
        let chains = self.parts(stones, seeds);
        union(chains.filter(|&chain| !self.around(chain).intersects(empty)))
    }

    /// Whether every chain has a liberty.
    pub fn is_legal(&self, board: Board<W>) -> bool {
        board.into_iter().all(|side| self.smothered(side, side, self.empty(board)).is_empty())
    }

    /// The board after a stone of `side`, unless the point is taken or the stone is suicide.
    pub fn place(&self, mut board: Board<W>, side: usize, cell: usize) -> Option<Board<W>> {
        let stone = Bits::single(cell);
        if !stone.is_subset(self.empty(board)) {
            return None;
        }
        board[side] |= stone;
        let captured = self.smothered(board[1 - side], self.neighbours[cell], self.empty(board));
        board[1 - side] -= captured;
        self.smothered(board[side], stone, self.empty(board)).is_empty().then_some(board)
    }

    /// The area of the first side less that of the second.
    pub fn lead(&self, board: Board<W>) -> i32 {
        let reach = |side: Bits<W>| union(self.parts(self.empty(board), self.around(side))) | side;
        reach(board[0]).len() as i32 - reach(board[1]).len() as i32
    }

    /// The first side's *safe* stones, and the least lead that they ensure with the other to move.
    ///
    /// An *eye* of a chain is a region, empty or the opponent's, that only safe chains border and
    /// that lies wholly beside that chain. A chain is safe if it has two. The opponent can fill
    /// neither, so this is a plain case of Benson's theorem. The owner first takes every other one
    /// of the safe chains' outside liberties, then captures whatever stands in an eye, and only
    /// then passes. Each such stone joins a safe chain, and leaves it its two eyes.
    pub fn safety(&self, board: Board<W>) -> (Bits<W>, i32) {
        let others = self.all - board[0];
        let mut safe = board[0];
        loop {
            let is_enclosed = |&region: &Bits<W>| self.around(region).is_subset(safe);
            let regions: Vec<_> = self.parts(others, others).filter(is_enclosed).collect();
            let (mut chains, mut eyes) = (Bits::EMPTY, Bits::EMPTY);
            for chain in self.parts(safe, safe) {
                let beside = self.around(chain);
                let own_eyes = regions.iter().copied().filter(|region| region.is_subset(beside));
                if own_eyes.clone().count() >= 2 {
                    chains |= chain;
                    eyes |= union(own_eyes);
                }
            }
            if chains == safe {
                let outside = (self.around(safe) & self.empty(board)) - eyes;
                let area = (safe | eyes).len() + outside.len() / 2;
                return (safe, 2 * area as i32 - self.all.len() as i32);
            }
            safe = chains;
        }
    }
}

fn union<const W: usize>(sets: impl Iterator<Item = Bits<W>>) -> Bits<W> {
    sets.fold(Bits::EMPTY, |all, set| all | set)
}
