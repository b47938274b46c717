//! The scene: nodes, the tables that they resolve to, and everything that can be asked of them.

mod attributes;
mod controllers;
mod convert;
mod define;
mod edit;
mod mirrors;
mod motion;
mod options;
mod packages;
mod paths;
mod spawn;
mod update;
mod voices;
mod walk;

use std::sync::Arc;

use foldhash::HashMap;
use kulisse_animation::InstructionSet;
use kulisse_resource::{Code, Diagnostic, Diagnostics, GraphDescription, Library, Limits, Location};
pub use options::SceneOptions;

use crate::draw::Drawing;
use crate::node::column::Column;
use crate::node::common::Orientation;
use crate::node::tick::Edit;
use crate::node::{Definition, Effects, NodeType};
use crate::tables::*;
use crate::workers::Workers;
use crate::{NodeId, Registry, SceneError};

/// A tree of nodes, with the resources that they use.
///
/// Edits take effect at once, and cost in proportion to what they affect. World transforms follow with the next
/// [`Scene::update`].
pub struct Scene {
    registry: Arc<Registry>,
    limits: Limits,
    pub(crate) library: Library,
    library_revision: u64,
    diagnostics: Diagnostics,
    /// Whether geometry without a material, and without a camera, has had its one warning.
    has_warned: [bool; 2],

    // What the author wrote.
    pub(crate) tree: Tree,
    columns: Vec<Box<dyn Column>>,
    names: Names,
    /// The descriptions that nodes were made from, by address.
    origins: Interner<usize, Option<Arc<GraphDescription>>>,
    templates: HashMap<OccurrenceId, spawn::Blueprint>,
    references: HashMap<OccurrenceId, NodeId>,
    /// The nodes that the instances of each package made.
    package_nodes: HashMap<String, Vec<NodeId>>,
    /// Rotations as attributes gave them, which a quaternion cannot give back.
    orientations: HashMap<OccurrenceId, Orientation>,

    // What it resolves to.
    states: States,
    choices: HashMap<OccurrenceId, OccurrenceId>,
    pub(crate) definitions: Definitions,
    pub(crate) transforms: Transforms,
    pub(crate) drawables: Drawables,
    clocks: Clocks,
    controllers: controllers::Controllers,
    voices: voices::Voices,
    hooked: Vec<NodeId>,

    // Playing it.
    time: f64,
    pub(crate) instruction_set: InstructionSet,
    pub(crate) workers: Workers,
    pub(crate) drawing: Drawing,

    // Kept only for their storage.
    spare_effects: Option<Box<Effects>>,
    switched: Vec<(OccurrenceId, OccurrenceId)>,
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
    pub fn with_options(SceneOptions { registry, threads, instruction_set, limits }: SceneOptions) -> Self {
        let mut columns: Vec<_> = registry.types().map(|node_type| (node_type.new_column)()).collect();
        let row = columns[usize::from(Registry::GROUP)].insert();
        let mut scene = Self {
            registry,
            limits,
            library: Library::new(),
            library_revision: 0,
            diagnostics: Diagnostics::new(),
            has_warned: [false; 2],
            tree: Tree::new(NodeRecord { type_index: Registry::GROUP, row, ..NodeRecord::default() }),
            columns,
            names: Names::default(),
            origins: Interner::default(),
            templates: HashMap::default(),
            references: HashMap::default(),
            package_nodes: HashMap::default(),
            orientations: HashMap::default(),
            states: States::new(),
            choices: HashMap::default(),
            definitions: Definitions::default(),
            transforms: Transforms::new(),
            drawables: Drawables::default(),
            clocks: Clocks::default(),
            controllers: controllers::Controllers::default(),
            voices: voices::Voices::default(),
            hooked: Vec::new(),
            time: 0.0,
            instruction_set,
            workers: Workers::new(threads.max(1)),
            drawing: Drawing::new(),
            spare_effects: None,
            switched: Vec::new(),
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
        let children = self.tree.children(self.home(node)?);
        Ok(children.filter(|&child| self.tree.is_home(child)).map(|child| self.tree.id(child)))
    }

    /// What a node defines, if it exists and defines something.
    pub fn definition(&self, node: NodeId) -> Option<&Definition> {
        self.definitions.get(node)
    }

    /// Whether any node defines a camera.
    pub fn has_camera(&self) -> bool {
        self.definitions.cameras().next().is_some()
    }

    /// The warnings that have come up since the last call, and the errors of edits that hooks asked for.
    pub fn take_diagnostics(&mut self) -> Diagnostics {
        if std::mem::take(&mut self.drawables.may_skip) {
            self.warn_about_skipped_geometry();
        }
        std::mem::take(&mut self.diagnostics)
    }

    fn warn_about_skipped_geometry(&mut self) {
        let causes = [(Status::NoMaterial, "material", "Material"), (Status::NoCamera, "camera", "Camera")];
        for (cause, (status, thing, tag)) in causes.into_iter().enumerate() {
            if self.has_warned[cause] {
                continue;
            }
            let skipped = self.drawables.rows.iter().filter(|row| row.status == status);
            let Some(first) = skipped.map(|row| &self.tree[row.occurrence]).min_by_key(|found| found.label) else {
                continue;
            };
            let message = format!("<{}> is not drawn, because no {thing} is current", self.type_of(first.home).tag());
            let warning = Diagnostic::warning(Code::NOT_DRAWN, message)
                .at(self.location(first.home))
                .with_help(format!("put it inside a <{tag}>, or after a <{tag}State> for the slot that is read"));
            self.diagnostics.push(warning);
            self.has_warned[cause] = true;
        }
    }

    fn home(&self, node: NodeId) -> Result<OccurrenceId, SceneError> {
        self.tree.home_of(node).ok_or(SceneError::Stale(node))
    }

    fn type_of(&self, home: OccurrenceId) -> &NodeType {
        self.registry.at(self.tree.node(home).type_index)
    }

    /// Where a node's tag stands.
    fn location(&self, home: OccurrenceId) -> Option<Location> {
        let (description, element) = self.tree.node(home).origin?;
        self.origins[description].as_ref()?.element(element.get() as usize)?.location()
    }

    /// Asks a node for its effects. Handing them back to `spare_effects` saves an allocation.
    fn resolve(&mut self, home: OccurrenceId) -> Box<Effects> {
        let (id, node) = (self.tree.id(home), self.tree.node(home));
        let mut effects = self.spare_effects.take().unwrap_or_else(|| Box::new(Effects::new(id)));
        effects.reset(id);
        self.columns[usize::from(node.type_index)].resolve(node.row, &mut effects);
        effects
    }
}
