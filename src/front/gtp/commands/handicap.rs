//! Commands that give Black handicap stones.

use super::arguments::{exactly, number};
use super::{Command, DONE, point_list};
use crate::board::Point;
use crate::front::gtp::{Failure, Reply, Session};
use crate::games::{fixed_handicap, free_handicap};
use crate::play::Game;

pub const COMMANDS: &[Command] = &[
    Command::new("fixed_handicap N", "Put N black stones on the usual points", fixed),
    Command::new("place_free_handicap N", "Put N black stones where the engine likes", place_free),
    Command::new("set_free_handicap VERTEX...", "Put black stones on these points", set_free),
];

fn fixed(session: &mut Session, arguments: &[&str]) -> Reply {
    let points = fixed_handicap(session.rules().size, count(arguments)?);
    place(session, points.ok_or(Failure::InvalidNumberOfStones)?)
}

fn place_free(session: &mut Session, arguments: &[&str]) -> Reply {
    let (size, count) = (session.rules().size, count(arguments)?);
    if !(2..size.area()).contains(&count) {
        return Err(Failure::InvalidNumberOfStones);
    }
    place(session, free_handicap(size, count))
}

fn set_free(session: &mut Session, arguments: &[&str]) -> Reply {
    let points: Result<Vec<Point>, _> = arguments.iter().map(|vertex| vertex.parse()).collect();
    let points =
        points.ok().filter(|points| (2..session.rules().size.area()).contains(&points.len()));
    place(session, points.ok_or(Failure::BadVertexList)?)?;
    DONE
}

fn count(arguments: &[&str]) -> Result<usize, Failure> {
    let [count] = exactly(arguments)?;
    number::<i64>(count)?.try_into().map_err(|_| Failure::InvalidNumberOfStones)
}

fn place(session: &mut Session, points: Vec<Point>) -> Reply {
    let game = &mut session.seat.game;
    if game.stone_count() > 0 {
        return Err(Failure::BoardNotEmpty);
    }
    *game = Game::with_handicap(game.rules(), &points).map_err(|_| Failure::BadVertexList)?;
    Ok(point_list(points))
}
