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
        ("solve --notation gtp I5", "no column I"),
        ("solve game.sgf", "use --file game.sgf"),
        ("solve --move 3", "--file"),
        ("--encoding klingon", "shift_jis"),
        ("--scoring stones", "territory"),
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
        ("solve h8 h9", "outside the board, which is 7x7 (--size changes it)"),
        ("solve --black A1,B2 --white b2", "--white B2: the point is given twice"),
        ("solve --black H1", "--black H1: the point is outside"),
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

#[test]
fn help_shows_only_the_options_that_a_subcommand_uses() {
    let shows =
        |subcommand, option| run(&format!("{subcommand} --help"), "").output.contains(option);
    assert!(shows("solve", "--notation") && shows("play", "--player") && shows("", "--dialect"));
    assert!(
        !shows("solve", "--player") && !shows("verify", "--komi") && !shows("jobs list", "--game")
    );
    assert_eq!(run("solve --game tictactoe --player random A1 A2 B1 B2", "").first_line(), "b C1");
}

#[test]
fn a_node_limit_makes_an_answer_repeatable() {
    let answer = || {
        let output = run("solve --size 9 --nodes 3000 --threads 1 --json", "").output;
        let answer: serde_json::Value = serde_json::from_str(&output).unwrap();
        (answer["winner"].to_string(), answer["nodes"].as_u64().unwrap())
    };
    let (winner, nodes) = answer();
    assert!(winner == "\"unknown\"" && (3000..4000).contains(&nodes), "{winner} {nodes}");
    assert_eq!(answer(), (winner, nodes));
}

#[test]
fn a_message_cannot_steer_the_terminal() {
    let errors = run("solve --file \x1b[2Jgame.sgf", "").errors;
    assert!(errors.contains(r"cannot read \u{1b}[2Jgame.sgf"), "{errors}");
}
