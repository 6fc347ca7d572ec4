use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use super::{Crew, Observer};

/// What one search may use. The default is one second, all cores and 256 MiB.
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) time: Duration,
    pub(crate) nodes: u64,
    pub(crate) threads: usize,
    pub(crate) memory_mib: usize,
    /// Once raised, it ends every search within these limits. Ctrl-C and GTP use it.
    pub(crate) interrupt: Interrupt,
    // An engine lends these to each of its calls.
    pub(crate) crew: Option<Arc<Crew>>,
    pub(crate) stop: Option<StopHandle>,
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

    /// Gives up after about this many positions. On one thread, and with the time limit lifted, that
    /// makes a search repeatable.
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

    pub(crate) fn is_stopped(&self) -> bool {
        self.interrupt.is_raised() || self.stop.as_ref().is_some_and(|stop| stop.0.is_raised())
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
            crew: None,
            stop: None,
            observer: None,
        }
    }
}

/// The system is asked once, since it reads files to answer.
fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get))
}

/// Ends a call of an [`Engine`](crate::Engine) early, from any thread.
#[derive(Clone, Debug, Default)]
pub struct StopHandle(Interrupt);

impl StopHandle {
    /// Ends the call that is running or, if none is, the next one. That call returns at once with
    /// whatever it has proved, and later calls run as usual.
    pub fn stop(&self) {
        self.0.raise();
    }

    /// Takes back a stop that no call has met yet, such as that of a timer which came too late.
    pub fn reset(&self) {
        self.0.0.store(false, Ordering::Relaxed);
    }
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
