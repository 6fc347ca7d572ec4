use rand::prelude::*;

use super::tree::Sequel;
use super::*;
use crate::board::Size;
use crate::games::{GameKind, Rules};
use crate::search::Limits;

/// The fewest plies in which `winner` can force a win, if that is at most `most`.
fn minimax_plies(game: &mut Game, winner: Color, most: usize) -> Option<usize> {
    (0..=most).find(|&plies| wins_within(game, winner, plies))
}

fn wins_within(game: &mut Game, winner: Color, plies: usize) -> bool {
    if game.outcome().is_some() || plies == 0 {
        return game.outcome() == Some(Outcome::Win(winner));
    }
    let (is_winners_turn, mut moves) = (game.to_move() == winner, game.legal_moves().into_iter());
    let wins = |mv| {
        game.play(mv).unwrap();
        let wins = wins_within(game, winner, plies - 1);
        game.undo();
        wins
    };
    if is_winners_turn { { moves }.any(wins) } else { moves.all(wins) }
}

/// Every legal move has an answer that wins, within the length that is stated for it.
fn check(sequel: &Sequel, game: &Game, winner: Color, engine: &mut Engine, depth: usize) {
    let Sequel::Turn(turn) = sequel else { return };
    for mv in game.legal_moves() {
        let listed = turn.defences.iter().find(|defence| defence.mv == mv);
        let defence = listed.or(turn.other.as_ref()).expect("an answer");
        let mut next = after(game, [mv].into_iter().chain(defence.answer)).expect("legal moves");
        assert_eq!(engine.solve(&next).outcome, Some(Outcome::Win(winner)), "{game:?} {mv}");
        if let Some(plies) = listed.map_or(defence.bound, Defence::most_plies).filter(|&it| it < 8)
        {
            assert!(wins_within(&mut next, winner, plies.saturating_sub(2)), "{game:?} {mv}");
        }
        if let Some(defence) = listed.filter(|_| depth > 0) {
            check(&defence.sequel, &next, winner, engine, depth - 1);
        }
    }
}

#[test]
fn every_explanation_holds_in_every_game() {
    let mut engine = Engine::new(Limits::repeatable(u64::MAX).memory_mib(1));
    let mut rng = StdRng::seed_from_u64(1);
    let mut shortest = 0;
    for (kind, width, height) in [
        (GameKind::Tictactoe, 3, 3),
        (GameKind::Tictactoe, 4, 3),
        (GameKind::NoGo, 3, 3),
        (GameKind::CaptureGo, 3, 3),
        (GameKind::Go, 3, 2),
    ] {
        for opening in 1..6 {
            let rules = Rules::new(kind).size(Size::new(width, height).unwrap());
            let mut game = Game::new(rules.komi(0.5).unwrap());
            for _ in 0..opening {
                game.legal_moves().choose(&mut rng).map(|&mv| game.play(mv));
            }
            let Explanation { outcome, main_line, length, tree, .. } =
                engine.explain(&game, 6).unwrap();
            let end = after(&game, main_line.iter().copied()).unwrap();
            assert_eq!(end.outcome(), Some(outcome), "{game:?}");
            let Some(tree) = tree else { continue };
            check(&tree.sequel, &after(&game, tree.first).unwrap(), tree.winner, &mut engine, 1);
            if length == Length::Shortest {
                let plies = main_line.len();
                assert_eq!(minimax_plies(&mut game, tree.winner, plies), Some(plies), "{game:?}");
                shortest += 1;
            }
        }
    }
    assert!(shortest > 3);
}

#[test]
fn a_search_that_is_cut_short_claims_no_length() {
    let mut game = Game::new(Rules::new(GameKind::Gomoku).size(Size::square(15)));
    for mv in ["F8", "A1", "G8", "A15", "H6", "P1", "H7", "P15"] {
        game.play(mv.parse().unwrap()).unwrap();
    }
    let limits = Limits::repeatable(u64::MAX).memory_mib(8);
    let solution = game.solve(&limits);
    let explain = |nodes| {
        Explanation::find(
            &game,
            &solution,
            5,
            &Followed::default(),
            &Budget::start(&limits).at_most(nodes),
        )
        .unwrap()
    };
    assert!(matches!(explain(2).length, Length::Unfinished | Length::Found));
    assert!(matches!(explain(5_000_000).length, Length::AtMost | Length::Shortest));
}
