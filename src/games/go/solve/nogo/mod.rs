//! NoGo as a search tree, with everything forgotten that can no longer matter.
//!
//! Stones never leave the board, so an illegal point stays illegal, and a point that is illegal
//! for both sides is a liberty for ever. All that follows rests on those two facts.

#[cfg(feature = "tune")]
mod reweighted;
mod weights;

#[cfg(feature = "tune")]
pub use self::reweighted::solve_with;
pub use self::weights::Weights;
use super::count;
use super::images::Images;
use crate::board::{Bits, Color, Key, Size};
use crate::games::go::board::Board;
use crate::games::go::grid::Grid;
use crate::search::Tree;

/// The move that takes a [`NoGoState::star`]. It is not the number of any point.
const STAR: usize = 1022;
/// The move that uses up one of [`NoGoState::spare`].
const SPARE: usize = 1023;

/// What is left of the game for one colour.
#[derive(Clone, Copy)]
struct Side<const W: usize> {
    legal: Bits<W>,
    /// The legal points where a stone is sure to keep a liberty to the end of the game.
    anchored: Bits<W>,
    /// The chains that have two liberties or more, and could yet lose them all. Other stones are
    /// mere walls: what they mean is already in the sets above.
    mortal: Bits<W>,
}

/// A position as the sum of three independent games.
#[derive(Clone, Copy)]
pub struct NoGoState<const W: usize> {
    /// The side to move.
    own: Side<W>,
    other: Side<W>,
    /// Points that only the mover can fill, at any time and with no effect on the rest, less
    /// those of the opponent. One for each side cancels out.
    spare: i32,
    /// Whether there is an odd number of such points open to both sides. Two cancel out.
    star: bool,
}

pub struct NoGo<const W: usize> {
    grid: Grid<W>,
    images: Images,
}

impl<const W: usize> NoGo<W> {
    pub fn new(size: Size) -> Self {
        Self { grid: Grid::new(size), images: Images::new(size) }
    }

    /// The node of a legal board. No point is set aside yet, so each move from it is a point.
    pub fn root(board: &Board<W>, mover: Color) -> NoGoState<W> {
        let [own, other] = [mover, mover.opponent()].map(|color| {
            let is_legal = |&bit: &usize| ({ *board }).place(color, bit) == Ok(Bits::EMPTY);
            let legal = board.empty().into_iter().filter(is_legal).collect();
            let mortal = board.chains(color).filter(|&chain| board.liberties(chain).len() > 1);
            Side { legal, anchored: Bits::EMPTY, mortal: mortal.fold(Bits::EMPTY, |a, b| a | b) }
        });
        let (mut node, grid) = (NoGoState { own, other, spare: 0, star: false }, board.grid);
        node.own.anchor(grid, Bits::EMPTY, board.empty(), other.legal);
        node.other.anchor(grid, Bits::EMPTY, board.empty(), own.legal);
        node
    }

    /// Puts down a stone of the mover, and leaves the turn as it is.
    #[inline(always)]
    fn place(&self, node: &mut NoGoState<W>, bit: usize) {
        let (grid, stone, NoGoState { own, other, .. }) = (self.grid, Bits::single(bit), node);
        let empty = (own.legal | other.legal) - stone;
        let mut immortal = own.anchored & stone;
        own.mortal |= stone;
        own.legal -= stone;
        other.legal -= stone;
        if immortal.is_empty() {
            own.drop_if_in_atari(grid, stone, empty, &mut other.legal);
        }
        let mut neighbours = grid.around(stone) & other.mortal;
        while let Some(neighbour) = neighbours.first() {
            neighbours -=
                other.drop_if_in_atari(grid, Bits::single(neighbour), empty, &mut own.legal);
        }
        own.legal &= own.anchored | grid.around(empty | own.mortal | immortal);
        other.legal &= other.anchored | grid.around(empty | other.mortal);
        immortal &= own.mortal;
        own.anchor(grid, immortal, empty, other.legal);
        other.anchor(grid, Bits::EMPTY, empty, own.legal);
    }

    /// Takes out the points that no longer interact with any other, and counts them.
    ///
    /// A stone there has a liberty, and takes none that anybody needs. What it would join is
    /// anchored or immortal already.
    #[inline(always)]
    fn set_aside(&self, node: &mut NoGoState<W>) {
        let NoGoState { own, other, .. } = node;
        let needy = own.mortal | other.mortal | own.unanchored() | other.unanchored();
        let free = (own.legal | other.legal) - needy - self.grid.around(needy);
        node.spare += (free - other.legal).len() as i32 - (free - own.legal).len() as i32;
        node.star ^= (free & own.legal & other.legal).len() % 2 == 1;
        for side in [own, other] {
            side.legal -= free;
            side.anchored -= free;
        }
    }

