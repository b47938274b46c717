//! Keeps a small archive from unpacking to more than a machine can hold.
//!
//! All that is read below the outermost archive counts, as often as it is read. So neither archives in archives nor
//! entries that name one file over and over get around it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Limit, LoadContext};
use crate::Diagnostic;

/// Real content shrinks to a half or a tenth, and a bomb to a thousandth.
const FREE_RATIO: u64 = 100;

pub(super) struct Unpacking {
    allowed: u64,
    done: AtomicU64,
}

impl LoadContext<'_> {
    /// Says that the file which is being loaded is an archive of `packed` bytes, whose files have `unpacked` in all.
    #[doc(hidden)]
    pub fn begin_unpacking(&mut self, packed: u64, unpacked: u64) -> Result<(), Diagnostic> {
        let allowed = packed.saturating_mul(FREE_RATIO).saturating_add(self.limits().unpacked_bytes);
        self.scope.unpacking.get_or_insert_with(|| Arc::new(Unpacking { allowed, done: AtomicU64::new(0) }));
        self.check_unpacking(unpacked)
    }

    pub(super) fn check_unpacking(&self, further: u64) -> Result<(), Diagnostic> {
        match self.scope.unpacking.as_deref() {
            Some(Unpacking { allowed, done }) if done.load(Ordering::Relaxed).saturating_add(further) > *allowed => {
                Err(Limit::UnpackedBytes.refusal(format!("the archive unpacks to more than {allowed} bytes")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn count_unpacked(&self, bytes: u64) {
        self.scope.unpacking.iter().for_each(|unpacking| _ = unpacking.done.fetch_add(bytes, Ordering::Relaxed));
    }
}
