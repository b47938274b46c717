//! Animates what plays and computes the world transforms of what changed, level by level.
//!
//! A run is sampled and multiplied in one visit, while it is in the cache. A lane's result depends only on its own
//! local and its parent's world, so neither the thread count nor its neighbours change it.

#![allow(unsafe_code)]

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use foldhash::HashMap;
use glam::{Affine3A, Mat3};
use kulisse_animation::{ClipTable, InstructionSet, LANES, PlayerBlock, TransformBlock};
use kulisse_resource::render::Instance;

use super::{DIRTY, MOVED, Rows3, Run, Slot, Transforms, cover, kernel, to_affine};
use crate::workers::{Parts, Workers};

/// A level with fewer blocks to compute is done sooner by one thread.
const SHARED_BLOCKS: usize = 256;

/// [`DIRTY`] in each byte.
const ALL_DIRTY: u64 = u64::from_ne_bytes([DIRTY; LANES]);

/// What players read.
#[derive(Clone, Copy)]
pub(crate) struct Animating<'a> {
    pub(crate) clips: &'a ClipTable,
    pub(crate) times: &'a [f32],
    /// For each clock whether its time is new; `None` if none is.
    pub(crate) changes: Option<&'a [bool]>,
}

/// The tables, as the threads of one propagation share them.
struct Pass<'a> {
    locals: Parts<'a, TransformBlock>,
    worlds: Parts<'a, Rows3>,
    flags: Parts<'a, u8>,
    parents: &'a [[Slot; LANES]],
    players: &'a [PlayerBlock],
    bases: &'a HashMap<Slot, Mat3>,
    animating: Animating<'a>,
    set: InstructionSet,
}

impl Transforms {
    /// Says whether anything has moved.
    pub(crate) fn propagate(&mut self, animating: Animating<'_>, set: InstructionSet, workers: &mut Workers) -> bool {
        let is_playing = animating.changes.is_some() && !self.players.is_empty();
        if !std::mem::take(&mut self.any_is_dirty) && !is_playing {
            return false;
        }
        self.visited.clear();
        let mut changed_above: Option<Range<usize>> = None;
        for level in &self.levels[1..] {
            let inherits = |run: &Run| overlap(&run.parent_blocks, &changed_above);
            let (first, mut blocks, mut changed) = (self.visited.len(), 0, None);
            for &index in &level.runs {
                let run = &self.runs[index];
                let is_whole = inherits(run) || (is_playing && run.players > 0);
                let work = if is_whole { run.blocks.len() } else { count_dirty(&self.flags[run.blocks.clone()]) };
                if work > 0 {
                    blocks += work;
                    self.visited.push(index);
                    cover(&mut changed, run.blocks.clone());
                }
            }

            let (runs, chosen) = (&self.runs, &self.visited[first..]);
            let pass = Pass {
                locals: Parts::new(&mut self.locals),
                worlds: Parts::new(self.worlds.as_flattened_mut()),
                flags: Parts::new(self.flags.as_flattened_mut()),
                parents: &self.parents,
                players: &self.players,
                bases: &self.bases,
                animating,
                set,
            };
            workers.for_each(chosen.len(), blocks >= SHARED_BLOCKS, |item| {
                let run = &runs[chosen[item]];
                // SAFETY: these are distinct runs of one level, and each is visited once.
                unsafe { pass.visit(run, inherits(run)) };
            });
            changed_above = changed;
        }

        for blocks in self.visited.iter().map(|&index| &self.runs[index].blocks) {
            self.flags[blocks.clone()].as_flattened_mut().iter_mut().for_each(|flags| *flags &= MOVED);
            cover(&mut self.moved_blocks, blocks.clone());
        }
        !self.visited.is_empty()
    }
}

