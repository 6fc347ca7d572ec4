//! The promises about time and memory.

#[cfg(target_os = "linux")]
mod memory;
mod punctuality;
#[path = "../support/mod.rs"]
mod support;
mod time;

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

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

static MACHINE: RwLock<()> = RwLock::new(());

/// A test that reads a clock has the machine to itself.
fn alone() -> RwLockWriteGuard<'static, ()> {
    MACHINE.write().unwrap_or_else(PoisonError::into_inner)
}

/// The other tests may run beside one another.
#[cfg(target_os = "linux")]
fn off_the_clock() -> RwLockReadGuard<'static, ()> {
    MACHINE.read().unwrap_or_else(PoisonError::into_inner)
}

fn ready(options: &str) -> Gtp {
    let mut engine = Gtp::start(options);
    engine.ok("name");
    engine
}
