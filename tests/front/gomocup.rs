//! `stoneproof gomocup`.

use std::time::{Duration, Instant};

use crate::run;
use crate::support::Gtp;

/// The replies to commands that are separated by `;`.
fn replies(options: &str, commands: &str) -> Vec<String> {
    let run = run(&format!("gomocup {options}"), commands.replace(';', "\r\n"));
    assert_eq!((run.status, run.errors.as_str()), (0, ""));
    run.output.lines().map(String::from).collect()
}

#[test]
fn a_manager_is_answered() {
    let about = format!(r#"name="stoneproof", version="{}""#, env!("CARGO_PKG_VERSION"));
    let commands = "INFO folder C:\\x;ABOUT;;START 20;RECTSTART 2,1;TURN 0,0;TAKEBACK 1,0;begin;\
                    RESTART;TURN 1,0;YXSHOW;END;ABOUT";
    let expected = [&about, "OK", "OK", "1,0", "OK", "1,0", "OK", "0,0", "UNKNOWN"];
    assert_eq!(replies("", commands), expected);
}

#[test]
fn a_bad_command_gets_an_error_and_changes_nothing() {
    for command in [
        "START 26",
        "START",
        "TURN 2,0",
        "TURN -1,0",
        "TURN a1",
        "TAKEBACK 0,0",
        "SWAP2BOARD;0,0;DONE",
        "SWAP2BOARD;DONE",
        "YXBOARD;0,0;DONE",
        "YXNBEST 0",
        "YXSWAP2STEP2",
        "BOARD;1,0,1;1,0,2;DONE",
        "BOARD;1,0,3;0,0,1;DONE",
        "INFO rule 3;TURN 1,0;INFO rule 0",
    ] {
        let replies = replies("", &format!("RECTSTART 2,1;{command};TURN 0,0"));
        assert!(replies[1].starts_with("ERROR "), "{command}: {replies:?}");
        assert_eq!(replies[2..], ["1,0"], "{command}");
    }
    assert_eq!(replies("", "BEGIN"), ["ERROR no game has been started"]);
}

#[test]
fn an_unknown_block_gets_one_reply() {
    for (commands, unknown) in [
        ("YXBLOCK;7,7;8,7;9,9;DONE", 1),
        ("yxblock;7, 7, 1;;-1 0;h8;done", 1),
        ("YXBLOCK;DONE;YXBLOCK;7,7;DONE", 2),
        ("YXDRAW;YXBLOCK;7,7,1;DONE;YXBALANCEONE 2", 3),
        ("YXBLOCK;7,7,1", 1),
        ("YXBLOCK;DONE;7,7,1;DONE", 3),
    ] {
        let expected = [vec!["UNKNOWN"; unknown], vec!["OK"]].concat();
        assert_eq!(replies("", &format!("{commands};START 15")), expected, "{commands}");
    }
}

#[test]
fn an_unknown_command_is_answered_before_more_input_comes() {
    let mut engine = Gtp::start("gomocup");
    for _ in 0..2 {
        engine.send("YXDRAW");
        assert_eq!(engine.receive_line(), "UNKNOWN");
    }
}

#[test]
fn an_error_repeats_little_of_its_line() {
    let padded = format!("{}1,0", "0".repeat(100_000));
    for reply in
        &replies("", &format!("START 5;TAKEBACK {padded};BOARD;1,0,1;{padded},2;DONE"))[1..]
    {
        assert!(reply.starts_with("ERROR ") && reply.len() < 300, "{reply:.300}");
    }
}

#[test]
fn the_game_clock_decides_unless_a_time_limit_was_given() {
    let seconds = |options: &str, info: &str| {
        let mut engine = Gtp::start(&format!("gomocup --threads 1 --player solver {options}"));
        engine.send(format!("{info};START 20").replace(';', "\n"));
        assert_eq!(engine.receive_line(), "OK");
        let started = Instant::now();
        engine.send("TURN 9,9");
        assert!(engine.receive_line().contains(','));
        started.elapsed().as_secs_f64()
    };
    // A move gets a 25th of the game's time.
    assert!((1.5..20.0).contains(&seconds("", "INFO timeout_match 50000")));
    for (options, info) in [
        ("--timelimit 0.1", "INFO timeout_match 1000000"),
        ("", "INFO timeout_turn 100;INFO timeout_match 1000000"),
        ("", "INFO timeout_match 0;INFO time_left 2147483647"),
    ] {
        assert!(seconds(options, info) < 20.0, "{options} {info}");
    }
}

#[test]
fn the_rule_decides_what_wins() {
    // The engine, which is Black, can make six at 4,0. The opponent can make five at 4,2.
    let own = "0,0,1;1,0,1;2,0,1;3,0,1;5,0,1";
    let board = format!("RECTSTART 6,3;BOARD;{own};0,2,2;1,2,2;2,2,2;3,2,2;5,1,2;DONE");
    for (rule, mv) in [(0, "4,0"), (1, "4,2"), (4, "4,2")] {
        assert_eq!(
            replies("", &format!("INFO timeout_turn 30000;INFO rule {rule};{board}"))[1],
            mv
        );
    }
}

#[test]
fn the_manager_s_limits_outrank_a_longer_option() {
    for limits in ["timeout_turn 0", "timeout_turn 50", "timeout_match 1000", "time_left -5"] {
        let started = Instant::now();
        let commands = format!("INFO max_memory 1000;INFO {limits};START 20;TURN 9,9");
        assert!(replies("--timelimit 60", &commands)[1].contains(','));
        assert!(started.elapsed() < Duration::from_secs(5), "{limits}");
    }
}

#[cfg(unix)]
#[test]
fn a_pbrain_name_chooses_the_protocol() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("pbrain-stoneproof");
    std::os::unix::fs::symlink(crate::support::PROGRAM, &link).unwrap();
    assert_cmd::Command::new(link).write_stdin("START 15\n").assert().stdout("OK\n");
}

