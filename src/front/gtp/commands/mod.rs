//! The table of GTP commands, a file to a topic.

mod arguments;
mod board;
mod gogui;
mod protocol;
mod thinking;

use super::{Reply, Session};
use crate::board::Point;

type Handler = fn(&mut Session, &[&str]) -> Reply;

pub struct Command {
    /// The name, and then the arguments as `help` shows them.
    usage: &'static str,
    help: &'static str,
    pub handler: Handler,
}

impl Command {
    const fn new(usage: &'static str, help: &'static str, handler: Handler) -> Self {
        Self { usage, help, handler }
    }

    fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }
}

fn all() -> impl Iterator<Item = &'static Command> {
    [protocol::COMMANDS, board::COMMANDS, thinking::COMMANDS, gogui::COMMANDS].into_iter().flatten()
}

pub fn find(name: &str) -> Option<&'static Command> {
    all().find(|command| command.name() == name)
}

/// The empty success.
const DONE: Reply = Ok(String::new());

/// Points in upper case, sorted as strings: `A1 A10 A2`.
fn point_list(points: impl IntoIterator<Item = Point>) -> String {
    let mut names: Vec<_> = points.into_iter().map(|point| point.to_string()).collect();
    names.sort_unstable();
    names.join(" ")
}
