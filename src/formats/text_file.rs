//! Reading a user's file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

const MAX_FILE_MIB: u64 = 16;

/// Why a file could not be used.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{} is larger than {MAX_FILE_MIB} MiB", path.display())]
    TooLarge { path: PathBuf },
    #[error("{}, line {line}: {cause}", path.display())]
    Faulty { path: PathBuf, line: usize, cause: String },
}

/// What is wrong with a text, and where.
#[derive(Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }

    pub fn in_file(self, path: &Path) -> FileError {
        FileError::Faulty { path: path.into(), line: self.line, cause: self.cause }
    }
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    let length = File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| FileError::Unreadable { path: path.into(), cause })?;
    if length as u64 > limit {
        return Err(FileError::TooLarge { path: path.into() });
    }
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    Ok(decode(&read_bytes(path)?, UTF_8))
}

/// The text without a byte-order mark, and with `\n` for every kind of line ending.
pub(super) fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
