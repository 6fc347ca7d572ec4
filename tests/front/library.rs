//! The public API, used as a program uses it. The doc examples cover its plainest uses.

use std::error::Error;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use stoneproof::{
    Color, Engine, Game, GameKind, Illegal, KoRule, Limits, Loader, Move, NoMove, Notation,
    Outcome, Player, PlayerKind, Point, ProofError, RuleSet, Rules, Scoring,
};

type Result = std::result::Result<(), Box<dyn Error>>;

fn patient() -> Limits {
    Limits::default().time(Duration::MAX)
}

fn after(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(rules);
    for mv in Notation::of(moves).parse_moves(moves).unwrap() {
        game.play(mv).unwrap();
    }
    game
}

fn tictactoe(moves: &str) -> Game {
    after(Rules::new(GameKind::Tictactoe), moves)
}

#[test]
fn a_game_is_saved_and_loaded_with_all_of_its_rules() -> Result {
    let rules = Rules::new(GameKind::Go).size("9".parse()?).rule_set(RuleSet::Aga).komi(0.5)?;
    let mut game = Game::with_handicap(rules, &["C3".parse()?, "G7".parse()?])?;
    game.play("E5".parse()?)?;
    let folder = tempfile::tempdir()?;
    game.save(folder.path().join("game.sgf"))?;
    let loaded = Loader::new().load(folder.path().join("game.sgf"))?;
    assert_eq!((loaded.game.rules(), loaded.game.moves()), (rules, game.moves()));
    assert_eq!((loaded.game.handicap(), loaded.warnings.len()), (2, 0));
    assert_eq!(loaded.game.score().unwrap().to_string(), "W+0.5");
    assert_eq!((rules.get_ko(), rules.get_scoring()), (KoRule::Situational, Scoring::Area));
    Ok(())
}

#[test]
fn what_cannot_be_done_is_an_error() {
    let (rules, point) = (Rules::new(GameKind::Tictactoe), Point::at(3, 0).unwrap());
    let outside = Game::with_stones(rules, &[(Color::Black, point)], Color::White);
    assert_eq!((outside.err(), Point::at(25, 0)), (Some(Illegal::OffBoard), None));
    let ask =
        |moves, kind| Engine::default().choose_move(&tictactoe(moves), &mut Player::new(kind));
    assert_eq!(ask("a1a2b1b2c1", PlayerKind::Random), Err(NoMove::GameOver));
    assert!(matches!(ask("", PlayerKind::Capture), Err(NoMove::WrongGame(..))));
    assert_eq!(Engine::default().margin(&tictactoe("")), None);
}

#[test]
fn every_finished_game_takes_a_pass_and_keeps_its_outcome() -> Result {
    let (mut engine, mut player) = (Engine::default(), Player::new(PlayerKind::Random).seed(1));
    for &kind in GameKind::ALL {
        let mut game = Game::new(Rules::new(kind).size("3".parse()?));
        while let Ok(mv) = engine.choose_move(&game, &mut player) {
            game.play(mv)?;
        }
        let outcome = game.outcome();
        game.play(Move::Pass)?;
        assert!(outcome.is_some() && game.outcome() == outcome, "{game:?}");
    }
    Ok(())
}

#[test]
#[should_panic = "in the callback"]
fn a_panic_in_the_callback_ends_the_search() {
    let mut engine = Engine::new(patient());
    engine.on_progress(|_| panic!("in the callback"));
    engine.solve(&Game::new(Rules::new(GameKind::Go)));
}

#[test]
fn a_stop_from_another_thread_ends_one_call() {
    let mut engine = Engine::new(patient());
    let stop = engine.stop_handle();
    let stopper = thread::spawn(move || stop.stop());
    assert_eq!(engine.solve(&Game::new(Rules::new(GameKind::Go))).outcome(), None);
    stopper.join().unwrap();
    assert_eq!(engine.solve(&tictactoe("")).outcome(), Some(Outcome::Draw));
}

#[test]
fn every_search_ends_with_a_report_on_the_callers_thread() {
    let (mut engine, reports) = (Engine::new(patient()), Arc::new(Mutex::new(Vec::new())));
    let kept = Arc::clone(&reports);
    engine.on_progress(move |report| {
        kept.lock()
            .unwrap()
            .extend(report.has_ended().then(|| (report.nodes(), thread::current().id())));
    });
    let nodes = ["", "a1a2b1b2"].map(|moves| engine.solve(&tictactoe(moves)).nodes());
    assert_eq!(*reports.lock().unwrap(), nodes.map(|nodes| (nodes, thread::current().id())));
}

/// What an engine keeps from one search must not reach into the next.
#[test]
fn one_engine_gives_the_answers_of_many() -> Result {
    let mut games = Vec::new();
    for moves in ["", "B2", "A1 B2", "B2 A1 C1", "B1 B2 A2"] {
        for &kind in GameKind::ALL {
            games.push(after(Rules::new(kind).size("3x2".parse()?).komi(0.0)?, moves));
        }
        for (size, connect) in [("3", 3), ("4", 3), ("4", 4), ("5x4", 4)] {
            let rules = Rules::new(GameKind::Gomoku).size(size.parse()?).connect(connect)?;
            games.push(after(rules, moves));
        }
    }
    let fresh: Vec<_> = games.iter().map(|game| game.solve(&patient()).outcome()).collect();
    assert!(fresh.iter().all(Option::is_some));
    let mut engine = Engine::new(patient());
    assert_eq!(games.iter().map(|game| engine.solve(game).outcome()).collect::<Vec<_>>(), fresh);
    assert_eq!(engine.solve_many(&games).iter().map(|it| it.outcome()).collect::<Vec<_>>(), fresh);
    Ok(())
}

#[test]
fn each_of_many_games_has_limits_of_its_own() {
    let games = [Game::new(Rules::new(GameKind::Go)), tictactoe("")];
    let solutions = Engine::new(patient().nodes(5000).threads(1)).solve_many(&games);
    assert_eq!([solutions[0].outcome(), solutions[1].outcome()], [None, Some(Outcome::Draw)]);
}

#[test]
fn only_a_true_proof_is_written_or_accepted() -> Result {
    let (mut engine, game) = (Engine::new(patient()), tictactoe("B2 B1"));
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("proof.gz");
    let wrong = engine.write_proof(&game, Outcome::Draw, &path);
    assert!(matches!(wrong, Err(ProofError::WrongOutcome)) && !path.exists());
    engine.write_proof(&game, Outcome::Win(Color::Black), &path)?;
    assert_eq!(engine.verify_proof(&path)?.game().moves(), game.moves());
    engine.stop_handle().stop();
    assert!(matches!(engine.verify_proof(&path), Err(ProofError::Stopped)));
    game.save(&path)?;
    assert!(matches!(engine.verify_proof(&path), Err(ProofError::Refused(..))));
    Ok(())
}
