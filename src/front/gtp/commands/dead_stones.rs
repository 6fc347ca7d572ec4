//! Commands for the end of a game of Go, where some stones may be dead.

use super::arguments::{exactly, only_color};
use super::{Command, point_list};
use crate::board::ParseError;
use crate::engine::Status;
use crate::front::gtp::{Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::new("final_status_list STATUS", "The chains judged alive, dead or seki", status_list),
    Command::new("kgs-genmove_cleanup COLOUR", "As genmove, but capture dead stones", cleanup),
];

fn status_list(session: &mut Session, arguments: &[&str]) -> Reply {
    let status = match exactly(arguments)? {
        ["alive"] => Status::Alive,
        ["dead"] => Status::Dead,
        ["seki"] => Status::Seki,
        [other] => return Err(ParseError::new(other, "alive, dead or seki").into()),
    };
    let chains = session.seat.ownership().ok_or(Failure::CannotScore)?.chains(status);
    let mut lines: Vec<_> = chains.into_iter().map(point_list).collect();
    lines.sort_unstable();
    Ok(lines.join("\n"))
}

fn cleanup(session: &mut Session, arguments: &[&str]) -> Reply {
    session.make_room_for(1)?;
    Ok(session.seat.clean_up(only_color(arguments)?).to_string())
}
