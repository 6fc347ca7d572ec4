//! The files of one run. All are read before any is run, and each only once, as a pipe must be.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

use super::script;
use crate::formats::{Fault, FileError};
use crate::front::Error;

/// For all files and lists together, with their names.
const MAX_TOTAL_MIB: usize = 8;
const MAX_FILES: usize = 50_000;
const MAX_LISTED_NAME_BYTES: usize = 1024;

pub struct ScriptFile {
    pub path: PathBuf,
    pub text: String,
}

/// Reads each file or, for `@LIST`, the files that it names, one to a line.
pub fn load(arguments: &[PathBuf]) -> Result<Vec<ScriptFile>, Error> {
    let mut loader = Loader { files: Vec::new(), bytes_left: MAX_TOTAL_MIB << 20 };
    for argument in arguments {
        match argument.to_str().and_then(|name| name.strip_prefix('@')) {
            Some(list) => loader.add_listed(Path::new(list))?,
            None => loader.add(argument.clone())?,
        }
    }
    for ScriptFile { path, text } in &loader.files {
        script::validate(text).map_err(|fault| fault.in_file(path))?;
    }
    Ok(loader.files)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

struct Loader {
    files: Vec<ScriptFile>,
    bytes_left: usize,
}

impl Loader {
    fn add_listed(&mut self, list: &Path) -> Result<(), Error> {
        for (line, name) in script::numbered_lines(&self.read(list)?) {
            let name = name.trim();
            if name.is_empty() || name.starts_with('#') {
                continue;
            } else if name.len() > MAX_LISTED_NAME_BYTES {
                let cause = format!("a name is longer than {MAX_LISTED_NAME_BYTES} bytes");
                return Err(Fault::new(line, cause).in_file(list).into());
            }
            self.add(folder_of(list).join(name))?;
        }
        Ok(())
    }

    fn add(&mut self, path: PathBuf) -> Result<(), Error> {
        if self.files.len() == MAX_FILES {
            return Err(Error::Failed(format!("one run takes at most {MAX_FILES} files")));
        }
        let text = self.read(&path)?;
        self.files.push(ScriptFile { path, text });
        Ok(())
    }

    fn read(&mut self, path: &Path) -> Result<String, Error> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(self.bytes_left as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| FileError::Unreadable { path: path.into(), cause })?;
        let text = UTF_8.decode(&bytes).0;
        let size = text.len().max(bytes.len()) + path.as_os_str().len();
        self.bytes_left = self.bytes_left.checked_sub(size).ok_or_else(|| {
            let path = path.display();
            Error::Failed(format!("{path}: one run takes at most {MAX_TOTAL_MIB} MiB of files"))
        })?;
        Ok(text.as_ref().into())
    }
}
