//! The engine's settings, as a dialog of GoGui's.

use std::num::NonZero;

use clap::ValueEnum;

use super::arguments::{exactly, number};
use super::{Command, DONE};
use crate::board::ParseError;
use crate::engine::PlayerKind;
use crate::front::gtp::{Failure, Reply, Session};
use crate::front::options::parse_seconds;

pub const COMMANDS: &[Command] =
    &[Command::new("stoneproof-param [NAME VALUE]", "Show the settings, or change one", param)];

fn param(session: &mut Session, arguments: &[&str]) -> Reply {
    if arguments.is_empty() {
        return Ok(dialog(session));
    }
    let [name, value] = exactly(arguments)?;
    let limits = session.engine.limits.clone();
    let count = || number(value).map(NonZero::get);
    match name {
        "player" => {
            let kind = players(session).find(|kind| value.eq_ignore_ascii_case(&kind.to_string()));
            let kind = kind.ok_or_else(|| ParseError::new(value, "a player of this game"))?;
            session.engine.player.become_a(kind);
        }
        "timelimit" => {
            let time = parse_seconds(value).map_err(|cause| Failure::Syntax(cause.into()))?;
            session.engine.set_time_limit(time);
        }
        "threads" => session.engine.limits = limits.threads(count()?),
        "memory" => session.engine.limits = limits.memory_mib(count()?),
        "live_graphics" => session.monitor.is_live = number::<u8>(value)? != 0,
        _ => return Err(ParseError::new(name, "a setting").into()),
    }
    DONE
}

fn players(session: &Session) -> impl Iterator<Item = PlayerKind> + use<> {
    let game = session.kind();
    PlayerKind::value_variants().iter().copied().filter(move |kind| kind.plays(game))
}

fn dialog(session: &Session) -> String {
    let choices: Vec<_> = players(session).map(|kind| kind.to_string()).collect();
    let limits = &session.engine.limits;
    [
        format!("[list/{}] player {}", choices.join("/"), session.engine.player.name()),
        format!("[string] timelimit {}", limits.time.as_secs_f64()),
        format!("[string] threads {}", limits.threads),
        format!("[string] memory {}", limits.memory_mib),
        format!("[bool] live_graphics {}", u8::from(session.monitor.is_live)),
    ]
    .join("\n")
}
