//! Handles to nodes.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::Deref;

use crate::tables::OccurrenceId;

/// A node of one [`Scene`](crate::Scene). Once the node is removed the id is stale, and never means another node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    pub(crate) home: OccurrenceId,
    pub(crate) generation: NonZeroU32,
}

impl NodeId {
    /// Never 0, which is what an empty state register holds.
    pub(crate) fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.home.number())
    }

    pub(crate) fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { home: OccurrenceId::new(bits as u32)?, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

/// A node that is known to be an `N`. `*` gives its plain id.
///
/// ```
/// # use kulisse_graph::{NodeBuilder, Scene, nodes::TextGeometry};
/// # let mut scene = Scene::new();
/// # scene.spawn(scene.root(), &NodeBuilder::new("TextGeometry").with("id", "score"))?;
/// let score = scene.find_typed::<TextGeometry>("/score")?;
/// scene.modify(score, |score| score.set_text("12 points"))?;
/// scene.set_visible(*score, true)?;
/// # Ok::<(), kulisse_graph::SceneError>(())
/// ```
pub struct Typed<N>(pub(crate) NodeId, pub(crate) PhantomData<fn() -> N>);

impl<N> Deref for Typed<N> {
    type Target = NodeId;

    fn deref(&self) -> &NodeId {
        &self.0
    }
}

impl<N> Clone for Typed<N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<N> Copy for Typed<N> {}

impl<N> PartialEq for Typed<N> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<N> Eq for Typed<N> {}

impl<N> Hash for Typed<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<N> fmt::Debug for Typed<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
