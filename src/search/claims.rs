//! How threads share out the moves of a depth-first search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::Key;

/// The pieces of work that some thread has lately begun.
///
/// A claim can be forgotten, and need not be released. That is harmless, because a thread only
/// puts claimed work off until last, by when the result is usually in the table.
pub struct Claims(Vec<AtomicU64>);

const SLOTS: usize = 4096;

impl Default for Claims {
    fn default() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }
}

impl Claims {
    /// Claims the work, and tells whether it was free.
    #[inline(always)]
    pub fn try_claim(&self, work: Key) -> bool {
        self.slot(work).swap(work.low, Relaxed) != work.low
    }

    /// Claims the work whether or not it is free, which is cheaper than asking.
    #[inline(always)]
    pub fn claim(&self, work: Key) {
        self.slot(work).store(work.low, Relaxed);
    }

    #[inline(always)]
    pub fn is_claimed(&self, work: Key) -> bool {
        self.slot(work).load(Relaxed) == work.low
    }

    /// Tells the other threads that the work has ended.
    #[inline(always)]
    pub fn release(&self, work: Key) {
        self.slot(work).store(0, Relaxed);
    }

    #[inline(always)]
    fn slot(&self, work: Key) -> &AtomicU64 {
        &self.0[work.high as usize % SLOTS]
    }
}
