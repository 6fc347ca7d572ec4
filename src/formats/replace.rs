//! Writing a file so that it appears whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{self, Path};

use super::FileError;
use super::temporary::Temporary;

/// Writes the whole text or changes nothing: a new file is filled, and then takes the name.
pub fn write_text(path: &Path, text: &str) -> Result<(), FileError> {
    replace_file(path, |file| file.write_all(text.as_bytes()))
        .map_err(|cause| FileError::Unwritable { path: path.into(), cause })
}

/// As [`write_text`], for a file that `fill` writes bit by bit, and may fail to finish.
pub fn replace_file<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    // A link is followed, so that it stays a link.
    let path = path.canonicalize().or_else(|_| path::absolute(path))?;
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is not a file that may be replaced").into());
    }
    let folder = path.parent().unwrap_or(&path);
    let mut temporary = Temporary::new_in(folder)?;
    let file = temporary.file.as_file_mut();
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    fill(file)?;
    file.sync_all()?;
    Ok(temporary.rename_to(&path)?)
}
