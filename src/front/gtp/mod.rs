//! The Go Text Protocol, version 2, with GoGui's extensions.

mod commands;
mod dialect;
mod failure;
pub mod regress;
mod wire;

use std::io::{self, BufRead, Write};

pub use dialect::Dialect;
use failure::{Failure, Reply};
use wire::Request;

use crate::engine::Engine;

/// One controller's conversation with the engine.
pub struct Session {
    engine: Engine,
    dialect: Dialect,
    has_quit: bool,
}

impl Session {
    pub fn new(engine: Engine, dialect: Dialect) -> Self {
        Self { engine, dialect, has_quit: false }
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
        let reply = commands::find(name)
            .ok_or(Failure::UnknownCommand)
            .and_then(|command| (command.handler)(self, arguments))
            .inspect_err(|failure| log::info!("{name} failed: {failure:?}"));
        self.dialect.reword(&words, reply)
    }
}
