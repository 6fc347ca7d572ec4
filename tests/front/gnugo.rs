//! The rules of Go, and our records, beside GNU Go.

use std::env;

use rand::prelude::*;
use stoneproof::{Color, Game, GameKind, KoRule, Rules, Size};

use crate::run;
use crate::support::Gtp;

const KO_RULES: [(KoRule, &str); 3] = [
    (KoRule::Simple, ""),
    (KoRule::Positional, "--positional-superko"),
    (KoRule::Situational, "--situational-superko"),
];

fn sorted(list: &str) -> Vec<&str> {
    let mut words: Vec<_> = list.split_whitespace().collect();
    words.sort_unstable();
    words
}

/// Commands that play a random game, and ask for the legal moves and the stones at every turn.
fn random_game(ko: KoRule, rng: &mut StdRng) -> Vec<String> {
    // Small boards come up more often: they are quicker, and repeat positions far more.
    let sides: Vec<usize> = (2..=19).collect();
    let side = *sides.choose_weighted(rng, |&side| 1.0 / side as f64).unwrap();
    let mut game = Game::new(Rules::new(GameKind::Go).size(Size::new(side, side).unwrap()).ko(ko));
    let mut commands = vec![format!("boardsize {side}"), "clear_board".into()];
    // GNU Go forgets the start of a game of 500 moves.
    for _ in 0..(2 * side * side).clamp(40, 490) {
        let (color, moves) = (game.to_move(), game.legal_moves());
        let Some(&mv) = moves.choose(rng) else { break };
        game.play(mv).unwrap();
        commands.extend([format!("legal_moves {color}"), format!("play {color} {mv}")]);
        commands.extend([Color::Black, Color::White].map(|color| format!("list_stones {color}")));
    }
    commands.extend(["captures b", "captures w"].map(String::from));
    commands
}

#[test]
#[ignore = "needs gnugo on PATH"]
fn random_games_agree_with_gnugo() {
    const BATCH: u64 = 20;
    let games = env::var("STONEPROOF_CASES").map_or(3 * BATCH, |count| count.parse().unwrap());
    let mut rng = StdRng::seed_from_u64(games);
    for (ko, flag) in KO_RULES.into_iter().cycle().take(games.div_ceil(BATCH) as usize) {
        let commands: Vec<_> = (0..BATCH).flat_map(|_| random_game(ko, &mut rng)).collect();
        let script = commands.join("\n") + "\n";
        let mut gnugo = assert_cmd::Command::new("gnugo");
        gnugo.args(["--mode", "gtp"]).args(flag.split_whitespace());
        let theirs = gnugo.write_stdin(script.replace("legal_moves", "all_legal")).unwrap().stdout;
        let theirs = String::from_utf8(theirs).unwrap();
        let ours = run(&format!("--game go --ko {ko}"), script).output;
        let [mut ours, mut theirs] = [&ours, &theirs].map(|text| text.split_terminator("\n\n"));
        for (index, command) in commands.iter().enumerate() {
            let (our, their) = (ours.next().unwrap(), theirs.next().unwrap());
            assert_eq!(sorted(our), sorted(their), "{ko} ko, command {index}: {command}");
        }
    }
}

#[test]
#[ignore = "needs gnugo on PATH"]
fn a_saved_game_reopens_in_gnugo() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let mut ours = Gtp::start("--game go --size 9 --komi 0.5 --player random --seed 1");
    ours.ok("fixed_handicap 3");
    for color in ["w", "b"].repeat(50) {
        ours.ok(&format!("genmove {color}"));
    }
    ours.ok(&format!("printsgf {}", path.display()));
    let mut theirs = Gtp::spawn("gnugo", "--mode gtp");
    assert_eq!(theirs.ok(&format!("loadsgf {}", path.display())), "white");
    assert_eq!(theirs.ok("get_komi"), "0.5");
    for question in ["list_stones b", "list_stones w", "captures b", "captures w"] {
        assert_eq!(sorted(&ours.ok(question)), sorted(&theirs.ok(question)), "{question}");
    }
}
