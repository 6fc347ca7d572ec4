//! Capture Go as a search tree.
//!
//! A move that leaves an own chain in atari loses at once, so the tree has no such move, and no
//! capture ever happens in it. A side that has only such moves has lost, like one that has none.

use super::ladder::wins_by_ataris;
use crate::board::{Bits, Color, Key, Size};
use crate::games::go::board::Board;
use crate::games::go::solve::count;
use crate::games::go::solve::images::Images;
use crate::games::go::solve::learning::{Sight, Subject};
use crate::search::{Meter, Stopped, Tree};

// What a move promises, by what it leaves for the opponent and for its own side.
const THEIR_PLAYABLE_POINT: i32 = -10;
const OWN_PLAYABLE_POINT: i32 = 14;
const THEIR_LIBERTY: i32 = -97;
const THEIR_WEAKEST_CHAIN_LIBERTY: i32 = -60;
const THEIR_CHAIN: i32 = 41;
const SHARED_LIBERTY: i32 = 26;
const ATARI: i32 = 66;

#[derive(Clone, Copy)]
pub struct CaptureState<const W: usize> {
    /// The side to move has the first colour.
    board: Board<W>,
    own: Outlook<W>,
    other: Outlook<W>,
}

/// How the chains of one side stand.
#[derive(Clone, Copy)]
struct Outlook<const W: usize> {
    /// Where a stone would have two liberties or more.
    playable: Bits<W>,
    /// The liberties of the chains that have only one.
    last_liberties: Bits<W>,
    /// The liberties of the chains that have two.
    ataris: Bits<W>,
    chains: i32,
    fewest_liberties: i32,
}

impl<const W: usize> Outlook<W> {
    #[inline(always)]
    fn new(board: &Board<W>, color: Color) -> Self {
        let (grid, empty, stones) = (board.grid, board.empty(), board.of(color));
        let playable = empty & grid.twice_around(empty);
        let mut outlook = Self {
            playable,
            last_liberties: Bits::EMPTY,
            ataris: Bits::EMPTY,
            chains: 0,
            fewest_liberties: 5,
        };
        for chain in board.chains(color) {
            let liberties = board.liberties(chain);
            outlook.chains += 1;
            outlook.fewest_liberties = outlook.fewest_liberties.min(count(liberties));
            match liberties.len() {
                1 => outlook.last_liberties |= liberties,
                2 => outlook.ataris |= liberties,
                _ => outlook.playable |= liberties,
            }
        }
        for bit in board.liberties(stones) - outlook.playable {
            let stone = Bits::single(bit);
            if (board.liberties(grid.flood(stone, stones | stone)) - stone).len() >= 2 {
                outlook.playable |= stone;
            }
        }
        outlook
    }
}

impl<const W: usize> CaptureState<W> {
    #[inline(always)]
    pub fn new(board: &Board<W>, mover: Color) -> Self {
        let board = Board { stones: [board.of(mover), board.of(mover.opponent())], ..*board };
        Self {
            board,
            own: Outlook::new(&board, Color::Black),
            other: Outlook::new(&board, Color::White),
        }
    }

    /// Where the mover captures. A node that has such a point is not to be searched.
    pub fn capture(&self) -> Option<usize> {
        self.other.last_liberties.first()
    }

    #[inline(always)]
    pub fn after(&self, bit: usize) -> Self {
        let mut board = self.board;
        board.stones[0].insert(bit);
        Self::new(&board, Color::White)
    }

    /// The mover's moves that give atari.
    #[inline(always)]
    pub fn ataris(&self) -> Bits<W> {
        self.moves() & self.other.ataris
    }

    /// The points beside the chain of the stone that the opponent has at `bit`.
    #[inline(always)]
    pub fn around_chain(&self, bit: usize) -> Bits<W> {
        self.board.grid.around(self.board.grid.flood(Bits::single(bit), self.board.stones[1]))
    }

    #[inline(always)]
    pub fn moves(&self) -> Bits<W> {
        match self.own.last_liberties.len() {
            0 => self.own.playable,
            1 => self.own.playable & self.own.last_liberties,
            _ => Bits::EMPTY,
        }
    }
}

pub struct CaptureGo<const W: usize> {
    size: Size,
    images: Images,
}

impl<const W: usize> CaptureGo<W> {
    pub fn new(size: Size) -> Self {
        Self { size, images: Images::new(size) }
    }
}

impl<const W: usize> Tree for CaptureGo<W> {
    type Node = CaptureState<W>;

    #[inline(always)]
    fn moves(&self, node: &CaptureState<W>) -> impl Iterator<Item = usize> {
        node.moves().into_iter()
    }

    #[inline(always)]
    fn after(&self, node: &CaptureState<W>, bit: usize) -> CaptureState<W> {
        node.after(bit)
    }

    #[inline(always)]
    fn verdict(&self, node: &CaptureState<W>) -> Option<bool> {
        node.moves().is_empty().then_some(false)
    }

    #[inline(always)]
    fn key(&self, node: &CaptureState<W>) -> Key {
        self.images.key(node.board.stones)
    }

    #[inline(always)]
    fn promise(&self, node: &CaptureState<W>) -> i32 {
        let CaptureState { board, own: theirs, other: own } = node;
        let liberties = board.liberties(board.stones[0]);
        THEIR_PLAYABLE_POINT * count(theirs.playable)
            + OWN_PLAYABLE_POINT * count(own.playable)
            + THEIR_LIBERTY * count(liberties)
            + THEIR_WEAKEST_CHAIN_LIBERTY * theirs.fewest_liberties
            + THEIR_CHAIN * theirs.chains
            + SHARED_LIBERTY * count(liberties & board.liberties(board.stones[1]))
            + ATARI * count(theirs.last_liberties)
    }
}

impl<const W: usize> Subject for CaptureGo<W> {
    type State = CaptureState<W>;

    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn sight(&self, state: &CaptureState<W>) -> Sight {
        let CaptureState { board, own, other } = state;
        // Each move adds a stone, so the number of empty points tells the sides apart.
        let side = Color::BOTH[board.empty().len() % 2];
        let barred = [own, other].map(|outlook| board.empty() - outlook.playable);
        Sight::new(board, side, [barred[0], barred[1], own.last_liberties], 0)
    }

    #[inline(always)]
    fn expand(
        &self,
        state: &CaptureState<W>,
        children: &mut Vec<CaptureState<W>>,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        for bit in state.moves() {
            meter.tick()?;
            let next = self.after(state, bit);
            if next.moves().is_empty() {
                return Ok(true);
            } else if !wins_by_ataris(&next) {
                children.push(next);
            }
        }
        Ok(false)
    }
}
