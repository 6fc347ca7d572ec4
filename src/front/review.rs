//! `stoneproof review`: a game record, annotated with its mistakes.

use std::io::Write;
use std::path::PathBuf;

use super::options::positive;
use super::screen::{progress_bar, stopped_by_ctrl_c};
use super::start::warn_of_territory;
use super::{Error, Options};
use crate::engine::Review;
use crate::formats::write_text;

#[derive(clap::Args)]
pub struct Arguments {
    /// The game: SGF, .psq, RenjuNet's XML or a list of moves
    file: PathBuf,

    /// Stop before move N
    #[arg(long = "move", value_name = "N", value_parser = positive())]
    stop: Option<usize>,

    /// Write the annotated SGF to this file and print a summary [default: print the SGF]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Draw a graph of the game
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, options: &Options, output: &mut impl Write) -> Result<(), Error> {
    let record = options.load(&arguments.file, arguments.stop, options.notation)?;
    warn_of_territory(record.game.rules());
    for (option, path) in [("--output", &arguments.output), ("--svg", &arguments.svg)] {
        let target = path.as_ref().and_then(|path| path.canonicalize().ok());
        if target.is_some() && target == arguments.file.canonicalize().ok() {
            let cause = format!("{option} names the record itself, which is never overwritten");
            return Err(Error::Usage(cause));
        }
    }
    let bar = progress_bar(
        record.game.moves().len() as u64,
        "{bar:30} {pos} of {len} moves. Ctrl-C stops.",
    );
    let engine = &mut options.engine(stopped_by_ctrl_c(options.limits()));
    let review = Review::of(&record, engine, move || bar.inc(1));
    let sgf = review.sgf() + "\n";
    // A file that cannot be written does not cost the others their result.
    let drawn = arguments.svg.iter().try_for_each(|path| write_text(path, &review.graph()));
    let saved = arguments.output.iter().try_for_each(|path| write_text(path, &sgf));
    match arguments.output {
        Some(_) => writeln!(output, "{}", review.summary())?,
        None => output.write_all(sgf.as_bytes())?,
    }
    Ok(saved.and(drawn)?)
}
