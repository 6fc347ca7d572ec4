use std::time::{Duration, Instant};

use crate::board::{Color, Move};
use crate::game::{Outcome, Position};
use crate::games::go::strong::player::Decision;
use crate::games::go::strong::{Ending, Ownership, Status, StrongPlayer};
use crate::games::go::tests::{after, diagram, mv, play_at_random, rng};
use crate::games::go::{GoPosition, KoRule, Scoring, Variant};
use crate::search::{Budget, Limits};

/// Black leads by 7 points once the stones at B6 and F2 are taken off.
const FINISHED: &str = "...XO.. .O.XO.. ...XO.. XXXXOOO ...XO.. ...XOX. ...XO..";

/// The chains on the top two rows share their last two liberties.
const SEKI: &str = "X.OOO.X XXXXXXX OOOOOOO ..O.O.. OOOOOOO XXXXXXX ..X.X..";

fn go(rows: &str, komi: f64, to_move: Color) -> GoPosition {
    let mut position = diagram(Variant::Go, rows);
    position.set_komi(komi);
    position.set_to_move(to_move);
    position
}

fn decide(position: &GoPosition, ending: Ending, nodes: u64) -> Decision {
    let limits = Limits::repeatable(nodes);
    StrongPlayer::default().choose(position, ending, &Budget::start(&limits), 1, None)
}

fn ownership(position: &GoPosition) -> Ownership {
    Ownership::estimate(position, &Budget::start(&Limits::repeatable(u64::MAX)), 1)
}

fn stones(ownership: &Ownership, status: Status) -> Vec<String> {
    let mut stones: Vec<_> =
        ownership.chains(status).concat().iter().map(|it| it.to_string()).collect();
    stones.sort();
    stones
}

/// Plays a whole game against random stones, and returns its end.
fn against_random(mut position: GoPosition, color: Color, nodes: u64, seed: u64) -> GoPosition {
    let (mut player, limits, rng) =
        (StrongPlayer::default(), Limits::repeatable(nodes), &mut rng(seed));
    while position.outcome().is_none() {
        if position.to_move() == color {
            let decision =
                player.choose(&position, Ending::CleanUp, &Budget::start(&limits), seed, None);
            position.play(color, decision.mv).unwrap();
        } else {
            play_at_random(&mut position, 1, rng);
            if position.to_move() != color {
                position.play(color.opponent(), Move::Pass).unwrap();
            }
        }
    }
    position
}

#[test]
fn it_beats_random_moves_at_every_game() {
    for variant in [Variant::Go, Variant::NoGo, Variant::CaptureGo] {
        for (seed, color) in (0..4).zip(Color::BOTH.into_iter().cycle()) {
            let end = against_random(after(variant, "7", ""), color, 300, seed);
            assert_eq!(end.outcome(), Some(Outcome::Win(color)), "{variant:?} {seed}");
        }
    }
}

#[test]
fn its_moves_are_legal_on_any_board_under_any_ko_rule_and_budget() {
    for (seed, size) in (0..).zip(["1", "2x1", "2", "1x5", "3x2", "3", "25x1", "5"]) {
        for (ko_rule, nodes) in KoRule::ALL.into_iter().flat_map(|rule| [(rule, 0), (rule, 60)]) {
            let mut position = after(Variant::Go, size, "");
            position.set_ko_rule(ko_rule);
            let (mut player, limits) = (StrongPlayer::default(), Limits::repeatable(nodes));
            for _ in 0..40 {
                let decision =
                    player.choose(&position, Ending::CleanUp, &Budget::start(&limits), seed, None);
                assert_eq!(position.play(position.to_move(), decision.mv), Ok(()));
            }
        }
    }
}

#[test]
fn a_set_up_with_chains_that_have_no_liberty_still_gets_a_legal_move() {
    for variant in [Variant::Go, Variant::NoGo, Variant::CaptureGo] {
        let position = diagram(variant, "XO....O O....OX ....... ...X... ..XOX.. ...X... .......");
        assert_eq!(position.check(Color::Black, decide(&position, Ending::Agreed, 500).mv), Ok(()));
    }
}

#[test]
fn dead_stones_are_found_and_left_out_of_the_score() {
    let ownership = ownership(&go(FINISHED, 0.5, Color::Black));
    assert_eq!(stones(&ownership, Status::Dead), ["B6", "F2"]);
    assert_eq!(ownership.chains(Status::Alive).len(), 2);
    assert_eq!(ownership.score().to_string(), "B+6.5");
    assert!(
        ownership.at("A1".parse().unwrap()) > 0.8 && ownership.at("G7".parse().unwrap()) < -0.8
    );
}

#[test]
fn a_seki_is_neither_dead_nor_anyones_territory() {
    let position = go(SEKI, 0.5, Color::Black);
    let ownership = ownership(&position);
    assert_eq!(stones(&ownership, Status::Dead), [""; 0]);
    assert_eq!(stones(&ownership, Status::Seki).len(), 12);
    assert_eq!(ownership.score(), position.score());
}

#[test]
fn a_group_that_lives_by_leaving_a_false_eye_open_is_not_dead() {
    let rows =
        ".XOOOOX.. OX.OOXX.. .OOOX.X.. OOXX..XXX OX..XXOOO XX.X..XO. ..X..XXO. .X..XXOO. ....XOO..";
    assert!(!stones(&ownership(&go(rows, 7.5, Color::White)), Status::Dead).contains(&"C7".into()));
}

