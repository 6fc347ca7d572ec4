//! `make-tests`, `regress --program` and JSON lines for `--batch`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::PROGRAM;
use crate::{Run, folder_with, run, run_in};

/// Runs `tests.gtp` on a program, whose command line may have spaces.
fn graded(folder: &Path, program: &str, timeout: &str) -> Run {
    let mut command = assert_cmd::Command::new(PROGRAM);
    command.current_dir(folder).args(["regress", "--program", program, "--timeout", timeout]);
    let ended = command.arg("tests.gtp").output().unwrap();
    let [output, errors] = [ended.stdout, ended.stderr].map(|it| String::from_utf8(it).unwrap());
    Run { status: ended.status.code().unwrap(), output, errors }
}

#[test]
fn made_tests_pass_a_perfect_engine_and_fail_a_random_one() {
    for game in [
        "gomoku --size 6",
        "renju --size 7x6",
        "nogo --size 4",
        "capture-go --size 4",
        "go --size 3",
    ] {
        for command in ["solve", "genmove"] {
            let arguments =
                format!("make-tests --game {game} --count 8 --command {command} --seed 1");
            let made = run(&arguments, "");
            assert_eq!(made.output.matches("#? [").count(), 8, "{arguments}: {made:?}");
            let folder = folder_with(&[("tests.gtp", &made.output)]);
            let engine = format!("\"{PROGRAM}\" --game {game} --timelimit 60 --threads 1 --seed 1");
            let perfect = graded(folder.path(), &format!("{engine} --player solver"), "100");
            assert_eq!(perfect.status, 0, "{arguments}: {perfect:?}");
            assert_eq!(perfect.output.matches(" passed in ").count(), 8);
            if command == "genmove" {
                assert_eq!(
                    graded(folder.path(), &format!("{engine} --player random"), "100").status,
                    1
                );
            }
        }
    }
}

#[test]
fn a_seed_repeats_a_file_and_a_tiny_board_runs_out() {
    let made = || run("make-tests --game tictactoe --count 6 --seed 2", "").output;
    assert!(made() == made() && made().contains("draw (") && made().contains("b ("), "{}", made());
    let ended = run("make-tests --game tictactoe --size 2 --count 50", "");
    assert!(ended.status == 1 && ended.output.is_empty() && ended.errors.contains("no fresh"));
}

#[test]
fn the_number_of_a_test_does_not_tell_its_result() {
    let made = run("make-tests --game tictactoe --count 18 --seed 2", "").output;
    let patterns = made.lines().filter(|line| line.starts_with("#? "));
    let draws: Vec<_> = patterns.map(|pattern| pattern.contains("draw")).collect();
    assert!(draws[3..] != draws[..15], "{made}");
}

#[cfg(unix)]
#[test]
fn an_engine_that_hangs_crashes_or_babbles_fails_only_those_tests() {
    let engine = r#"echo "Welcome!"; moves=0
        while read -r line; do case "$line" in
            play*) moves=$((moves + 1)); printf '=\n\n' ;;
            *count) printf '= %s\n\n' $moves ;;
            *hang) sleep 1000 ;;
            *crash) echo "out of luck" >&2; exit 3 ;;
            *babble) yes ;;
            *) printf '? what\033\n\n' ;;
        esac; done"#;
    let tests = "play b A1\n1 hang\n#? []\n2 count\n#? [1]\nplay w A2\n3 crash\n#? []\n\
                 4 babble\n#? []\n5 count\n#? [2]\n6 other\n#? []\ncrash\n7 count\n#? [2]";
    let folder = folder_with(&[("engine.sh", engine), ("tests.gtp", tests)]);
    let ended = graded(folder.path(), "sh engine.sh", "2");
    for remark in [
        "test 1 FAILED in ",
        "no reply in 2 s",
        "test 2 passed",
        r#"the engine ended, saying "out of luck""#,
        "test 4 FAILED",
        "test 5 passed",
        r#"got "? what\u{1b}""#,
        "its position was not set up",
        "\n2 passed, 5 failed",
    ] {
        assert!(ended.output.contains(remark), "no {remark:?} in {}", ended.output);
    }
    assert!(ended.status == 1 && ended.errors.contains("Welcome!"), "{ended:?}");
    assert!(graded(folder.path(), "./missing", "3").errors.contains("cannot start ./missing"));
}

#[test]
fn a_batch_line_may_be_json_and_its_answer_repeats_the_id() {
    let lines = [
        r##"{"id": "#1", "moves": ["A1", "A2", "B1", "B2"]}"##,
        r#"{"id": 2, "black": "A1,B1", "white": ["A2", "B2"], "turn": "w"}"#,
        r#"{"id": 3, "move": "A1"}"#,
        "{broken",
    ];
    let folder = folder_with(&[]);
    fs::write(folder.path().join("batch"), lines.join("\r\n")).unwrap();
    let batch = |options| {
        run_in(folder.path(), &format!("solve --game tictactoe --batch batch {options}"), "")
    };
    let answers: Vec<Value> =
        batch("--json").output.lines().map(|it| it.parse().unwrap()).collect();
    let told: Vec<_> = answers.iter().map(|it| json!([it["id"], it["move"], it["line"]])).collect();
    assert_eq!(
        json!(told),
        json!([["#1", "C1", null], [2, "C2", null], [3, null, 3], [null, null, 4]])
    );
    assert_eq!(batch("").first_line(), "b C1\tid: \"#1\"");
}
