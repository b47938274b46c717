//! Nodes that are moved together, frame after frame.

use kulisse_resource::render::Identity;

use crate::NodeId;
use crate::tables::{Transforms, Tree, WritePlan};

/// A list of nodes that remembers where their transforms lie, for [`Scene::set_rotations_by`] and its like.
///
/// That is the fastest way to move many nodes: their order does not matter, and all threads take part. Keep a selection
/// from frame to frame. It follows edits of the scene, at the cost of one pass over its nodes.
///
/// ```
/// # use kulisse_graph::{NodeBuilder, Scene, Selection, glam::Vec3};
/// # let mut scene = Scene::new();
/// let bird = NodeBuilder::new("CubeGeometry");
/// let mut flock: Selection = (0..100).map(|_| scene.spawn(scene.root(), &bird)).collect::<Result<_, _>>()?;
/// let places: Vec<_> = (0..100).map(|number| Vec3::X * number as f32).collect();
///
/// scene.set_translations_by(&mut flock, |index| places[index])?;
/// assert_eq!(scene.transform(flock.nodes()[7])?.translation, places[7]);
/// # Ok::<(), kulisse_graph::SceneError>(())
/// ```
///
/// [`Scene::set_rotations_by`]: crate::Scene::set_rotations_by
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub(super) nodes: Vec<NodeId>,
    pub(super) plan: WritePlan,
    /// The indices of the nodes that the plan lacks, ascending.
    pub(super) strays: Vec<u32>,
    /// How many of them could be in it.
    lost: usize,
    /// That of the shortcuts which the plan agrees with.
    edition: Option<(Identity, u64)>,
}

impl Selection {
    /// A selection of these nodes, in this order.
    pub fn new(nodes: impl Into<Vec<NodeId>>) -> Self {
        Self { nodes: nodes.into(), ..Self::default() }
    }

    /// The nodes, by the index that a setter asks for.
    pub fn nodes(&self) -> &[NodeId] {
        &self.nodes
    }

    /// For adding, removing and reordering nodes. The next use then costs several passes over them.
    pub fn nodes_mut(&mut self) -> &mut Vec<NodeId> {
        self.edition = None;
        &mut self.nodes
    }

    /// Makes the plan agree with the scene.
    pub(super) fn follow(&mut self, tree: &Tree, transforms: &Transforms) {
        let edition = self.edition.replace(tree.shortcuts_edition).filter(|old| old.0 == tree.shortcuts_edition.0);
        if edition == self.edition {
            return;
        }
        let Self { nodes, plan, strays, lost, .. } = self;
        if edition.is_some() {
            let known = strays.len();
            plan.retain(|index, slot| {
                let holds = tree.shortcut(nodes[index as usize]) == Some(slot);
                strays.extend((!holds).then_some(index));
                holds
            });
            *lost += strays.len() - known;
            strays.sort_unstable();
        }
        // Sorting again costs as much as many frames of a few strays.
        if edition.is_none() || *lost > nodes.len() / 16 {
            *lost = 0;
            strays.clear();
            let placed = (0..).zip(&*nodes).filter_map(|(index, &node)| {
                let slot = tree.shortcut(node);
                strays.extend(slot.is_none().then_some(index));
                Some((index, slot?))
            });
            plan.rebuild(transforms, placed);
        }
    }
}

impl FromIterator<NodeId> for Selection {
    fn from_iter<I: IntoIterator<Item = NodeId>>(nodes: I) -> Self {
        Self::new(Vec::from_iter(nodes))
    }
}
