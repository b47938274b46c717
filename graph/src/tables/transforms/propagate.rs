//! Animates what plays and computes the world transforms of what changed, level by level.
//!
//! A run is sampled and multiplied in one visit, while it is in the cache. A lane's result depends only on its own
//! local and its parent's world, so neither the thread count nor its neighbours change it.

#![allow(unsafe_code)]

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u32x8};
use foldhash::HashMap;
use glam::{Affine3A, Mat3};
use kulisse_animation::{ClipTable, InstructionSet, LANES, PlayerBlock, TransformBlock};
use kulisse_resource::render::Instance;

use super::{DIRTY, IDENTITY, MOVED, Rows3, Run, SHARED_BLOCKS, Slot, Transforms, cover, kernel};
use crate::prefetch::{prefetch, prefetch_after};
use crate::tables::bits;
use crate::workers::{Parts, Workers};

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
        if run.is_head {
            // SAFETY: by this function's contract nobody changes the levels above.
            return dispatch!(self.set.level(), simd => unsafe { self.multiply_head(simd, run, locals, worlds, flags) });
        }
        // SAFETY: as above.
        dispatch!(self.set.level(), simd => unsafe { self.multiply(simd, run, inherits, locals, worlds, flags) });
        if run.bases > 0 {
            // SAFETY: as above.
            dispatch!(self.set.level(), simd => unsafe { self.multiply_bases(simd, run, locals, worlds.as_flattened_mut()) });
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
        let parents = &self.parents[run.blocks.clone()];
        if inherits {
            // SAFETY: the contract is the same.
            unsafe { self.inherit(simd, parents, flags) };
        }
        let is_dirty = |flags: &[u8; LANES]| u64::from_le_bytes(*flags) & ALL_DIRTY != 0;
        let dirty = flags.iter().rfold(0, |dirty, flags| dirty << 1 | u64::from(is_dirty(flags)));
        if (dirty.count_ones() as usize) < locals.len() / 2 {
            // SAFETY: as above.
            unsafe { self.multiply_lanes(simd, dirty, flags, parents, locals, worlds) };
        } else {
            // SAFETY: as above.
            unsafe { self.multiply_blocks(simd, dirty, run, parents, locals, worlds) };
        }
    }

    /// Marks the lanes whose parents are dirty.
    ///
    /// # Safety
    /// Nobody may be changing the levels of `parents`.
    #[inline(always)]
    unsafe fn inherit<S: Simd>(&self, simd: S, parents: &[[Slot; LANES]], flags: &mut [[u8; LANES]]) {
        for (flags, parents) in flags.iter_mut().zip(parents) {
            let is_free = u32x8::load_array_ref(simd, bytemuck::cast_ref(parents)).simd_eq(Slot::WORLD.0);
            if (u64::from_le_bytes(*flags) | spread(is_free.to_bitmask() as u8)) & ALL_DIRTY != ALL_DIRTY {
                let mut inherited = [0; LANES];
                for (flags, parent) in inherited.iter_mut().zip(parents) {
                    // SAFETY: a parent is in a level above.
                    *flags = unsafe { self.flags.get(parent.index()) } & DIRTY;
                }
                *flags = (u64::from_le_bytes(*flags) | (u64::from_le_bytes(inherited) * u64::from(DIRTY | MOVED)))
                    .to_le_bytes();
            }
        }
    }

    /// For a run with few `dirty` blocks: computes only their dirty lanes.
    ///
    /// # Safety
    /// Nobody may be changing the levels of `parents`.
    #[inline(always)]
    unsafe fn multiply_lanes<S: Simd>(
        &self,
        simd: S,
        dirty: u64,
        flags: &[[u8; LANES]],
        parents: &[[Slot; LANES]],
        locals: &[TransformBlock],
        worlds: &mut [[Rows3; LANES]],
    ) {
        let dirty_lanes = |block: usize| bits(u64::from_le_bytes(flags[block]) & ALL_DIRTY).map(|bit| bit / 8 % LANES);
        // The arithmetic for one block is too long for the processor to see the misses of the next.
        for block in bits(dirty) {
            let lane = dirty_lanes(block).next().unwrap_or(0);
            prefetch(&locals[block]);
            prefetch(&worlds[block][lane]);
            // SAFETY: a parent is in a level above.
            prefetch(unsafe { self.worlds.get(parents[block][lane].index()) });
        }
        for block in bits(dirty) {
            let local = kernel::matrices(simd, &locals[block]);
            for lane in dirty_lanes(block) {
                // SAFETY: as above.
                let parent = unsafe { self.worlds.get(parents[block][lane].index()) };
                worlds[block][lane] = kernel::multiply_one(simd, parent, &kernel::lane_of(&local, lane));
            }
        }
    }

    /// Computes all lanes of the `dirty` blocks.
    ///
    /// # Safety
    /// Nobody may be changing the levels of `parents`.
    #[inline(always)]
    unsafe fn multiply_blocks<S: Simd>(
        &self,
        simd: S,
        dirty: u64,
        run: &Run,
        parents: &[[Slot; LANES]],
        locals: &[TransformBlock],
        worlds: &mut [[Rows3; LANES]],
    ) {
        let is_untidy = run.parent_blocks.as_ref().is_some_and(|all| all.len() > 2 * locals.len());
        for block in bits(dirty) {
            prefetch_after(&locals[block]);
            prefetch_after(&worlds[block]);
            if let Some(ahead) = parents.get(block + 2).filter(|_| is_untidy) {
                // SAFETY: a parent is in a level above.
                ahead.iter().for_each(|parent| prefetch(unsafe { self.worlds.get(parent.index()) }));
            }
            let (local, parents, world) = (kernel::matrices(simd, &locals[block]), &parents[block], &mut worlds[block]);
            if run.level == 1 {
                kernel::scatter(simd, &local, world);
                continue;
            }
            macro_rules! parent_worlds {
                ($($lane:literal)*) => { [$(self.worlds.get(parents[$lane].index())),*] };
            }
            // SAFETY: as above.
            let parents = kernel::gather(simd, unsafe { parent_worlds!(0 1 2 3 4 5 6 7) });
            kernel::scatter(simd, &kernel::multiply(&parents, &local), world);
        }
    }

    /// Goes lane by lane, since a parent may be in the same block.
    ///
    /// # Safety
    /// Nobody may be changing the levels above `run`.
    #[inline(always)]
    unsafe fn multiply_head<S: Simd>(
        &self,
        simd: S,
        run: &Run,
        locals: &[TransformBlock],
        worlds: &mut [[Rows3; LANES]],
        flags: &mut [[u8; LANES]],
    ) {
        let (first, worlds) = (run.blocks.start * LANES, worlds.as_flattened_mut());
        let mut matrices = [IDENTITY; LANES];
        for (block, (local, parents)) in locals.iter().zip(&self.parents[run.blocks.clone()]).enumerate() {
            if u64::from_le_bytes(flags[block]) & ALL_DIRTY != ALL_DIRTY {
                for (lane, parent) in parents.iter().enumerate() {
                    let own = flags.as_flattened().get(parent.index().wrapping_sub(first));
                    // SAFETY: a parent that is not in this run is in a level above.
                    let inherited = own.unwrap_or_else(|| unsafe { self.flags.get(parent.index()) }) & DIRTY;
                    flags[block][lane] |= inherited * (DIRTY | MOVED);
                }
                if u64::from_le_bytes(flags[block]) & ALL_DIRTY == 0 {
                    continue;
                }
            }
            kernel::scatter(simd, &kernel::matrices(simd, local), &mut matrices);
            for (lane, matrix) in matrices.iter_mut().enumerate().filter(|_| run.bases > 0) {
                *matrix = self.with_basis(first + block * LANES + lane, local).unwrap_or(*matrix);
            }
            for (lane, (parent, matrix)) in parents.iter().zip(&matrices).enumerate() {
                let own = worlds.get(parent.index().wrapping_sub(first));
                // SAFETY: as above.
                let parent = own.unwrap_or_else(|| unsafe { self.worlds.get(parent.index()) });
                worlds[block * LANES + lane] = kernel::multiply_one(simd, parent, matrix);
            }
        }
    }

    /// Corrects the lanes that have a raw matrix.
    ///
    /// # Safety
    /// Nobody may be changing the levels above `run`.
    #[inline(always)]
    unsafe fn multiply_bases<S: Simd>(&self, simd: S, run: &Run, locals: &[TransformBlock], worlds: &mut [Rows3]) {
        for (slot, world) in (run.blocks.start * LANES..).zip(worlds) {
            if let Some(local) = self.with_basis(slot, &locals[slot / LANES - run.blocks.start]) {
                // SAFETY: a parent is in a level above.
                let parent = unsafe { self.worlds.get(self.parents.as_flattened()[slot].index()) };
                *world = kernel::multiply_one(simd, parent, &local);
            }
        }
    }

    /// The local matrix of a slot that has a raw one.
    fn with_basis(&self, slot: usize, block: &TransformBlock) -> Option<Rows3> {
        let (basis, local) = (self.bases.get(&Slot(slot as u32))?, block.get(slot % LANES));
        let matrix = Affine3A::from_mat3_translation(*basis * Mat3::from_diagonal(local.scale), local.translation);
        Some(Instance::new(matrix).rows)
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
pub(super) fn spread(lanes: u8) -> u64 {
    let own_bits = (u64::from(lanes) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (own_bits + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}

/// How many blocks have a dirty lane, if no two of those share one.
fn count_dirty(flags: &[[u8; LANES]]) -> usize {
    // A run is too short for a byte to overflow.
    let by_lane: u64 = flags.iter().map(|&flags| u64::from_ne_bytes(flags) & ALL_DIRTY).sum();
    by_lane.to_ne_bytes().into_iter().map(usize::from).sum::<usize>().min(flags.len())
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
