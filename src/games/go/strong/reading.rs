//! Small local questions: is a chain caught in a ladder, and can a space make two eyes?

use crate::board::{Bits, Color};
use crate::games::go::board::Board;
use crate::games::go::grid::Grid;

/// Enough attacking moves for a ladder across the largest board, with its wrong turns.
const LADDER_MOVES: u32 = 120;

/// Whether the chain at `stone` can be captured by ataris alone, with `attacker` to move.
pub fn is_caught<const W: usize>(board: &Board<W>, attacker: Color, stone: Bits<W>) -> bool {
    Ladder { attacker, moves_left: LADDER_MOVES }.catches(board, stone)
}

/// Whether a stone on `bit` puts the chain at `stone` into an atari that it cannot escape.
pub fn starts_ladder<const W: usize>(
    board: &Board<W>,
    attacker: Color,
    stone: Bits<W>,
    bit: usize,
) -> bool {
    let chain = board.grid.flood(stone, board.of(attacker.opponent()));
    Ladder { attacker, moves_left: LADDER_MOVES }.catches_from(board, chain, bit)
}

struct Ladder {
    attacker: Color,
    moves_left: u32,
}

impl Ladder {
    fn catches<const W: usize>(&mut self, board: &Board<W>, stones: Bits<W>) -> bool {
        let chain = board.grid.flood(stones, board.of(self.attacker.opponent()));
        let liberties = board.liberties(chain);
        match liberties.len() {
            0 | 1 => true,
            2 => liberties.into_iter().any(|bit| self.catches_from(board, chain, bit)),
            _ => false,
        }
    }

    /// A chain that can capture one of its neighbours is taken to escape.
    fn catches_from<const W: usize>(
        &mut self,
        board: &Board<W>,
        chain: Bits<W>,
        bit: usize,
    ) -> bool {
        let mut after = *board;
        if self.moves_left == 0 || after.place(self.attacker, bit).is_err() {
            return false;
        }
        self.moves_left -= 1;
        let liberties = after.liberties(chain);
        let Some(escape) = liberties.first().filter(|_| liberties.len() == 1) else { return false };
        let grid = after.grid;
        let mut neighbours = grid.parts_meeting(after.of(self.attacker), grid.around(chain));
        if after.liberties(Bits::single(escape)).len() > 2
            || neighbours.any(|neighbour| after.liberties(neighbour).len() == 1)
        {
            return false;
        }
        after.place(self.attacker.opponent(), escape).is_err() || self.catches(&after, chain)
    }
}

/// The most points that can be a single eye.
pub const LARGEST_EYE: usize = 6;

/// The point that decides whether the connected `space` makes one eye or two (a nakade).
pub fn vital_point<const W: usize>(grid: Grid<W>, space: Bits<W>) -> Option<usize> {
    let neighbours = |bit| (grid.around(Bits::single(bit)) & space).len();
    let centre = space.into_iter().max_by_key(|&bit| neighbours(bit))?;
    let is_vital = match (space.len(), neighbours(centre)) {
        (3, 2) | (4, 3) | (5, 4) => true,
        (5, 3) | (6, 4) => has_square(grid, space),
        _ => false,
    };
    is_vital.then_some(centre)
}

/// Whether capturing `chain` leaves a space that can be kept to one eye.
pub fn is_killing_shape<const W: usize>(grid: Grid<W>, chain: Bits<W>) -> bool {
    match chain.len() {
        ..=3 => true,
        4 if has_square(grid, chain) => true,
        size => size <= LARGEST_EYE && vital_point(grid, chain).is_some(),
    }
}

fn has_square<const W: usize>(grid: Grid<W>, set: Bits<W>) -> bool {
    let pairs = set & set >> 1;
    pairs.intersects(pairs >> grid.stride)
}
