use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::Observer;

/// What one search may use. The default is one second, all cores and 256 MiB.
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) time: Duration,
    pub(crate) nodes: u64,
    pub(crate) threads: usize,
    pub(crate) memory_mib: usize,
    pub(crate) interrupt: Interrupt,
    pub(crate) observer: Option<Observer>,
}

impl Limits {
    /// More threads than this to a core would only delay one another's reply.
    const THREADS_PER_CORE: usize = 4;

    /// The answer arrives within `time`, clean-up included. [`Duration::MAX`] is no limit.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Gives up after about this many positions. On one thread, that makes a search repeatable.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Searches on this many threads: at least one, and at most four to a core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::THREADS_PER_CORE * cores()), ..self }
    }

    /// Lets the search's tables grow to this many mebibytes.
    #[must_use]
    pub fn memory_mib(self, memory_mib: usize) -> Self {
        Self { memory_mib, ..self }
    }

    /// A number of nodes on one thread and no clock, so that tests are repeatable.
    #[cfg(test)]
    pub(crate) fn repeatable(nodes: u64) -> Self {
        Self::default().time(Duration::MAX).threads(1).nodes(nodes)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(1),
            nodes: u64::MAX,
            threads: cores(),
            memory_mib: 256,
            interrupt: Interrupt::default(),
            observer: None,
        }
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// A flag by which another thread ends a search. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// The flag itself, for a signal handler to set.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
