//! `stoneproof solve`: one position, from the command line or a file.

use std::io::Write;
use std::path::PathBuf;

use super::{Error, Options};
use crate::board::Move;
use crate::engine::Game;
use crate::formats::parse_move_list;

#[derive(clap::Args)]
pub struct Arguments {
    /// The moves so far, Black first, separated by spaces or commas
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,

    /// Start from an SGF, .psq or board file; any moves follow its last
    #[arg(long)]
    file: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, options: &Options, output: &mut impl Write) -> Result<(), Error> {
    let game = arguments.game(options)?;
    let solution = game.solve(&options.limits());
    writeln!(output, "{solution}")?;
    if !solution.line.is_empty() {
        let line: Vec<_> = solution.line.iter().map(Move::to_string).collect();
        writeln!(output, "line: {}", line.join(" "))?;
    }
    Ok(())
}

impl Arguments {
    fn game(&self, options: &Options) -> Result<Game, Error> {
        let moves = parse_move_list(&self.moves.join(" "));
        let moves = moves.map_err(|error| Error::Usage(error.to_string()))?;
        let mut game = match &self.file {
            Some(file) => Game::load(options.rules()?, file, usize::MAX)?,
            None => Game::new(options.rules()?),
        };
        game.warning().inspect(|warning| log::warn!("{warning}"));
        // What the user asks for now outranks what the file says.
        if let Some(komi) = options.komi {
            game.set_komi(komi);
        }
        for (number, mv) in (1..).zip(moves) {
            game.play(mv).map_err(|why| Error::Failed(format!("move {number}, {mv}: {why}")))?;
        }
        Ok(game)
    }
}
