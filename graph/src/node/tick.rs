//! What a hook can see and do.

use kulisse_animation::Transform;

use super::{Node, Value};
use crate::{Event, NodeBuilder, NodeId, Scene};

/// A change that a hook has asked for.
pub(crate) enum Edit {
    SetTransform(NodeId, Transform),
    SetAttribute(NodeId, &'static str, Value),
    Spawn(NodeId, NodeBuilder),
    Remove(NodeId),
    Reparent(NodeId, NodeId),
    Resolve(NodeId),
    Seek(NodeId, f64),
    Emit(Event),
}

pub(crate) type Hook = Box<dyn Fn(&mut Scene, NodeId, f64, &mut Vec<Edit>) + Send + Sync>;

pub(super) fn hook<N: Node>(function: fn(&mut N, &mut Tick<'_>), factory: fn() -> N) -> Hook {
    Box::new(move |scene, node, seconds, edits| {
        // A fresh node stands in, so that the hook can change its own while it reads the scene.
        let Ok(place) = scene.data_mut::<N>(node) else { return };
        let mut data = std::mem::replace(place, factory());
        function(&mut data, &mut Tick { scene, node, seconds, edits });
        if let Ok(place) = scene.data_mut::<N>(node) {
            *place = data;
        }
    })
}

/// One call of a hook. The edits that it asks for are made, in order, once all hooks of its kind have run.
///
/// An edit that the scene refuses becomes a diagnostic; one to a node that is gone by then is dropped.
pub struct Tick<'a> {
    scene: &'a Scene,
    node: NodeId,
    seconds: f64,
    edits: &'a mut Vec<Edit>,
}

impl<'a> Tick<'a> {
    /// The scene, to read. The node's own struct is the hook's argument and cannot be read through it.
    pub fn scene(&self) -> &'a Scene {
        self.scene
    }

    /// The node whose hook this is.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The length of the tick.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Says that the hook has changed what [`Node::resolve`] gives.
    pub fn resolve_again(&mut self) {
        self.edits.push(Edit::Resolve(self.node));
    }

    /// Queues [`Scene::set_transform`].
    pub fn set_transform(&mut self, node: NodeId, transform: Transform) {
        self.edits.push(Edit::SetTransform(node, transform));
    }

    /// Queues [`Scene::set_attribute`].
    pub fn set_attribute(&mut self, node: NodeId, name: &'static str, value: impl Into<Value>) {
        self.edits.push(Edit::SetAttribute(node, name, value.into()));
    }

    /// Queues a jump of a timeline to `time`.
    pub fn seek(&mut self, timeline: NodeId, time: f64) {
        self.edits.push(Edit::Seek(timeline, time));
    }

    /// Queues an [`Event::Custom`] from this node.
    pub fn emit(&mut self, name: &'static str) {
        self.edits.push(Edit::Emit(Event::Custom(self.node, name)));
    }

    /// Queues [`Scene::spawn`].
    pub fn spawn(&mut self, parent: NodeId, node: NodeBuilder) {
        self.edits.push(Edit::Spawn(parent, node));
    }

    /// Queues [`Scene::remove`].
    pub fn remove(&mut self, node: NodeId) {
        self.edits.push(Edit::Remove(node));
    }

    /// Queues [`Scene::reparent`].
    pub fn reparent(&mut self, node: NodeId, parent: NodeId) {
        self.edits.push(Edit::Reparent(node, parent));
    }
}
