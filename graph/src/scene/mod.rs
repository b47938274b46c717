//! The scene: nodes, the tables that they resolve to, and everything that can be asked of them.

mod attributes;
mod binding;
mod controllers;
mod convert;
mod define;
mod edit;
mod inspect;
mod layout;
mod lint;
mod mirrors;
mod models;
mod motion;
mod options;
mod packages;
mod paths;
mod pointer;
mod resources;
mod revision;
mod save;
mod screen;
mod seeking;
mod selection;
mod spawn;
mod spelling;
mod tracking;
mod typed;
mod update;
mod viewpoint;
mod voices;
mod walk;

use std::num::NonZeroU32;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::{Affine3A, UVec2};
pub use inspect::DrawnBox;
use kulisse_animation::InstructionSet;
use kulisse_resource::conditions::Profile;
use kulisse_resource::render::Capabilities;
use kulisse_resource::{Diagnostic, Diagnostics, Element, GraphDescription, Library, Limits, Location};
pub use models::{ModelMut, ModelRef};
pub use options::SceneOptions;
pub use revision::{Changes, Revision};
pub use seeking::Playtime;
pub use selection::Selection;
use smallvec::SmallVec;
pub use viewpoint::Viewpoint;
pub use voices::{Cue, SoundId};

use crate::draw::Drawing;
use crate::node::column::Column;
use crate::node::common::Orientation;
use crate::node::effects::Stated;
use crate::node::tick::Edit;
use crate::node::{Definition, Effects, NodeType};
use crate::tables::*;
use crate::text::Typesetter;
use crate::workers::Workers;
use crate::{Event, NodeId, Registry, SceneError};

/// A tree of nodes, with the resources that they use.
///
/// Edits take effect at once, and cost in proportion to what they affect. World transforms follow with the next
/// [`Scene::update`].
pub struct Scene {
    registry: Arc<Registry>,
    limits: Limits,
    /// What conditions are held against.
    circumstances: (Profile, Capabilities),
    pub(crate) library: Library,
    readers: resources::Readers,
    diagnostics: Diagnostics,
    /// Whether geometry without a material, and without a camera, has had its one warning.
    has_warned: [bool; 2],
    /// The tags that are not implemented and have had theirs.
    stood_in_for: HashSet<&'static str>,

    // What the author wrote.
    pub(crate) tree: Tree,
    columns: Vec<Box<dyn Column>>,
    names: Names,
    /// The descriptions that nodes were made from, by address.
    origins: Interner<usize, Option<Arc<GraphDescription>>>,
    templates: HashMap<OccurrenceId, spawn::Blueprint>,
    references: HashMap<OccurrenceId, NodeId>,
    instances: HashMap<OccurrenceId, spawn::Expanded>,
    /// In the order in which they were added.
    packages: Vec<packages::Added>,
    /// Rotations as attributes gave them, which a quaternion cannot give back.
    orientations: HashMap<OccurrenceId, Orientation>,
    /// What was written and means nothing here. It is kept for saving.
    leftovers: HashMap<OccurrenceId, save::Leftovers>,

    // What it resolves to.
    pub(crate) states: States,
    /// The children that an occurrence lists.
    choices: HashMap<OccurrenceId, SmallVec<[OccurrenceId; 3]>>,
    pub(crate) definitions: Definitions,
    pub(crate) transforms: Transforms,
    pub(crate) drawables: Drawables,
    pub(crate) figures: Figures,
    posing: models::Posing,
    clocks: Clocks,
    controllers: controllers::Controllers,
    voices: voices::Voices,
    hooked: Vec<NodeId>,
    /// Whether any node has asked to make a timeline current beyond its own children.
    has_leaked_a_timeline: bool,
    layout: layout::Layout,
    trackers: tracking::Trackers,
    pub(crate) typesetter: Typesetter,

    // Playing it.
    time: f64,
    /// The length of the last tick.
    pub(crate) last_tick: f64,
    history: Option<Box<seeking::History>>,
    pub(crate) viewpoint: Option<Viewpoint>,
    viewport: UVec2,
    scale_factor: f32,
    pointer: pointer::Pointer,
    events: Vec<Event>,
    /// How many of them have outlasted an update.
    old_events: usize,
    pub(crate) instruction_set: InstructionSet,
    pub(crate) workers: Workers,
    pub(crate) drawing: Drawing,

