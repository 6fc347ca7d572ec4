//! The promises about time and memory. These tests read clocks, so they run one at a time.

#[cfg(target_os = "linux")]
mod memory;
mod punctuality;
#[path = "../support/mod.rs"]
mod support;
mod time;

use std::sync::{Mutex, MutexGuard, PoisonError};

use support::Gtp;

/// Empty boards that no search finishes in a moment.
const HARD_GAMES: &[&str] = &[
    "--game gomoku --size 10",
    "--game gomoku --size 25",
    "--game standard",
    "--game renju",
    "--game go --size 9",
    "--game go --size 25",
    "--game nogo --size 9",
    "--game capture-go --size 25",
];

fn alone() -> MutexGuard<'static, ()> {
    static MACHINE: Mutex<()> = Mutex::new(());
    MACHINE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn ready(options: &str) -> Gtp {
    let mut engine = Gtp::start(options);
    engine.ok("name");
    engine
}
