//! Placing and capturing stones: the one rule that all three games share.

use std::array;

use super::grid::Grid;
use crate::board::{Bits, Color, Key, Size};
use crate::game::Illegal;

/// The stones on a board of at most `W` words. Points are named by [`Size::bit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<const W: usize> {
    pub grid: Grid<W>,
    pub stones: [Bits<W>; 2],
}

impl<const W: usize> Board<W> {
    pub fn new(size: Size) -> Self {
        Self { grid: Grid::new(size), stones: [Bits::EMPTY; 2] }
    }

    /// The same board at another width, which must hold it.
    pub fn at_width<const OTHER: usize>(&self) -> Board<OTHER> {
        let fit = |set: Bits<W>| Bits(array::from_fn(|word| *set.0.get(word).unwrap_or(&0)));
        let grid = Grid { points: fit(self.grid.points), stride: self.grid.stride };
        Board { grid, stones: self.stones.map(fit) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(&self, color: Color) -> Bits<W> {
        self.stones[color.index()]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn empty(&self) -> Bits<W> {
        self.grid.points - self.stones[0] - self.stones[1]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn chains(&self, color: Color) -> impl Iterator<Item = Bits<W>> {
        self.grid.parts(self.of(color))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn liberties(&self, stones: Bits<W>) -> Bits<W> {
        self.grid.around(stones) & self.empty()
    }

    /// Puts a stone on an empty point, and returns the stones that it captures. A suicide is
    /// refused, and changes nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn place(&mut self, color: Color, bit: usize) -> Result<Bits<W>, Illegal> {
        let stone = Bits::single(bit);
        let (own, theirs) = (self.of(color) | stone, self.of(color.opponent()));
        let breathing = self.grid.around(self.empty() - stone);
        let mut captured = Bits::EMPTY;
        for neighbour in (self.grid.around(stone) & theirs) - breathing {
            captured |= self.smothered(Bits::single(neighbour), theirs, breathing);
        }
        if captured.is_empty() && !self.smothered(stone, own, breathing).is_empty() {
            return Err(Illegal::Suicide);
        }
        self.stones[color.index()] = own;
        self.stones[color.opponent().index()] = theirs - captured;
        Ok(captured)
    }

    /// The chain of `stone` among `stones` if none of it is `breathing`, and otherwise nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn smothered(&self, stone: Bits<W>, stones: Bits<W>, breathing: Bits<W>) -> Bits<W> {
        let mut chain = stone;
        while !chain.intersects(breathing) {
            let new = (self.grid.around(chain) & stones) - chain;
            if new.is_empty() {
                return chain;
            }
            chain |= new;
        }
        Bits::EMPTY
    }

    /// Whether every chain has a liberty. Play keeps that true, but a set-up need not.
    pub fn is_legal(&self) -> bool {
        let breathing = self.grid.around(self.empty());
        self.stones.iter().all(|&stones| self.grid.flood(stones & breathing, stones) == stones)
    }

    /// Each colour's stones, and the empty regions that touch that colour alone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn areas(&self) -> [Bits<W>; 2] {
        let black = self.grid.flood(self.liberties(self.stones[0]), self.empty());
        let white = self.grid.flood(self.liberties(self.stones[1]), self.empty());
        [self.stones[0] | (black - white), self.stones[1] | (white - black)]
    }

    /// The area of `color` less the opponent's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lead(&self, color: Color) -> i32 {
        let areas = self.areas();
        areas[color.index()].len() as i32 - areas[color.opponent().index()].len() as i32
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn key(&self) -> Key {
        Key::of(self.stones[0].0.into_iter().chain(self.stones[1].0))
    }
}
