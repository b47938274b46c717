//! The flat tables that a scene resolves to. Each keeps its own invariants and knows nothing of node types.

mod clocks;
mod definitions;
mod drawables;
mod figures;
mod interner;
mod names;
mod order;
mod palettes;
mod rows;
mod states;
mod transforms;
mod tree;

pub(crate) use clocks::Clocks;
pub(crate) use definitions::{Definitions, Reading};
pub(crate) use drawables::{
    Binding, BoxBlock, Drawables, LightRef, Look, Marks, MaterialRef, Resolved, Role, SphereBlock, Status, Tie,
};
pub use figures::PartMaterial;
pub(crate) use figures::{Figure, Figures, Mark, PartState};
pub(crate) use interner::Interner;
pub(crate) use names::Names;
pub(crate) use palettes::Palettes;
pub(crate) use rows::{SharedRows, extend_ranges};
pub(crate) use states::{State, States};
pub(crate) use transforms::{Animating, Rows3, Slot, Transforms, gather};
pub(crate) use tree::{Is, NodeRecord, Occurrence, OccurrenceId, Tree};

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn lanes(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
