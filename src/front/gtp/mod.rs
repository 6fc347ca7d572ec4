//! The Go Text Protocol, version 2, with GoGui's extensions.

mod commands;
mod dialect;
mod failure;
mod gfx;
mod monitor;
pub mod regress;
mod wire;

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use commands::Stream;
pub use dialect::Dialect;
use failure::{Failure, Reply};
use monitor::Monitor;
use wire::{Incoming, Request};

use super::{Error, Options};
use crate::engine::{Engine, Game, PlayerKind};
use crate::games::{GameKind, Rules};

/// For someone who has started the program by hand, and would otherwise face silence.
pub const GREETING: &str = "Waiting for GTP commands, such as help, play b D4, solve and quit.\n\
    For a game in the terminal, run `stoneproof play`.";

/// One controller's conversation with the engine.
pub struct Session {
    engine: Engine,
    dialect: Dialect,
    /// Where relative file names start, if not in the working directory.
    folder: PathBuf,
    monitor: Monitor,
    /// The rest of the reply that is being given, if it is one that streams.
    stream: Option<Stream>,
    has_quit: bool,
}

impl Session {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let engine = match options.kind() {
            GameKind::Gomoku => options.engine_with(options.rules()?, PlayerKind::Solver)?,
            _ => options.engine()?,
        };
        let (folder, monitor) = Default::default();
        Ok(Self {
            engine,
            dialect: options.dialect,
            folder,
            monitor,
            stream: None,
            has_quit: false,
        })
    }

    /// Answers commands until `quit` or the end of the input.
    pub fn serve(
        mut self,
        input: impl BufRead + Send + 'static,
        output: &mut impl Write,
    ) -> io::Result<()> {
        for Incoming { request, interrupt, more_input } in wire::read_requests(input) {
            let Request { id, command } = request;
            self.engine.limits.interrupt = interrupt;
            let reply = command.and_then(|command| self.execute(&command));
            match self.stream.take() {
                Some(stream) => wire::write_stream(output, &id, |output| {
                    stream.run(&mut self.engine, &more_input, output)
                })?,
                None => wire::write_reply(output, &id, &reply)?,
            }
            if self.has_quit {
                break;
            }
        }
        Ok(())
    }

    fn execute(&mut self, command: &str) -> Reply {
        self.engine.limits.observer = Some(self.monitor.observer());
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