#[test]
fn it_passes_in_a_finished_game_unless_it_must_clean_up() {
    let mut position = go(FINISHED, 0.5, Color::White);
    position.play(Color::White, Move::Pass).unwrap();
    assert_eq!(decide(&position, Ending::Agreed, 2000).mv, Move::Pass);
    while let mv @ Move::Place(_) = decide(&position, Ending::CleanUp, 1000).mv {
        position.play(Color::Black, mv).unwrap();
        position.play(Color::White, Move::Pass).unwrap();
    }
    assert_eq!(position.stone_at("B6".parse().unwrap()), None);
    assert_eq!(position.score().outcome(), Outcome::Win(Color::Black));
}

#[test]
fn by_territory_it_plays_in_no_territory_whether_ahead_or_behind() {
    // Each side has a dead stone, with too little room for it to come to life.
    let finished = "..XXO.. ..XXO.. ..XXO.X ..XXO.. O.XXO.. ..XXO.. ..XXO..";
    for (komi, color) in
        [-1.5, -0.5, 0.5, 7.5].into_iter().flat_map(|komi| Color::BOTH.map(|color| (komi, color)))
    {
        let mut position = go(finished, komi, color);
        position.set_scoring(Scoring::Territory);
        let decision = decide(&position, Ending::Agreed, 3000);
        assert_eq!((decision.mv, decision.proved), (Move::Pass, None), "{komi} {color}");
    }
    let mut position = go("..XXO.. ..X.O.. ..XOO.. ..XO... ..XO...", -2.5, Color::Black);
    position.set_scoring(Scoring::Territory);
    assert!([mv("D4"), Move::Pass].contains(&decide(&position, Ending::Agreed, 3000).mv));
}

#[test]
fn an_invasion_that_both_players_leave_open_is_dead() {
    let rows =
        ".OXX..... .OOX.X.O. .OXX..O.. ..OXXX.O. .OOOOXXX. ....OOX.. OOOOXX... OXXX..... XX.......";
    assert_eq!(stones(&ownership(&go(rows, 6.5, Color::Black)), Status::Dead), ["G7", "H6", "H8"]);
}

#[test]
fn it_does_not_pass_while_the_first_to_move_wins_a_fight() {
    let moves = "E5 C3 G3 C7 F7 C5 E2 E8 F8 E3 D8 F3 F2 G4 F4 E4 F5 G2 H3 H2 H4 D2 C8 B6 J2 E1 B8 \
                 D7 E7 D5 D6 H1 B7 C6 E6 A7 A8 A6 J3 D4 J1";
    assert_eq!(decide(&after(Variant::Go, "9", moves), Ending::Agreed, 3000).mv, mv("F1"));
}

#[test]
fn it_plays_on_after_an_early_pass() {
    assert_ne!(
        decide(&after(Variant::Go, "9", "C3 G7 G3 pass"), Ending::Agreed, 1000).mv,
        Move::Pass
    );
}

#[test]
fn it_resigns_a_hopeless_game_but_not_at_the_start() {
    let open = "...X... .X.X.X. ...X... XXXXXXX ...X.O. .X.X... ...X...";
    assert!(decide(&go(open, 0.5, Color::White), Ending::Agreed, 2000).resigns);
    let mut position = after(Variant::Go, "7", "");
    position.set_komi(45.0);
    assert!(!decide(&position, Ending::Agreed, 2000).resigns);
    position.set_komi(100.0);
    let decision = decide(&position, Ending::Agreed, 2000);
    assert_eq!((decision.mv, decision.resigns), (Move::Pass, false));
}

#[test]
fn it_kills_at_the_vital_point() {
    let rows = "...OX.X OOOOXXX XXXXX.X ....XXX XXXXXXX OOOOOOO .O.O.O.";
    assert_eq!(decide(&go(rows, 14.5, Color::Black), Ending::Agreed, 2000).mv, mv("B7"));
}

#[test]
fn a_small_endgame_is_proved_and_an_opening_is_not_attempted() {
    let decision = decide(&after(Variant::NoGo, "3", ""), Ending::Agreed, 100_000);
    assert_eq!(decision.proved.map(|proved| proved.outcome), Some(Outcome::Win(Color::Black)));
    let limits = Limits::repeatable(1000);
    let budget = Budget::start(&limits);
    let opening = after(Variant::NoGo, "7", "");
    let decision = StrongPlayer::default().choose(&opening, Ending::Agreed, &budget, 1, None);
    assert_eq!((decision.proved, decision.estimate.playouts()), (None, budget.nodes()));
}

#[test]
fn it_keeps_a_deadline_on_the_largest_board() {
    let (position, time) = (after(Variant::Go, "25", ""), Duration::from_millis(100));
    let limits = Limits::default().time(time).threads(2);
    // A busy machine can delay any one reply.
    assert!((0..5).any(|seed| {
        let start = Instant::now();
        StrongPlayer::default().choose(
            &position,
            Ending::Agreed,
            &Budget::start(&limits),
            seed,
            None,
        );
        start.elapsed() < time
    }));
}
