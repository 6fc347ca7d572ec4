//! Reading a user's file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{CoderResult, Encoding};

use crate::board::ParseError;

const MAX_FILE_MIB: usize = 16;
const MAX_FILE_BYTES: usize = MAX_FILE_MIB << 20;

/// Why a file could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields of each variant are those of its message")]
pub enum FileError {
    /// The system would not give its content.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    /// The system would not take it.
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    /// It is past the limit on size.
    #[error("{} is larger than {MAX_FILE_MIB} MiB", path.display())]
    TooLarge { path: PathBuf },
    /// Its content is wrong.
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

/// A file's content, without a byte-order mark, and with `\n` for every kind of line ending.
pub struct Text {
    pub text: String,
    /// What it was read as: a byte-order mark outranks the encoding that was asked for.
    pub encoding: &'static Encoding,
    /// Some bytes were not valid in it, and stand as U+FFFD.
    pub is_damaged: bool,
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let length = File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| FileError::Unreadable { path: path.into(), cause })?;
    if length > MAX_FILE_BYTES {
        return Err(FileError::TooLarge { path: path.into() });
    }
    Ok(bytes)
}

pub fn encoding_named(name: &str) -> Result<&'static Encoding, ParseError> {
    let expected = "a character set, such as shift_jis, gbk, big5, euc-kr or windows-1251";
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or_else(|| ParseError::new(name, expected))
}

/// The limit on a file's size holds for its text too, which can be three times as large.
pub fn decode(bytes: &[u8], encoding: &'static Encoding, path: &Path) -> Result<Text, FileError> {
    // The decoder wants room for a whole character beyond what it writes.
    let mut text = String::with_capacity((3 * bytes.len()).min(MAX_FILE_BYTES) + 16);
    let mut decoder = encoding.new_decoder();
    let (result, _, is_damaged) = decoder.decode_to_string(bytes, &mut text, true);
    if result == CoderResult::OutputFull {
        return Err(FileError::TooLarge { path: path.into() });
    }
    Ok(Text { text: with_plain_line_ends(text), encoding: decoder.encoding(), is_damaged })
}

/// It works in place, since a copy of the largest text would break the promise on memory.
pub fn with_plain_line_ends(text: String) -> String {
    let (mut bytes, mut follows_return) = (text.into_bytes(), false);
    bytes.retain_mut(|byte| {
        let is_second_half = follows_return && *byte == b'\n';
        follows_return = *byte == b'\r';
        if follows_return {
            *byte = b'\n';
        }
        !is_second_half
    });
    String::from_utf8(bytes).expect("only ASCII bytes have changed")
}
