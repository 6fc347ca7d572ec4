//! The players, over GTP.

use std::collections::HashSet;

use crate::support::Gtp;

/// Tries every move of the engine's opponent, and returns the results that came about.
fn results_of_every_line(engine: &mut Gtp, engine_color: &str) -> HashSet<String> {
    let result = engine.ok("gogui-rules_final_result");
    if result != "unknown" {
        return HashSet::from([result]);
    }
    let color = engine.ok("gogui-rules_side_to_move");
    let moves = engine.ok(&format!(
        "{} {color}",
        if color == engine_color { "reg_genmove" } else { "legal_moves" }
    ));
    let mut results = HashSet::new();
    for mv in moves.split(' ') {
        engine.ok(&format!("play {color} {mv}"));
        results.extend(results_of_every_line(engine, engine_color));
        engine.ok("undo");
    }
    results
}

#[test]
fn tic_tac_toe_is_never_lost() {
    for player in ["", "--player solver"] {
        for color in ["black", "white"] {
            let mut engine = Gtp::start(&format!("--game tictactoe --timelimit 60 {player}"));
            let results = results_of_every_line(&mut engine, color);
            assert_eq!(results, HashSet::from([color.into(), "draw".into()]));
        }
    }
}

/// The engine against itself, until it resigns or both sides pass.
fn self_play(options: &str) -> (Gtp, Vec<String>) {
    let (mut engine, mut moves) = (Gtp::start(options), Vec::<String>::new());
    while !matches!(moves.join(" ").as_str(), end if end.ends_with("resign") || end.ends_with("pass pass"))
    {
        assert!(moves.len() < 1000, "{options} does not end");
        moves.push(engine.ok(["genmove b", "genmove w"][moves.len() % 2]));
    }
    (engine, moves)
}

#[test]
fn every_game_is_played_to_an_end_that_agrees_with_its_score() {
    for game in ["gomoku", "standard", "renju", "tictactoe", "go", "nogo", "capture-go"] {
        for player in ["", "--player random", "--player solver"] {
            let options = format!("--game {game} --size 5 --timelimit 0.005 --seed 1 {player}");
            let (mut engine, moves) = self_play(&options);
            let score = engine.ok("final_score");
            match moves.last().unwrap().as_str() {
                // A game of Go may be resigned long before its count agrees.
                _ if game == "go" => assert!(["B+", "W+"].contains(&&score[..2]), "{score}"),
                "resign" => assert_eq!(&score[..2], ["B+", "W+"][moves.len() % 2], "{options}"),
                _ => assert_eq!(score, "0", "{options}"),
            }
        }
    }
}

#[test]
fn a_seed_repeats_a_game() {
    let game = |seed| self_play(&format!("--player random --seed {seed}")).1;
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn asking_twice_gives_the_same_move() {
    let mut engine = Gtp::start("--player random --size 19");
    let mv = engine.ok("reg_genmove b");
    assert_eq!([engine.ok("reg_genmove b"), engine.ok("genmove b")], [mv.as_str(); 2]);
}

#[test]
fn the_simple_go_players_make_their_own_choices() {
    let choice = |options: &str| {
        let mut engine = Gtp::start(&format!("--game go --size 5 --timelimit 60 {options}"));
        engine.ok("gogui-setup b B2 b C2 w C1 w E5 b E4");
        engine.ok("genmove b")
    };
    assert_eq!(choice("--player first-legal"), "A1");
    assert_eq!(choice("--player lookahead"), "D5");
    assert_eq!(choice("--player capture"), "D5");
    assert_eq!(choice("--capture-depth 3"), "A1");
}

#[test]
fn a_nogo_player_with_nowhere_to_go_resigns_even_out_of_turn() {
    let mut engine = Gtp::start("--game nogo --size 3x1");
    engine.ok("play b B1");
    engine.ok("gogui-setup_player b");
    assert_eq!(engine.ok("genmove w"), "resign");
    assert_eq!(engine.ok("gogui-rules_side_to_move"), "black");
}
