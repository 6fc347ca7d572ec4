//! A long solve as jobs in a folder, which `docs/jobs.md` describes.
//!
//! The folder holds only facts about single jobs. What is left to do is worked out from them anew
//! each time, so there is no state to lose or to lock.

mod folder;
mod job;
mod merge;
mod plan;
mod status;
#[cfg(test)]
mod tests;
mod work;

use std::path::{Path, PathBuf};

pub use folder::Folder;
pub use job::Finding;
pub use status::Status;
pub use work::{Allowance, solve};

use crate::formats::FileError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {cause}", path.display())]
    At { path: PathBuf, cause: String },
    #[error("it was interrupted; the same command resumes")]
    Interrupted,
}

impl Error {
    fn at(path: &Path, cause: impl ToString) -> Self {
        Self::At { path: path.into(), cause: cause.to_string() }
    }
}
