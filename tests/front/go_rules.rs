//! Go as servers play it: rule sets, handicaps and clocks.

use std::time::{Duration, Instant};

use crate::support::Gtp;
use crate::{folder_with, run, run_in, run_on_cases};

const HANDICAP_GAME: &str = include_str!("../cases/handicap.gtp");
const SEND_TWO_RETURN_ONE: &str = include_str!("../cases/send-two-return-one.gtp");

#[test]
fn white_is_compensated_for_a_handicap_as_the_rules_say() {
    for (rules, score) in
        [("kgs-rules chinese", "W+0.5"), ("kgs-rules AGA", "B+0.5"), ("", "B+2.5")]
    {
        let game = HANDICAP_GAME.replace("kgs-rules chinese", rules);
        let folder = folder_with(&[]);
        let played = run_in(folder.path(), "--game go", game + "score\nprintsgf a.sgf");
        assert_eq!(played.replies(), [score, score], "{rules}");
        let loaded = run_in(folder.path(), "--game go", "loadsgf a.sgf\nfinal_score");
        assert_eq!((loaded.replies(), loaded.errors.as_str()), (vec![score], ""), "{rules}");
    }
}

#[test]
fn a_proof_counts_the_compensation_too() {
    let folder = folder_with(&[("a.sgf", "(;SZ[3]KM[7.5]RU[Chinese]HA[2]AB[bb][ba])")]);
    assert_eq!(
        run_in(folder.path(), "solve --game go --file a.sgf --komi 6.5", "").first_line(),
        "b"
    );
    let game = "(;SZ[3]KM[0.1]RU[Chinese]HA[2]AB[bb][ba];W[];B[])";
    let folder = folder_with(&[("a.sgf", game)]);
    run_in(folder.path(), "solve --game go --file a.sgf --proof a.gz", "");
    assert!(run_in(folder.path(), "verify a.gz", "").output.starts_with("b\ngame go komi 2.1 "));
}

#[test]
fn japanese_and_korean_rules_have_simple_ko() {
    for (options, rules, replies) in [
        ("", "kgs-rules japanese", &[][..]),
        ("", "kgs-rules korean", &[]),
        ("--scoring territory", "", &[]),
        ("--scoring territory --ko positional", "", &["? illegal move"]),
        ("", "kgs-rules new_zealand", &["? unsupported rules", "? illegal move"]),
    ] {
        let run = run(&format!("--game go {options}"), format!("{rules}\n{SEND_TWO_RETURN_ONE}"));
        assert_eq!(run.replies(), replies, "{options} {rules}");
    }
}

#[test]
fn a_records_rules_last_for_its_game_and_give_way_to_the_users() {
    let ko_rules = |options: &str, script: &str| {
        let script =
            format!("{script}\nloadsgf japanese.sgf\ngo_param_rules\nclear_board\ngo_param_rules");
        let run = run_on_cases(&format!("--game go {options}"), script);
        run.replies().iter().map(|it| it.rsplit(' ').next().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(ko_rules("", ""), "simple pos_superko");
    assert_eq!(ko_rules("", "kgs-rules aga"), "simple superko");
    assert_eq!(ko_rules("--ko situational", ""), "superko superko");
    assert_eq!(ko_rules("", "go_param_rules ko_rule superko"), "superko superko");
}

#[test]
fn a_saved_game_has_all_of_its_rules() {
    for (options, properties) in [
        ("--game go --scoring territory", "RU[Japanese]"),
        ("--game go --scoring territory --ko situational", "RU[Japanese]SPKO[situational]"),
        ("--game go --ko simple", "KM[7.5]SPKO[simple]"),
        ("--game standard --connect 4", "SPCONNECT[4]"),
    ] {
        let folder = folder_with(&[]);
        let saved = run_in(folder.path(), options, "printsgf a.sgf\nprintsgf");
        assert!(saved.output.contains(properties), "{saved:?}");
        let game = options.split(' ').take(2).collect::<Vec<_>>().join(" ");
        assert_eq!(run_in(folder.path(), &game, "loadsgf a.sgf\nprintsgf").output, saved.output);
    }
}

#[test]
fn a_proof_says_that_it_is_by_area() {
    let solved = run_on_cases("solve --game go --file fox-komi.sgf --json", "");
    assert!(solved.errors.contains("by area") && solved.output.contains(r#""scoring":"area""#));
    assert!(run("--game go --size 2 --scoring territory", "solve").errors.contains("by area"));
    assert_eq!(run_on_cases("solve --game go --file fox-komi.sgf --scoring area", "").errors, "");
}

#[test]
fn sizes_and_komi_are_read_as_controllers_send_them() {
    let run = run("--game go", "boardsize 9 7\nkomi 7,5\nprintsgf");
    assert!(run.replies()[0].contains("SZ[9:7]KM[7.5]"), "{run:?}");
}

/// Only the least time is checked here, which a busy machine cannot upset.
#[test]
fn the_game_clock_decides_unless_a_time_limit_was_given() {
    let mut engine = Gtp::start("--size 15 --threads 1");
    engine.ok("kgs-time_settings byoyomi 0 2 5");
    engine.ok("time_left b 2 5");
    engine.ok("stoneproof-param player solver");
    let started = Instant::now();
    engine.ok("genmove b");
    assert!(started.elapsed() > Duration::from_millis(1100));
}

#[test]
fn a_game_has_a_longest_length() {
    let passes = "b pass ".repeat(20_000);
    let run = run("--game go --size 2", format!("gogui-play_sequence {passes}\nplay w pass"));
    assert_eq!(run.replies(), ["? game is longer than 20,000 moves"]);
}
