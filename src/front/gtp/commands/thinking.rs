//! Commands that search, and those that say for how long.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::arguments::{exactly, number, only_color};
use super::{Command, DONE};
use crate::engine::{Clock, TimeControl, TimeLeft};
use crate::front::gtp::{Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::new("solve", "The proved winner (b, w, draw or unknown), and a best move", solve),
    Command::new("genmove COLOUR", "Choose a move and play it", genmove),
    Command::new("reg_genmove COLOUR", "Choose a move without playing it", reg_genmove),
    Command::new("timelimit SECONDS", "The most time for each later search", timelimit),
    Command::new("time_settings MAIN PERIOD STONES", "Set the game clock", time_settings),
    Command::new("time_left COLOUR SECONDS STONES", "Correct the game clock", time_left),
];

const TIME_LIMITS: RangeInclusive<u64> = 1..=100;

fn solve(session: &mut Session, arguments: &[&str]) -> Reply {
    let [] = exactly(arguments)?;
    Ok(session.engine.game.solve(&session.engine.limits).to_string())
}

fn genmove(session: &mut Session, arguments: &[&str]) -> Reply {
    Ok(session.engine.take_turn(only_color(arguments)?).to_string())
}

fn reg_genmove(session: &mut Session, arguments: &[&str]) -> Reply {
    Ok(session.engine.decide(only_color(arguments)?).to_string())
}

fn timelimit(session: &mut Session, arguments: &[&str]) -> Reply {
    let [seconds] = exactly(arguments)?;
    let seconds = seconds.parse().ok().filter(|seconds| TIME_LIMITS.contains(seconds));
    session.engine.limits.time = Duration::from_secs(seconds.ok_or(Failure::TimeLimit)?);
    DONE
}

fn time_settings(session: &mut Session, arguments: &[&str]) -> Reply {
    let [main, period, stones] = exactly(arguments)?;
    let [main, period, stones]: [u32; 3] = [number(main)?, number(period)?, number(stones)?];
    let seconds = |count: u32| Duration::from_secs(count.into());
    let control = match (main, period, stones) {
        (_, 1.., 0) | (0, 0, _) => None,
        (_, 0, _) => Some(TimeControl { main: seconds(main), period: Duration::ZERO, stones: 0 }),
        _ => Some(TimeControl { main: seconds(main), period: seconds(period), stones }),
    };
    session.engine.clock = Clock::new(control);
    DONE
}

fn time_left(session: &mut Session, arguments: &[&str]) -> Reply {
    let [color, seconds, stones] = exactly(arguments)?;
    // Some controllers send fractions, and some go below zero once the flag has fallen.
    let time = Duration::from_secs_f64(number::<f64>(seconds)?.max(0.0).min(u32::MAX.into()));
    session.engine.clock.set_left(color.parse()?, TimeLeft { time, stones: number(stones)? });
    DONE
}
