//! GTP's framing and failures, which regression files cannot check.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use crate::run;
use crate::support::{Gtp, PROGRAM};

#[test]
fn gtp_needs_no_flag_and_ends_with_its_input() {
    let run = run("", "\n \t\n# a comment\r\n0 protocol_version\r\n7 nonsense\nplay b A1\nname");
    assert_eq!(run.output, "=0 2\n\n?7 unknown command\n\n= \n\n= stoneproof\n\n");
    assert_eq!((run.status, run.errors.as_str()), (0, ""));
}

#[test]
fn quit_is_answered_and_nothing_after_it() {
    assert_eq!(run("gtp", "quit\nname\n").output, "= \n\n");
}

#[test]
fn a_refused_move_prints_nothing_but_its_reply() {
    let run = run("", "play b A1\nplay b A1\n");
    assert_eq!((run.output.as_str(), run.errors.as_str()), ("= \n\n? illegal move\n\n", ""));
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(PROGRAM);
    let command = command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped());
    let mut engine = command.spawn().unwrap();
    engine.stdin.as_mut().unwrap().write_all(b"name\n").unwrap();
    let ended = engine.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

#[track_caller]
fn assert_refused(engine: &mut Gtp, cases: &[(&str, &str)]) {
    let game = engine.ok("printsgf");
    for (command, failure) in cases {
        assert_eq!(engine.ask(command), format!("? {failure}"), "{command}");
        assert_eq!(engine.ok("printsgf"), game, "{command}");
    }
}

#[test]
fn a_bad_command_gets_the_standard_text_and_changes_nothing() {
    let mut engine = Gtp::start("");
    engine.ok("play b D4");
    let cases = [
        ("PLAY b A1", "unknown command"),
        ("score", "unknown command"),
        ("play B", "syntax error"),
        ("play null", "syntax error"),
        ("play c A1", "syntax error"),
        ("play w I1", "syntax error"),
        ("play w D4", "illegal move"),
        ("play w H1", "illegal move"),
        ("play w pass", "illegal move"),
        ("gogui-play_sequence w A1 b A2 w A1", "illegal move"),
        ("gogui-setup b A1", "board not empty"),
        ("genmove", "syntax error"),
        ("boardsize 99", "unacceptable size"),
        ("boardsize 0", "unacceptable size"),
        ("boardsize 99999999999999999999999", "unacceptable size"),
        ("boardsize seven", "syntax error"),
        ("komi inf", "syntax error"),
        ("gg-undo 2", "cannot undo"),
        ("final_score", "cannot score"),
        ("timelimit 0", "time limit must be an integer from 1 to 100"),
        ("timelimit 101", "time limit must be an integer from 1 to 100"),
        ("timelimit 1.5", "time limit must be an integer from 1 to 100"),
        ("time_settings 1 2", "syntax error"),
        ("kgs-time_settings hourglass 5", "syntax error"),
        ("loadsgf missing.sgf", "cannot load file"),
        ("printsgf missing/game.sgf", "cannot save file"),
    ];
    assert_refused(&mut engine, &cases);
}

#[test]
fn a_bad_go_command_gets_the_standard_text_and_changes_nothing() {
    let mut engine = Gtp::start("--game go --size 7");
    let cases = [
        ("fixed_handicap 5", "invalid number of stones"),
        ("fixed_handicap -2", "invalid number of stones"),
        ("place_free_handicap 1", "invalid number of stones"),
        ("place_free_handicap 49", "invalid number of stones"),
        ("set_free_handicap A1", "bad vertex list"),
        ("set_free_handicap A1 A1", "bad vertex list"),
        ("set_free_handicap A1 pass", "bad vertex list"),
        ("set_free_handicap A1 H8", "bad vertex list"),
        ("go_param_rules ko_rule none", "syntax error"),
        ("go_safe static", "syntax error"),
        ("kgs-rules new_zealand", "unsupported rules"),
        ("gogui-rules_game_id", "unknown command"),
    ];
    assert_refused(&mut engine, &cases);
    engine.ok("fixed_handicap 2");
    assert_refused(
        &mut engine,
        &[("undo", "cannot undo"), ("fixed_handicap 2", "board not empty")],
    );
}

#[test]
fn unreadable_lines_get_one_reply_each() {
    let mut engine = Gtp::start("");
    engine.ok("play b D4");
    assert_eq!(engine.ask(b"3 play w \xff\xfe"), "?3 line is not UTF-8");
    let longest = format!("name{}", " ".repeat((1 << 20) - 4));
    assert_eq!(engine.ok(&longest), "stoneproof");
    assert_eq!(engine.ask(format!("4 {longest}")), "?4 line is longer than 1 MiB");
    assert_eq!(engine.ask(longest.repeat(3)), "? line is longer than 1 MiB");
    assert_eq!(engine.ok("list_stones b"), "D4");
}

#[test]
fn an_idle_interrupt_does_not_stop_the_next_search() {
    let mut engine = Gtp::start("--game tictactoe --timelimit 60");
    engine.send("# interrupt");
    assert!(engine.ok("solve").starts_with("draw "));
}

#[test]
fn every_listed_command_is_known_and_documented() {
    let manual = include_str!("../../docs/gtp.md");
    for game in ["gomoku", "renju", "go", "nogo"] {
        let mut engine = Gtp::start(&format!("--game {game}"));
        for name in engine.ok("list_commands").lines() {
            assert_eq!(engine.ok(&format!("known_command {name}")), "true");
            assert!(manual.contains(&format!("`{name}")), "{name} is not in docs/gtp.md");
        }
    }
}

#[test]
fn the_solver_player_avoids_moves_that_are_proved_to_lose() {
    let four = include_str!("../cases/unblocked-four.gtp");
    let three = "boardsize 15\ngogui-play_sequence b C13 w E8 b H12 w F8 b M3 w G8\ngenmove b";
    for seed in 0..4 {
        let options = format!("--nodes 100000 --threads 1 --seed {seed}");
        assert_eq!(crate::run(&options, four).replies(), ["H8"]);
        let reply = crate::run(&options, three).replies().concat();
        assert!(["D8", "H8"].contains(&reply.as_str()), "{reply}");
    }
}
