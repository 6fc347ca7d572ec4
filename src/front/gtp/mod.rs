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
use failure::{Failure, Reply};
use monitor::Monitor;
use wire::{Incoming, Request};

use super::options::Dialect;
use super::start::warn_of_territory;
use super::{Error, Options};
use crate::board::Size;
use crate::engine::{Limits, PlayerKind, Seat};
use crate::games::{GameKind, Rules};
use crate::play::{Game, Loader};

/// For someone who has started the program by hand, and would otherwise face silence.
pub const GREETING: &str = "Waiting for GTP commands, such as help, play b D4, solve and quit.\n\
    For a game in the terminal, run `stoneproof play`.";

const LONGEST_GAME: usize = 20_000;

/// One controller's conversation with the engine.
pub struct Session {
    seat: Seat,
    dialect: Dialect,
    /// The rules of the next game, but for its size and komi. A record's own last only for its game.
    house_rules: Rules,
    loader: Loader,
    /// Where relative file names start, if not in the working directory.
    folder: PathBuf,
    monitor: Monitor,
    /// The rest of the reply that is being given, if it is one that streams.
    stream: Option<Stream>,
    has_quit: bool,
}

impl Session {
    pub fn new(options: &Options) -> Result<Self, Error> {
        // The course's tests expect the random moves of `solver` in Gomoku.
        let is_gomoku = options.kind() == GameKind::Gomoku;
        let player = if is_gomoku { PlayerKind::Solver } else { PlayerKind::Strong };
        let mut seat = options.seat(Game::new(options.rules()?), player)?;
        seat.player = seat.player.agreeing_on_dead_stones();
        let (folder, monitor) = Default::default();
        Ok(Self {
            house_rules: seat.game.rules(),
            loader: options.loader(),
            seat,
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
            self.seat.engine.adjust(|limits| Limits { interrupt, ..limits });
            let reply = command.and_then(|command| self.execute(&command));
            match self.stream.take() {
                Some(stream) => wire::write_stream(output, &id, |output| {
                    stream.run(&mut self.seat, &more_input, output)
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
        self.seat.engine.on_progress(self.monitor.watcher());
        let words = wire::words(command);
        let (name, arguments) = words.split_first().ok_or(Failure::UnknownCommand)?;
        let reply = commands::find(self.kind(), name)
            .ok_or(Failure::UnknownCommand)
            .and_then(|command| (command.handler)(self, arguments))
            .inspect(|_| {
                if commands::PROVING.contains(name) {
                    warn_of_territory(self.rules());
                }
            })
            .inspect_err(|failure| failure.log(name));
        self.dialect.reword(self.kind(), &words, reply)
    }

    fn kind(&self) -> GameKind {
        self.rules().kind
    }

    fn rules(&self) -> Rules {
        self.seat.game.rules()
    }

    fn next_rules(&self, size: Size) -> Rules {
        Rules { size, komi: self.rules().komi, ..self.house_rules }
    }

    fn new_game(&mut self, size: Size) {
        self.seat.start(Game::new(self.next_rules(size)));
    }

    /// Changes the rules of this game and of later ones.
    fn amend_rules(&mut self, change: impl Fn(Rules) -> Rules) {
        self.house_rules = change(self.house_rules);
        self.seat.game.amend_rules(change(self.rules()));
    }

    /// Refuses to let a game outgrow the promise on memory.
    fn make_room_for(&self, moves: usize) -> Result<(), Failure> {
        let fits = self.seat.game.moves().len() + moves <= LONGEST_GAME;
        fits.then_some(()).ok_or(Failure::GameTooLong)
    }
}
