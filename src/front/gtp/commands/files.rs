//! Commands that load and save games.

use std::num::NonZero;

use super::arguments::{exactly, number};
use super::{Command, DONE};
use crate::formats::excerpt;
use crate::front::gtp::{Failure, Reply, Session};
use crate::games::Rules;
use crate::play::{Loader, Settings};

pub const COMMANDS: &[Command] = &[
    Command::new("loadsgf FILE [N]", "Load a game, stopping before move N", loadsgf),
    Command::new("printsgf [FILE]", "Print the game as SGF, or save it", printsgf),
];

fn loadsgf(session: &mut Session, arguments: &[&str]) -> Reply {
    let (file, stop) = match *arguments {
        [file, stop] => (file, Some(number::<NonZero<usize>>(stop)?.get())),
        _ => (exactly::<1>(arguments)?[0], None),
    };
    let usual = session.next_rules(session.rules().size);
    let size = Some(usual.size).filter(|&size| size != Rules::new(usual.kind).size);
    // `--komi` only says what a session starts with.
    let settings = Settings { size, komi: None, ..session.loader.settings };
    let loaded = Loader { settings, usual: Some(usual), stop, ..session.loader }
        .load(session.folder.join(file))
        .map_err(|error| Failure::CannotLoad(error.to_string()))?;
    loaded.warnings.iter().for_each(|warning| log::warn!("{}: {warning}", excerpt(file)));
    session.seat.start(loaded.game);
    DONE
}

fn printsgf(session: &mut Session, arguments: &[&str]) -> Reply {
    let game = &session.seat.game;
    if matches!(arguments, [] | ["-"]) {
        return Ok(game.sgf());
    }
    let [file] = exactly(arguments)?;
    game.save(session.folder.join(file)).map_err(|error| Failure::CannotSave(error.to_string()))?;
    DONE
}
