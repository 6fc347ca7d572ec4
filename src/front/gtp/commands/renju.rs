//! Commands that only Renju has.

use super::{Command, point_list};
use crate::front::gtp::{Reply, Session};
use crate::games::row::RowPosition;

pub const COMMANDS: &[Command] = &[
    Command::new("forbidden_moves", "The points that Black may not play", forbidden_moves),
    Command::new("gogui-rules_board_gfx", "A mark on each forbidden point", board_gfx),
];

fn forbidden_moves(session: &mut Session, _: &[&str]) -> Reply {
    Ok(point_list(session.engine.game.row().into_iter().flat_map(RowPosition::forbidden_points)))
}

fn board_gfx(session: &mut Session, _: &[&str]) -> Reply {
    let points = forbidden_moves(session, &[])?;
    Ok(if points.is_empty() { points } else { format!("MARK {points}") })
}
