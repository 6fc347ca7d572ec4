//! A running GTP engine, as a controller sees it.

use std::io::{BufRead, BufReader, Write};
use std::iter;
use std::process::{Child, ChildStdout, Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_stoneproof");

pub struct Gtp {
    pub process: Child,
    replies: BufReader<ChildStdout>,
}

impl Gtp {
    pub fn start(options: &str) -> Self {
        Self::spawn(PROGRAM, options)
    }

    pub fn spawn(program: &str, options: &str) -> Self {
        let mut process = Command::new(program)
            .args(options.split_whitespace())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap_or_else(|error| panic!("cannot start {program}: {error}"));
        let replies = BufReader::new(process.stdout.take().unwrap());
        Self { process, replies }
    }

    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        let input = self.process.stdin.as_mut().unwrap();
        input.write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The next line of output, without its ending.
    pub fn receive_line(&mut self) -> String {
        (&mut self.replies).lines().next().expect("the engine has ended").unwrap()
    }

    /// The next reply, with its `=` or `?`.
    pub fn receive(&mut self) -> String {
        let lines = iter::repeat_with(|| self.receive_line()).take_while(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join("\n").trim_end().into()
    }

    pub fn ask(&mut self, command: impl AsRef<[u8]>) -> String {
        self.send(command);
        self.receive()
    }

    /// The text of a reply that must be a success.
    #[track_caller]
    pub fn ok(&mut self, command: &str) -> String {
        let reply = self.ask(command);
        assert!(reply.starts_with('='), "{command}: {reply}");
        reply[1..].trim().into()
    }
}

impl Drop for Gtp {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
