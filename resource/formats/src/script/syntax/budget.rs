//! Bounds what a few lines can be made to grow into: each level of parents or variables may double it.

use kulisse_resource::{Code, Diagnostic, Limit, Limits};

use super::{Files, Word};

/// The work that inheritance and variables may still cause, in words.
pub(super) struct Budget(pub(super) usize);

impl Budget {
    /// For one object, and for all of one load.
    pub(super) const EACH: usize = 1 << 18;
    pub(super) const ALL: usize = 1 << 23;

    pub(super) fn spend(&mut self, amount: usize, at: &Word) -> Result<(), Diagnostic> {
        let left = self.0.checked_sub(amount);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or_else(|| at.error(Code::LIMIT, "parents and variables make the script too large"))
    }
}

impl Files {
    /// Counts bytes that have been made of the scripts. Past the limit, no further object is resolved.
    pub(in crate::script) fn count_bytes(&mut self, bytes: usize) {
        self.made = self.made.saturating_add(bytes as u64);
    }

    pub(in crate::script) fn count_words(&mut self, words: usize) {
        self.count_bytes(words * size_of::<Word>());
    }

    pub(in crate::script) fn check_room(&self, limits: &Limits) -> Result<(), Diagnostic> {
        match limits.decoded_bytes {
            most if self.made <= most => Ok(()),
            most => Err(Limit::DecodedBytes.refusal(format_args!("the scripts expand to more than {most} bytes"))),
        }
    }
}
