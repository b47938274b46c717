//! Fork and join for the passes of a frame, without locks or allocation.
//!
//! The caller starts on a job at once and never waits for a worker to wake: whoever turns up takes a share.

#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long an idle worker stays awake. It bridges the passes of one frame, which waking would take longer than.
const PATIENCE: Duration = Duration::from_micros(400);

/// Far more than help, and few enough that asking for all there may be does no harm.
const MOST_THREADS: usize = 256;

// The gate counts jobs in its high half and the workers inside the current one in its low bits.
const ONE_JOB: u64 = 1 << 32;
const OPEN: u64 = 1 << 31;
const INSIDE: u64 = OPEN - 1;

type Job<'a> = dyn Fn(usize) + Sync + 'a;

/// On a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Cursor(AtomicUsize);

struct Shared {
    gate: AtomicU64,
    job: UnsafeCell<Option<*const Job<'static>>>,
    /// The next item of each thread's share.
    cursors: Box<[Cursor]>,
    has_panicked: AtomicBool,
    is_over: AtomicBool,
}

// SAFETY: `job` is written only while the gate is closed with nobody inside, and read only from inside. What it
// points to is `Sync`. All other fields are atomic.
unsafe impl Sync for Shared {}
// SAFETY: the pointer owns nothing, and is only followed as above.
unsafe impl Send for Shared {}

/// Threads that help the calling one. They start with the first job that is worth sharing.
pub(crate) struct Workers {
    threads: usize,
    shared: Arc<Shared>,
    handles: Option<Vec<JoinHandle<()>>>,
}

impl Workers {
    /// `threads` counts the caller.
    pub(crate) fn new(threads: usize) -> Self {
        let threads = threads.clamp(1, MOST_THREADS);
        let shared = Shared {
            gate: AtomicU64::new(0),
            job: UnsafeCell::new(None),
            cursors: (0..threads).map(|_| Cursor::default()).collect(),
            has_panicked: AtomicBool::new(false),
            is_over: AtomicBool::new(false),
        };
        Self { threads, shared: Arc::new(shared), handles: None }
    }

    /// Calls `work` exactly once for each item below `count`, on several threads if `is_large`.
    pub(crate) fn for_each(&mut self, count: usize, is_large: bool, work: impl Fn(usize) + Sync) {
        if !is_large || self.threads < 2 || count < 2 {
            return (0..count).for_each(work);
        }
        let (threads, shared) = (self.threads, &self.shared);
        // Where the system gives fewer threads, the others take their shares.
        let handles = self.handles.get_or_insert_with(|| (1..threads).filter_map(|me| start(shared, me)).collect());

        // Each thread begins with the same share every frame, which keeps that in its cache, and then helps.
        let share_start = |thread| count * thread / threads;
        for (thread, cursor) in shared.cursors.iter().enumerate() {
            cursor.0.store(share_start(thread), Ordering::Relaxed);
        }
        let job = |me: usize| {
            for owner in (me..threads).chain(0..me) {
                let next = || Some(shared.cursors[owner].0.fetch_add(1, Ordering::Relaxed));
                std::iter::from_fn(next).take_while(|&item| item < share_start(owner + 1)).for_each(&work);
            }
        };
        // SAFETY: only the lifetime changes. `Closing` keeps this call from ending while a worker holds the pointer.
        let erased = unsafe { std::mem::transmute::<*const Job<'_>, *const Job<'static>>(&raw const job) };
        // SAFETY: the last job ended with the gate closed and empty, and `&mut self` rules out another caller.
        unsafe { *shared.job.get() = Some(erased) };

        // The caller's own panic may have cut the last job short of looking.
        shared.has_panicked.store(false, Ordering::Relaxed);
        let closing = Closing(shared);
        shared.gate.fetch_add(ONE_JOB | OPEN, Ordering::Release);
        handles.iter().for_each(|handle| handle.thread().unpark());
        job(0);
        drop(closing);
        assert!(!shared.has_panicked.load(Ordering::Relaxed), "a worker thread panicked");
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.shared.is_over.store(true, Ordering::Release);
        for handle in self.handles.take().into_iter().flatten() {
            handle.thread().unpark();
            // A panic has been passed on by the job in which it happened.
            _ = handle.join();
        }
    }
}

/// Closes the gate and waits for those inside, even when the caller unwinds.
struct Closing<'a>(&'a Shared);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.gate.fetch_and(!OPEN, Ordering::Relaxed);
        let mut spins = 0;
        while self.0.gate.load(Ordering::Acquire) & INSIDE != 0 {
            relax(&mut spins);
        }
    }
}

