//! Options, exit statuses and `stoneproof solve`.

use crate::{folder_with, run, run_in};

#[test]
fn wrong_usage_exits_2_with_one_line_that_names_the_cause() {
    for (arguments, cause) in [
        ("--game chess", "chess"),
        ("--size 26", "from 1 to 25"),
        ("--connect 9", "3 to 8"),
        ("--game renju --connect 6", "renju"),
        ("--game go --connect 5", "go is not played to a row"),
        ("--komi nan", "decimal"),
        ("--ko japanese", "positional"),
        ("--timelimit -1", "positive"),
        ("--threads 0", "--threads"),
        ("--player lookahead", "does not play gomoku"),
        ("--game go --capture-depth 0", "--capture-depth"),
        ("gomocup --game go", "no go"),
        ("json player --game nogo", "nogo"),
        ("json", "ROLE"),
        ("play --human green", "black or white"),
        ("solve I5", "no column I"),
        ("regress", "FILE"),
    ] {
        let run = run(arguments, "");
        assert_eq!((run.status, run.errors.lines().count()), (2, 1), "{arguments}: {run:?}");
        assert!(run.errors.contains(cause) && run.output.is_empty(), "{arguments}: {run:?}");
    }
}

#[test]
fn failed_work_exits_1_with_one_line_that_names_the_cause() {
    for (arguments, cause) in [
        ("solve D4 d4", "move 2, D4: the point is not empty"),
        ("solve H1", "outside the board"),
        ("solve --file missing.sgf", "cannot read missing.sgf"),
        ("regress missing.gtp", "cannot read missing.gtp"),
    ] {
        let run = run(arguments, "");
        assert_eq!((run.status, run.errors.lines().count()), (1, 1), "{arguments}: {run:?}");
        assert!(run.errors.contains(cause), "{arguments}: {run:?}");
    }
}

#[test]
fn solve_prints_the_verdict_and_then_the_line() {
    for arguments in ["solve --game tictactoe A1 A2 B1 B2", "--game TicTacToe solve a1,a2, b1,b2"] {
        assert_eq!(run(arguments, "").output, "b C1\nline: C1\n");
    }
    assert_eq!(run("solve --game tictactoe A1 A2 B1 B2 C1", "").output, "b\n");
}

#[test]
fn solve_goes_on_from_a_file() {
    let folder = folder_with(&[("game.sgf", "(;SZ[3];B[ac];W[ab];B[bc])")]);
    let run = run_in(folder.path(), "solve --game tictactoe --file game.sgf B2", "");
    assert_eq!(run.output, "b C1\nline: C1\n");
}

#[test]
fn the_komi_option_outranks_the_file() {
    let folder = folder_with(&[("game.sgf", "(;SZ[3]KM[9.5];B[bb];W[];B[])")]);
    let solve =
        |komi| run_in(folder.path(), &format!("solve --game go --file game.sgf {komi}"), "");
    assert_eq!(solve("").output, "w\n");
    assert_eq!(solve("--komi 9").output, "draw\n");
}
