//! The flat tables that a scene resolves to. Each keeps its own invariants and knows nothing of node types.

mod aligned;
mod clocks;
mod compact;
mod definitions;
mod drawables;
mod figures;
mod interner;
mod names;
mod palettes;
mod rows;
mod states;
mod transforms;
mod tree;

use aligned::Aligned;
pub(crate) use clocks::Clocks;
pub(crate) use compact::{Link, Sparse};
pub(crate) use definitions::{Definitions, Reading};
pub(crate) use drawables::{
    Binding, BoxBlock, CLUSTER, Cluster, Drawables, LightRef, Look, Marks, MaterialRef, Resolved, Role, SphereBlock,
    Status, Tie,
};
pub use figures::PartMaterial;
pub(crate) use figures::{Figure, Figures, Mark, PartState};
pub(crate) use interner::Interner;
pub(crate) use names::Names;
pub(crate) use palettes::Palettes;
pub(crate) use rows::{SharedRows, extend_ranges};
pub(crate) use states::{State, States};
pub(crate) use transforms::{Animating, Rows3, Slot, Transforms, WritePlan, gather};
pub(crate) use tree::{Findings, Is, NodeRecord, Occurrence, OccurrenceId, Tree, Visit};

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

/// [`bits`] for the lanes of a block.
#[inline(always)]
pub(crate) fn lanes(mask: u8) -> impl Iterator<Item = usize> {
    bits(mask.into()).map(|lane| lane % kulisse_animation::LANES)
}
