//! What `jobs solve` shows on standard error: a live line at a terminal, and otherwise a line now
//! and then, as suits a log file.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::engine::{Observer, Report};
use crate::front::screen::progress_bar;
use crate::jobs::{Allowance, Status};

const TIME_BETWEEN_LOG_LINES: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: ProgressBar,
    last_logged: Option<Instant>,
}

impl Progress {
    pub fn new() -> Self {
        Self { bar: progress_bar(0, "{spinner} {prefix}{wide_msg}"), last_logged: None }
    }

    /// The same allowance, for jobs whose searches keep the live line moving.
    pub fn watching(&self, allowance: &Allowance) -> Allowance {
        let bar = self.bar.clone();
        let show = move |report: &Report| {
            let seconds = report.elapsed.as_secs();
            bar.set_message(format!("This job: {seconds} s. Ctrl-C stops."));
            bar.tick();
        };
        let mut limits = allowance.limits.clone();
        limits.observer = Some(Observer::new(show));
        Allowance { limits, ..*allowance }
    }

    pub fn show(&mut self, status: Status) {
        self.bar.set_prefix(format!("{status}. "));
        let is_due = self.last_logged.is_none_or(|last| last.elapsed() >= TIME_BETWEEN_LOG_LINES);
        if self.bar.is_hidden() && is_due {
            self.last_logged = Some(Instant::now());
            log(status);
        }
    }

    /// Runs `print` with the live line out of its way.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub fn finish(self, status: Status) {
        self.bar.finish_and_clear();
        log(status);
    }
}

fn log(status: Status) {
    // A closed standard error is no reason to stop solving.
    let _ = writeln!(io::stderr(), "{status}");
}
