//! Where the tuners keep their files.

use std::fs::{self, File, OpenOptions};
use std::path::{Path, PathBuf};

use rand::prelude::*;

pub fn file(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tuning");
    fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

/// A file to add to, and random numbers that differ from those that made its earlier lines.
pub fn open_log(name: &str) -> (File, StdRng) {
    let log = OpenOptions::new().create(true).append(true).open(file(name)).unwrap();
    let rng = StdRng::seed_from_u64(log.metadata().unwrap().len());
    (log, rng)
}
