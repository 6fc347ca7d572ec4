//! Memory for tables: zeroed, paid for only as it is touched, and given back without delay.

use std::cell::RefCell;
use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{panic, slice, thread};

use memmap2::{MmapMut, MmapRaw};

/// Words that start as zero, mapped straight from the system.
///
/// A `Vec` of atomics is filled before its first use, at most of a second for each GiB. A mapping
/// is ready at once, and can ask for huge pages, which make a long NoGo solve about 7% faster.
pub struct ZeroedWords {
    /// Taken only when the words are given up.
    mapping: Option<MmapRaw>,
    /// Where addresses are short, no idle table may hold any.
    may_be_kept: bool,
}

/// The start of a table stays in small pages, so that a short search need not clear a huge one.
#[cfg(target_os = "linux")]
const SMALL_PAGE_BYTES: usize = 1 << 20;

/// Unmapping more than this may take longer than the margin that a reply has.
const QUICK_UNMAP_BYTES: usize = 256 << 20;

/// What the system would not give, when no search can run without it. It is the payload of a
/// panic, by which a front end tells it from a bug.
#[derive(Clone, Copy, Debug)]
pub enum Shortage {
    Memory,
    Thread,
}

impl Shortage {
    pub fn raise(self) -> ! {
        panic::panic_any(self)
    }
}

/// What a table or a thread leaves free, since the small allocations of a search must not fail.
const SPARE_BYTES: usize = 16 << 20;

/// Memory is not halved to less than this, which is enough for any table to work.
const FEWEST_BYTES: usize = 1 << 20;

/// Whether the system would promise `bytes` more, and some to spare. Under `ulimit -v` it may not.
pub fn has_room_for(bytes: usize) -> bool {
    MmapMut::map_anon(bytes.saturating_add(SPARE_BYTES)).is_ok()
}

/// Halves `bytes` until they fit, or are few.
pub fn halve_until(mut bytes: usize, fits: impl Fn(usize) -> bool) -> usize {
    while bytes / 2 >= FEWEST_BYTES && !fits(bytes) {
        bytes /= 2;
    }
    bytes
}

/// Clearing so much takes less time than mapping it anew. A thread keeps a few such mappings.
const RECYCLED_WORDS: usize = 32 << 10;
const MOST_RECYCLED: usize = 8;
const PLENTY_BYTES: usize = 2 << 30;

thread_local! {
    /// Zeroed again, for this thread's next tables. They go when the engine's threads do.
    static RECYCLED: RefCell<Vec<ZeroedWords>> = const { RefCell::new(Vec::new()) };
}

impl ZeroedWords {
    /// `count` words, or fewer if the system will not promise so many.
    pub fn new(count: usize) -> Self {
        let recycled = RECYCLED.with_borrow_mut(|kept| {
            Some(kept.remove(kept.iter().position(|words| words.len() == count)?))
        });
        recycled.unwrap_or_else(|| Self::mapped(count))
    }

    /// Gives the words up. If only the first `used` were written, and those are few, the next
    /// short search gets them without a call to the system.
    pub fn recycle(&mut self, used: usize) {
        if self.may_be_kept && used <= RECYCLED_WORDS {
            self[..used].iter().for_each(|word| word.store(0, Relaxed));
            RECYCLED.with_borrow_mut(|kept| {
                kept.insert(0, Self { mapping: self.mapping.take(), may_be_kept: true });
                kept.truncate(MOST_RECYCLED);
            });
        }
    }

    fn mapped(count: usize) -> Self {
        let bytes = halve_until(count * 8, has_room_for);
        let mapping = MmapMut::map_anon(bytes).unwrap_or_else(|_| Shortage::Memory.raise());
        #[cfg(target_os = "linux")]
        if let Some(rest) = mapping.len().checked_sub(SMALL_PAGE_BYTES) {
            // This is only advice: without huge pages the table is slower, and no less right.
            let _ = mapping.advise_range(memmap2::Advice::HugePage, SMALL_PAGE_BYTES, rest);
        }
        Self {
            mapping: Some(mapping.into()),
            may_be_kept: has_room_for(bytes.saturating_add(PLENTY_BYTES)),
        }
    }
}

impl Deref for ZeroedWords {
    type Target = [AtomicU64];

    #[inline(always)]
    #[allow(unsafe_code)]
    fn deref(&self) -> &[AtomicU64] {
        let Some(mapping) = &self.mapping else { return &[] };
        // SAFETY: the mapping is page-aligned, private to this value and alive as long as it is.
        // Any bits are a valid `AtomicU64`, and nothing reaches them but through these atomics.
        unsafe { slice::from_raw_parts(mapping.as_mut_ptr().cast(), mapping.len() / 8) }
    }
}

impl Drop for ZeroedWords {
    fn drop(&mut self) {
        if let Some(mapping) = self.mapping.take_if(|mapping| mapping.len() > QUICK_UNMAP_BYTES) {
            // If no thread can be had, the closure is dropped here, and the mapping with it.
            let _ = thread::Builder::new().spawn(move || drop(mapping));
        }
    }
}
