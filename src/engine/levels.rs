//! The strong player below its full strength. A level counts nodes, so it is the same on any machine.

use crate::board::Move;
use crate::games::go::GoPosition;
use crate::games::go::strong::StrongPlayer;
use crate::search::Budget;

pub const FULL_STRENGTH: u8 = 10;

/// The Go family's playouts for a move, from level 1 up. With few of them, the choice is among the
/// moves that look natural, and is not read out.
const PLAYOUTS: [u64; 9] = [3, 12, 30, 70, 160, 400, 1_000, 2_500, 6_000];

/// It takes so many to tell when to pass or resign.
const PLAYOUTS_TO_JUDGE: u64 = 1_000;

/// The nodes for the strong player's own decision in the Go family.
pub fn nodes_to_decide(level: u8) -> u64 {
    playouts(level).map_or(u64::MAX, |playouts| playouts.max(PLAYOUTS_TO_JUDGE))
}

/// Where that decision is to put a stone and the level is too low for it, a hastier stone.
pub fn hasty_stone(position: &GoPosition, level: u8, seed: u64, budget: &Budget) -> Option<Move> {
    let budget = budget.at_most(playouts(level).filter(|&it| it < PLAYOUTS_TO_JUDGE)?);
    let estimate = StrongPlayer::default().analyze(position, &budget, seed, None);
    estimate.moves.iter().map(|it| it.mv).find(|&mv| mv != Move::Pass)
}

fn playouts(level: u8) -> Option<u64> {
    PLAYOUTS.get(usize::from(level) - 1).copied()
}

#[cfg(test)]
mod tests {
    use crate::board::{Color, Size};
    use crate::engine::{Engine, Limits, Player, PlayerKind};
    use crate::game::Outcome;
    use crate::games::{GameKind, Rules};
    use crate::play::Game;

    fn play(rules: Rules, levels: [u8; 2], seed: u64) -> Game {
        let mut engine = Engine::new(Limits::repeatable(u64::MAX).memory_mib(2));
        let mut players =
            levels.map(|level| Player::new(PlayerKind::Strong).level(level).seed(seed));
        let mut game = Game::new(rules);
        while let Ok(mv) = engine.choose_move(&game, &mut players[game.to_move().index()]) {
            game.play(mv).unwrap();
        }
        game
    }

    #[test]
    fn a_higher_level_wins_even_as_white() {
        let rules = Rules::new(GameKind::Renju);
        let games = (0..10).map(|seed| play(rules, [1, 6], seed).outcome());
        assert!(games.filter(|&it| it == Some(Outcome::Win(Color::White))).count() >= 9);
    }

    #[test]
    fn a_low_level_finishes_every_game_and_repeats_it_from_a_seed() {
        for &kind in GameKind::ALL {
            let rules = Rules::new(kind).size(Size::square(3));
            assert_eq!(play(rules, [1, 4], 1).moves(), play(rules, [1, 4], 1).moves());
        }
    }
}
