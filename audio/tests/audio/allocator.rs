//! Counts what each thread asks of the allocator.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy)]
pub(crate) struct Usage {
    /// Allocations and frees.
    pub(crate) calls: usize,
    pub(crate) bytes: isize,
    pub(crate) most_bytes: isize,
}

thread_local!(static USAGE: Cell<Usage> = const { Cell::new(Usage { calls: 0, bytes: 0, most_bytes: 0 }) });

/// That of the calling thread.
pub(crate) fn usage() -> Usage {
    USAGE.get()
}

/// What `work` needs on the calling thread.
pub(crate) fn usage_of(work: impl FnOnce()) -> Usage {
    USAGE.set(Usage { calls: 0, bytes: 0, most_bytes: 0 });
    work();
    usage()
}

fn note(change: isize) {
    let Usage { calls, bytes, most_bytes } = usage();
    USAGE.set(Usage { calls: calls + 1, bytes: bytes + change, most_bytes: most_bytes.max(bytes + change) });
}

struct PerThread;

// SAFETY: every call goes to the system's allocator as it is. The counters have no destructor and do not allocate.
unsafe impl GlobalAlloc for PerThread {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: PerThread = PerThread;
