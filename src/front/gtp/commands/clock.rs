//! Commands that set the game clock.

use std::time::Duration;

use super::arguments::{exactly, number};
use super::{Command, DONE};
use crate::engine::{Clock, TimeControl, TimeLeft};
use crate::front::gtp::{Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::new("time_settings MAIN PERIOD STONES", "Set the game clock", time_settings),
    Command::new("kgs-time_settings SYSTEM NUMBER...", "Set it as KGS does", kgs_time_settings),
    Command::new("time_left COLOUR SECONDS STONES", "Correct the game clock", time_left),
];

fn time_settings(session: &mut Session, arguments: &[&str]) -> Reply {
    let [main, period, stones] = exactly(arguments)?;
    let [main, period, stones]: [u32; 3] = [number(main)?, number(period)?, number(stones)?];
    let seconds = |count: u32| Duration::from_secs(count.into());
    let control = match (main, period, stones) {
        (_, 1.., 0) | (0, 0, _) => None,
        (_, 0, _) => Some(TimeControl::sudden_death(seconds(main))),
        _ => Some(TimeControl { main: seconds(main), period: seconds(period), stones }),
    };
    session.engine.clock = Clock::new(control);
    DONE
}

fn kgs_time_settings(session: &mut Session, arguments: &[&str]) -> Reply {
    let settings = match *arguments {
        ["none"] => ["0", "0", "0"],
        ["absolute", main] => [main, "0", "0"],
        ["canadian", main, period, stones] => [main, period, stones],
        ["byoyomi", main, _, periods] if number::<u32>(periods)? == 0 => [main, "0", "0"],
        // The engine never overruns a period, so one is as good as many.
        ["byoyomi", main, period, _] => [main, period, "1"],
        _ => return Err(Failure::Syntax("not a time system that KGS has".into())),
    };
    time_settings(session, &settings)
}

fn time_left(session: &mut Session, arguments: &[&str]) -> Reply {
    let [color, seconds, stones] = exactly(arguments)?;
    // Some controllers send fractions, and some go below zero once the flag has fallen.
    let time = Duration::from_secs_f64(number::<f64>(seconds)?.max(0.0).min(u32::MAX.into()));
    session.engine.clock.set_left(color.parse()?, TimeLeft { time, stones: number(stones)? });
    DONE
}
