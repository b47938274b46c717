//! Writes many locals in the order in which they lie, each on the thread that is likely to multiply it next.

#![allow(unsafe_code)]

use fearless_simd::dispatch;
use kulisse_animation::wide::Part;
use kulisse_animation::{InstructionSet, LANES};

use super::level::LONGEST_RUN;
use super::propagate::spread;
use super::{DIRTY, MOVED, SHARED_BLOCKS, Slot, Transforms};
use crate::prefetch::prefetch_after;
use crate::tables::lanes;
use crate::workers::{Parts, Workers};

/// Fewer are written sooner one by one.
const FEW_LANES: u32 = 5;

/// Some lanes of one block, each with the number of the item that gives its value. The others repeat an item.
#[derive(Clone, Copy, Debug)]
struct Stop {
    block: u32,
    lanes: u8,
    items: [u32; LANES],
}

/// Slots, each with an item. No block has two stops.
#[derive(Clone, Debug, Default)]
pub(crate) struct WritePlan {
    /// Level by level.
    stops: Vec<Stop>,
    /// Where each level ends among them.
    ends: Vec<usize>,
}

impl WritePlan {
    /// Starts over. Of the items for one slot, the last counts.
    pub(crate) fn rebuild(&mut self, transforms: &Transforms, items: impl Iterator<Item = (u32, Slot)>) {
        self.stops.clear();
        self.stops.reserve(items.size_hint().1.unwrap_or(0) / LANES + transforms.levels.len());
        // They count from 1, since pages of zeros cost nothing until they are used.
        let mut stop_of_block = vec![0_u32; transforms.locals.len()];
        for (item, slot) in items {
            if stop_of_block[slot.block()] == 0 {
                self.stops.push(Stop { block: slot.block() as u32, lanes: 0, items: [item; LANES] });
                stop_of_block[slot.block()] = self.stops.len() as u32;
            }
            let place = stop_of_block[slot.block()] as usize - 1;
            self.stops[place].lanes |= 1 << slot.lane();
            self.stops[place].items[slot.lane()] = item;
        }
        let level = |stop: &Stop| transforms.run(Slot(stop.block * LANES as u32)).level;
        self.stops.sort_unstable_by_key(|stop| (level(stop), stop.block));
        self.ends.clear();
        for stops in self.stops.chunk_by(|a, b| level(a) == level(b)) {
            self.ends.push(self.ends.last().unwrap_or(&0) + stops.len());
        }
    }

    pub(crate) fn retain(&mut self, mut stays: impl FnMut(u32, Slot) -> bool) {
        for Stop { block, lanes: kept, items } in &mut self.stops {
            for lane in lanes(*kept).filter(|&lane| !stays(items[lane], Slot(*block * LANES as u32 + lane as u32))) {
                *kept &= !(1 << lane);
            }
        }
    }
}

impl Transforms {
    /// Sets one part of the local of each slot of `plan` to the `value` of its item.
    #[inline]
    pub(crate) fn write_planned<T: Part>(
        &mut self,
        plan: &WritePlan,
        value: &(impl Fn(usize) -> T + Sync),
        set: InstructionSet,
        workers: &mut Workers,
    ) {
        self.any_is_dirty = true;
        let (locals, flags) = (Parts::new(&mut self.locals), Parts::new(&mut self.flags));
        for (&start, &end) in [0].iter().chain(&plan.ends).zip(&plan.ends) {
            let stops = &plan.stops[start..end];
            workers.for_each(stops.len().div_ceil(LONGEST_RUN), stops.len() >= SHARED_BLOCKS, |chunk| {
                let stops = &stops[chunk * LONGEST_RUN..stops.len().min((chunk + 1) * LONGEST_RUN)];
                dispatch!(set.level(), simd => for stop in stops {
                    let block = stop.block as usize..stop.block as usize + 1;
                    // SAFETY: a block has one stop, which lies in one chunk, and each chunk is taken once.
                    let (local, flags) = unsafe { (&mut locals.part(block.clone())[0], &mut flags.part(block)[0]) };
                    if stop.lanes.count_ones() >= FEW_LANES {
                        prefetch_after(local);
                        let [a, b, c, d, e, f, g, h] = stop.items.map(|item| item as usize);
                        let values = [value(a), value(b), value(c), value(d), value(e), value(f), value(g), value(h)];
                        T::set_lanes(simd, local, values, stop.lanes);
                    } else {
                        lanes(stop.lanes).for_each(|lane| value(stop.items[lane] as usize).set(local, lane));
                    }
                    *flags = (u64::from_le_bytes(*flags) | (spread(stop.lanes) * u64::from(DIRTY | MOVED))).to_le_bytes();
                });
            });
        }
    }
}
