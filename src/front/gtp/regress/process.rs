//! Someone else's GTP engine, which may hang, crash or print anything.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{iter, thread};

use crate::engine::Interrupt;
use crate::formats::excerpt;
use crate::front::gtp::{Failure, Reply};
use crate::front::input::{MAX_LINE_BYTES, read_line, read_trimmed};

/// How often a wait looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(50);

/// A running engine. Dropping it ends it, and all that it has started.
pub struct Process {
    child: Child,
    /// Threads do the writing and reading, since either may block for ever.
    commands: Sender<String>,
    lines: Receiver<Vec<u8>>,
    /// The last line of its standard error, once that has closed.
    last_words: Receiver<String>,
    /// The first line that was no part of a reply.
    pub stray_line: Option<String>,
}

impl Process {
    /// `words` are the program and its arguments.
    pub fn start(words: &[&str]) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let mut input = child.stdin.take().expect("a piped input");
        let mut output = BufReader::new(child.stdout.take().expect("a piped output"));
        let mut errors = BufReader::new(child.stderr.take().expect("a piped standard error"));
        let ((commands, to_write), (sender, lines)) = (mpsc::channel(), mpsc::sync_channel(4));
        let (teller, last_words) = mpsc::channel();
        let process = Self { child, commands, lines, last_words, stray_line: None };
        thread::Builder::new().spawn(move || {
            let lines = iter::from_fn(|| read_trimmed(&mut errors));
            lines.filter(|line| !line.is_empty()).last().map(|line| teller.send(line))
        })?;
        thread::Builder::new().spawn(move || {
            to_write.iter().try_for_each(|it: String| input.write_all(it.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            while read_line(&mut output).is_some_and(|it| sender.send(it).is_ok()) {}
        })?;
        Ok(process)
    }

    /// The reply, or what went wrong. After that the process is of no more use.
    pub fn ask(
        &mut self,
        line: &str,
        timeout: Duration,
        stop: &Interrupt,
    ) -> Result<Reply, String> {
        // If the writer has ended, so has the engine, and the reader tells of it.
        let _ = self.commands.send(format!("{line}\n"));
        let (started, mut bytes) = (Instant::now(), 0);
        let mut reply: Option<(bool, String)> = None;
        while started.elapsed() < timeout && !stop.is_raised() {
            let line = match self.lines.recv_timeout(GLANCE.min(timeout)) {
                Ok(line) => String::from_utf8_lossy(&line).into_owned(),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Err(self.obituary()),
            };
            bytes += line.len() + 1;
            if bytes > MAX_LINE_BYTES {
                return Err("the engine printed more than 1 MiB".into());
            }
            reply = match (reply, line.trim().is_empty()) {
                (Some((true, text)), true) => return Ok(Ok(text)),
                (Some((false, text)), true) => return Ok(Err(Failure::Other(text))),
                (Some((is_success, text)), false) => Some((is_success, text + "\n" + &line)),
                (None, true) => None,
                (None, false) => first_line(&line).or_else(|| {
                    self.stray_line.get_or_insert_with(|| excerpt(&line));
                    None
                }),
            };
        }
        let lack = if reply.is_some() { "no empty line after the reply" } else { "no reply" };
        Err(format!("{lack} in {} s", timeout.as_secs_f64()))
    }

    /// A crash usually names its cause in its last line.
    fn obituary(&self) -> String {
        match self.last_words.recv_timeout(10 * GLANCE) {
            Ok(line) => format!("the engine ended, saying \"{}\"", excerpt(&line)),
            Err(_) => "the engine ended".into(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each of these fails if it has ended already.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Whether a line such as `=10 b A1` starts a success, and its text. The id may be left out.
fn first_line(line: &str) -> Option<(bool, String)> {
    let line = line.trim_start_matches('\u{feff}');
    let text = line.strip_prefix(['=', '?'])?.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_apart = text.chars().next().is_none_or(char::is_whitespace);
    is_apart.then(|| (line.starts_with('='), text.trim_start().into()))
}
