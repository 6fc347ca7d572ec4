//! The moves of the two players that look no further than their own stone.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::board::Board;
use super::grid::WIDEST;
use super::{GoPosition, Scoring, Variant};
use crate::board::{Bits, Color, Move, Point};
use crate::game::Position;

/// The legal point with the smallest column and then row, or else a pass.
pub fn first_legal_move(position: &GoPosition, color: Color) -> Move {
    let mut moves = position.size().points().map(Move::Place);
    moves.find(|&mv| position.check(color, mv).is_ok()).unwrap_or(Move::Pass)
}

/// A random one of the moves that leave the best lead, under the position's scoring.
///
/// By area a pass wins ties, so the player never fills its own eye. By territory a stone gains
/// nothing in itself, so there a stone wins ties, but the player throws none away.
pub fn lookahead_move(position: &GoPosition, color: Color, rng: &mut (impl Rng + ?Sized)) -> Move {
    let board = position.board::<WIDEST>();
    let by_territory =
        position.variant() == Variant::Go && position.scoring() == Scoring::Territory;
    let with_lead = |point: Point| {
        let (mut after, bit) = (board, position.size().bit(point));
        let captured = after.place(color, bit).ok()?;
        let is_wasted = by_territory && captured.is_empty() && is_throw_in(&board, color, bit);
        (!is_wasted).then(|| (point, after.lead(color)))
    };
    // Every stone costs the same point of territory, and ties with a pass if it gains one of area.
    // So the leads in area rank the moves under both scorings.
    let mut choices: Vec<_> =
        position.legal_points(color).into_iter().filter_map(with_lead).collect();
    let best = choices.iter().map(|&(_, lead)| lead).max();
    let lead_after_pass = position.check(color, Move::Pass).ok().map(|()| board.lead(color));
    choices.retain(|&(_, lead)| Some(lead) == best && best > lead_after_pass);
    choices.choose(rng).map_or(Move::Pass, |&(point, _)| point.into())
}

/// Whether a stone on `bit` would be in atari or in the opponent's territory. A region of more than
/// half the board is still open ground.
fn is_throw_in(board: &Board<WIDEST>, color: Color, bit: usize) -> bool {
    let (grid, stone) = (board.grid, Bits::single(bit));
    let region = grid.flood(stone, board.empty());
    let is_theirs =
        !grid.around(region).intersects(board.of(color)) && 2 * region.len() <= grid.points.len();
    let chain = grid.flood(stone, board.of(color) | stone);
    is_theirs || (board.liberties(chain) - stone).len() < 2
}
