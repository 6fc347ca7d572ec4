//! Commands for the end of a game of Go, where some stones may be dead.

use super::arguments::{exactly, only_color};
use super::{Command, point_list};
use crate::board::ParseError;
use crate::front::gtp::{Failure, Reply, Session};
use crate::games::go::strong::{Ending, Ownership, Status};
use crate::search::Budget;

pub const COMMANDS: &[Command] = &[
    Command::new("final_status_list STATUS", "The chains judged alive, dead or seki", status_list),
    Command::new("kgs-genmove_cleanup COLOUR", "As genmove, but capture dead stones", cleanup),
];

/// Always the same, so that the score agrees with the lists.
const SEED: u64 = 0;

/// How the game would end, if it is Go.
pub fn estimate(session: &Session) -> Option<Ownership> {
    let position = session.engine.game.counted()?;
    Some(Budget::run(&session.engine.limits, |budget| Ownership::estimate(position, budget, SEED)))
}

fn status_list(session: &mut Session, arguments: &[&str]) -> Reply {
    let status = match exactly(arguments)? {
        ["alive"] => Status::Alive,
        ["dead"] => Status::Dead,
        ["seki"] => Status::Seki,
        [other] => return Err(ParseError::new(other, "alive, dead or seki").into()),
    };
    let chains = estimate(session).ok_or(Failure::CannotScore)?.chains(status);
    let mut lines: Vec<_> = chains.into_iter().map(point_list).collect();
    lines.sort_unstable();
    Ok(lines.join("\n"))
}

fn cleanup(session: &mut Session, arguments: &[&str]) -> Reply {
    Ok(session.engine.take_turn(only_color(arguments)?, Ending::CleanUp).to_string())
}
