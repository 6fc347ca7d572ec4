//! `solve --explain` and `--tree`, and the same in GoGui's menu.

use std::fs;

use serde_json::{Value, json};

use crate::{folder_with, run, run_in};

/// Black has two open twos that cross on H8.
const FORK: &str = "--size 15 --timelimit 60 F8 A1 G8 A15 H6 P1 H7 P15";

fn explained(arguments: &str) -> Value {
    serde_json::from_str(&run(&format!("solve --explain --json {arguments}"), "").output).unwrap()
}

#[test]
fn a_win_has_its_length_its_method_and_an_answer_to_every_move() {
    let answer = explained(FORK);
    let told = ["move", "plies", "length", "by"].map(|key| answer[key].clone());
    assert_eq!(json!(told), json!(["H8", 5, "shortest", "threats"]));
    assert!(answer["other"].is_string() && answer["main_line"][0] == "H8", "{answer}");
    let defences = answer["defences"].as_array().unwrap();
    assert!(!defences.is_empty() && defences.iter().all(|defence| defence["plies"] == 5));

    let text = run(&format!("solve --explain {FORK}"), "").output;
    assert!(
        text.contains("\nBlack wins by threats in 5 plies, and no win is shorter.\n"),
        "{text}"
    );
    assert!(text.contains("White's defences after H8:") && text.contains("any other move"));
}

#[test]
fn a_loss_to_fours_counts_the_defence_too() {
    let answer = explained("--size 15 --timelimit 60 F8 A1 G8 A15 H8 P1 J8");
    assert_eq!(json!([answer["move"], answer["plies"]]), json!([null, 2]));
    assert_eq!(explained("--size 15 --timelimit 60 F8 A1 G8 A15 H8 P1")["by"], "fours");
}

#[test]
fn a_draw_shows_its_pairs_in_text_json_and_svg() {
    let folder = folder_with(&[]);
    let draw = "--size 5x1 --connect 4 --timelimit 60";
    let text = run_in(folder.path(), &format!("solve {draw} --explain --svg a.svg"), "").output;
    assert!(text.contains("A draw by pairing.\nBlack stops White"), "{text}");
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert_eq!(svg.matches(r#"stroke-width="4""#).count(), 2);
    let pairs = &explained(draw)["pairs"];
    assert!(
        ["b", "w"].iter().all(|side| !["A1", "E1"].contains(&pairs[side][0][0].as_str().unwrap()))
    );
}

#[test]
fn a_tree_reads_back_as_the_won_game() {
    let folder = folder_with(&[]);
    for (game, position) in [("", FORK), ("--game nogo", "--size 3 --timelimit 60")] {
        let solved = run_in(folder.path(), &format!("solve {game} {position} --tree t.sgf"), "");
        let sgf = fs::read_to_string(folder.path().join("t.sgf")).unwrap();
        assert!(sgf.matches("\n(;").count() > 1 && sgf.contains("has won."), "{sgf}");
        let end = run_in(folder.path(), "solve --file t.sgf --explain", "");
        assert!(solved.output.starts_with(end.first_line()) && end.output.contains("is over"));
    }
    let unknown = run_in(folder.path(), "solve --game go --nodes 1 --tree none.sgf", "");
    assert_eq!((unknown.status, unknown.first_line()), (1, "unknown"));
}

#[test]
fn gogui_gets_words_marks_and_a_file() {
    let folder = folder_with(&[]);
    let script =
        "play b B2\nplay w B1\nstoneproof-explain\nstoneproof-defences\nstoneproof-tree t.sgf";
    let ended = run_in(folder.path(), "--game tictactoe --timelimit 60", script);
    let [words, marks] = ended.replies()[..] else { panic!("{ended:?}") };
    assert!(words.starts_with("Black wins by fours in 5 plies"), "{words}");
    assert!(marks.starts_with("VAR b ") && marks.contains(" 5\nTEXT Black wins"), "{marks}");
    assert!(folder.path().join("t.sgf").exists());
}
