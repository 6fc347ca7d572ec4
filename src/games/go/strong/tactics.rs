//! A board that also knows which chains are short of liberties, as every playout policy must.

use crate::board::{Bits, Color};
use crate::games::go::board::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tactics<const W: usize> {
    pub board: Board<W>,
    pub to_move: Color,
    /// The stones, of both colours, whose chains have one liberty.
    pub in_atari: Bits<W>,
    /// Those whose chains have two.
    pub pressed: Bits<W>,
}

impl<const W: usize> Tactics<W> {
    pub fn new(board: Board<W>, to_move: Color) -> Self {
        let mut tactics = Self { board, to_move, in_atari: Bits::EMPTY, pressed: Bits::EMPTY };
        tactics.recount(board.stones[0] | board.stones[1]);
        tactics
    }

    #[inline(always)]
    pub fn own(&self) -> Bits<W> {
        self.board.of(self.to_move)
    }

    #[inline(always)]
    pub fn theirs(&self) -> Bits<W> {
        self.board.of(self.to_move.opponent())
    }

    #[inline(always)]
    pub fn around(&self, set: Bits<W>) -> Bits<W> {
        self.board.grid.around(set)
    }

    /// The chains among `stones` that touch `set`.
    #[inline(always)]
    pub fn touching(&self, set: Bits<W>, stones: Bits<W>) -> Bits<W> {
        self.board.grid.flood(self.around(set) & stones, stones)
    }

    /// Where a stone of `color` captures.
    #[inline(always)]
    pub fn captures(&self, color: Color) -> Bits<W> {
        self.board.liberties(self.in_atari & self.board.of(color.opponent()))
    }

    /// Where a stone of `color` has a liberty without capturing.
    #[inline(always)]
    pub fn breathing_points(&self, color: Color) -> Bits<W> {
        self.board.liberties(self.board.empty() | (self.board.of(color) - self.in_atari))
    }

    /// Places a stone for the side to move, and returns what it captures. A suicide is a pass.
    #[inline(always)]
    pub fn place(&mut self, bit: usize) -> Bits<W> {
        let stone = Bits::single(bit);
        let captured = self.board.place(self.to_move, bit).unwrap_or_default();
        let changed = self.around(stone | captured) | stone;
        // Only the mover's chains can gain liberties, so only they can need their marks removed.
        let weak = (self.in_atari | self.pressed) & self.own();
        let stale = self.board.grid.flood(changed & weak, weak) | captured;
        self.in_atari -= stale;
        self.pressed -= stale;
        self.recount(changed);
        self.pass();
        captured
    }

    #[inline(always)]
    pub fn pass(&mut self) {
        self.to_move = self.to_move.opponent();
    }

    /// Marks the chains that have a stone in `points` and at most two liberties.
    #[inline(always)]
    fn recount(&mut self, points: Bits<W>) {
        let empty = self.board.empty();
        for stones in self.board.stones {
            let mut seeds = points & stones;
            while let Some(seed) = seeds.first() {
                let (chain, liberties) = self.explore(Bits::single(seed), stones, empty, 3);
                seeds -= chain;
                if liberties == 2 {
                    self.pressed |= chain;
                } else if liberties < 2 {
                    self.pressed -= chain;
                    self.in_atari |= chain;
                }
            }
        }
    }

    /// The chain that a stone of `color` on `bit` would be part of, and its liberties, captures
    /// aside. Counting ends at `enough` liberties, and the chain may then be incomplete.
    #[inline(always)]
    pub fn chain_after(&self, color: Color, bit: usize, enough: usize) -> (Bits<W>, usize) {
        let stone = Bits::single(bit);
        self.explore(stone, self.board.of(color), self.board.empty() - stone, enough)
    }

    /// The chain that a stone of `color` on `bit` would leave in atari, having captured nothing.
    #[inline(always)]
    pub fn self_atari(&self, color: Color, bit: usize) -> Option<Bits<W>> {
        let (chain, liberties) = self.chain_after(color, bit, 2);
        (liberties < 2 && !self.captures(color).contains(bit)).then_some(chain)
    }

    #[inline(always)]
    fn explore(
        &self,
        seed: Bits<W>,
        stones: Bits<W>,
        empty: Bits<W>,
        enough: usize,
    ) -> (Bits<W>, usize) {
        let mut chain = seed;
        loop {
            let around = self.around(chain);
            let (liberties, new) = ((around & empty).len(), (around & stones) - chain);
            chain |= new;
            if liberties >= enough || new.is_empty() {
                return (chain, liberties);
            }
        }
    }

    /// `set` and the points that touch it, diagonally too.
    #[inline(always)]
    pub fn vicinity(&self, set: Bits<W>) -> Bits<W> {
        let grid = self.board.grid;
        let row = (set | set << 1 | set >> 1) & grid.points;
        (row | row << grid.stride | row >> grid.stride) & grid.points
    }
}
