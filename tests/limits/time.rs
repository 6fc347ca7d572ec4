//! A reply is never late.

use std::thread;
use std::time::Duration;

use crate::punctuality::{assert_within, timed};
use crate::{HARD_GAMES, alone, ready};

#[test]
fn unknown_comes_on_time_and_after_most_of_it() {
    let _alone = alone();
    for game in HARD_GAMES {
        let mut engine = ready(&format!("{game} --timelimit 0.2"));
        assert_within(200, game, || {
            let time = timed(|| assert_eq!(engine.ok("solve"), "unknown"));
            assert!(time > Duration::from_millis(150), "{game} gave up after {time:?}");
            time
        });
    }
}

#[test]
fn the_default_players_move_on_time() {
    let _alone = alone();
    for game in HARD_GAMES {
        let mut engine = ready(&format!("{game} --timelimit 0.15"));
        engine.ok("play b E5");
        assert_within(150, game, || timed(|| drop(engine.ok("reg_genmove w"))));
    }
}

#[test]
fn move_values_come_on_time() {
    let _alone = alone();
    for game in HARD_GAMES {
        let mut engine = ready(&format!("{game} --timelimit 0.15"));
        assert_within(150, game, || timed(|| drop(engine.ok("solve_moves"))));
    }
}

#[test]
fn the_game_clock_shortens_a_move() {
    let _alone = alone();
    let mut engine = ready("--size 15 --timelimit 100");
    engine.ok("time_settings 600 1 5");
    engine.ok("time_left b 1 5");
    assert_within(200, "five moves in a second", || timed(|| drop(engine.ok("reg_genmove b"))));
}

#[test]
fn an_interrupt_is_honoured_at_once() {
    let _alone = alone();
    for (game, command) in HARD_GAMES.iter().zip(["solve", "reg_genmove b"].iter().cycle()) {
        let mut engine = ready(&format!("{game} --timelimit 20"));
        assert_within(50, game, || {
            engine.send(command);
            thread::sleep(Duration::from_millis(100));
            timed(|| assert!(engine.ask("# interrupt").starts_with("= ")))
        });
    }
}

#[test]
fn launching_and_clearing_are_instant() {
    let _alone = alone();
    for game in HARD_GAMES {
        assert_within(50, game, || timed(|| drop(ready(game))));
        let mut engine = ready(game);
        let mut clear_100_times = || (0..100).for_each(|_| drop(engine.ok("clear_board")));
        assert_within(50, game, || timed(&mut clear_100_times));
    }
}
