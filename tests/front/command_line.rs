//! Options and exit statuses.

use crate::run;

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
        ("solve --margin", "--game go"),
        ("solve --batch - D4", "--batch"),
        ("solve --batch - --svg a.svg", "--svg"),
        ("review", "FILE"),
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
        ("solve --batch missing.txt", "cannot read missing.txt"),
        ("solve --batch .", "cannot read ."),
        ("review missing.sgf", "cannot read missing.sgf"),
        ("regress missing.gtp", "cannot read missing.gtp"),
    ] {
        let run = run(arguments, "");
        assert_eq!((run.status, run.errors.lines().count()), (1, 1), "{arguments}: {run:?}");
        assert!(run.errors.contains(cause), "{arguments}: {run:?}");
    }
}
