//! The trainers of the weights that order moves and guide the players.

use std::io::{self, Write};

#[derive(clap::Subcommand)]
pub enum Action {}

pub fn run(action: Action, _output: &mut impl Write) -> io::Result<()> {
    match action {}
}
