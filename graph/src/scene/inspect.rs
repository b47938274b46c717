//! What an editor shows of nodes.

use glam::Affine3A;
use kulisse_resource::{Bounds, Location};

use super::Scene;
use super::convert::NOTHING;
use crate::node::{Attribute, DefinitionKind, Register, Value, ValueKind};
use crate::tables::OccurrenceId;
use crate::{NodeId, SceneError};

/// The box around one thing that is drawn: a shape, a glyph or a part of a model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnBox {
    /// The node that draws it. Through a reference, that is the original.
    pub node: NodeId,
    /// The camera or the overlay that it is drawn with.
    pub camera: NodeId,
    /// The box, in a space of its own.
    pub bounds: Bounds,
    /// From that space to the world.
    pub world: Affine3A,
}

impl Scene {
    /// A number that changes whenever a node is added, removed or moved in the tree.
    pub fn tree_revision(&self) -> u64 {
        self.tree.revision
    }

    /// A node and all below it, in document order. A reference's target is not among them.
    pub fn subtree(&self, top: NodeId) -> Result<impl Iterator<Item = NodeId>, SceneError> {
        Ok(self.tree.homes(self.home(top)?).map(|at| self.tree.id(at)))
    }

    /// The `id` of a node, if it is there and has one.
    pub fn id_of(&self, node: NodeId) -> Option<&str> {
        self.names.of(self.tree.home_of(node)?).map(|(_, id)| &**id)
    }

    /// The path by which [`Scene::find`] gives a node; `None` unless it and the namespaces around it have ids.
    pub fn path_of(&self, node: NodeId) -> Option<String> {
        Some(self.spell(&Value::Node(node))).filter(|path| path != NOTHING)
    }

    /// Where the tag of a node stands, if a file has made it.
    pub fn location_of(&self, node: NodeId) -> Option<Location> {
        self.location(self.tree.home_of(node)?)
    }

    /// Whether a node is visible in any place where it occurs: neither hidden nor below one that is, nor switched off.
    pub fn is_shown(&self, node: NodeId) -> bool {
        self.tree.home_of(node).is_some_and(|home| self.tree.is_shown(home))
    }

    /// The camera that is current at a node.
    pub fn camera_at(&self, node: NodeId) -> Option<NodeId> {
        self.states.node(self.tree.findings(self.tree.home_of(node)?).state_inside, Register::camera(0))
    }

    /// The values that an attribute can take if it names nodes or resources. Of nodes that may be of any kind, these
    /// are the ones with ids.
    pub fn candidates(&self, attribute: &Attribute) -> Vec<Value> {
        match *attribute.kind().item() {
            ValueKind::Resource(kind) => self
                .library
                .ids()
                .filter_map(|id| (kind.find)(&self.library, id, "").ok())
                .map(Value::Resource)
                .collect(),
            ValueKind::Node(kind) => {
                let fits = |&node: &NodeId| match kind {
                    None => self.names.of(node.home).is_some(),
                    Some(DefinitionKind::Template) => self.type_of(node.home).traits.keeps_pattern,
                    Some(kind) => self.definitions(node).iter().any(|definition| definition.kind() == kind),
                };
                self.subtree(self.root()).into_iter().flatten().filter(fits).map(Value::Node).collect()
            }
            _ => Vec::new(),
        }
    }

    /// All that is drawn of a subtree as of the last update, wherever it occurs.
    pub fn drawn_boxes(&self, top: NodeId) -> Result<impl Iterator<Item = DrawnBox>, SceneError> {
        let below = self.tree.occurrences(self.home(top)?).flat_map(|at| self.tree.subtree(at));
        let boxes = move |at: OccurrenceId| {
            self.drawables.of(self.tree.visit(at)).filter_map(move |drawable| {
                Some(DrawnBox {
                    node: self.tree.id(at),
                    camera: self.drawables.binding(drawable)?.camera,
                    bounds: self.drawables.bounds(drawable),
                    world: self.drawables.node_world(drawable, &self.transforms),
                })
            })
        };
        Ok(below.flat_map(boxes).filter(|it| it.bounds.is_finite() && it.world.is_finite()))
    }

    /// The nodes that show models, in no particular order.
    pub fn models(&self) -> impl Iterator<Item = NodeId> {
        self.figures.rows.iter().flatten().map(|figure| figure.node)
    }
}
