//! What a node does to the scene.

use std::sync::Arc;

use kulisse_animation::ClipEvent;
use kulisse_resource::audio::{LoopRegion, Rolloff};
use kulisse_resource::{AnyHandle, Bounds, Diagnostic, GraphDescription, Handle, Library, ResourceType};
use smallvec::SmallVec;

use super::character::Casting;
use super::{Definition, Drawable, Label, ModelInstance, PointerState, Register, Row, TouchArea, Tracking};
use crate::NodeId;
use crate::text::Typesetter;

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
    /// A factor on the speed.
    pub pitch: f32,
    /// What is repeated.
    pub loop_region: Option<LoopRegion>,
    /// The name of its bus, unless that is the master.
    pub bus: Option<Arc<str>>,
    /// How it falls off with its distance from the current listener.
    pub rolloff: Rolloff,
}

impl Sequence {
    /// Plays the nodes that define a [`Definition::Sound`], once and at full volume.
    pub fn new(sources: &[NodeId]) -> Self {
        Self {
            sources: sources.into(),
            volume: 1.0,
            pitch: 1.0,
            loop_region: None,
            bus: None,
            rolloff: Rolloff::default(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Write {
    pub(crate) register: Register,
    pub(crate) value: u64,
    /// Whether the value stays once the node's children are done.
    pub(crate) leaks: bool,
}

/// What a node means to layout and to the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spatial {
    pub(crate) row: Option<Row>,
    /// Counts in place of its drawables.
    pub(crate) own_box: Option<Bounds>,
    pub(crate) hides_children_from_layout: bool,
    pub(crate) tracking: Option<Tracking>,
    pub(crate) area: Option<TouchArea>,
}

/// All that one node has stated.
#[derive(Debug, Default)]
pub(crate) struct Stated {
    pub(crate) definitions: Vec<Definition>,
    pub(crate) writes: Vec<Write>,
    pub(crate) fences: bool,
    /// The one child that is shown, or the children that are not.
    pub(crate) listed_children: Vec<Child>,
    pub(crate) shows_only_listed: bool,
    pub(crate) reference: Option<NodeId>,
    pub(crate) instance: Option<(Pattern, u32)>,
    pub(crate) places: Option<NodeId>,
    pub(crate) drawables: Vec<Drawable>,
    pub(crate) sequence: Option<Sequence>,
    pub(crate) spatial: Option<Spatial>,
    pub(crate) casting: Option<Casting>,
    /// The resources that all this depends on.
    pub(crate) reads: Vec<AnyHandle>,
    pub(crate) labels: usize,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Stated {
    /// Starts over for another node, keeping the storage.
    pub(crate) fn reset(&mut self) {
        (self.reference, self.instance, self.places, self.sequence, self.spatial) = (None, None, None, None, None);
        (self.fences, self.shows_only_listed, self.labels) = (false, false, 0);
        self.casting = None;
        self.definitions.clear();
        self.writes.clear();
        self.listed_children.clear();
        self.drawables.clear();
        self.reads.clear();
    }
}

/// Collects what [`Node::resolve`](super::Node::resolve) states.
pub struct Effects<'a> {
    pub(crate) node: NodeId,
    pub(crate) stated: &'a mut Stated,
    pub(crate) library: &'a Library,
    pub(crate) typesetter: &'a mut Typesetter,
    pub(crate) pointer: PointerState,
}

impl<'a> Effects<'a> {
    /// The node that is being resolved.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// Reads a resource. The node is resolved again whenever that is replaced or removed.
    pub fn resource<T: ResourceType>(&mut self, handle: Handle<T>) -> Option<&'a T> {
        self.stated.reads.push(handle.into());
        self.library.get(handle)
    }

    /// What the pointer is doing to the node's [area](Self::catch_pointer). A change resolves the node again.
    pub fn pointer(&self) -> PointerState {
        self.pointer
    }

    /// Makes the node something that others can name, such as a material.
    ///
    /// It may define one thing of each kind, and must always define the same kinds.
    pub fn define(&mut self, definition: Definition) {
        self.stated.definitions.push(definition);
    }

    /// Makes `node` current for the rest of the walk. `None` empties the register.
    pub fn set(&mut self, register: Register, node: Option<NodeId>) {
        self.stated.writes.push(Write { register, value: node.map_or(0, NodeId::to_bits), leaks: true });
    }

    /// Makes `node` current for this node and its children. After them the register is as it was.
    pub fn set_for_children(&mut self, register: Register, node: NodeId) {
        self.stated.writes.push(Write { register, value: node.to_bits(), leaks: false });
    }

    /// Selects the layer for the rest of the walk.
    pub fn set_layer(&mut self, layer: u8) {
        self.stated.writes.push(Write { register: Register::LAYER, value: layer.into(), leaks: true });
    }

    /// Restores all state after the children.
    pub fn fence(&mut self) {
        self.stated.fences = true;
    }

    /// Makes every child but one inactive and invisible.
    pub fn choose(&mut self, child: Child) {
        self.stated.listed_children.clear();
        self.stated.listed_children.push(child);
        self.stated.shows_only_listed = true;
    }

    /// Makes a child inactive and invisible, and leaves the others alone. [`Self::choose`] overrides it.
    pub fn leave_out(&mut self, child: Child) {
        if !self.stated.shows_only_listed {
            self.stated.listed_children.push(child);
        }
    }

    /// Walks `target` and its subtree once more, before the node's own children. Only counts on spawning.
    pub fn reference(&mut self, target: NodeId) {
        self.stated.reference = Some(target);
    }

    /// Makes `copies` of a pattern, as the node's first children. Only counts on spawning, and only for a type that
    /// [takes parameters](super::Declaration::takes_parameters).
    pub fn instantiate(&mut self, pattern: Pattern, copies: u32) {
        self.stated.instance = Some((pattern, copies));
    }

    /// Gives a camera, a light or a listener this node's world transform. The last visible node to do so wins.
    pub fn place(&mut self, target: NodeId) {
        self.stated.places = Some(target);
    }

    /// Draws something at the node, under the state that its children would see.
    #[inline]
    pub fn draw(&mut self, drawable: Drawable) {
        if let Some(resource) = drawable.shape.resource()
            && self.stated.reads.last() != Some(&resource)
        {
            self.stated.reads.push(resource);
        }
        self.stated.drawables.push(drawable);
    }

    /// Draws text at the node, and has the node [occupy](Self::occupy) its box. It is only set anew when it changes.
    pub fn write(&mut self, label: &Label) {
        self.stated.reads.extend(label.font.resource().map(AnyHandle::from));
        let bounds = self.typesetter.write(self.node, label, self.library, self.stated);
        let own_box = &mut self.spatial().own_box;
        *own_box = own_box.iter().copied().chain(bounds).reduce(Bounds::union);
    }

    /// Draws and plays a model at the node, which [occupies](Self::occupy) its box at rest.
    pub fn show_model(&mut self, instance: ModelInstance) {
        self.stated.reads.extend(instance.clip_source.map(AnyHandle::from));
        if let Some(bounds) = self.resource(instance.model).and_then(|model| model.bounds()) {
            self.occupy(bounds.transformed(&glam::Affine3A::from_scale(instance.scale)));
        }
        self.stated.casting.get_or_insert_default().model = Some(instance);
    }

    /// Puts the node into the space of a joint of the nearest model above it.
    pub fn attach_to(&mut self, joint: Arc<str>) {
        self.stated.casting.get_or_insert_default().joint = Some(joint);
    }

    /// Has the nearest model above the node give an [event](crate::Event::Clip) in one clip, or in all.
    pub fn mark_clip(&mut self, clip: Option<Arc<str>>, event: ClipEvent) {
        self.stated.casting.get_or_insert_default().event = Some((clip, event));
    }

    /// Plays sounds while the node is active and visible and its timeline runs.
    pub fn play(&mut self, sequence: Sequence) {
        self.stated.sequence = Some(sequence);
    }

    /// Lines up the children, each by the box around its subtree.
    pub fn line_up(&mut self, row: Row) {
        self.spatial().row = Some(row);
    }

    /// Has layout count this box in place of what the node itself draws. Its children add to it.
    pub fn occupy(&mut self, bounds: Bounds) {
        self.spatial().own_box = Some(bounds);
    }

    /// Has layout count this box in place of the node's whole subtree.
    pub fn occupy_only(&mut self, bounds: Bounds) {
        self.occupy(bounds);
        self.spatial().hides_children_from_layout = true;
    }

    /// Has the node aim at or follow others, after animation and layout.
    pub fn track(&mut self, tracking: Tracking) {
        if tracking.look_at.or(tracking.follow).is_some() {
            self.spatial().tracking = Some(tracking);
        }
    }

    /// Makes the node a button: the area catches the pointer, and gives [events](crate::Event).
    pub fn catch_pointer(&mut self, area: TouchArea) {
        self.spatial().area = Some(area);
    }

    fn spatial(&mut self) -> &mut Spatial {
        self.stated.spatial.get_or_insert_default()
    }
}
