//! The Go Text Protocol, version 2, with GoGui's extensions.

mod commands;
mod dialect;
mod failure;
pub mod regress;
mod wire;

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

pub use dialect::Dialect;
use failure::{Failure, Reply};
use wire::Request;

use super::{Error, Options};
use crate::engine::{Engine, Game, PlayerKind};
use crate::games::{GameKind, Rules};

/// One controller's conversation with the engine.
pub struct Session {
    engine: Engine,
    dialect: Dialect,
    /// Where relative file names start, if not in the working directory.
    folder: PathBuf,
    has_quit: bool,
}

impl Session {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let engine = match options.kind() {
            GameKind::Gomoku => options.engine_with(options.rules()?, PlayerKind::Solver)?,
            _ => options.engine()?,
        };
        Ok(Self { engine, dialect: options.dialect, folder: PathBuf::new(), has_quit: false })
    }

    /// Answers commands until `quit` or the end of the input.
    pub fn serve(
        mut self,
        input: impl BufRead + Send + 'static,
        output: &mut impl Write,
    ) -> io::Result<()> {
        for (Request { id, command }, interrupt) in wire::read_requests(input) {
            self.engine.limits.interrupt = interrupt;
            let reply = command.and_then(|command| self.execute(&command));
            wire::write_reply(output, &id, &reply)?;
            if self.has_quit {
                break;
            }
        }
        Ok(())
    }

    fn execute(&mut self, command: &str) -> Reply {
        let words = wire::words(command);
        let (name, arguments) = words.split_first().ok_or(Failure::UnknownCommand)?;
        let reply = commands::find(self.kind(), name)
            .ok_or(Failure::UnknownCommand)
            .and_then(|command| (command.handler)(self, arguments))
            .inspect_err(|failure| failure.log(name));
        self.dialect.reword(self.kind(), &words, reply)
    }

    fn kind(&self) -> GameKind {
        self.rules().kind
    }

    fn rules(&self) -> Rules {
        self.engine.game.rules()
    }

    fn new_game(&mut self, rules: Rules) {
        self.engine.start(Game::new(rules));
    }
}
