//! `stoneproof json rules` and `stoneproof json player`.

use std::fs;

use serde_json::{Value, json};

use crate::{names_in, public, run};

const CRAZY: &str = "GO has gone crazy!";

/// Rows separated by `/`, with `.` for an empty cell.
fn board(rows: &str) -> Value {
    let cells = |row: &str| Value::from_iter(row.replace('.', " ").chars().map(String::from));
    rows.split('/').map(cells).collect()
}

/// Boards separated by spaces, newest first.
fn boards(history: &str) -> Value {
    history.split(' ').map(board).collect()
}

fn replies(arguments: &str, messages: &[Value]) -> Value {
    let input: Vec<_> = messages.iter().map(|message| format!("{message:#}")).collect();
    let run = run(arguments, format!("\u{feff}{}", input.join("\r\n")));
    assert_eq!(run.status, 0, "{run:?}");
    serde_json::from_str(&run.output).unwrap()
}

#[test]
fn the_rule_checker_scores_and_judges() {
    let requests = [board("B./.."), board("BW/.."), json!(["W", "pass"]), board("B")];
    let expected = json!([{"B": 4, "W": 0}, {"B": 1, "W": 1}, true, {"B": 1, "W": 0}]);
    assert_eq!(replies("json rules", &requests), expected);
    assert_eq!(replies("json rules", &[]), json!([]));
}

#[test]
fn only_a_possible_history_allows_a_move() {
    for (stone, point, history, is_legal) in [
        ("B", "1-1", "../..", true),
        ("W", "1-1", "../..", false),
        ("B", "2-2", "B./..", false),
        ("W", "2-2", "B./.. ../..", true),
        ("W", "1-1", "B./.. ../..", false),
        ("W", "1-1", "../.. ../..", true),
        ("W", "2-2", "BB/.. ../..", false),
        ("B", "2-2", "W./.. ../.. ../..", true),
        ("W", "2-2", "B./.. ../.. ../..", false),
        ("W", "2-2", "W./.. W./.. ../..", true),
        ("B", "2-2", "B./.. B./.. B./..", false),
        ("B", "1-2", "W.W./BW../..../.... .BW./BW../..../.... .BW./.W../..../....", false),
        ("B", "2-1", "W.W./BW../..../.... .BW./BW../..../.... .BW./.W../..../....", false),
        ("B", "4-4", "W.W./BW../..../.... .BW./BW../..../.... .BW./.W../..../....", true),
        ("W", "1-1", "../.. .../.../...", false),
    ] {
        let request = json!([stone, [point, boards(history)]]);
        assert_eq!(
            replies("json rules", &[request]),
            json!([is_legal]),
            "{stone} {point} {history}"
        );
    }
}

#[test]
fn the_player_plays_game_after_game() {
    let messages = [
        json!(["register"]),
        json!(["receive-stones", "W"]),
        json!(["make-a-move", boards("B./.. ../..")]),
        json!(["make-a-move", boards("../..")]),
        json!(["end-game"]),
        json!(["receive-stones", "B"]),
        json!(["make-a-move", boards(".")]),
    ];
    let expected = json!(["no name", "1-2", "This history makes no sense!", "OK", "pass"]);
    assert_eq!(replies("json player", &messages), expected);
}

#[test]
fn the_capture_player_looks_as_deep_as_it_is_told() {
    let history = ["..W../.BB..", "...../.BB..", "...../.B..."]
        .map(|top| top.to_owned() + &"/.....".repeat(3));
    let messages = [
        json!(["register"]),
        json!(["receive-stones", "B"]),
        json!(["make-a-move", boards(&history.join(" "))]),
    ];
    for (depth, point) in [(1, "1-1"), (2, "4-1"), (3, "2-1")] {
        let arguments = format!("json player --capture-depth {depth}");
        assert_eq!(replies(&arguments, &messages), json!(["no name", point]));
    }
}

#[test]
fn a_message_out_of_order_or_shape_is_the_last() {
    let (register, stones) = (json!(["register"]), json!(["receive-stones", "B"]));
    assert_eq!(replies("json player", &[stones.clone(), register.clone()]), json!([CRAZY]));
    for message in [
        register.clone(),
        stones.clone(),
        json!(7),
        json!(["make-a-move", []]),
        json!(["make-a-move", boards(". . . .")]),
        json!(["make-a-move", boards("../.")]),
        json!(["make-a-move", boards("X")]),
    ] {
        let messages = [register.clone(), stones.clone(), message, json!(["end-game"])];
        assert_eq!(replies("json player", &messages), json!(["no name", CRAZY]));
    }
    assert_eq!(replies("json rules", &[json!(["B", ["3-1", boards("../..")]])]), json!([CRAZY]));
}

#[test]
fn unreadable_input_is_placed_and_the_replies_so_far_stay_valid() {
    for (text, cause) in [
        ("\n [oops]".to_owned(), "line 2 column 3"),
        ("[".repeat(200), "recursion limit"),
        (format!("\"{}\"", "x".repeat(1 << 20)), "larger than 1 MiB"),
        (format!("[{}0]", r#"{"":0},"#.repeat(10_000)), "more than 10000 brackets"),
    ] {
        let run = run("json player", format!("[\"register\"]{text}"));
        assert_eq!((run.status, run.output.as_str()), (1, "[\"no name\"]\n"));
        assert!(run.errors.contains(cause), "{run:?}");
    }
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_pairs_pass() {
    let mut pairs = 0;
    for (stage, role) in [("4.1", "rules"), ("5.1", "player"), ("5.2", "player --capture-depth 1")]
    {
        let folder = public("go-json").join(stage);
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
        for name in names_in(&folder).iter().filter(|name| name.contains("input")) {
            let output = run(&format!("json {role}"), read(name)).output;
            let [output, expected] = [output, read(&name.replace("input", "output"))]
                .map(|text| serde_json::from_str::<Value>(&text).unwrap());
            assert_eq!(output, expected, "{stage}/{name}");
            pairs += 1;
        }
    }
    assert_eq!(pairs, 166);
}
