//! The temporary files that become users' files, and how none of them is left behind.
//!
//! One is named `.stoneproof-HOST-RANDOM.tmp`, and its writer holds a lock on it, which the system
//! drops when the writer dies. So an unlocked one is abandoned. Only its own host judges that,
//! because a network file system may not show one machine the locks of another.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use fs4::{FileExt, TryLockError};
use tempfile::NamedTempFile;

const RANDOM_CHARACTERS: usize = 8;
const SUFFIX: &str = ".tmp";

/// The files that this process is writing.
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// The folders that this process has cleared. Listing one for each new file would be slow.
static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// A file that is removed unless it is given a name.
pub struct Temporary {
    pub file: NamedTempFile,
    /// Dropped after the file, so that a signal never finds it unlisted.
    _listing: Listing,
}

impl Temporary {
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        remove_abandoned_files(folder);
        let mut unfinished = lock(&UNFINISHED);
        let file = tempfile::Builder::new()
            .prefix(&prefix())
            .rand_bytes(RANDOM_CHARACTERS)
            .suffix(SUFFIX)
            .make_in(folder, create_locked)?;
        unfinished.insert(file.path().into());
        Ok(Self { _listing: Listing(file.path().into()), file })
    }

    pub fn rename_to(self, path: &Path) -> io::Result<()> {
        self.file.persist(path)?;
        Ok(())
    }
}

/// A file's entry in [`UNFINISHED`].
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        lock(&UNFINISHED).remove(&self.0);
    }
}

/// Removes the files that this process is writing, and lets it start no other until `end` returns.
pub fn remove_own_files_and(end: impl FnOnce()) {
    let unfinished = lock(&UNFINISHED);
    for path in unfinished.iter() {
        // It may just have been finished.
        let _ = fs::remove_file(path);
    }
    end();
}

/// Removes what dead processes of this machine have left in a folder, as far as that is allowed.
pub fn remove_abandoned_files(folder: &Path) {
    if !lock(&CLEARED).insert(folder.into()) {
        return;
    }
    let prefix = prefix();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(|name| is_temporary(name, &prefix))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().write(true).open(entry.path())
            && FileExt::try_lock(&file).is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn prefix() -> String {
    format!(".stoneproof-{}-", gethostname::gethostname().to_string_lossy())
}

fn is_temporary(name: &str, prefix: &str) -> bool {
    let random = name.strip_prefix(prefix).and_then(|rest| rest.strip_suffix(SUFFIX));
    random.is_some_and(|it| it.len() == RANDOM_CHARACTERS && it.chars().all(char::is_alphanumeric))
}

/// Until it is locked, another process may take the new file for an abandoned one. The error
/// `AlreadyExists` then makes `tempfile` try another name.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // On a file system without locks nobody else can lock the file either, and so it is safe.
    let is_taken = matches!(FileExt::try_lock(&file), Err(TryLockError::WouldBlock));
    if is_taken || !path.exists() { Err(ErrorKind::AlreadyExists.into()) } else { Ok(file) }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
