//! Making do when the system has little memory or few threads to give, and ending with one line and
//! status 1 when it has no more.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::panic;

use crate::engine::Shortage;

/// The system's allocator, except that a failure ends the program in order, where Rust would abort.
/// Stable Rust has no other way to choose that.
pub struct Allocator;

// SAFETY: each call is passed to `System` as it is, and `end` neither allocates nor unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_end(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_end(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_end(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

fn or_end(block: *mut u8) -> *mut u8 {
    if block.is_null() { end(Shortage::Memory) } else { block }
}

/// Makes a search's [`Shortage`] end the program in the same way. Other panics are told as usual.
/// It is called before any thread starts.
pub fn install() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap_if_addresses_are_limited();
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.payload().downcast_ref() {
        Some(&shortage) => end(shortage),
        None => usual(panic),
    }));
}

/// glibc reserves 64 MiB of addresses for each thread's heap, even for one that only waits for a
/// signal or a line. Under `ulimit -v` that can leave a search nothing.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn share_one_heap_if_addresses_are_limited() {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: `getrlimit` writes only to `limit`, and no other thread is yet in the allocator.
    unsafe {
        libc::getrlimit(libc::RLIMIT_AS, &mut limit);
        if limit.rlim_cur != libc::RLIM_INFINITY {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}

#[cold]
fn end(shortage: Shortage) -> ! {
    let line = match shortage {
        Shortage::Memory => "stoneproof: the system has no more memory to give\n",
        Shortage::Thread => "stoneproof: the system has no more threads to give\n",
    };
    // The lock is held to the end, so that only one thread says it.
    let mut errors = io::stderr().lock();
    let _ = errors.write_all(line.as_bytes());
    signal_hook::low_level::exit(1)
}
