//! The threads that searches run on, and the memory that they may use.

use std::fmt;
use std::sync::OnceLock;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::Limits;
use super::memory::{Shortage, halve_until, has_room_for};
use super::shelf::Shelf;

/// Deep enough for any board. Only the pages of a stack that a search touches are ever real.
const STACK_BYTES: usize = 16 << 20;

/// What a thread may touch beside the tables: its stack, and its lists of moves.
const BYTES_PER_THREAD: usize = 4 << 20;

/// So many threads fit in the 64 MiB that the process may take beyond its tables.
const FREE_THREADS: usize = 8;

/// The addresses that a thread takes: its stack, and the heap that glibc reserves for it.
const ADDRESSES_PER_THREAD: usize = STACK_BYTES + (64 << 20);

/// Threads that wait between searches, each with the memory of its last small tables.
pub struct Crew {
    /// The mebibytes and the threads that were asked for.
    asked: (usize, usize),
    /// The bytes for tables, and the threads, that keep within those.
    wanted: usize,
    pub threads: usize,
    /// Whether the system may give less, as under `ulimit -v`. Then each search asks it anew.
    is_cramped: bool,
    pool: OnceLock<ThreadPool>,
    pub shelf: Shelf,
}

impl Crew {
    /// No thread starts until one is needed.
    pub fn new(limits: &Limits) -> Self {
        let allowed = limits.memory_mib.saturating_mul(1 << 20);
        // Further threads are paid for from the tables, which keep at least half.
        let threads = limits.threads.min(FREE_THREADS + allowed / 2 / BYTES_PER_THREAD);
        let wanted = allowed - threads.saturating_sub(FREE_THREADS) * BYTES_PER_THREAD;
        let is_cramped = !has_room_for(wanted.saturating_add(threads * ADDRESSES_PER_THREAD));
        let asked = (limits.memory_mib, limits.threads);
        Self { asked, wanted, is_cramped, threads, pool: OnceLock::new(), shelf: Shelf::default() }
    }

    /// The bytes that a search's tables may take.
    pub fn memory(&self) -> usize {
        // Where addresses are short, the tables leave some for the threads.
        let for_threads = self.threads * ADDRESSES_PER_THREAD;
        let fits = |bytes: usize| has_room_for(bytes.saturating_add(for_threads.min(bytes)));
        if self.is_cramped { halve_until(self.wanted, fits) } else { self.wanted }
    }

    pub fn suits(&self, limits: &Limits) -> bool {
        self.asked == (limits.memory_mib, limits.threads)
    }

    /// It has fewer threads than [`Self::threads`] if the system will not give so many.
    pub fn pool(&self) -> &ThreadPool {
        self.pool.get_or_init(|| {
            if !has_room_for(STACK_BYTES) {
                Shortage::Memory.raise();
            }
            let counts = (0..usize::BITS).map(|halvings| self.threads >> halvings);
            let start = |count| {
                ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build().ok()
            };
            counts
                .take_while(|&count| count > 0)
                .filter(|&count| count == 1 || has_room_for(count * ADDRESSES_PER_THREAD))
                .find_map(start)
                .unwrap_or_else(|| Shortage::Thread.raise())
        })
    }
}

impl fmt::Debug for Crew {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Crew of {}", self.threads)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_beyond_the_first_few_are_paid_for_from_the_tables() {
        let share = |memory_mib, threads| {
            let crew = Crew::new(&Limits { memory_mib, threads, ..Limits::default() });
            (crew.wanted >> 20, crew.threads)
        };
        assert_eq!([share(1, 8), share(1, 256)], [(1, 8), (1, 8)]);
        assert_eq!([share(256, 16), share(256, 256)], [(224, 16), (128, 40)]);
    }
}
