//! Games of Go played out at random.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::board::Board;
use super::grid::at_narrowest_width;
use super::{GoPosition, Score};
use crate::board::{Bits, Color};
use crate::game::{Outcome, Position};

/// The totals of some playouts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Playouts {
    /// Stones and passes.
    pub moves: u64,
    pub black_wins: u64,
}

/// Plays `count` games to the end, with simple ko. Each move is uniform among the legal points
/// that are not the mover's own eye.
pub fn uniform_playouts(position: &GoPosition, count: u64, seed: u64) -> Playouts {
    at_narrowest_width!(position.size(), W => run::<W>(position, count, seed))
}

#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn run<const W: usize>(position: &GoPosition, count: u64, seed: u64) -> Playouts {
    let (start, mut rng) = (position.board::<W>(), SmallRng::seed_from_u64(seed));
    // Simple ko allows endless games.
    let longest = 4 * position.size().area() as u64;
    let mut totals = Playouts::default();
    for _ in 0..count {
        let mut game = Playout { board: start, before: start.stones };
        let (mut color, mut passes, mut moves) = (position.to_move(), 0, 0);
        while passes < 2 && moves < longest {
            passes = if game.place_at_random(color, &mut rng) { 0 } else { passes + 1 };
            color = color.opponent();
            moves += 1;
        }
        let score = Score { lead: game.board.lead(Color::Black), komi: position.komi() };
        totals.moves += moves;
        totals.black_wins += u64::from(score.outcome() == Outcome::Win(Color::Black));
    }
    totals
}

struct Playout<const W: usize> {
    board: Board<W>,
    /// The stones before the last move.
    before: [Bits<W>; 2],
}

impl<const W: usize> Playout<W> {
    /// Returns false for a pass.
    #[inline(always)]
    fn place_at_random(&mut self, color: Color, rng: &mut SmallRng) -> bool {
        let barred = std::mem::replace(&mut self.before, self.board.stones);
        let mut untried = self.board.empty() - eyes(&self.board, color);
        while let Some(bit) = draw(&mut untried, rng) {
            let mut after = self.board;
            if after.place(color, bit).is_ok() && after.stones != barred {
                self.board = after;
                return true;
            }
        }
        false
    }
}

/// Removes a random member from `set`.
#[inline(always)]
pub(super) fn draw<const W: usize>(set: &mut Bits<W>, rng: &mut SmallRng) -> Option<usize> {
    if set.is_empty() {
        return None;
    }
    let bit = set.nth(rng.random_range(0..set.len() as u32));
    set.remove(bit);
    Some(bit)
}

/// Empty points with only `color` beside them, and at most one opposing stone on a diagonal:
/// none, if the point is on the edge.
#[inline(always)]
pub(super) fn eyes<const W: usize>(board: &Board<W>, color: Color) -> Bits<W> {
    let (grid, theirs) = (board.grid, board.of(color.opponent()));
    let (all, up) = (grid.points, grid.stride);
    let enclosed = board.empty() - grid.around(all - board.of(color));
    let (left, right) = (theirs >> 1 & all, theirs << 1 & all);
    let (one, two) = (left | right, left & right);
    let spoilt =
        two << up | two >> up | (one << up & one >> up) | ((one << up | one >> up) - grid.inland());
    enclosed - spoilt
}
