//! How threads share out the moves of a depth-first search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::Key;

/// The pieces of work that some thread has lately begun.
///
/// A claim can be forgotten, and is never given back. That is harmless, because a thread only
/// puts claimed work off until last, by when the result is usually in the table.
pub struct Claims(Vec<AtomicU64>);

impl Default for Claims {
    fn default() -> Self {
        Self((0..4096).map(|_| AtomicU64::new(0)).collect())
    }
}

impl Claims {
    /// Claims the work, and tells whether it was free.
    #[inline(always)]
    pub fn try_claim(&self, work: Key) -> bool {
        self.0[work.high as usize % self.0.len()].swap(work.low, Relaxed) != work.low
    }
}
