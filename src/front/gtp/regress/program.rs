//! Taking another engine through one file. After a fault it is started again, and given the position.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::process::Process;
use crate::engine::Interrupt;
use crate::front::gtp::{Reply, wire};

/// After so many faults in setting positions up, with no test answered, the file is given up.
const MOST_FAULTS: usize = 3;

const NEW_GAME: &[&str] = &["clear_board", "boardsize", "rectangular_boardsize", "loadsgf"];

/// What a new game makes needless to repeat.
const MOVES: &[&str] = &["play", "undo", "gg-undo", "gogui-play_sequence"];

pub struct Program<'a> {
    words: &'a [&'a str],
    folder: &'a Path,
    timeout: Duration,
    stop: &'a Interrupt,
    process: Option<Process>,
    /// The commands that bring a new process to the present position.
    history: Vec<String>,
    /// Why the present position could not be set up.
    spoilt: Option<String>,
    faults: usize,
    /// The first line that was no part of a reply.
    pub stray_line: Option<String>,
    /// What the last command took.
    pub elapsed: Duration,
}

impl<'a> Program<'a> {
    pub fn start(
        words: &'a [&'a str],
        folder: &'a Path,
        timeout: Duration,
        stop: &'a Interrupt,
    ) -> io::Result<Self> {
        let process = Some(Process::start(words)?);
        let (history, spoilt, faults, stray_line, elapsed) = Default::default();
        Ok(Self {
            words,
            folder,
            timeout,
            stop,
            process,
            history,
            spoilt,
            faults,
            stray_line,
            elapsed,
        })
    }

    /// The reply, or why there is none.
    pub fn execute(&mut self, id: &str, command: &str, is_test: bool) -> Result<Reply, String> {
        let command = &self.with_folder(command);
        let words = wire::words(command);
        let name = words.first().copied().unwrap_or_default();
        if NEW_GAME.contains(&name) && self.faults < MOST_FAULTS {
            let is_move = |line: &str| line.split(' ').next().is_some_and(|it| MOVES.contains(&it));
            self.history.retain(|line| !is_move(line) && line != command);
            self.spoilt = None;
        }
        self.elapsed = Duration::ZERO;
        if let Some(cause) = &self.spoilt {
            return Err(format!("its position was not set up: {cause}"));
        }
        let reply = self.ask(format!("{id} {command}").trim());
        match (&reply, &words[..]) {
            (Err(cause), _) if !is_test => {
                (self.spoilt, self.faults) = (Some(cause.clone()), self.faults + 1);
            }
            (Ok(Ok(mv)), ["genmove", color]) => self.history.push(format!("play {color} {mv}")),
            (Ok(Ok(points)), ["place_free_handicap", _]) => {
                self.history.push(format!("set_free_handicap {points}"));
            }
            // A command that changes something has nothing to say.
            (Ok(Ok(text)), _)
                if text.is_empty() || ["loadsgf", "fixed_handicap"].contains(&name) =>
            {
                self.history.push(command.clone());
            }
            _ => {}
        }
        if is_test && reply.is_ok() {
            self.faults = 0;
        }
        reply
    }

    fn ask(&mut self, line: &str) -> Result<Reply, String> {
        let mut process = self.process.take().map_or_else(|| self.restart(), Ok)?;
        let started = Instant::now();
        let reply = process.ask(line, self.timeout, self.stop);
        self.elapsed = started.elapsed();
        self.stray_line = self.stray_line.take().or(process.stray_line.take());
        self.process = reply.is_ok().then_some(process);
        reply
    }

    fn restart(&self) -> Result<Process, String> {
        let mut process =
            Process::start(self.words).map_err(|why| format!("it did not start again: {why}"))?;
        for line in &self.history {
            // A refusal shows in the tests that follow, as it would have the first time.
            let _ = process.ask(line, self.timeout, self.stop)?;
        }
        Ok(process)
    }

    /// The engine runs in our own folder, but a file names its records from its own.
    fn with_folder(&self, command: &str) -> String {
        let ["loadsgf", file, ref rest @ ..] = wire::words(command)[..] else {
            return command.into();
        };
        let path = self.folder.join(file).display().to_string();
        let quote = if path.contains(' ') { "\"" } else { "" };
        format!("loadsgf {quote}{path}{quote} {}", rest.join(" ")).trim_end().into()
    }
}
