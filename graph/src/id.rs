//! Handles to nodes.

use std::num::NonZeroU32;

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
