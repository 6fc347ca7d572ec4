//! Every reader of the program, fed with damaged copies of good input.

use std::fs;
use std::io::Cursor;

use clap::Parser;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::play::Loader;

const GAMES: &[&str] = &["gomoku", "standard", "renju", "tictactoe", "go", "nogo", "capture-go"];

const FILES: &[&str] = &[
    r"(;CA[gbk]SZ[5:4]KM[0.5]HA[2]AB[aa:ab]PL[W]C[\]];W[cc];B[](;W[dd];AE[aa]AW[bb];B[ed])(;W[tt]))",
    "(;GM[4]SZ[3];B[aa];W[ba];B[bb];W[ab];B[cc];W[])",
    "Piskvorky 9x9, 11:11, 0\n1,1,0\n9,9,10\n5,4,3\none.exe\n-1",
    "0,0, 1,0, -1,3",
    "(SZ[9]HA[4]KO[375]RU[Japanese]SPKO[situational]SPCONNECT[4];W[ee];B[zz])",
    "# a game\n1. a1 b2 2. c3i4 pass",
    r#"<a><rule id="1" name="RIF"/><game rule="1"><move>h8 i9 j7</move></game></a>"#,
    "3\nO@.\n@O.\n.O@",
];

const GTP: &str = "1 boardsize 4\nkomi -1.5\nplace_free_handicap 3\nplay w A1\ngenmove b\n\
    gg-undo 2\nrectangular_boardsize 3 2\ngogui-setup b A1 w B2\ngogui-setup_player w\n\
    time_settings 10 5 2\ntime_left w 1.5 1\ngenmove w\ngenmove w\ngenmove b\ngenmove b\n\
    gogui-play_sequence b C1 w pass\ngogui-rules_legal_moves\nfinal_score\nsolve\nundo\nshowboard";

const REGRESS: &str = "boardsize 3\n10 play b A1\n#? []\n20 legal_moves w\n#? [!(A1|B[12]).*]*";

const GOMOCUP: &str = "INFO rule 4\nINFO time_left 900\nINFO max_memory 1000\nRECTSTART 6,2\n\
    BEGIN\nTURN 5,1\nTAKEBACK 5,1\nRESTART\nBOARD\n0,0,1\n1,1,2\nDONE\nSTART 1\nBEGIN\nBEGIN";

const JSON: &[&str] = &[
    r#"[["B"," "],[" ","W"]] ["W","pass"] ["W",["2-2",[[["B"," "],[" "," "]],[[" "," "],[" "," "]]]]]"#,
    r#"["register"] ["receive-stones","B"] ["make-a-move",[[[" "," "],[" "," "]]]] ["end-game"]"#,
];

const BATCH: &str = "A1 A2, b1,b2\r\n\n# a comment\nC3;pass\rB2 B2";

const TERMINAL: &str = "a1\n2 b\nhint\nundo\npass\nc3\nb1\nc1\na3\nnew\nboard\nb2\nhelp";

/// One of the samples, with a few stretches replaced by bytes that often mean something.
fn damaged(samples: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let byte =
        prop_oneof![4 => select(&b"0123456789,-:;()[]\\\" \nabzBWO@."[..]), 1 => any::<u8>()];
    let edit = (any::<Index>(), 0..3_usize, prop::collection::vec(byte, 0..3));
    (select(samples), prop::collection::vec(edit, 0..4)).prop_map(|(sample, edits)| {
        let mut bytes = sample.as_bytes().to_vec();
        for (start, length, replacement) in edits {
            let start = start.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), replacement);
        }
        bytes
    })
}

fn command_line(arguments: &str) -> CommandLine {
    let words = format!("stoneproof --player random --seed 1 --timelimit 0.001 {arguments}");
    CommandLine::parse_from(words.split(' '))
}

fn output_of(arguments: &str, input: Vec<u8>) -> (String, Result<(), Error>) {
    let mut output = Vec::new();
    let result = run(command_line(arguments), Cursor::new(input), &mut output);
    (String::from_utf8(output).unwrap(), result)
}

fn config() -> Config {
    let cases = env::var("STONEPROOF_CASES").map_or(500, |count| count.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_file_is_refused_or_survives_saving(game in select(GAMES), bytes in damaged(FILES)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let rules = command_line(&format!("--game {game}")).options.rules().unwrap();
        fs::write(&path, bytes).unwrap();
        let loader = Loader { usual: Some(rules), ..Loader::default() };
        if let Ok(game) = loader.load(&path).map(|loaded| loaded.game) {
            fs::write(&path, game.sgf()).unwrap();
            let again = loader.load(&path).unwrap().game;
            prop_assert_eq!((again.to_string(), again.to_move()), (game.to_string(), game.to_move()));
            prop_assert_eq!(again.sgf(), game.sgf());
        }
    }

    #[test]
    fn gtp_replies_stay_well_formed(game in select(GAMES), bytes in damaged(&[GTP])) {
        let input = [bytes, b"\n99 protocol_version".to_vec()].concat();
        let (output, _) = output_of(&format!("--game {game}"), input);
        prop_assert!(output.split_terminator("\n\n").all(|reply| reply.starts_with(['=', '?'])));
        prop_assert!(output.ends_with("=99 2\n\n"));
    }

    #[test]
    fn a_regression_file_is_refused_or_counted(bytes in damaged(&[REGRESS])) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        let arguments = [Path::new("stoneproof"), Path::new("regress"), file.path()];
        let mut output = Vec::new();
        let result = run(CommandLine::parse_from(arguments), io::empty(), &mut output);
        prop_assert!(matches!(result, Err(Error::File(_))) || output.ends_with(b"as expected\n"));
    }

    #[test]
    fn a_gomocup_manager_is_always_answered(bytes in damaged(&[GOMOCUP])) {
        let (output, _) = output_of("gomocup", [bytes, b"\nDONE\nSTART 5".to_vec()].concat());
        prop_assert!(output.ends_with("OK\n"));
    }

    #[test]
    fn json_replies_stay_json(role in select(&["rules", "player"][..]), bytes in damaged(JSON)) {
        let (output, _) = output_of(&format!("json {role}"), bytes);
        prop_assert!(serde_json::from_str::<Vec<serde_json::Value>>(&output).is_ok());
    }

    #[test]
    fn a_batch_is_answered_to_its_end(game in select(GAMES), bytes in damaged(&[BATCH])) {
        let input = [b"A1\n", &bytes[..], b"\nA1"].concat();
        let (output, _) = output_of(&format!("solve --game {game} --size 3 --json --batch -"), input);
        prop_assert!(output.lines().all(|it| serde_json::from_str::<serde_json::Value>(it).is_ok()));
        prop_assert!(output.lines().last().is_some_and(|line| line.contains("winner")));
    }

    #[test]
    fn the_terminal_game_ends_well(game in select(GAMES), bytes in damaged(&[TERMINAL])) {
        let (_, result) = output_of(&format!("play --game {game} --size 3"), bytes);
        prop_assert!(result.is_ok());
    }
}
