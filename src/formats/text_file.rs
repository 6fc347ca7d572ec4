//! Reading a user's file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const MAX_FILE_MIB: u64 = 16;

/// Why a file could not be used.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is larger than {MAX_FILE_MIB} MiB", path.display())]
    TooLarge { path: PathBuf },
    #[error("{}:{line}: {cause}", path.display())]
    Faulty { path: PathBuf, line: usize, cause: String },
}

/// The file's text, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    let length = File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| FileError::Unreadable { path: path.into(), cause })?;
    if length as u64 > limit {
        return Err(FileError::TooLarge { path: path.into() });
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
