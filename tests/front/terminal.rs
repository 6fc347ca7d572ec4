//! `stoneproof play`.

use crate::{folder_with, public, run, run_in};

const GO: &str = "play --game go --player first-legal";

#[track_caller]
fn assert_in_order(output: &str, lines: &[&str]) {
    let mut rest = output.lines();
    for line in lines {
        assert!(rest.any(|said| said == *line), "no {line:?} in its place in:\n{output}");
    }
}

#[test]
fn a_game_is_shown_move_by_move() {
    let run = run("play --game tictactoe --human o --player random --seed 1 --size 1", "quit");
    assert_eq!(
        run.output,
        "Playing tictactoe on 1x1. You are White (O), against the random player.\n\
         3 in a row wins.\n\
         Type a point such as B2, or help.\n\
         Black placed a stone at row 1, column A\n\n   A\n 1(X)\n\n\
         Draw\nType new, undo, save FILE or quit.\n> \n"
    );
}

#[test]
fn go_announces_captures_refusals_and_the_count() {
    let run = run(&format!("{GO} --size 3"), "b1\r\nB1\nd1\nz99\ni2\nwhat\n2 a\n");
    let lines = [
        "Black placed a stone at row 1, column B",
        "White placed a stone at row 1, column A",
        " 1(O)X .",
        "Forbidden: Point is not empty",
        "Forbidden: Point is outside board",
        "Forbidden: Point is outside board",
        "There is no column I: J comes after H",
        "Type a point such as B2, or help",
        "Black placed a stone at row 2, column A",
        "Captured 1 stone",
        "White placed a stone at row 3, column A",
        "White wins 8.5 to 3 (with komi)",
    ];
    assert_in_order(&run.output, &lines);
    assert_eq!(run.output.matches("White placed").count(), 2);
    assert!(run.status == 0 && !run.output.contains('\x1b'));
}

#[test]
fn two_passes_end_go() {
    let run = run("play --game go --player lookahead --size 1", "a1\npass\nhelp\n");
    assert_in_order(&run.output, &["Forbidden: Suicide rule", "Black passed"]);
    assert!(run.output.ends_with("White passed\nWhite wins 7.5 to 0 (with komi)\n"));
}

#[test]
fn a_game_can_be_counted_and_resigned() {
    let output = run(&format!("{GO} --size 3"), "b2\nscore\nresign\nhelp\n").output;
    assert!(output.ends_with("8.5 to 1 (with komi)\n> \nBlack resigned\nWhite wins\n"), "{output}");
}

#[test]
fn nogo_says_why_it_ended_and_a_won_game_cannot_be_resigned() {
    let output = run("play --game nogo --size 3x1", "b1\nresign\n").output;
    assert_in_order(&output, &["White has no legal move", "Black wins"]);
    assert!(!output.contains("resigned"));
}

#[test]
fn a_ko_may_not_be_retaken() {
    let folder = folder_with(&[("ko.sgf", "(;SZ[4]AB[bd][ac]AW[bc][cd];W[ad])")]);
    let run = run_in(folder.path(), GO, "load ko.sgf\nb1\n");
    assert_in_order(&run.output, &["Forbidden: Ko rule"]);
}

#[test]
fn undo_takes_back_a_move_by_each_side() {
    let run = run(&format!("{GO} --size 3"), "undo\nb2\nhint\nundo\nhint\n");
    let lines = ["You have no move to take back", "Hint: A2", "Took back A1 and B2", "Hint: A1"];
    assert_in_order(&run.output, &lines);
}

#[test]
fn a_won_game_can_still_be_saved_and_restarted() {
    let folder = folder_with(&[("four.txt", "3\nOO.\n@@.\n...")]);
    let input = "pass\nload\nfour.txt\nc3\nc3\nsave won.sgf\nnew\nload won.sgf\n";
    let run = run_in(folder.path(), "play --game tictactoe", input);
    let lines = [
        "Forbidden: No passing in this game",
        "In a row: A3 B3 C3",
        "Black wins",
        "Forbidden: The game is over",
        "Saved won.sgf",
        " 3 . . .",
        " 3 X X(X)",
        "Black wins",
    ];
    assert_in_order(&run.output, &lines);
}

