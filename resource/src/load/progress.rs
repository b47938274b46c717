//! A load, as another thread sees it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};

use crate::{Code, Diagnostic};

/// Counts the steps of one load, and can cancel it. Clones are the same count.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    done: AtomicUsize,
    total: AtomicUsize,
    /// The bits of the highest fraction that was given out. Positive floats order as their bits do.
    shown: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// No steps yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The steps that are done. For a package, each entry is one.
    pub fn done(&self) -> usize {
        self.0.done.load(Relaxed)
    }

    /// The steps that are known. It grows as sub-packages are opened.
    pub fn total(&self) -> usize {
        self.0.total.load(Relaxed)
    }

    /// From 0 to 1, for a progress bar. It never goes back.
    pub fn fraction(&self) -> f32 {
        let now = (self.done() as f32 / self.total().max(1) as f32).min(1.0);
        now.max(f32::from_bits(self.0.shown.fetch_max(now.to_bits(), Relaxed)))
    }

    /// Has the load end with [`Code::CANCELLED`] as soon as the files that it is decoding are done.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// For loaders: the error to return if the load has been cancelled.
    pub fn check(&self) -> Result<(), Diagnostic> {
        if self.0.is_cancelled.load(Relaxed) {
            Err(Diagnostic::error(Code::CANCELLED, "it was cancelled"))
        } else {
            Ok(())
        }
    }

    /// For loaders: announces more steps.
    pub fn expect(&self, steps: usize) {
        self.0.total.fetch_add(steps, Relaxed);
    }

    /// For loaders: counts an announced step as done.
    pub fn step(&self) {
        self.0.done.fetch_add(1, Relaxed);
    }
}
