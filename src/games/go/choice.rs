//! The moves of the two players that look no further than their own stone.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::GoPosition;
use super::grid::WIDEST;
use crate::board::{Color, Move, Point};
use crate::game::Position;

/// The legal point with the smallest column and then row, or else a pass.
pub fn first_legal_move(position: &GoPosition, color: Color) -> Move {
    let mut moves = position.size().points().map(Move::Place);
    moves.find(|&mv| position.check(color, mv).is_ok()).unwrap_or(Move::Pass)
}

/// A random one of the moves that leave the best lead in area. A pass wins ties, so the player
/// never fills its own eye.
pub fn lookahead_move(position: &GoPosition, color: Color, rng: &mut (impl Rng + ?Sized)) -> Move {
    let board = position.board::<WIDEST>();
    let with_lead = |point: Point| {
        let mut after = board;
        after.place(color, position.size().bit(point)).ok()?;
        Some((point, after.lead(color)))
    };
    let mut choices: Vec<_> =
        position.legal_points(color).into_iter().filter_map(with_lead).collect();
    let best = choices.iter().map(|&(_, lead)| lead).max();
    let lead_after_pass = position.check(color, Move::Pass).ok().map(|()| board.lead(color));
    choices.retain(|&(_, lead)| Some(lead) == best && best > lead_after_pass);
    choices.choose(rng).map_or(Move::Pass, |&(point, _)| point.into())
}