#[test]
fn an_empty_game_has_no_winner_to_announce() {
    let folder = folder_with(&[("game.txt", "B2")]);
    let output =
        run_in(folder.path(), &format!("{GO} --size 3"), "new\nload game.txt\nresign").output;
    assert!(!output.contains("with komi)"), "{output}");
}

#[test]
fn a_faulty_file_leaves_the_game_as_it_is() {
    let folder = folder_with(&[("bad.txt", "2\n..\n.?")]);
    let run = run_in(folder.path(), &format!("{GO} --size 3"), "b2\nload bad.txt\n");
    let error = "Error: bad.txt, line 3: '?' is not . (empty), O (Black) or @ (White)";
    assert_in_order(&run.output, &[error, "White wins 8.5 to 1 (with komi)"]);
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_boards_give_their_scores() {
    for (file, result) in [
        ("ear.txt", "White wins 69.5 to 64"),
        ("simple.txt", "White wins 20.5 to 18"),
        ("simple-crlf.txt", "White wins 20.5 to 18"),
        ("ko.txt", "White wins 50.5 to 38"),
        ("shapes.txt", "White wins 129.5 to 122"),
        ("24full.txt", "Black wins 576 to 7.5"),
        ("empty.txt", "White wins 7.5 to 0"),
        ("1x1.txt", "White wins 7.5 to 0"),
    ] {
        let run = run_in(&public("boards"), GO, format!("load {file}\nquit\n"));
        assert!(run.output.ends_with(&format!("{result} (with komi)\n")), "{file}: {run:?}");
        assert_eq!(run.output.contains("Warning"), file == "shapes.txt", "{file}");
    }
}

#[test]
fn a_person_can_move_for_both_sides_and_ask_why() {
    let input = "b2\nb1\nundo\nredo\nredo\nhint\nsolve\nexplain\ngo\nhuman white\nhint";
    let output = run("play --game tictactoe --human both --timelimit 60", input).output;
    let lines = ["Took back B1", "Played B1 again", "There is nothing to redo"];
    assert_in_order(&output, &lines);
    for words in ["(proved to win)", " proved win ", "wins by fours in 5 plies", "proved to lose)"]
    {
        assert!(output.contains(words), "no {words:?} in {output}");
    }
}

#[test]
fn swap2_is_played_from_either_seat() {
    let options = "play --game standard --swap2 --level 3 --nodes 20000 --threads 1 --seed 1";
    let opened = run(options, "h8 h8\nh8 a1\nj9 j8\nj9").output;
    let lines = [
        "Forbidden: Point is not empty",
        "Only 1 more",
        "You are White, and the computer is Black",
    ];
    assert_in_order(&opened, &lines);
    let chosen = run(&format!("{options} --human white"), "what\nblack").output;
    assert!(chosen.contains("The computer put down ") && chosen.contains("White placed a stone"));
    let added = run(&format!("{options} --human white"), "two\na1 a15").output;
    assert!(added.contains(", and the computer is "), "{added}");
}

#[test]
fn a_swap2_opening_can_be_corrected_only_until_the_colours_are_chosen() {
    let options = "play --game standard --swap2 --level 3 --nodes 20000 --threads 1 --seed 1";
    let said = run(options, "undo\nh8 b2\nhelp\nundo\na1 j9\nundo").output;
    let lines = [
        "You have no stone to take back",
        "two more and lets the first choose. White then moves. Until the colours are settled, only",
        "Took back B2",
        "You are White, and the computer is Black",
        "You have no move to take back",
    ];
    assert_in_order(&said, &lines);
}
