//! Positions as Gomoku and Renju players write them.

use std::fs;

use crate::{folder_with, run, run_in, run_on_cases};

/// Black has a four on row 8, with its gap at the ninth column.
const GAP: &str = "g8g9h8h9j8j9k8a1";

#[test]
fn an_answer_comes_in_the_notation_of_the_question() {
    for (question, answer) in [
        (GAP.into(), "b i8\nline: i8\n"),
        (format!("--game renju {}", GAP.to_uppercase()), "b i8\nline: i8\n"),
        ("--notation club g8 g9 h8 h9 j8 j9 k8 a1".into(), "b i8\nline: i8\n"),
        ("--black g8,h8,j8,k8 --white i1,a1,a3,a5".into(), "b i8\nline: i8\n"),
        ("--size 15 G8 G9 H8 H9 K8 K9 L8 A1".into(), "b J8\nline: J8\n"),
        ("--size 15 --notation gtp g8g9h8h9k8k9l8a1".into(), "b J8\nline: J8\n"),
        ("--game tictactoe a1a2b1b2".into(), "b c1\nline: c1\n"),
    ] {
        let run = run(&format!("solve {question}"), "");
        assert_eq!((run.output.as_str(), run.errors.as_str()), (answer, ""), "{question}");
    }
}

#[test]
fn every_form_of_the_answer_keeps_to_it() {
    let folder = folder_with(&[]);
    let solve = format!("solve {GAP} --values --nodes 300 --json --svg a.svg --proof a.gz");
    let json = run_in(folder.path(), &solve, "").output;
    assert!(json.contains(r#""move":"i8""#) && json.contains(r#""i8":"win""#), "{json}");
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(
        svg.contains("wins with i8") && svg.contains(">o</text>") && !svg.contains(">P</text>")
    );
    let verified = run_in(folder.path(), "verify a.gz --notation club", "").output;
    assert!(verified.contains("move black k8\n"), "{verified}");
    assert_eq!(
        run("solve --batch -", format!("{GAP}\nA1 A2 B1 B2 C1 C2 D1 D2")).output,
        "b i8\nb E1\n"
    );
}

#[test]
fn moves_that_could_be_meant_either_way_get_one_warning() {
    let doubtful = "g8 g9 h8 h9 j8 j9 k8";
    let single = run(&format!("solve --game renju {doubtful}"), "");
    assert_eq!(single.first_line(), "b");
    let batch = run("solve --game renju --batch -", format!("{doubtful}\n{doubtful}"));
    let folder = folder_with(&[("moves.txt", doubtful)]);
    for run in [single, batch, run_in(folder.path(), "solve --game renju --file moves.txt", "")] {
        assert!(
            run.errors.lines().count() == 1 && run.errors.contains("--notation club"),
            "{run:?}"
        );
    }
    assert_eq!(run(&format!("solve --game renju --notation gtp {doubtful}"), "").errors, "");
}

#[test]
fn set_up_stones_come_before_the_moves() {
    let solve = |position: &str| run(&format!("solve --game tictactoe {position}"), "");
    assert_eq!(solve("--black A1,B1 --white A2,B2").first_line(), "b C1");
    assert_eq!(solve("--black A1,B1 --white A2,B2 --turn w").first_line(), "w C2");
    assert_eq!(solve("--black A1 --black B1 --white A2 --turn W B2").first_line(), "b C1");
    assert!(solve("--black A1,B1 --white A2").errors.contains("--turn w"));
}

#[test]
fn a_file_can_be_stopped_and_continued_in_its_own_notation() {
    let folder = folder_with(&[("game.txt", &format!("{GAP}i8"))]);
    let solve =
        |options: &str| run_in(folder.path(), &format!("solve --file game.txt {options}"), "");
    assert_eq!(solve("").first_line(), "b");
    assert_eq!(solve("--move 9").first_line(), "b i8");
    assert_eq!(solve("--move 7 k8 a1").first_line(), "b i8");
    fs::write(folder.path().join("start.txt"), "g8 a1 h8 a2 j8 a4").unwrap();
    assert_eq!(run_in(folder.path(), "solve --file start.txt k8 i3", "").first_line(), "b i8");
    assert!(solve("--move 11").errors.contains("it has no move 11"));
}

#[test]
fn renjunet_records_are_read() {
    let sgf = run_on_cases("review --game renju --nodes 100 game.rif", "").output;
    let moves: Vec<_> = sgf.split(';').skip(2).filter_map(|node| node.get(..5)).collect();
    assert!(moves.concat().starts_with("B[hh]W[ig]B[ji]W[gg]B[ii]W[hg]B[jg]"), "{sgf}");
    let rif = r#"<?xml version="1.0" encoding="UTF-8"?><database>
        <rules><rule id="1" name="RIF"><info>&lt;move&gt;</info></rule><rule id="7" name="Gomoku - Swap 2"/></rules>
        <games><game id="1" rule="RULE"><move>h8 i9</move></game><game><move>h8</move></game></games></database>"#;
    for (rule, game) in [("1", "GN[Renju]"), ("7", "GN[Standard]")] {
        let folder = folder_with(&[("games.rif", &rif.replace("RULE", rule))]);
        let run = run_in(folder.path(), "review --nodes 100 games.rif", "");
        assert!(run.output.contains(game) && run.errors.contains("several games"), "{run:?}");
    }
}

#[test]
fn the_terminal_game_keeps_to_club_notation() {
    let output = run(&format!("play {GAP}"), "hint\n8 i\nundo\n").output;
    for said in
        ["such as b2", " h i j ", "Hint: i8", "a stone at i8", "row: g8 h8 i8 j8 k8", "back i8"]
    {
        assert!(output.contains(said), "no {said:?} in {output}");
    }
}
