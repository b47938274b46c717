//! Models. Each importer fills a `Draft`, which sees to all that they have in common.

mod detail;
mod draft;
#[cfg(feature = "gltf")]
pub(crate) mod gltf;
#[cfg(feature = "kmodel")]
pub(crate) mod kmodel;
mod matrices;
#[cfg(feature = "ogre-mesh")]
pub(crate) mod ogre;
pub(crate) mod textures;
mod vertices;
#[cfg(feature = "x")]
pub(crate) mod x;

use kulisse_animation::JointId;
use kulisse_resource::{Code, Diagnostic, Limit, Limits};

type Result<T> = std::result::Result<T, Diagnostic>;

/// The memory and the nodes that a model may still take. A small file can name one large thing many times.
struct Budget {
    left: u64,
    limits: Limits,
    /// Of each node so far; 1 at the top.
    depths: Vec<u32>,
}

impl Budget {
    fn new(limits: &Limits) -> Self {
        Self { left: limits.decoded_bytes, limits: *limits, depths: Vec::new() }
    }

    /// Comes before the memory is taken. The error has no location.
    fn spend(&mut self, count: usize, bytes_each: usize) -> Result<()> {
        let left = self.left.checked_sub((count as u64).saturating_mul(bytes_each as u64));
        let message =
            || format!("the model decodes to more than {} bytes, which is the limit", self.limits.decoded_bytes);
        self.left = left.ok_or_else(|| Limit::DecodedBytes.refusal(message()))?;
        Ok(())
    }

    /// Counts the next node, whose parent has been counted. The error has no location.
    fn count_node(&mut self, parent: Option<JointId>) -> Result<()> {
        let Limits { nodes, nesting, .. } = self.limits;
        let above = parent.map_or(0, |parent| self.depths[parent.index()]);
        if self.depths.len() >= nodes as usize {
            return Err(Limit::Nodes.refusal(format_args!("the model has more than {nodes} nodes")));
        }
        if above >= nesting {
            return Err(Limit::Nesting.refusal(format_args!("nodes are nested more than {nesting} levels deep")));
        }
        self.depths.push(above + 1);
        Ok(())
    }
}

/// The error for content that breaks the rules of its format. It has no location.
fn corrupt(cause: impl ToString) -> Diagnostic {
    Diagnostic::error(Code::CORRUPT_FILE, cause.to_string())
}
