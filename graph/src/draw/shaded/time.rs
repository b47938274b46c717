//! The time that materials read.

use std::cell::Cell;

/// That of one frame. It notes whether the picture has come to depend on it.
pub(in crate::draw) struct Time {
    now: f64,
    last_tick: f64,
    matters: Cell<bool>,
}

impl Time {
    pub(in crate::draw) fn new(now: f64, last_tick: f64) -> Self {
        Self { now, last_tick, matters: Cell::new(false) }
    }

    /// In seconds. It `matters` unless any other time would give the same result.
    pub(super) fn now(&self, matters: bool) -> f64 {
        self.matters.set(self.matters.get() | matters);
        self.now
    }

    pub(super) fn last_tick(&self) -> f64 {
        self.matters.set(true);
        self.last_tick
    }

    pub(in crate::draw) fn has_mattered(&self) -> bool {
        self.matters.get()
    }
}
