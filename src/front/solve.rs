//! `stoneproof solve`: one position, from the command line.

use std::io::Write;

use super::{Error, Options};
use crate::engine::Game;
use crate::formats::parse_move_list;

#[derive(clap::Args)]
pub struct Arguments {
    /// The moves so far, Black first, separated by spaces or commas
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

pub fn run(arguments: &Arguments, options: &Options, output: &mut impl Write) -> Result<(), Error> {
    let moves = parse_move_list(&arguments.moves.join(" "));
    let mut game = Game::new(options.rules()?);
    for (number, mv) in (1..).zip(moves.map_err(|error| Error::Usage(error.to_string()))?) {
        game.play(mv).map_err(|why| Error::Failed(format!("move {number}, {mv}: {why}")))?;
    }
    Ok(writeln!(output, "{}", game.solve(&options.limits()))?)
}