fn start(shared: &Arc<Shared>, me: usize) -> Option<JoinHandle<()>> {
    let shared = shared.clone();
    thread::Builder::new().name(format!("kulisse-{me}")).spawn(move || serve(&shared, me)).ok()
}

fn serve(shared: &Shared, me: usize) {
    let (mut last_job, mut idle_since, mut spins) = (0, Instant::now(), 0);
    while !shared.is_over.load(Ordering::Acquire) {
        let gate = shared.gate.load(Ordering::Relaxed);
        if gate & OPEN == 0 || gate / ONE_JOB == last_job {
            if relax(&mut spins) && idle_since.elapsed() > PATIENCE {
                thread::park();
                (idle_since, spins) = (Instant::now(), 0);
            }
        } else if shared.gate.compare_exchange_weak(gate, gate + 1, Ordering::Acquire, Ordering::Relaxed).is_ok() {
            // SAFETY: the job was stored before the gate opened, and is not replaced while this thread is inside.
            let job = unsafe { *shared.job.get() };
            // SAFETY: the caller keeps the job alive until everyone has left.
            let job = job.map(|job| unsafe { &*job });
            if catch_unwind(AssertUnwindSafe(|| job.map(|job| job(me)))).is_err() {
                shared.has_panicked.store(true, Ordering::Relaxed);
            }
            shared.gate.fetch_sub(1, Ordering::Release);
            (last_job, idle_since, spins) = (gate / ONE_JOB, Instant::now(), 0);
        }
    }
}

/// One step of a busy wait. Now and then it gives the processor away, and says so.
///
/// It does not for the first tenth of a millisecond or so, since whoever gets it may keep it for many frames.
fn relax(spins: &mut u32) -> bool {
    *spins = spins.wrapping_add(1);
    let yields = *spins >= 4096 && spins.is_multiple_of(256);
    if yields {
        thread::yield_now()
    } else {
        std::hint::spin_loop()
    }
    yields
}

/// A slice whose parts different threads change.
pub(crate) struct Parts<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: the contracts of `part` and `get` make it no more than a `&mut [T]` cut into pieces and `&T`s.
unsafe impl<T: Send + Sync> Sync for Parts<'_, T> {}

impl<'a, T> Parts<'a, T> {
    pub(crate) fn new(slice: &'a mut [T]) -> Self {
        Self { start: slice.as_mut_ptr(), len: slice.len(), borrow: PhantomData }
    }

    /// # Safety
    /// Nothing else may use any of `range` while the result lives.
    #[allow(clippy::mut_from_ref, reason = "the contract rules out aliasing")]
    #[inline(always)]
    pub(crate) unsafe fn part(&self, range: Range<usize>) -> &mut [T] {
        assert!(range.start <= range.end && range.end <= self.len);
        // SAFETY: the range lies in the borrowed slice, and the caller has it alone.
        unsafe { std::slice::from_raw_parts_mut(self.start.wrapping_add(range.start), range.len()) }
    }

    /// # Safety
    /// No part that holds `index` may be in use while the result lives.
    #[inline(always)]
    pub(crate) unsafe fn get(&self, index: usize) -> &T {
        assert!(index < self.len);
        // SAFETY: the index lies in the borrowed slice, and by the contract nobody changes that element.
        unsafe { &*self.start.wrapping_add(index) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_runs_once_whatever_the_thread_count() {
        for threads in [0, 1, 2, 5] {
            let mut workers = Workers::new(threads);
            for count in (0..200).cycle().take(2000) {
                let calls: Vec<_> = (0..count).map(|_| AtomicUsize::new(0)).collect();
                workers.for_each(count, true, |item| _ = calls[item].fetch_add(1, Ordering::Relaxed));
                assert!(calls.iter().all(|calls| calls.load(Ordering::Relaxed) == 1));
            }
        }
    }

    #[test]
    fn any_number_of_threads_can_be_asked_for() {
        assert_eq!(Workers::new(usize::MAX).shared.cursors.len(), MOST_THREADS);
    }

    #[test]
    fn a_sleeping_worker_joins_and_its_panic_reaches_the_caller() {
        let (mut workers, caller) = (Workers::new(2), thread::current().id());
        workers.for_each(2, true, |_| {});
        thread::sleep(PATIENCE * 10);

        // Neither item ends before both have begun, so two threads must take them.
        let both = std::sync::Barrier::new(2);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            workers.for_each(2, true, |_| {
                both.wait();
                assert_eq!(thread::current().id(), caller);
            });
        }));
        assert!(outcome.is_err());
        workers.for_each(2, true, |_| {});
    }
}