#[test]
fn swap2_takes_the_better_colour_and_play_goes_on() {
    let step = |commands: &str| {
        replies("--nodes 20000 --threads 1 --seed 1", &format!("START 15;SWAP2BOARD;{commands}"))
    };
    let opened = step("DONE;TURN 0,0");
    assert_eq!([1, 2].map(|at| opened[at].split(' ').count()), [3, 1], "{opened:?}");
    // Black has an open three, so the engine takes Black, and after White's move makes it four.
    let swapped = step("6,7;0,0;7,7;0,14;8,7;DONE;TURN 14,0");
    assert!(step("7,7;0,0;8,8;DONE")[1] == "SWAP" && swapped[1] == "SWAP", "{swapped:?}");
    assert!(["5,7", "9,7"].contains(&&*swapped[2]), "{swapped:?}");
    assert_eq!(step("6,7,2;0,0,1;7,7,2;0,14,1;8,7,2;DONE;TURN 14,0"), swapped);
    assert_eq!(step("0,0;7,7;14,14;8,8;0,14;DONE")[1].matches(',').count(), 1);
}

#[test]
fn yixin_board_starts_the_program_without_arguments_and_sees_fouls() {
    let start =
        "info show_detail 1;yxshowinfo;START 15 15;INFO max_node -1;INFO rule 2;yxhashclear";
    let board = "yxboard;5,9,1;0,0,2;6,9,1;0,14,2;7,7,1;14,0,2;7,8,1;14,14,2;done;yxshowforbid";
    let ended = run("", format!("{start};{board};yxstop;end").replace(';', "\n"));
    let lines: Vec<_> =
        ended.output.lines().skip_while(|it| it.starts_with("MESSAGE INFO")).collect();
    assert_eq!(lines, ["OK", "FORBID 0709."]);
}

#[test]
fn yxnbest_lists_moves_until_yxstop() {
    let mut engine = Gtp::start("gomocup --threads 1 --timelimit 300");
    engine.send("start 15 15\nyxboard\n7,7,1\n8,8,2\ndone\nyxnbest 3");
    while !engine.receive_line().starts_with("MESSAGE (3) about ") {}
    let started = Instant::now();
    engine.send("yxstop");
    while engine.receive_line().starts_with("MESSAGE ") {}
    assert!(started.elapsed() < Duration::from_secs(30));
    engine.send("restart");
    assert_eq!(engine.receive_line(), "OK");
}
