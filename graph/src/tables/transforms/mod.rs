//! Local and world transforms, in blocks of eight.
//!
//! Blocks lie in *levels*, each of which needs only the one before it. The first run of a level is its *head*, where a
//! lane may also be the child of an earlier one, so that a chain fills blocks instead of taking a level for each link.
//! Locals are stored by component, ready for arithmetic. Worlds are stored by node, so that fetching a parent
//! touches one or two cache lines however untidy the tree is.

mod kernel;
mod level;
mod plan;
mod propagate;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use glam::{Affine3A, Mat3};
pub(crate) use kernel::gather;
use kulisse_animation::wide::Part;
use kulisse_animation::{LANES, Player, PlayerBlock, Transform, TransformBlock};
use level::Level;
pub(crate) use plan::WritePlan;
pub(crate) use propagate::Animating;

use super::Aligned;

/// The three rows of an affine matrix.
pub(crate) type Rows3 = [[f32; 4]; 3];

const IDENTITY: Rows3 = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];

/// A level with fewer blocks to work on is done sooner by one thread.
const SHARED_BLOCKS: usize = 256;

/// The world transform must be computed.
const DIRTY: u8 = 1;
/// The world transform has changed since the drawables last looked.
const MOVED: u8 = 2;

/// A lane of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Slot(u32);

impl Slot {
    /// The identity, which is the parent of all that has none. It never changes.
    pub(crate) const WORLD: Self = Self(0);

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    fn block(self) -> usize {
        self.index() / LANES
    }

    #[inline(always)]
    fn lane(self) -> usize {
        self.index() % LANES
    }
}

/// Consecutive blocks of one level: the unit of skipping and of threading.
struct Run {
    level: usize,
    is_head: bool,
    blocks: Range<usize>,
    /// Holds every block of the level before with a parent of one of its lanes, and perhaps more.
    parent_blocks: Option<Range<usize>>,
    players: u32,
    bases: u32,
}

pub(crate) struct Transforms {
    locals: Aligned<TransformBlock>,
    parents: Vec<[Slot; LANES]>,
    worlds: Aligned<[Rows3; LANES]>,
    /// [`DIRTY`] and [`MOVED`]. A byte for each lane, so that a setter stores without reading.
    flags: Vec<[u8; LANES]>,
    /// Ends with the last run that has had a player.
    players: Vec<PlayerBlock>,
    /// Raw matrices, which stand in for the rotation.
    bases: HashMap<Slot, Mat3>,
    run_of_block: Vec<u32>,
    runs: Vec<Run>,
    levels: Vec<Level>,
    any_is_dirty: bool,
    /// Holds every block with a [`MOVED`] lane, as of the last propagation.
    moved_blocks: Option<Range<usize>>,
    /// The runs that the current propagation visits.
    visited: Vec<usize>,
}

/// The two tables that a setter writes, borrowed once, so that a loop keeps them in registers.
pub(crate) struct Writer<'a> {
    locals: &'a mut [TransformBlock],
    flags: &'a mut [[u8; LANES]],
}

impl Writer<'_> {
    #[inline(always)]
    pub(crate) fn write(&mut self, slot: Slot, value: impl Part) {
        value.set(&mut self.locals[slot.block()], slot.lane());
        self.flags[slot.block()][slot.lane()] = DIRTY | MOVED;
    }
}

impl Transforms {
    pub(crate) fn new() -> Self {
        let mut transforms = Self {
            locals: Aligned::default(),
            parents: Vec::new(),
            worlds: Aligned::default(),
            flags: Vec::new(),
            players: Vec::new(),
            bases: HashMap::default(),
            run_of_block: Vec::new(),
            runs: Vec::new(),
            levels: Vec::new(),
            any_is_dirty: false,
            moved_blocks: None,
            visited: Vec::new(),
        };
        // Level 0 holds the world alone, and is never propagated.
        transforms.grow(0);
        transforms.levels[0].close();
        transforms
    }

    /// A slot below `parent`.
    pub(crate) fn allocate(&mut self, parent: Slot, local: Transform, basis: Option<Mat3>) -> Slot {
        let level = self.run(parent).level;
        let slot = self.levels[level].take_after(parent).unwrap_or_else(|| {
            loop {
                match self.levels.get_mut(level + 1).and_then(Level::take) {
                    Some(slot) => break slot,
                    None => self.grow(level + 1),
                }
            }
        });
        self.set_local(slot, local);
        self.set_basis(slot, basis);
        self.set_parent(slot, parent);
        slot
    }

    /// A slot below `parent` with the local transform of `original`.
    pub(crate) fn allocate_like(&mut self, parent: Slot, original: Slot) -> Slot {
        self.allocate(parent, self.local(original), self.basis(original))
    }

    pub(crate) fn free(&mut self, slot: Slot) {
        self.set_player(slot, None);
        self.set_basis(slot, None);
        self.parents[slot.block()][slot.lane()] = Slot::WORLD;
        let level = self.run(slot).level;
        self.levels[level].give_back(slot);
    }

    /// Hangs a transform below `parent`. If it cannot stay where it is, it gets another slot, without its player.
    pub(crate) fn reparent(&mut self, slot: Slot, parent: Slot) -> Slot {
        let level = self.run(slot).level;
        if level != self.run(parent).level + 1 && !self.levels[level].are_in_order(parent, slot) {
            let moved = self.allocate_like(parent, slot);
            self.free(slot);
            return moved;
        }
        if self.parents[slot.block()][slot.lane()] != parent {
            self.set_parent(slot, parent);
        }
        slot
    }

    pub(crate) fn local(&self, slot: Slot) -> Transform {
        self.locals[slot.block()].get(slot.lane())
    }

    pub(crate) fn set_local(&mut self, slot: Slot, local: Transform) {
        self.writer().write(slot, local);
    }

