//! Checking that the last boards of a game could have followed one another.

use crate::board::{Color, Move};
use crate::play::Game;

/// The game that passes through `boards`, newest first, and leaves `color` to move.
pub fn replay(boards: &[Game], color: Color) -> Option<Game> {
    let (oldest, later) = boards.split_last()?;
    let size = oldest.rules().size;
    let is_sound = |board: &Game| board.rules().size == size && !board.has_chain_without_liberty();
    let first = if later.len() == 1 { color.opponent() } else { color };
    let is_empty = oldest.stone_count() == 0;
    // Fewer than three boards are the whole game.
    let starts_well = later.len() == 2 || (is_empty && first == Color::Black);
    if !starts_well || !boards.iter().all(is_sound) {
        return None;
    }
    let mut game = oldest.clone();
    game.set_to_move(first);
    for board in later.iter().rev() {
        game.play(game.move_leading_to(board)?).ok()?;
    }
    // White faces an empty board only after Black's pass, so a pass there ends the game too.
    let white_passed_second = is_empty && game.moves().first() == Some(&(Color::White, Move::Pass));
    (game.outcome().is_none() && !white_passed_second).then_some(game)
}
