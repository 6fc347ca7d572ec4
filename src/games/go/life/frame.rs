//! A problem with nothing left to guess: the stones, the target, the region and the outside.

use super::question::{ATTACKER, DEFENDER};
use crate::board::{BoardBits, Color, Point, Size};
use crate::games::go::board::Board;
use crate::games::go::grid::WIDEST;

/// What a search assumes of the empty points outside its region. Nobody plays there, and the
/// stones there are never captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outside {
    /// They are the attacker's safe wall. Life is then certain.
    Wall,
    /// The same, but for those on the first line, which are nobody's. A stone that crawls along the
    /// edge then finds no wall to join, as on the real board.
    InlandWall,
    /// They are the defender's safe wall. It is safe if it reaches one, and they give the attacker no
    /// liberty, since the defender could fill them. Death is then certain.
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub size: Size,
    /// The whole board, with the attacker's stones as Black's.
    pub board: Board<WIDEST>,
    /// The defender's real colour.
    pub defender: Color,
    /// Stones of the defender's in the region. One of them is enough to live.
    pub target: BoardBits,
    pub region: BoardBits,
    pub outside: Outside,
    /// Whether it is about the capture of one chain, which need only [get away](super::chase::escape).
    pub is_chase: bool,
}

impl Frame {
    /// A frame whose region is the whole board.
    pub fn new(size: Size, board: &Board<WIDEST>, defender: Color, target: BoardBits) -> Self {
        let board = Board { stones: [board.of(defender.opponent()), board.of(defender)], ..*board };
        let (region, outside) = (board.grid.points, Outside::Wall);
        Self { size, board, defender, target, region, outside, is_chase: false }
    }

    /// Turns a real colour into [`ATTACKER`] or [`DEFENDER`], or back.
    pub fn swap(&self, color: Color) -> Color {
        if self.defender == DEFENDER { color } else { color.opponent() }
    }

    /// For each side, the points of the region where the outside makes its stone safe.
    pub fn anchors(&self) -> [BoardBits; 2] {
        let (grid, empty) = (self.board.grid, self.board.empty());
        let [for_attacker, for_defender] = match self.outside {
            Outside::Wall => [empty, BoardBits::EMPTY],
            Outside::InlandWall => [empty & grid.inland(), BoardBits::EMPTY],
            Outside::Open => [BoardBits::EMPTY, empty],
        };
        [self.board.of(ATTACKER) | for_attacker, self.board.of(DEFENDER) | for_defender]
            .map(|support| grid.around(support - self.region) & self.region)
    }

    /// Whether only stones border the region, so that both views of the outside are the same.
    pub fn is_enclosed(&self) -> bool {
        let wall = Self { outside: Outside::Open, ..*self }.wall();
        self.board.liberties(self.region - wall).is_subset(self.region)
    }

    /// Whether every chain in the region has a liberty there, or is made safe by the outside.
    pub fn is_legal(&self) -> bool {
        let grid = self.board.grid;
        let breathing = grid.around(self.region & self.board.empty());
        self.board.stones.into_iter().zip(self.anchors()).all(|(stones, anchors)| {
            let stones = stones & self.region;
            grid.flood(stones & (breathing | anchors), stones) == stones
        })
    }

    /// The attacker's stones that are outside the region or connected to the outside.
    pub fn wall(&self) -> BoardBits {
        let stones = self.board.of(ATTACKER);
        self.board.grid.flood((stones - self.region) | (stones & self.anchors()[0]), stones)
    }

    /// The defender's stones that border the region. A target that joins them is safe.
    pub fn friends(&self) -> BoardBits {
        (self.board.grid.around(self.region) - self.region) & self.board.of(DEFENDER)
    }

    /// The largest chain that holds a target stone.
    #[cfg(feature = "tune")]
    pub fn main_chain(&self) -> BoardBits {
        let chains = self.board.grid.parts_meeting(self.board.of(DEFENDER), self.target);
        chains
            .max_by_key(|&chain| (chain.len(), self.board.liberties(chain).len()))
            .unwrap_or_default()
    }

    /// The members of a set, by column and then by row.
    pub fn points(&self, set: BoardBits) -> Vec<Point> {
        self.size.points().filter(|&point| set.contains(self.size.bit(point))).collect()
    }
}
