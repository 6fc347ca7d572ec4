//! `stoneproof gomocup`.

use std::time::{Duration, Instant};

use crate::run;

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
        "BOARD;1,0,1;1,0,2;DONE",
        "BOARD;1,0,3;0,0,1;DONE",
        "INFO rule 2;TURN 1,0;INFO rule 0",
    ] {
        let replies = replies("", &format!("RECTSTART 2,1;{command};TURN 0,0"));
        assert!(replies[1].starts_with("ERROR "), "{command}: {replies:?}");
        assert_eq!(replies[2..], ["1,0"], "{command}");
    }
    assert_eq!(replies("", "BEGIN"), ["ERROR no game has been started"]);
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