    // Kept only for their storage.
    spare_effects: Option<Box<Stated>>,
    revisits: Vec<walk::Revisit>,
    unsettled: Vec<NodeId>,
    edits: Vec<Edit>,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene {
    /// An empty scene with the built-in node types.
    pub fn new() -> Self {
        Self::with_options(SceneOptions::default())
    }

    /// An empty scene.
    pub fn with_options(options: SceneOptions) -> Self {
        let SceneOptions { registry, threads, instruction_set, limits, profile, capabilities } = options;
        let mut columns = registry.new_columns();
        let row = columns[usize::from(Registry::GROUP)].insert();
        let mut scene = Self {
            registry,
            limits,
            library: Library::new(),
            circumstances: (profile, capabilities),
            readers: resources::Readers::default(),
            stood_in_for: HashSet::default(),
            diagnostics: Diagnostics::new(),
            has_warned: [false; 2],
            tree: Tree::new(NodeRecord { type_index: Registry::GROUP, row, ..NodeRecord::default() }),
            columns,
            names: Names::default(),
            origins: Interner::default(),
            templates: HashMap::default(),
            references: HashMap::default(),
            instances: HashMap::default(),
            packages: Vec::new(),
            orientations: HashMap::default(),
            leftovers: HashMap::default(),
            states: States::new(),
            choices: HashMap::default(),
            definitions: Definitions::default(),
            transforms: Transforms::new(),
            drawables: Drawables::default(),
            figures: Figures::default(),
            posing: models::Posing::default(),
            clocks: Clocks::default(),
            controllers: controllers::Controllers::default(),
            voices: voices::Voices::default(),
            hooked: Vec::new(),
            has_leaked_a_timeline: false,
            layout: layout::Layout::default(),
            trackers: tracking::Trackers::default(),
            typesetter: Typesetter::new(limits.nodes as usize),
            time: 0.0,
            last_tick: 0.0,
            history: None,
            viewpoint: None,
            viewport: UVec2::new(1280, 720),
            scale_factor: 1.0,
            pointer: pointer::Pointer::default(),
            events: Vec::new(),
            old_events: 0,
            instruction_set,
            workers: Workers::new(threads),
            drawing: Drawing::new(),
            spare_effects: None,
            revisits: Vec::new(),
            unsettled: Vec::new(),
            edits: Vec::new(),
        };
        scene.walk_everything();
        scene
    }

    /// The plain group that holds all other nodes.
    pub fn root(&self) -> NodeId {
        self.tree.id(OccurrenceId::ROOT)
    }

    /// The resources that nodes can name.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// For adding, replacing and removing resources. Nodes see the change from the next update on.
    pub fn library_mut(&mut self) -> &mut Library {
        &mut self.library
    }

    /// The node types.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Whether the node has not been removed.
    pub fn contains(&self, node: NodeId) -> bool {
        self.tree.home_of(node).is_some()
    }

    /// The type of a node.
    pub fn node_type(&self, node: NodeId) -> Result<&NodeType, SceneError> {
        Ok(self.type_of(self.home(node)?))
    }

    /// The parent of a node; `None` for the root.
    pub fn parent(&self, node: NodeId) -> Result<Option<NodeId>, SceneError> {
        Ok(self.tree[self.home(node)?].parent.map(|parent| self.tree.id(parent)))
    }

    /// The children of a node, in order. A reference's target is not among them.
    pub fn children(&self, node: NodeId) -> Result<impl Iterator<Item = NodeId>, SceneError> {
        Ok(self.own_children(self.home(node)?).map(|child| self.tree.id(child)))
    }

    /// What a node defines; mostly one thing or nothing.
    pub fn definitions(&self, node: NodeId) -> &[Definition] {
        self.definitions.all(node)
    }

    /// Where a camera, a light or a listener stands, as of the last update: at the node that places it.
    pub fn placement(&self, node: NodeId) -> Result<Affine3A, SceneError> {
        self.home(node)?;
        Ok(self.transforms.world(self.definitions.placement(node, &self.tree)))
    }

    /// The warnings that have come up since the last call, and the errors of edits that hooks asked for.
    pub fn take_diagnostics(&mut self) -> Diagnostics {
        if std::mem::take(&mut self.drawables.may_skip) {
            self.warn_about_skipped_geometry();
        }
        std::mem::take(&mut self.diagnostics)
    }

    pub(crate) fn home(&self, node: NodeId) -> Result<OccurrenceId, SceneError> {
        self.tree.home_of(node).ok_or(SceneError::Stale(node))
    }

    fn type_of(&self, home: OccurrenceId) -> &NodeType {
        self.registry.at(self.tree.node(home).type_index)
    }

    /// Without the mirror that a reference has.
    fn own_children(&self, home: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        self.tree.children(home).filter(|&child| self.tree.is_home(child))
    }

    /// What a node finds when it [checks](crate::node::Node::check) itself.
    fn fault_of(&self, home: OccurrenceId) -> Option<Diagnostic> {
        let node = self.tree.node(home);
        Some(self.columns[usize::from(node.type_index)].check(node.row, &self.library)?.at(self.location(home)))
    }

    /// Where a node's tag stands.
    fn location(&self, home: OccurrenceId) -> Option<Location> {
        self.element(home)?.location()
    }

    /// What a node was made from.
    fn element(&self, home: OccurrenceId) -> Option<Element<'_>> {
        let (description, element) = self.tree.node(home).origin?;
        self.origins[description].as_ref()?.element(element.get() as usize)
    }

    fn hold_origin(&mut self, description: &Arc<GraphDescription>, element: Element<'_>) -> Option<(u32, NonZeroU32)> {
        let element = NonZeroU32::new(element.index().try_into().ok()?)?;
        Some((self.origins.acquire(Arc::as_ptr(description).addr(), || Some(description.clone())).0, element))
    }

    fn release_origin(&mut self, origin: Option<(u32, NonZeroU32)>) {
        if let Some((description, _)) = origin.filter(|&(description, _)| self.origins.release(description)) {
            self.origins[description] = None;
        }
    }

    /// Asks a node for its effects. Handing them back to `spare_effects` saves an allocation.
    fn resolve(&mut self, home: OccurrenceId) -> Box<Stated> {
        let (node, record) = (self.tree.id(home), self.tree.node(home));
        let mut stated = self.spare_effects.take().unwrap_or_default();
        stated.reset();
        let (library, typesetter, pointer) = (&self.library, &mut self.typesetter, self.pointer.state_of(node));
        let mut effects = Effects { node, stated: &mut stated, library, typesetter, pointer };
        self.columns[usize::from(record.type_index)].resolve(record.row, &mut effects);
        while let Some(warning) = stated.warnings.pop() {
            self.diagnostics.push(warning.at(self.location(home)));
        }
        stated
    }
}
