//! A prover that follows its proof gets what the proof claims, whatever the opponent does.

use rand::SeedableRng;

use super::*;
use crate::board::{Color, Move, Point, Symmetry};
use crate::proof::check::claims_of;
use crate::proof::follow::{Duty, Strategy};
use crate::proof::format::Goal;

fn strategy_of(game: &Game) -> Strategy {
    Strategy::read(&gzip(&proof_of(game))[..], 1 << 30).unwrap()
}

/// Plays against a mixture of stubborn and random moves. Returns `None` where the proof stops short.
fn play_out(strategy: &Strategy, prover: Color, rng: &mut StdRng) -> Option<Outcome> {
    let (mut game, stubbornness) = (strategy.root.clone(), rng.random());
    while game.outcome().is_none() && game.moves().len() < 300 {
        let walk = strategy.walk(&game, prover)?;
        let moves = if walk.duty().is_some() { game.legal_moves() } else { walk.defences() };
        let choices =
            if rng.random_bool(stubbornness) { &moves[..moves.len().min(4)] } else { &moves };
        match walk.duty() {
            Some(Duty::Play(mv)) => game.play(mv).unwrap(),
            Some(Duty::Free) | None => game.play(*choices.choose(rng).unwrap()).unwrap(),
        }
    }
    game.outcome()
}

#[track_caller]
fn assert_holds_up(game: &Game, games: usize, rng: &mut StdRng) {
    let strategy = strategy_of(game);
    for claim in claims_of(strategy.verified.outcome) {
        for _ in 0..games {
            match play_out(&strategy, claim.prover, rng) {
                Some(Outcome::Win(winner)) => assert_eq!(winner, claim.prover, "{game:?}"),
                Some(Outcome::Draw) => assert_eq!(claim.goal, Goal::Hold, "{game:?}"),
                // Safe stones and cycles end a proof of Go early.
                None => assert!(game.is_counted(), "{game:?}"),
            }
        }
    }
}

#[test]
fn a_followed_proof_holds_up_in_every_game() {
    let rng = &mut StdRng::seed_from_u64(4);
    for _ in 0..100 {
        assert_holds_up(&small_game(rng), 20, rng);
    }
    assert_holds_up(&game(rules(GameKind::Gomoku, "7"), ""), 200, rng);
}

#[test]
fn a_followed_win_by_threats_holds_up() {
    let rng = &mut StdRng::seed_from_u64(5);
    for kind in [GameKind::Gomoku, GameKind::Standard, GameKind::Renju] {
        // White has twos and a three of its own, with which to make idle fours.
        let moves = "H8 A1 J9 B1 F8 C1 N12 M3 D12 M4";
        assert_holds_up(&game(rules(kind, "15"), moves), 100, rng);
    }
}

#[test]
fn each_verdict_from_a_proof_is_the_solvers() {
    let (rng, mut compared) = (&mut StdRng::seed_from_u64(6), 0);
    for _ in 0..60 {
        let mut game = small_game(rng);
        let strategy = strategy_of(&game);
        while let Some(proved) = strategy.verdict(&game).filter(|_| game.moves().len() < 60) {
            assert_eq!(proved.outcome, solved(&game), "{game:?}");
            compared += 1;
            let stray = game.legal_moves().choose(rng).copied();
            let kept = proved.line.first().copied().filter(|_| rng.random_bool(0.7));
            game.play(kept.or(stray).unwrap()).unwrap();
        }
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn a_proof_applies_to_its_position_turned_any_way_and_to_no_other() {
    let rules = rules(GameKind::Gomoku, "15");
    let root = game(rules, "H8 A1 J9 A15 F8 P1");
    let strategy = strategy_of(&root);
    for symmetry in Symmetry::all(rules.size) {
        let mut turned = Game::new(rules);
        for (_, mv) in root.moves() {
            turned.play(symmetry.apply(mv.point().unwrap()).into()).unwrap();
        }
        strategy.verdict(&turned).unwrap().line.iter().for_each(|&mv| turned.play(mv).unwrap());
        assert_eq!(turned.outcome(), Some(Outcome::Win(Color::Black)));
    }
    let (mut strayed, mut out_of_turn) = (root.clone(), root.clone());
    strayed.play(Move::Place(Point::new(7, 0))).unwrap();
    out_of_turn.set_to_move(Color::White);
    let standard = game(super::rules(GameKind::Standard, "15"), "H8 A1 J9 A15 F8 P1");
    for other in
        [strayed, out_of_turn, standard, game(rules, "H8 A1 J9 A15 F8 P2"), game(rules, "")]
    {
        assert_eq!(strategy.verdict(&other), None, "{other:?}");
    }
}
