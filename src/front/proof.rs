//! `stoneproof solve --proof` and `stoneproof verify`.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use super::options::parse_seconds;
use super::screen::with_progress;
use super::{Error, Options};
use crate::board::Point;
use crate::engine::Game;
use crate::formats::{FileError, Notation, replace_file};
use crate::game::Outcome;
use crate::proof::check::{self, Verified};
use crate::proof::lemma_memory;
use crate::proof::write::{Unfinished, write_proof};
use crate::search::Limits;

#[derive(clap::Args)]
pub struct ProofTime {
    /// Seconds for writing a proof, once the verdict is known [default: 100 times --timelimit, and at least 300]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds)]
    proof_timelimit: Option<Duration>,
}

impl ProofTime {
    /// The limits for the proof of a verdict that was found within `limits`.
    pub fn limits(&self, limits: &Limits) -> Limits {
        let usual = limits.time.saturating_mul(100).max(Duration::from_secs(300));
        limits.clone().time(self.proof_timelimit.unwrap_or(usual))
    }
}

/// Writes the whole proof, or leaves the path as it was.
pub fn write(
    path: &Path,
    game: &Game,
    outcome: Option<Outcome>,
    limits: &Limits,
) -> Result<(), Error> {
    let outcome =
        outcome.ok_or(Error::Failed("no proof was written: there is no verdict".into()))?;
    let written = with_progress(limits, |limits| {
        replace_file(path, |file| write_proof(game, outcome, limits, file))
    });
    let cause = match written {
        Ok(()) => return Ok(()),
        Err(Unfinished::Output(cause)) => {
            return Err(FileError::Unwritable { path: path.into(), cause }.into());
        }
        Err(Unfinished::Stopped) if limits.interrupt.is_raised() => "it was interrupted".into(),
        Err(Unfinished::Stopped) => "it ran out of time: raise --proof-timelimit".into(),
        Err(Unfinished::Refuted) => {
            return Err(Error::Failed("the proof contradicts the verdict: this is a bug".into()));
        }
        Err(cause) => cause.to_string(),
    };
    Err(Error::Failed(format!("the verdict stands, but no proof was written: {cause}")))
}

pub fn verify(path: &Path, options: &Options, output: &mut impl Write) -> Result<(), Error> {
    let file =
        File::open(path).map_err(|cause| FileError::Unreadable { path: path.into(), cause })?;
    let verified = check::verify(file, lemma_memory(&options.limits()))
        .map_err(|refusal| Error::Failed(format!("{}, {refusal}", path.display())))?;
    print_verified_in(verified, options.notation.unwrap_or_default(), output)
}

pub fn print_verified(verified: Verified, output: &mut impl Write) -> Result<(), Error> {
    print_verified_in(verified, Notation::Gtp, output)
}

pub fn print_verified_in(
    verified: Verified,
    notation: Notation,
    output: &mut impl Write,
) -> Result<(), Error> {
    let Verified { outcome, header, board, lemmas } = verified;
    writeln!(output, "{outcome}")?;
    for line in header.to_string().lines() {
        // Only a stone or a move ends in a point.
        match line
            .rsplit_once(' ')
            .and_then(|(start, last)| Some((start, last.parse::<Point>().ok()?)))
        {
            Some((start, point)) => writeln!(output, "{start} {}", notation.name(point))?,
            None => writeln!(output, "{line}")?,
        }
    }
    writeln!(output, "{}", board.replace('/', "\n"))?;
    Ok(writeln!(output, "lemmas checked: {lemmas}")?)
}