impl Pass<'_> {
    /// # Safety
    /// At the same time, only other runs of the same level may be visited.
    unsafe fn visit(&self, run: &Run, inherits: bool) {
        let slots = run.blocks.start * LANES..run.blocks.end * LANES;
        // SAFETY: runs do not overlap, and other visitors read only parents, which are not in this level.
        let (locals, worlds, flags) =
            unsafe { (self.locals.part(run.blocks.clone()), self.worlds.part(slots.clone()), self.flags.part(slots)) };
        let (worlds, flags) = (worlds.as_chunks_mut().0, flags.as_chunks_mut().0);

        if run.players > 0 {
            self.sample(&self.players[run.blocks.clone()], locals, flags);
        }
        // SAFETY: by this function's contract nobody changes the levels above.
        dispatch!(self.set.level(), simd => unsafe { self.multiply(simd, run, inherits, locals, worlds, flags) });
        if run.bases > 0 {
            // SAFETY: as above.
            unsafe { self.multiply_bases(run, locals, worlds) };
        }
    }

    /// Samples the blocks that have a player whose time is new, or a lane that was written to.
    fn sample(&self, players: &[PlayerBlock], locals: &mut [TransformBlock], flags: &mut [[u8; LANES]]) {
        let Animating { clips, times, changes } = self.animating;
        let mut start = 0;
        for block in 0..=players.len() {
            let is_due = players.get(block).is_some_and(|players| {
                let mut flags_of_block = u64::from_le_bytes(flags[block]);
                if let Some(changes) = changes {
                    flags_of_block |= spread(ticking(players, changes)) * u64::from(DIRTY | MOVED);
                    flags[block] = flags_of_block.to_le_bytes();
                }
                flags_of_block & spread(players.playing()) != 0
            });
            // Long stretches sample twice as fast as single blocks.
            if !is_due {
                if start < block {
                    clips.sample(self.set, &players[start..block], times, &mut locals[start..block]);
                }
                start = block + 1;
            }
        }
    }

    /// # Safety
    /// Nobody may be changing the levels above `run`.
    #[inline(always)]
    unsafe fn multiply<S: Simd>(
        &self,
        simd: S,
        run: &Run,
        inherits: bool,
        locals: &[TransformBlock],
        worlds: &mut [[Rows3; LANES]],
        flags: &mut [[u8; LANES]],
    ) {
        let blocks = locals.iter().zip(worlds).zip(flags).zip(&self.parents[run.blocks.clone()]);
        for (((local, world), flags), parents) in blocks {
            let mut dirty = u64::from_le_bytes(*flags) & ALL_DIRTY;
            if inherits && dirty != ALL_DIRTY {
                for (lane, parent) in parents.iter().enumerate() {
                    // SAFETY: a parent is in a level above.
                    dirty |= u64::from(unsafe { self.flags.get(parent.index()) } & DIRTY) << (8 * lane);
                }
                *flags = (u64::from_le_bytes(*flags) | (dirty * u64::from(DIRTY | MOVED))).to_le_bytes();
            }
            if dirty == 0 {
                continue;
            }
            let local = kernel::matrices(simd, local);
            if run.level == 1 {
                kernel::scatter(simd, &local, world);
                continue;
            }
            macro_rules! parent_worlds {
                ($($lane:literal)*) => { [$(self.worlds.get(parents[$lane].index())),*] };
            }
            // SAFETY: a parent is in a level above.
            let parents = kernel::gather(simd, unsafe { parent_worlds!(0 1 2 3 4 5 6 7) });
            kernel::scatter(simd, &kernel::multiply(&parents, &local), world);
        }
    }

    /// Corrects the lanes that have a raw matrix.
    ///
    /// # Safety
    /// Nobody may be changing the levels above `run`.
    unsafe fn multiply_bases(&self, run: &Run, locals: &[TransformBlock], worlds: &mut [[Rows3; LANES]]) {
        for (offset, world) in worlds.as_flattened_mut().iter_mut().enumerate() {
            let slot = Slot((run.blocks.start * LANES + offset) as u32);
            let Some(&basis) = self.bases.get(&slot) else { continue };
            let local = locals[offset / LANES].get(slot.lane());
            let local = Affine3A::from_mat3_translation(basis * Mat3::from_diagonal(local.scale), local.translation);
            // SAFETY: a parent is in a level above.
            let parent = unsafe { self.worlds.get(self.parents[slot.block()][slot.lane()].index()) };
            *world = Instance::new(to_affine(parent) * local).rows;
        }
    }
}

/// The playing lanes whose clock has a new time.
#[inline]
fn ticking(players: &PlayerBlock, changes: &[bool]) -> u8 {
    let has_changed = |clock: u32| changes.get(clock as usize).is_some_and(|&changed| changed);
    let clocks = players.clocks();
    let lanes = if *clocks == [clocks[0]; LANES] {
        u8::MAX * u8::from(has_changed(clocks[0]))
    } else {
        clocks.iter().rev().fold(0, |lanes, &clock| lanes << 1 | u8::from(has_changed(clock)))
    };
    lanes & players.playing()
}

/// Moves bit n of `lanes` to the lowest bit of byte n.
#[inline]
fn spread(lanes: u8) -> u64 {
    let own_bits = (u64::from(lanes) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (own_bits + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}

fn count_dirty(flags: &[[u8; LANES]]) -> usize {
    flags.iter().filter(|&&flags| u64::from_ne_bytes(flags) & ALL_DIRTY != 0).count()
}

fn overlap(a: &Option<Range<usize>>, b: &Option<Range<usize>>) -> bool {
    a.as_ref().zip(b.as_ref()).is_some_and(|(a, b)| a.start < b.end && b.start < a.end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreading_gives_each_lane_its_byte() {
        for lanes in 0..=u8::MAX {
            assert_eq!(spread(lanes).to_le_bytes(), std::array::from_fn(|lane| lanes >> lane & 1));
        }
    }
}
