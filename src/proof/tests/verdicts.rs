//! True verdicts get proofs, and false ones get none.

use rand::SeedableRng;

use super::*;
use crate::board::Color;
use crate::proof::check::row::Checker;
use crate::proof::format::{Claim, Goal};
use crate::proof::write::{Unfinished, header_of};

const OUTCOMES: [Outcome; 3] =
    [Outcome::Win(Color::Black), Outcome::Win(Color::White), Outcome::Draw];

#[track_caller]
fn assert_proved(game: &Game, outcome: &str) {
    let verified = verify(&proof_of(game)).unwrap();
    assert_eq!((verified.outcome.to_string(), verified.header), (outcome.into(), header_of(game)));
}

#[test]
fn every_game_has_proofs() {
    let rng = &mut StdRng::seed_from_u64(1);
    for _ in 0..120 {
        let game = small_game(rng);
        assert_proved(&game, &solved(&game).to_string());
    }
}

#[test]
fn a_false_verdict_gets_no_proof() {
    let rng = &mut StdRng::seed_from_u64(2);
    for _ in 0..60 {
        let game = small_game(rng);
        for wrong in OUTCOMES.into_iter().filter(|&outcome| outcome != solved(&game)) {
            let written = write_proof(&game, wrong, &limits(), Vec::new());
            assert!(matches!(written, Err(Unfinished::Refuted)), "{written:?}: {game:?}");
        }
    }
}

#[test]
fn the_known_empty_boards_are_proved() {
    assert_proved(&game(rules(GameKind::Gomoku, "7"), ""), "draw");
    assert_proved(&game(rules(GameKind::NoGo, "4"), ""), "w");
    for ko in KoRule::ALL {
        assert_proved(&game(rules(GameKind::Go, "3").ko(ko), ""), "b");
    }
}

#[test]
fn threats_are_proved_on_large_boards() {
    for kind in [GameKind::Gomoku, GameKind::Standard, GameKind::Renju] {
        for size in ["15", "20"] {
            assert_proved(&game(rules(kind, size), "H8 A1 J9 A15 F8 P1"), "b");
        }
    }
}

#[test]
fn defences_that_mirror_each_other_share_their_lemmas() {
    let proof = proof_of(&game(rules(GameKind::Gomoku, "15"), "G8 H1 J8 H15 H9"));
    assert!(proof.contains('@') && verify(&proof).is_ok());
}

#[test]
fn white_wins_renju_by_a_block_that_is_forbidden() {
    // White's four needs H8, where Black would make an overline.
    let moves = "E8 H9 F8 H10 G8 H11 J8 A1 K8 D8 H13 A15";
    assert_proved(&game(rules(GameKind::Renju, "15"), moves), "w");
    assert_proved(&game(rules(GameKind::Gomoku, "15"), moves), "b");
}

#[test]
fn white_wins_renju_where_blacks_idle_fours_cannot_be_paired() {
    for moves in [
        "G14 G9 B12 J10 G8 K8 D2 H10",
        "G6 K6 C10 H7 B1 G8 E14 J10 N11 H6",
        "A4 H7 F2 F9 G10 K7 K4 F10 L6 F6",
    ] {
        assert_proved(&game(rules(GameKind::Renju, "15"), moves), "w");
    }
}

#[test]
fn a_defence_may_ignore_a_row_that_would_be_an_overline() {
    let moves =
        "B3 F3 D1 A2 A8 D3 C8 G7 A7 A4 H4 B2 A3 F2 F8 C3 F4 E2 E4 F6 C4 G8 A1 E1 H7 D2 G2 D4";
    let proof = proof_of(&game(rules(GameKind::Standard, "8"), moves));
    assert_eq!(verify(&proof).unwrap().outcome, Outcome::Draw);
    assert!(verify(&proof.replace("game standard", "game gomoku")).is_err());
    // An anchor counts for nothing unless its stone is really there.
    assert!(proof.contains("A2!") && verify(&proof.replace("move white A2\n", "")).is_err());
}

#[test]
fn the_checker_forbids_the_points_that_the_engine_forbids() {
    let (rng, mut forbidden) = (&mut StdRng::seed_from_u64(3), 0);
    for _ in 0..1000 {
        let renju = rules(GameKind::Renju, "8");
        let mut color = || match rng.random_range(0..18) {
            0 => Some(Color::White),
            1..=5 => Some(Color::Black),
            _ => None,
        };
        let points = renju.size.points();
        let stones: Vec<_> = points.filter_map(|point| Some((color()?, point))).collect();
        let Ok(game) = Game::with_stones(renju, &stones, Color::Black) else { continue };
        if game.outcome().is_some() {
            continue;
        }
        let claim = Claim { prover: Color::Black, goal: Goal::Win };
        let Checker::<1> { rules, root, .. } = Checker::new(&header_of(&game), claim).unwrap();
        let allowed = rules.moves(Color::Black, [root.own, root.theirs]);
        let mut allowed: Vec<_> = allowed.map(|cell| rules.grid.point(cell)).collect();
        allowed.sort_by_key(|point| (point.column(), point.row()));
        assert_eq!(allowed, game.position().legal_points(Color::Black), "{game:?}");
        forbidden += 64 - stones.len() - allowed.len();
    }
    assert!(forbidden > 500, "{forbidden}");
}
