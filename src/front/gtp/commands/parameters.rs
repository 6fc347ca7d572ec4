//! The engine's settings, as a dialog of GoGui's.

use std::num::NonZero;

use super::arguments::{exactly, number};
use super::{Command, DONE};
use crate::board::ParseError;
use crate::engine::{FULL_STRENGTH, PlayerKind};
use crate::front::gtp::{Failure, Reply, Session};
use crate::front::options::parse_seconds;

pub const COMMANDS: &[Command] =
    &[Command::new("stoneproof-param [NAME VALUE]", "Show the settings, or change one", param)];

fn param(session: &mut Session, arguments: &[&str]) -> Reply {
    if arguments.is_empty() {
        return Ok(dialog(session));
    }
    let [name, value] = exactly(arguments)?;
    let limits = session.seat.engine.limits().clone();
    let count = || number(value).map(NonZero::get);
    match name {
        "player" => {
            let kind = players(session).find(|kind| value.eq_ignore_ascii_case(&kind.to_string()));
            let kind = kind.ok_or_else(|| ParseError::new(value, "a player of this game"))?;
            session.seat.player.kind = kind;
        }
        "timelimit" => {
            let time = parse_seconds(value).map_err(|cause| Failure::Syntax(cause.into()))?;
            session.seat.set_time_limit(time);
        }
        "threads" => session.seat.engine.set_limits(limits.threads(count()?)),
        "memory" => session.seat.engine.set_limits(limits.memory_mib(count()?)),
        "live_graphics" => session.monitor.is_live = number::<u8>(value)? != 0,
        "level" => {
            let level = value.parse().ok().filter(|level| (1..=FULL_STRENGTH).contains(level));
            session.seat.player.level = level.ok_or_else(|| ParseError::new(value, "a level"))?;
        }
        _ => return Err(ParseError::new(name, "a setting").into()),
    }
    DONE
}

fn players(session: &Session) -> impl Iterator<Item = PlayerKind> + use<> {
    let game = session.kind();
    PlayerKind::ALL.iter().copied().filter(move |kind| kind.check(game).is_ok())
}

fn dialog(session: &Session) -> String {
    let choices: Vec<_> = players(session).map(|kind| kind.to_string()).collect();
    let limits = session.seat.engine.limits();
    [
        format!("[list/{}] player {}", choices.join("/"), session.seat.player.kind),
        format!("[string] timelimit {}", limits.time.as_secs_f64()),
        format!("[string] threads {}", limits.threads),
        format!("[string] memory {}", limits.memory_mib),
        format!("[bool] live_graphics {}", u8::from(session.monitor.is_live)),
        format!("[list/1/2/3/4/5/6/7/8/9/10] level {}", session.seat.player.level),
    ]
    .join("\n")
}