    /// For changing local transforms.
    #[inline(always)]
    pub(crate) fn writer(&mut self) -> Writer<'_> {
        self.any_is_dirty = true;
        Writer { flags: &mut self.flags[..self.locals.len()], locals: &mut self.locals }
    }

    pub(crate) fn basis(&self, slot: Slot) -> Option<Mat3> {
        (self.run(slot).bases > 0).then(|| self.bases.get(&slot).copied()).flatten()
    }

    pub(crate) fn set_basis(&mut self, slot: Slot, basis: Option<Mat3>) {
        let old = self.basis(slot);
        if old != basis {
            match basis {
                Some(basis) => self.bases.insert(slot, basis),
                None => self.bases.remove(&slot),
            };
            let run = self.run_mut(slot);
            run.bases = run.bases + u32::from(basis.is_some()) - u32::from(old.is_some());
            self.touch(slot);
        }
    }

    pub(crate) fn set_player(&mut self, slot: Slot, player: Option<Player>) {
        let old = self.players.get(slot.block()).and_then(|players| players.get(slot.lane()));
        if old != player {
            let run = self.run_mut(slot);
            run.players = run.players + u32::from(player.is_some()) - u32::from(old.is_some());
            let end = run.blocks.end.max(self.players.len());
            self.players.resize(end, PlayerBlock::EMPTY);
            self.players[slot.block()].set(slot.lane(), player);
            self.touch(slot);
        }
    }

    /// Every world transform by slot, as of the last propagation.
    pub(crate) fn worlds(&self) -> &[Rows3] {
        self.worlds.as_flattened()
    }

    pub(crate) fn world(&self, slot: Slot) -> Affine3A {
        to_affine(&self.worlds()[slot.index()])
    }

    pub(crate) fn local_matrix(&self, slot: Slot) -> Affine3A {
        let Transform { translation, rotation, scale } = self.local(slot);
        let basis = self.basis(slot).unwrap_or_else(|| Mat3::from_quat(rotation));
        Affine3A::from_mat3_translation(basis * Mat3::from_diagonal(scale), translation)
    }

    /// Makes `matrix` the local transform, and leaves the slot clean if it is that already.
    pub(crate) fn set_local_matrix(&mut self, slot: Slot, matrix: Affine3A) {
        let local = Transform { translation: matrix.translation.into(), ..Transform::IDENTITY };
        if self.local(slot) != local {
            self.set_local(slot, local);
        }
        self.set_basis(slot, Some(matrix.matrix3.into()).filter(|&basis| basis != Mat3::IDENTITY));
    }

    /// A world transform from the locals as they are now, which may be ahead of the last propagation.
    pub(crate) fn compose(&self, slot: Slot) -> Affine3A {
        let chain = std::iter::successors(Some(slot), |slot| Some(self.parents[slot.block()][slot.lane()]));
        let below_world = chain.take_while(|&slot| slot != Slot::WORLD);
        below_world.fold(Affine3A::IDENTITY, |below, slot| self.local_matrix(slot) * below)
    }

    /// For each slot, not 0 if it has moved since [`Self::forget_moves`], and a range of slots that holds all those.
    pub(crate) fn moves(&self) -> Option<(&[u8], Range<u32>)> {
        let slots = |blocks: Range<usize>| (blocks.start * LANES) as u32..(blocks.end * LANES) as u32;
        self.moved_blocks.clone().map(|blocks| (self.flags.as_flattened(), slots(blocks)))
    }

    pub(crate) fn forget_moves(&mut self) {
        debug_assert!(!self.any_is_dirty, "propagation comes first");
        self.flags[self.moved_blocks.take().unwrap_or_default()].fill([0; LANES]);
    }

    fn touch(&mut self, slot: Slot) {
        self.writer().flags[slot.block()][slot.lane()] = DIRTY | MOVED;
    }

    fn set_parent(&mut self, slot: Slot, parent: Slot) {
        self.parents[slot.block()][slot.lane()] = parent;
        let run = self.run_mut(slot);
        if !run.blocks.contains(&parent.block()) {
            cover(&mut run.parent_blocks, parent.block()..parent.block() + 1);
        }
        self.touch(slot);
    }

    fn run(&self, slot: Slot) -> &Run {
        &self.runs[self.run_of_block[slot.block()] as usize]
    }

    fn run_mut(&mut self, slot: Slot) -> &mut Run {
        &mut self.runs[self.run_of_block[slot.block()] as usize]
    }

    /// Gives a level another run.
    fn grow(&mut self, level: usize) {
        self.levels.resize_with(self.levels.len().max(level + 1), Level::default);
        let is_head = self.levels[level].runs.is_empty();
        let blocks = self.levels[level].add_run(self.runs.len(), self.locals.len());
        let (count, end) = (blocks.len(), blocks.end);
        self.run_of_block.resize(end, self.runs.len() as u32);
        self.runs.push(Run { level, is_head, blocks, parent_blocks: None, players: 0, bases: 0 });
        self.locals.grow(count, TransformBlock::IDENTITY);
        self.parents.resize(end, [Slot::WORLD; LANES]);
        self.worlds.grow(count, [IDENTITY; LANES]);
        self.flags.resize(end, [0; LANES]);
    }
}

#[inline(always)]
fn to_affine([x, y, z]: &Rows3) -> Affine3A {
    Affine3A::from_cols_array(&[x[0], y[0], z[0], x[1], y[1], z[1], x[2], y[2], z[2], x[3], y[3], z[3]])
}

/// Widens `range` until it holds `more`.
fn cover(range: &mut Option<Range<usize>>, more: Range<usize>) {
    *range = Some(range.as_ref().map_or(more.clone(), |range| range.start.min(more.start)..range.end.max(more.end)));
}
