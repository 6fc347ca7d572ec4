//! Ending with one line and status 1 when the system has no more memory or threads to give.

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
pub fn install() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.payload().downcast_ref() {
        Some(&shortage) => end(shortage),
        None => usual(panic),
    }));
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
