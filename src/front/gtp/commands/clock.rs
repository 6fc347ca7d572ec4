//! Commands that set the game clock.

use std::time::Duration;

use super::arguments::{exactly, number};
use super::{Command, DONE};
use crate::engine::{Clock, Overtime, TimeControl, TimeLeft};
use crate::front::gtp::{Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::new("time_settings MAIN PERIOD STONES", "Set the game clock", time_settings),
    Command::new("kgs-time_settings SYSTEM NUMBER...", "Set it as KGS does", kgs_time_settings),
    Command::new("time_left COLOUR SECONDS STONES", "Correct the game clock", time_left),
];

fn time_settings(session: &mut Session, arguments: &[&str]) -> Reply {
    let [main, period, stones] = exactly(arguments)?;
    let (main, period, stones) = (seconds(main)?, seconds(period)?, number(stones)?);
    let control = match (period.is_zero(), stones) {
        (true, _) => absolute(main),
        (false, 0) => None,
        (false, _) => Some(TimeControl { main, overtime: Overtime::Canadian { period, stones } }),
    };
    session.seat.clock = Clock::new(control);
    DONE
}

fn kgs_time_settings(session: &mut Session, arguments: &[&str]) -> Reply {
    let (system, numbers) = arguments.split_first().unwrap_or((&"", &[]));
    let control = match (system.to_lowercase().as_str(), numbers) {
        ("none", []) => None,
        ("absolute", [main]) => absolute(seconds(main)?),
        ("canadian", _) => return time_settings(session, numbers),
        ("byoyomi", [main, period, periods]) => {
            let (main, period) = (seconds(main)?, seconds(period)?);
            if number::<u32>(periods)? == 0 || period.is_zero() {
                absolute(main)
            } else {
                Some(TimeControl { main, overtime: Overtime::ByoYomi { period } })
            }
        }
        _ => return Err(Failure::Syntax("not a time system that KGS has".into())),
    };
    session.seat.clock = Clock::new(control);
    DONE
}

/// No time at all stands for no clock.
fn absolute(main: Duration) -> Option<TimeControl> {
    (!main.is_zero()).then(|| TimeControl::sudden_death(main))
}

fn seconds(text: &str) -> Result<Duration, Failure> {
    Ok(Duration::from_secs(number::<u32>(text)?.into()))
}

fn time_left(session: &mut Session, arguments: &[&str]) -> Reply {
    let [color, seconds, stones] = exactly(arguments)?;
    // Some controllers send fractions, and some go below zero once the flag has fallen.
    let time = Duration::from_secs_f64(number::<f64>(seconds)?.max(0.0).min(u32::MAX.into()));
    session.seat.clock.set_left(color.parse()?, TimeLeft { time, stones: number(stones)? });
    DONE
}
