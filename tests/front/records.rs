//! Records as servers and editors write them, and what is said about them.

use std::fs;

use crate::{Run, folder_with, run_in, run_on_cases};

fn with_file(arguments: &str, content: impl AsRef<[u8]>, input: &str) -> Run {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("file"), content).unwrap();
    run_in(folder.path(), arguments, input)
}

/// The game as we save it, from its size on, and the warnings.
fn loaded_as_go(content: impl AsRef<[u8]>) -> (String, String) {
    let run = with_file("--game go", content, "loadsgf file\nprintsgf");
    let sgf = run.replies().concat().replace('\n', "");
    (sgf[sgf.find("SZ[").unwrap()..].into(), run.errors)
}

#[test]
fn a_servers_komi_decides_the_verdict() {
    assert_eq!(run_on_cases("solve --game go --file fox-komi.sgf", "").first_line(), "b B2");
    let (sgf, warning) = loaded_as_go("(;SZ[9]KM[750])");
    assert!(sgf == "SZ[9]KM[7.5])" && warning.contains("taken to mean 7.5"), "{sgf} {warning}");
    assert_eq!(loaded_as_go("(KO[6.5]SZ[9];B[aa]KO[])"), ("SZ[9]KM[6.5];B[aa])".into(), "".into()));
}

#[test]
fn a_handicap_is_found_however_it_is_written() {
    for (record, expected, warning) in [
        (
            include_str!("../cases/handicap-without-stones.sgf"),
            "HA[4]AB[cg][gc][cc][gg]PL[W];W[ee];B[ed])",
            "usual points",
        ),
        ("(;SZ[9]HA[2];B[aa];B[bb];W[cc])", "HA[2];B[aa];B[bb];W[cc])", ""),
        ("(;SZ[9]HA[2];B[aa];W[];B[bb])", "HA[2];B[aa];W[];B[bb])", ""),
        ("(;SZ[9]HA[2];B[aa];W[cc])", "KM[7.5];B[aa];W[cc])", "left out"),
        ("(;SZ[5]HA[2];W[cc])", "KM[7.5]PL[W];W[cc])", "left out"),
        ("(;SZ[9]HA[1];B[aa])", "KM[7.5];B[aa])", ""),
    ] {
        let (sgf, errors) = loaded_as_go(record);
        assert!(sgf.ends_with(expected), "{record}: {sgf}");
        assert!(errors.contains(warning) && errors.is_empty() == warning.is_empty(), "{errors}");
    }
}

#[test]
fn what_cannot_be_read_is_told() {
    let (sgf, warnings) = loaded_as_go(include_bytes!("../cases/no-first-semicolon.sgf"));
    assert_eq!(sgf, "SZ[19]KM[7.5];B[qd];W[dc];B[dq])");
    assert!(warnings.contains("--encoding") && warnings.contains("cannot be read, so it is 7.5"));
    let named =
        run_on_cases("--game go --encoding sjis", "loadsgf no-first-semicolon.sgf\nprintsgf");
    assert!(named.output.contains("KM[6.5]") && named.errors.is_empty(), "{named:?}");
    let (_, warning) = loaded_as_go("(;SZ[3]RU[Japanese];B[ba];W[aa];B[ab];AB[cc])");
    assert!(warning.contains("prisoners"), "{warning}");
    assert!(loaded_as_go("(;RU[GOE])").1.contains("\"GOE\" are not known"));
}

#[test]
fn bytes_of_another_character_set_get_a_warning_until_it_is_named() {
    let solve = |options| {
        run_on_cases(&format!("solve --game tictactoe --file shift-jis.sgf {options}"), "")
    };
    assert!(solve("").errors.contains("not UTF-8") && solve("").errors.contains("--encoding"));
    let named = solve("--encoding Shift_JIS");
    assert_eq!((named.first_line(), named.errors.as_str()), ("b A1", ""));
    let declared = with_file("solve --encoding sjis --file file", b"(;SZ[3]CA[latin1]C[\x95])", "");
    assert!(declared.errors.contains("outranks --encoding"), "{declared:?}");
    let refused = with_file("solve --file file", b"(;C[\x95\x5c])", "");
    assert!(refused.status == 1 && refused.errors.contains("--encoding"), "{refused:?}");
}

#[test]
fn text_that_swells_when_it_is_decoded_has_the_same_limit() {
    let record = [b"(;CA[Shift_JIS]C[", &vec![0xb1; 6 << 20][..], b"])"].concat();
    assert!(with_file("solve --file file", record, "").errors.contains("larger than 16 MiB"));
}

#[test]
fn a_record_loads_up_to_the_illegal_move_that_ends_it() {
    for (record, cause) in [
        ("(;SZ[2];B[ab];B[ba];W[aa];B[])", "move 3, white A2: suicide"),
        ("(;SZ[2];B[ab];B[ba];W[ab])", "move 3, white A1: the point is not empty"),
        ("(;SZ[2];B[ab];B[ba];W[cc])", "move 3, white: the point is outside"),
    ] {
        let (sgf, warning) = loaded_as_go(record);
        assert!(sgf == "SZ[2]KM[7.5];B[ab];B[ba])" && warning.contains(cause), "{sgf} {warning}");
    }
}

#[test]
fn a_foul_loses_in_a_review() {
    let run = run_on_cases("review --game renju --nodes 20000 renju-foul.psq", "");
    assert!(run.output.contains("Move 11, Black G7, is a foul, and loses"), "{run:?}");
    assert!(run.status == 0 && run.errors.contains("forbidden"), "{run:?}");
}

#[test]
fn a_file_that_names_its_game_is_read_as_that_game() {
    // Six in a row would win Gomoku, is no row in the standard game, and is a foul in Renju.
    let moves = "SZ[7]AB[aa][ba][ca][ea][fa]AW[ac][bd][ce][gg][gd];B[da])";
    for (header, option, warning, is_won) in [
        ("GM[4]", "", "", true),
        ("GM[4]RU[Standard]", "", "", false),
        ("AP[stoneproof:0.1.0]GN[Standard]", "", "", false),
        ("GN[Standard]", "", "", true),
        ("RU[Renju]", "", "forbidden", false),
        ("RU[Soosyrv-8]", "", "forbidden", false),
        ("RU[Renju]", "--game gomoku", "--game renju", true),
    ] {
        let arguments = format!("solve --nodes 1 --file file {option}");
        let run = with_file(&arguments, format!("(;{header}{moves}"), "");
        assert_eq!(run.first_line() == "b", is_won, "{header}: {run:?}");
        assert!(
            run.errors.contains(warning) && run.errors.is_empty() == warning.is_empty(),
            "{run:?}"
        );
    }
}

#[test]
fn a_file_that_only_looks_like_another_game_gets_a_warning() {
    let solve =
        |options| run_on_cases(&format!("solve --nodes 1 --file go-problem.sgf {options}"), "");
    assert!(solve("").errors.contains("looks like Go"));
    assert_eq!(solve("--game gomoku").errors + &solve("--game go").errors, "");
}

#[test]
fn black_draws_renju_without_an_allowed_point() {
    assert_eq!(
        run_on_cases("solve --game renju --file renju-no-point.sgf", "").first_line(),
        "draw"
    );
}
