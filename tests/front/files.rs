//! Loading and saving games.

use std::fs;
use std::path::Path;

use crate::support::Gtp;
use crate::{folder_with, names_in, public, run_in};

/// The game that a file gives, as our own SGF after its fixed start, or else the explanation.
fn load(game: &str, bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), bytes).unwrap();
    let script = "play b A1\nprintsgf\nloadsgf file\nprintsgf";
    let run = run_in(folder.path(), &format!("--game {game}"), script);
    let [_, before, reply, after, _] = run.output.split("\n\n").collect::<Vec<_>>()[..] else {
        panic!("{run:?}")
    };
    if reply == "= " {
        return Ok(after[after.find("SZ[").unwrap()..].replace('\n', ""));
    }
    assert_eq!((reply, after), ("? cannot load file", before));
    Err(run.errors.trim_start_matches("warning: ").trim_end().into())
}

#[test]
fn sgf_is_read_as_it_is_really_written() {
    for (text, expected) in [
        ("(;SZ[9]HA[2]AB[cg][gc];W[ee])", "SZ[9]KM[7.5]HA[2]AB[cg][gc]PL[W];W[ee])"),
        ("(;SZ[9]HA[2]AB[cg][gc])", "SZ[9]KM[7.5]HA[2]AB[cg][gc]PL[W])"),
        ("(;SZ[9];AB[cg][gc];W[ee])", "SZ[9]KM[7.5]AB[cg][gc]PL[W];W[ee])"),
        ("From: me (at home), 1999\n( ;B[aa];)(;B[bb])", "SZ[19]KM[7.5];B[aa])"),
        ("(;AB[cc]SZ[3:4]KM[])", "SZ[3:4]KM[7.5]AB[cc]PL[B])"),
        ("(;SiZe[5]KoMi[6,5]BlackRank[1d];Black[aa]W[tt]B[])", "SZ[5]KM[6.5];B[aa];W[];B[])"),
        ("(;sz[20];b[TT])", "SZ[20]KM[7.5];B[tt])"),
        ("(;KM[325]AP[GNU Go]AP[foxwq])", "SZ[19]KM[6.5])"),
        (r"(;SZ[5]C[\];B[ee)\\](;B[aa](;W[bb])(;W[cc]))(;B[dd]))", "SZ[5]KM[7.5];B[aa];W[bb])"),
        ("(;SZ[5]AB[aa:bb];W[ee];AE[aa:ab]PL[W])", "SZ[5]KM[7.5]AB[bb][ba]AW[ee]PL[W])"),
    ] {
        assert_eq!(load("go", text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn a_declared_character_set_cannot_hide_a_move() {
    // In Shift JIS these two bytes are one character, though the second alone is a backslash.
    let text = b"(;CA[Shift_JIS]SZ[5]C[\x95\x5c];B[aa]C[])";
    assert_eq!(load("go", text).as_deref(), Ok("SZ[5]KM[7.5];B[aa])"));
}

#[test]
fn nesting_has_no_limit() {
    let text = format!("(;SZ[5]{};B[aa]{})", "(;".repeat(200_000), ")".repeat(200_000));
    assert_eq!(load("nogo", text).as_deref(), Ok("SZ[5];B[aa])"));
}

#[test]
fn the_other_formats_are_read() {
    for (text, expected) in [
        (
            "Piskvorky 9x8, 1:1, 0\n1,1,5\n9,8,0\n3.exe\nb.exe\n-1\n0,Freestyle",
            "SZ[9:8];B[aa];W[ih])",
        ),
        ("0,0, 1,-1\n0,0, 2,2", "SZ[7];B[dd];W[ec])"),
        ("3\nO..\n...\n. @ .", "SZ[3]AB[aa]AW[bc]PL[B])"),
        ("(;GM[4]B[hh]W[]B[aa])", "SZ[15];B[hh];B[aa])"),
        ("# a game\nD4, c3\nE5", "SZ[7];B[dd];W[ce];B[ec])"),
        ("1. h8\n2. i9\n3. j10", "SZ[15];B[hh];W[ig];B[jf])"),
        ("<game>\n<move>h8\ni9</move>\n</game>", "SZ[15];B[hh];W[ig])"),
        ("1x2\nO\n.", "SZ[1:2]AB[aa]PL[B])"),
    ] {
        assert_eq!(load("gomoku", text).as_deref(), Ok(expected), "{text}");
        assert_same_however_saved("gomoku", text.as_bytes());
    }
}

#[track_caller]
fn assert_same_however_saved(game: &str, bytes: &[u8]) {
    let lines: Vec<_> = bytes.split(|&byte| byte == b'\n').collect();
    let variants = [
        lines.join(&b"\r\n"[..]),
        lines.join(&b'\r'),
        ["\u{feff}".as_bytes(), bytes].concat(),
        [b"\n", &lines.join(&b"\n \n"[..])[..]].concat(),
    ];
    let expected = load(game, bytes);
    assert!(expected.is_ok(), "{expected:?}");
    for variant in variants {
        assert_eq!(load(game, variant), expected);
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    let endless = format!("(;SZ[5]\n{})", ";B[]".repeat(10_001));
    for (text, cause) in [
        ("", "line 1: the file is empty"),
        ("\nDear Sir", "line 2: expected SGF"),
        ("(;SZ[9];B[aa]\n;W[aa];B[bb])", "line 2: move 2, white A9: the point is not empty"),
        ("(;SZ[2];B[ab];B[ba];W[aa];B[bb])", "line 1: move 3, white A2: suicide"),
        ("(;SZ[26])", "line 1: \"26\" is not a size"),
        ("(;SZ[9]\n\n;B[jj];W[aa])", "line 3: move 1, black: the point is outside the board"),
        ("(;SZ[9];B[a])", "line 1: \"a\" is not a point of this board"),
        ("A1 B2\nC3 oops", "line 2: \"oops\" is not a point"),
        ("<games>\n<game><move>h8 h</move>", "line 2: \"h\" is not a point"),
        ("<games>\n<game></games><move>", "line 2: ill-formed"),
        ("(;SZ[9];B[aa]", "line 1: the file ends before"),
        ("(;\nC[unfinished\n)", "line 2: a [ has no ]"),
        ("(;B;W[aa])", "line 1: a property has no value"),
        (&endless, "line 2: more than 10000 moves"),
        ("Piskvorky 9x9, 1:1, 0\n0,1,0\n1,1,0", "line 2: move 1, black: the point is outside"),
        ("Piskvorky 9x9, 1:1, 0\n1,1,0\n2,x,0", "line 3: expected a move"),
        ("Piskvorky 9x9, 1:1, 0\n1,1,0\noops\n3,3,0", "line 3: expected a move"),
        ("2\n..\n...", "line 3: the row has 3 points, not 2"),
        ("2\n..\n.X", "line 3: 'X' is not"),
        ("2\n..", "line 3: the file ends after 1 of 2 rows"),
        ("1\n.\n.", "line 3: there are more than 1 rows"),
    ] {
        let explanation = load("go", text).unwrap_err();
        assert!(explanation.starts_with(&format!("file, {cause}")), "{explanation}");
    }
    assert_eq!(load("go", " ".repeat((16 << 20) + 1)).unwrap_err(), "file is larger than 16 MiB");
}

#[test]
fn our_own_record_of_another_game_loads_with_a_warning() {
    let folder = folder_with(&[]);
    run_in(folder.path(), "--game capture-go", "play b D4\nprintsgf a.sgf");
    let errors = |options| run_in(folder.path(), options, "loadsgf a.sgf").errors;
    assert_eq!(errors("--game capture-go"), "");
    let warning = "warning: a.sgf: it was saved with --game capture-go, and is read as gomoku\n";
    assert_eq!(errors(""), warning);
}

#[test]
fn saving_replaces_a_file_whole_or_not_at_all() {
    let folder = folder_with(&[("my game.sgf", "old"), ("locked.sgf", "old")]);
    let path = |name| folder.path().join(name);
    let mut permissions = fs::metadata(path("locked.sgf")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path("locked.sgf"), permissions).unwrap();
    let script = "play b D4\nprintsgf \"my game.sgf\"\nprintsgf locked.sgf\nprintsgf .";
    let run = run_in(folder.path(), "", script);
    assert_eq!(run.output, "= \n\n= \n\n? cannot save file\n\n? cannot save file\n\n");
    assert!(fs::read_to_string(path("my game.sgf")).unwrap().ends_with(";B[dd])\n"));
    assert_eq!(fs::read_to_string(path("locked.sgf")).unwrap(), "old");
    assert_eq!(names_in(folder.path()), ["locked.sgf", "my game.sgf"]);
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_records_load_however_they_are_saved() {
    for (folder, count) in [("sgf", 12), ("psq", 5), ("boards", 8)] {
        let names = names_in(&public(folder));
        assert_eq!(names.len(), count);
        for name in names {
            let is_go = folder == "boards" || name.starts_with("go_") || name.starts_with("ff4");
            let bytes = fs::read(public(folder).join(&name)).unwrap();
            assert_same_however_saved(if is_go { "go" } else { "gomoku" }, &bytes);
        }
    }
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_tournament_games_end_in_a_win() {
    let mut engine = Gtp::start("");
    for (name, winner) in [("2011_standard_1x0-27", "B+"), ("online_1x0-16", "W+")] {
        let path = public("psq").join(Path::new(name).with_extension("psq"));
        engine.ok(&format!("loadsgf \"{}\"", path.display()));
        assert_eq!(engine.ok("final_score"), winner);
    }
}
