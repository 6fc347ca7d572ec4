//! Commands that search, and those that say for how long.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::arguments::{exactly, only_color};
use super::{Command, DONE};
use crate::formats::{Notation, value_list};
use crate::front::gtp::{Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::new("solve", "The proved winner (b, w, draw or unknown), and a best move", solve),
    Command::new("solve_moves", "Each legal move, with win, draw, loss or unknown", solve_moves),
    Command::new("genmove COLOUR", "Choose a move and play it", genmove),
    Command::new("reg_genmove COLOUR", "Choose a move without playing it", reg_genmove),
    Command::new("timelimit SECONDS", "The most time for each later search", timelimit),
];

const TIME_LIMITS: RangeInclusive<u64> = 1..=100;

fn solve(session: &mut Session, arguments: &[&str]) -> Reply {
    let [] = exactly(arguments)?;
    Ok(session.seat.engine.solve(&session.seat.game).to_string())
}

fn solve_moves(session: &mut Session, arguments: &[&str]) -> Reply {
    let [] = exactly(arguments)?;
    let game = &session.seat.game;
    let values = session.seat.engine.move_values(game);
    Ok(value_list(&values, game.to_move(), Notation::Gtp))
}

fn genmove(session: &mut Session, arguments: &[&str]) -> Reply {
    session.make_room_for(1)?;
    Ok(session.seat.take_turn(only_color(arguments)?).to_string())
}

fn reg_genmove(session: &mut Session, arguments: &[&str]) -> Reply {
    Ok(session.seat.advise(only_color(arguments)?).to_string())
}

fn timelimit(session: &mut Session, arguments: &[&str]) -> Reply {
    let [seconds] = exactly(arguments)?;
    let seconds = seconds.parse().ok().filter(|seconds| TIME_LIMITS.contains(seconds));
    session.seat.set_time_limit(Duration::from_secs(seconds.ok_or(Failure::TimeLimit)?));
    DONE
}
