//! What a node does to the scene.

use kulisse_resource::{GraphDescription, Handle};
use smallvec::SmallVec;

use super::{Definition, Drawable, Register};
use crate::NodeId;

/// One of a node's children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Child {
    /// The one at this position, from 0. Out of range there is none.
    Index(i32),
    /// This node, if it is a child.
    Node(NodeId),
}

/// Described nodes that can be made any number of times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// A graph resource.
    Graph(Handle<GraphDescription>),
    /// A node whose type [keeps a pattern](super::Declaration::keeps_pattern).
    Template(NodeId),
}

/// Sounds that play one after another, in step with the current timeline of unit 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sequence {
    pub(crate) sources: SmallVec<[NodeId; 8]>,
    /// A factor on the amplitude.
    pub volume: f32,
    /// Whether the sequence starts again when it ends.
    pub looping: bool,
}

impl Sequence {
    /// Plays the nodes that define a [`Definition::Sound`], once and at full volume.
    pub fn new(sources: &[NodeId]) -> Self {
        Self { sources: sources.into(), volume: 1.0, looping: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Write {
    pub(crate) register: Register,
    pub(crate) value: u64,
    /// Whether the value stays once the node's children are done.
    pub(crate) leaks: bool,
}

/// Collects what [`Node::resolve`](super::Node::resolve) states.
#[derive(Debug)]
pub struct Effects {
    node: NodeId,
    pub(crate) definition: Option<Definition>,
    pub(crate) writes: Vec<Write>,
    pub(crate) fences: bool,
    pub(crate) choice: Option<Child>,
    pub(crate) reference: Option<NodeId>,
    pub(crate) instance: Option<(Pattern, u32)>,
    pub(crate) places: Option<NodeId>,
    pub(crate) drawables: Vec<Drawable>,
    pub(crate) sequence: Option<Sequence>,
}

impl Effects {
    pub(crate) fn new(node: NodeId) -> Self {
        Self {
            node,
            definition: None,
            writes: Vec::new(),
            fences: false,
            choice: None,
            reference: None,
            instance: None,
            places: None,
            drawables: Vec::new(),
            sequence: None,
        }
    }

    /// Starts over for another node, keeping the storage.
    pub(crate) fn reset(&mut self, node: NodeId) {
        self.node = node;
        (self.definition, self.choice, self.reference, self.instance) = (None, None, None, None);
        (self.places, self.sequence, self.fences) = (None, None, false);
        self.writes.clear();
        self.drawables.clear();
    }

    /// The node that is being resolved.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// Makes the node something that others can name, such as a material. Its kind must never change.
    pub fn define(&mut self, definition: Definition) {
        self.definition = Some(definition);
    }

    /// Makes `node` current for the rest of the walk. `None` empties the register.
    pub fn set(&mut self, register: Register, node: Option<NodeId>) {
        self.writes.push(Write { register, value: node.map_or(0, NodeId::to_bits), leaks: true });
    }

    /// Makes `node` current for this node and its children. After them the register is as it was.
    pub fn set_for_children(&mut self, register: Register, node: NodeId) {
        self.writes.push(Write { register, value: node.to_bits(), leaks: false });
    }

    /// Selects the layer for the rest of the walk.
    pub fn set_layer(&mut self, layer: u8) {
        self.writes.push(Write { register: Register::LAYER, value: layer.into(), leaks: true });
    }

    /// Restores all state after the children.
    pub fn fence(&mut self) {
        self.fences = true;
    }

    /// Makes every child but one inactive and invisible.
    pub fn choose(&mut self, child: Child) {
        self.choice = Some(child);
    }

    /// Walks `target` and its subtree once more, before the node's own children. Only counts on spawning.
    pub fn reference(&mut self, target: NodeId) {
        self.reference = Some(target);
    }

    /// Makes `copies` of a pattern, as the node's first children. Only counts on spawning, and only for a type that
    /// [takes parameters](super::Declaration::takes_parameters).
    pub fn instantiate(&mut self, pattern: Pattern, copies: u32) {
        self.instance = Some((pattern, copies));
    }

    /// Gives a camera or a light this node's world transform. The last visible node to do so wins.
    pub fn place(&mut self, target: NodeId) {
        self.places = Some(target);
    }

    /// Draws something at the node, under the state that its children would see.
    pub fn draw(&mut self, drawable: Drawable) {
        self.drawables.push(drawable);
    }

    /// Plays sounds while the node is active and visible and its timeline runs.
    pub fn play(&mut self, sequence: Sequence) {
        self.sequence = Some(sequence);
    }
}