    /// How many more moves than its opponent `side` can be sure to make, spare ones aside.
    ///
    /// A point is sure if a stone there can never be suicide or a capture. The side takes half of
    /// the sure points that it shares, and all the others. The opponent has at most one move for
    /// each of its legal points that is left.
    #[inline(always)]
    fn sure_lead(&self, side: &Side<W>, opponent: &Side<W>, star: bool, has_turn: bool) -> i32 {
        let sure = side.anchored - self.grid.around(opponent.mortal | opponent.unanchored());
        let taken = (count(sure & opponent.legal) + i32::from(star) + i32::from(has_turn)) / 2;
        count(sure - opponent.legal) + taken - (count(opponent.legal) + i32::from(star) - taken)
    }

    #[inline(always)]
    fn promise_by(&self, weights: &Weights, node: &NoGoState<W>) -> i32 {
        let NoGoState { own: theirs, other: own, spare, .. } = node;
        let shared = own.legal & theirs.legal;
        let lonely = shared - self.grid.twice_around(own.legal | theirs.legal);
        let [spare_move, shared_point, sides @ ..] = &weights.0;
        let (own_weights, their_weights) = sides.split_at(sides.len() / 2);
        shared_point * count(shared) - spare_move * spare
            + self.worth(own, shared, lonely, own_weights)
            + self.worth(theirs, shared, lonely, their_weights)
    }

    /// What one side's points and stones add to a move's promise, given that side's six weights.
    /// `lonely` are the shared points with at most one playable neighbour.
    #[inline(always)]
    fn worth(&self, side: &Side<W>, shared: Bits<W>, lonely: Bits<W>, weights: &[i32]) -> i32 {
        let liberties = self.grid.around(side.mortal);
        weights[0] * count(side.legal - shared)
            + weights[1] * count(side.anchored - shared)
            + weights[2] * count(side.anchored & shared)
            + weights[3] * count(liberties & shared)
            + weights[4] * count(lonely - side.anchored - liberties)
            + weights[5] * count(side.mortal)
    }
}

impl<const W: usize> Side<W> {
    #[inline(always)]
    fn unanchored(&self) -> Bits<W> {
        self.legal - self.anchored
    }

    /// Returns the chain of `stone`. If it has one liberty, all that it does from now on is to
    /// bar the opponent from there.
    #[inline(always)]
    fn drop_if_in_atari(
        &mut self,
        grid: Grid<W>,
        stone: Bits<W>,
        empty: Bits<W>,
        opponent_legal: &mut Bits<W>,
    ) -> Bits<W> {
        let chain = grid.flood(stone, self.mortal);
        let liberties = grid.around(chain) & empty;
        if liberties.len() == 1 {
            *opponent_legal -= liberties;
            self.mortal -= chain;
        }
        chain
    }

    /// Spreads safety from the `immortal` stones, and from the points that the opponent cannot
    /// fill and that are anchored or illegal. Such a point ends the game empty or under an
    /// immortal stone, and either way saves its neighbours.
    #[inline(always)]
    fn anchor(
        &mut self,
        grid: Grid<W>,
        immortal: Bits<W>,
        empty: Bits<W>,
        opponent_legal: Bits<W>,
    ) {
        let private = empty - opponent_legal;
        let safe = grid.flood(immortal | (private - self.unanchored()), self.mortal | private);
        self.anchored = (self.anchored | grid.around(safe)) & self.legal;
        self.mortal -= safe;
    }
}

impl<const W: usize> Tree for NoGo<W> {
    type Node = NoGoState<W>;

    #[inline(always)]
    fn moves(&self, node: &NoGoState<W>) -> impl Iterator<Item = usize> {
        let set_aside =
            node.star.then_some(STAR).into_iter().chain((node.spare > 0).then_some(SPARE));
        node.own.legal.into_iter().chain(set_aside)
    }

    #[inline(always)]
    fn after(&self, node: &NoGoState<W>, mv: usize) -> NoGoState<W> {
        let mut next = *node;
        match mv {
            STAR => next.star = false,
            SPARE => next.spare -= 1,
            bit => {
                self.place(&mut next, bit);
                self.set_aside(&mut next);
            }
        }
        NoGoState { own: next.other, other: next.own, spare: -next.spare, star: next.star }
    }

    /// The side that is sure to make the last move wins.
    #[inline(always)]
    fn verdict(&self, node: &NoGoState<W>) -> Option<bool> {
        let NoGoState { own, other, spare, star } = node;
        if spare + self.sure_lead(own, other, *star, true) > 0 {
            Some(true)
        } else {
            (self.sure_lead(other, own, *star, false) >= *spare).then_some(false)
        }
    }

    #[inline(always)]
    fn key(&self, node: &NoGoState<W>) -> Key {
        let NoGoState { own, other, .. } = node;
        // An anchored point is legal and a stone is not, so one set can hold both.
        let sets =
            [own.legal, other.legal, own.anchored | own.mortal, other.anchored | other.mortal];
        self.images.key(sets).with(node.star.into())
    }

    /// A spare move never hurts.
    #[inline(always)]
    fn target(&self, node: &NoGoState<W>) -> i32 {
        -node.spare
    }

    #[inline(always)]
    fn promise(&self, node: &NoGoState<W>) -> i32 {
        self.promise_by(&Weights::BUILT_IN, node)
    }
}
