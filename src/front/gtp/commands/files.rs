//! Commands that load and save games.

use std::num::NonZero;

use super::arguments::{exactly, number};
use super::{Command, DONE};
use crate::engine::Game;
use crate::front::gtp::{Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::new("loadsgf FILE [N]", "Load a game, stopping before move N", loadsgf),
    Command::new("printsgf [FILE]", "Print the game as SGF, or save it", printsgf),
];

fn loadsgf(session: &mut Session, arguments: &[&str]) -> Reply {
    let (file, moves) = match *arguments {
        [file, stop] => (file, number::<NonZero<usize>>(stop)?.get() - 1),
        _ => (exactly::<1>(arguments)?[0], usize::MAX),
    };
    let game = Game::load(session.rules(), &session.folder.join(file), moves)
        .map_err(|error| Failure::CannotLoad(error.to_string()))?;
    game.warning().inspect(|warning| log::warn!("{file}: {warning}"));
    session.engine.start(game);
    DONE
}

fn printsgf(session: &mut Session, arguments: &[&str]) -> Reply {
    let game = &session.engine.game;
    if matches!(arguments, [] | ["-"]) {
        return Ok(game.sgf());
    }
    let [file] = exactly(arguments)?;
    game.save(&session.folder.join(file))
        .map_err(|error| Failure::CannotSave(error.to_string()))?;
    DONE
}
