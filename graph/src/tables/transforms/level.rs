//! Which slots of a level are free.

use std::ops::Range;

use kulisse_animation::LANES;

use super::Slot;

const HEAD_SLOTS: u32 = u64::BITS;

/// The most blocks in a run: 64 of them, locals and worlds, stay in the second-level cache between passes.
pub(super) const LONGEST_RUN: usize = 64;

#[derive(Default)]
pub(super) struct Level {
    /// The head comes first.
    pub(super) runs: Vec<usize>,
    /// The first slot of the head.
    head: u32,
    /// A bit for each slot of the head.
    free_in_head: u64,
    free: Vec<Slot>,
}

impl Level {
    /// Takes in the run with this number, and says which blocks it has. Runs double, so that a narrow level wastes little.
    pub(super) fn add_run(&mut self, run: usize, first_block: usize) -> Range<usize> {
        let shortest = HEAD_SLOTS as usize / LANES;
        let doublings = self.runs.len().saturating_sub(1).min((LONGEST_RUN / shortest).ilog2() as usize);
        let blocks = first_block..first_block + (shortest << doublings);
        let slots = (blocks.start * LANES) as u32..(blocks.end * LANES) as u32;
        if self.runs.is_empty() {
            (self.head, self.free_in_head) = (slots.start, u64::MAX);
        } else {
            self.free.extend(slots.rev().map(Slot));
        }
        self.runs.push(run);
        blocks
    }

    /// Lets nothing be put into the head.
    pub(super) fn close(&mut self) {
        self.free_in_head = 0;
    }

    /// Any free slot.
    pub(super) fn take(&mut self) -> Option<Slot> {
        self.take_from_head(u64::MAX).or_else(|| self.free.pop())
    }

    /// A free slot that can be a child of `parent`, which is of this level.
    pub(super) fn take_after(&mut self, parent: Slot) -> Option<Slot> {
        self.take_from_head(!1 << self.place_in_head(parent)?)
    }

    pub(super) fn give_back(&mut self, slot: Slot) {
        match self.place_in_head(slot) {
            Some(place) => self.free_in_head |= 1 << place,
            None => self.free.push(slot),
        }
    }

    /// Whether both are in the head, and `parent` comes first.
    pub(super) fn are_in_order(&self, parent: Slot, child: Slot) -> bool {
        self.place_in_head(parent).is_some_and(|parent| Some(parent) < self.place_in_head(child))
    }

    fn place_in_head(&self, slot: Slot) -> Option<u32> {
        slot.0.checked_sub(self.head).filter(|&place| place < HEAD_SLOTS)
    }

    fn take_from_head(&mut self, among: u64) -> Option<Slot> {
        let place = Some((self.free_in_head & among).trailing_zeros()).filter(|&place| place < HEAD_SLOTS)?;
        self.free_in_head &= !(1 << place);
        Some(Slot(self.head + place))
    }
}
