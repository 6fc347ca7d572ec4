//! Commands that only Renju has.

use super::{Command, point_list};
use crate::front::gtp::{Reply, Session};

pub const COMMANDS: &[Command] =
    &[Command::new("forbidden_moves", "The points that Black may not play", forbidden_moves)];

fn forbidden_moves(session: &mut Session, _: &[&str]) -> Reply {
    Ok(point_list(session.seat.game.forbidden_points()))
}
