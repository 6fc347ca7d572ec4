//! The promises about time and memory. These tests read clocks, so they run one at a time.

mod support;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use support::Gtp;

/// Empty boards that no search finishes in a moment.
const HARD_GAMES: &[&str] = &[
    "--game gomoku --size 10",
    "--game gomoku --size 25",
    "--game standard",
    "--game renju",
    "--game go --size 9",
    "--game go --size 25",
    "--game nogo --size 9",
    "--game capture-go --size 25",
];

fn alone() -> MutexGuard<'static, ()> {
    static MACHINE: Mutex<()> = Mutex::new(());
    MACHINE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn timed(action: impl FnOnce()) -> Duration {
    let started = Instant::now();
    action();
    started.elapsed()
}

/// A shared machine can stall any one attempt, so only twenty late ones in a row are a failure.
#[track_caller]
fn assert_within(millis: u64, what: &str, mut attempt: impl FnMut() -> Duration) {
    let is_on_time = (0..20).any(|_| attempt() <= Duration::from_millis(millis));
    assert!(is_on_time, "{what}: always later than {millis} ms");
}

fn ready(options: &str) -> Gtp {
    let mut engine = Gtp::start(options);
    engine.ok("name");
    engine
}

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

#[cfg(target_os = "linux")]
#[test]
fn memory_is_small_when_idle_and_bounded_in_a_search() {
    let _alone = alone();
    let peak_mib = |engine: &Gtp| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", engine.process.id()));
        let status = status.unwrap();
        let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
        words.nth(1).unwrap().parse::<u64>().unwrap() / 1024
    };
    for game in HARD_GAMES {
        let mut engine = ready(&format!("{game} --memory 2 --timelimit 0.15"));
        engine.ok("play b E5");
        assert!(peak_mib(&engine) < 10, "{game} is idle in {} MiB", peak_mib(&engine));
        engine.ok("solve");
        engine.ok("genmove w");
        assert!(peak_mib(&engine) <= 2 + 64, "{game} searched in {} MiB", peak_mib(&engine));
    }
}
