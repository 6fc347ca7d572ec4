//! Playing a proved result out, to show how it comes about.

use super::{Decision, Player, PlayerKind};
use crate::board::Move;
use crate::game::Outcome;
use crate::games::go::strong::StrongPlayer;
use crate::play::Game;
use crate::search::{Budget, Solution};

/// A line is not followed beyond this: under simple ko it need never end.
const LONGEST: usize = 64;

/// The line may cost twice what the proof did, and this much besides.
const EXTRA_NODES: u64 = 200_000;

/// For each move of the losing side, which only has to look natural.
const RESISTANCE_NODES: u64 = 300;

/// Lengthens a line that keeps `outcome` from the position of `game`, by moves that keep it too.
pub fn extend(line: &mut Vec<Move>, game: &Game, outcome: Outcome, budget: &Budget) {
    let nodes = budget.nodes().saturating_mul(2).saturating_add(EXTRA_NODES);
    let budget = budget.at_most(nodes);
    let (mut game, mut played) = (game.clone(), 0);
    loop {
        let legal = line[played..].iter().take_while(|&&mv| game.play(mv).is_ok()).count();
        played += legal;
        if played < line.len() || played >= LONGEST || game.outcome().is_some() {
            return line.truncate(played);
        }
        let more = next_moves(&game, outcome, &budget);
        if more.is_empty() {
            return;
        }
        line.extend(more);
    }
}

fn next_moves(game: &Game, outcome: Outcome, budget: &Budget) -> Vec<Move> {
    if budget.is_spent() {
        return Vec::new();
    }
    if outcome != Outcome::Win(game.to_move().opponent()) {
        let solution = Solution::find(&**game.position(), budget);
        return if solution.outcome == Some(outcome) { solution.line } else { Vec::new() };
    }
    // Every move of the losing side keeps the outcome.
    let mut loser = Player::new(PlayerKind::Strong).seed(0);
    match loser.choose(game, &mut StrongPlayer::default(), None, &budget.at_most(RESISTANCE_NODES))
    {
        Decision::Play(mv) => vec![mv],
        Decision::Resign => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use crate::board::Size;
    use crate::engine::Engine;
    use crate::games::{GameKind, Rules};
    use crate::play::Game;
    use crate::search::Limits;

    #[test]
    fn every_move_of_a_line_keeps_the_result_until_the_game_ends() {
        let limits = Limits::repeatable(u64::MAX).memory_mib(1);
        let mut rng = StdRng::seed_from_u64(1);
        for (kind, width, height) in [
            (GameKind::Tictactoe, 3, 3),
            (GameKind::Tictactoe, 4, 4),
            (GameKind::NoGo, 4, 3),
            (GameKind::CaptureGo, 4, 3),
            (GameKind::Go, 3, 2),
        ] {
            for opening in 0..4 {
                let rules = Rules::new(kind).size(Size::new(width, height).unwrap());
                let mut game = Game::new(rules.komi(0.0).unwrap());
                for _ in 0..opening {
                    game.legal_moves().choose(&mut rng).map(|&mv| game.play(mv));
                }
                let solution = Engine::new(limits.clone()).main_line(&game);
                for &mv in &solution.line {
                    game.play(mv).unwrap();
                    assert_eq!(game.solve(&limits).outcome, solution.outcome, "{game:?}");
                }
                assert_eq!(game.outcome(), solution.outcome, "{game:?}");
            }
        }
    }
}
