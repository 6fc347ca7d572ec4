//! What every trainer is told, and the rounds that it goes through.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cpu_time::ProcessTime;
use rand::prelude::*;
use tempfile::NamedTempFile;

use super::{Error, read};

#[derive(clap::Args)]
pub struct Recipe {
    /// Where to write the weights, after each round
    file: PathBuf,

    /// The size of each round, in place of the recipe's own
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    rounds: Vec<u32>,

    /// Go on from these weights, in place of starting from nothing
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Another seed gives other weights [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Recipe {
    pub fn rng(&self) -> StdRng {
        StdRng::seed_from_u64(self.seed.unwrap_or(1))
    }

    /// The weights to go on from, if any were given.
    pub fn start<T>(&self, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Error> {
        let load = |file: &Path| parse(&read(file)?).ok_or_else(|| Error::NotWeights(file.into()));
        self.from.as_deref().map(load).transpose()
    }

    /// Calls `round` with the size of each round. It returns the text of the weights file, and a
    /// line for the user.
    pub fn run(
        &self,
        usual_rounds: &[usize],
        output: &mut impl Write,
        mut round: impl FnMut(usize) -> (String, String),
    ) -> Result<(), Error> {
        let given: Vec<_> = self.rounds.iter().map(|&size| size as usize).collect();
        let (rounds, started) =
            (if given.is_empty() { usual_rounds } else { &given }, ProcessTime::now());
        let failed = |cause: io::Error| Error::File(self.file.clone(), cause);
        for (number, &size) in (1..).zip(rounds) {
            // A draft shows a bad folder before the work is done, and a run that is stopped leaves
            // the last round's file whole.
            let folder = self.file.parent().unwrap_or(Path::new("."));
            drop(NamedTempFile::new_in(folder).map_err(failed)?);
            let (weights, report) = round(size);
            let mut draft = NamedTempFile::new_in(folder).map_err(failed)?;
            draft.write_all(weights.as_bytes()).map_err(failed)?;
            draft.persist(&self.file).map_err(|error| failed(error.error))?;
            let seconds = started.elapsed().as_secs();
            writeln!(
                output,
                "round {number} of {}, at {seconds} s of CPU: {report}",
                rounds.len()
            )?;
        }
        Ok(())
    }
}
