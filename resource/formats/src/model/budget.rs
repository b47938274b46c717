//! The memory and the nodes that a model or a level may still take. A small file can name one large thing many times.

use kulisse_animation::JointId;
use kulisse_resource::{Limit, Limits, LoadContext};

use super::Result;

/// Its errors have no location.
pub(crate) struct Budget {
    /// What its errors call the content.
    what: &'static str,
    left: u64,
    limits: Limits,
    /// Of each node so far; 1 at the top.
    depths: Vec<u32>,
}

impl Budget {
    pub(crate) fn of(what: &'static str, limits: &Limits) -> Self {
        Self { what, left: limits.decoded_bytes, limits: *limits, depths: Vec::new() }
    }

    pub(super) fn bytes_left(&self) -> u64 {
        self.left
    }

    /// Comes before the memory is taken, or at least before more of its kind is.
    pub(crate) fn spend(&mut self, count: usize, bytes_each: usize) -> Result<()> {
        let left = self.left.checked_sub((count as u64).saturating_mul(bytes_each as u64));
        let (what, limit) = (self.what, self.limits.decoded_bytes);
        let message = || format!("the {what} decodes to more than {limit} bytes, which is the limit");
        self.left = left.ok_or_else(|| Limit::DecodedBytes.refusal(message()))?;
        Ok(())
    }

    /// Adds what has been spent to the sum of the whole load.
    pub(crate) fn settle(&self, context: &LoadContext<'_>) -> Result<()> {
        context.count_loaded(self.limits.decoded_bytes - self.left)
    }

    /// Counts the next node, whose parent has been counted.
    pub(super) fn count_node(&mut self, parent: Option<JointId>) -> Result<()> {
        let Limits { nodes, nesting, .. } = self.limits;
        let above = parent.map_or(0, |parent| self.depths[parent.index()]);
        if self.depths.len() >= nodes as usize {
            return Err(Limit::Nodes.refusal(format_args!("the {} has more than {nodes} nodes", self.what)));
        }
        if above >= nesting {
            return Err(Limit::Nesting.refusal(format_args!("nodes are nested more than {nesting} levels deep")));
        }
        self.depths.push(above + 1);
        Ok(())
    }
}
