//! Making nodes, from builders, packages and the patterns that instances name.
//!
//! A spawn first creates every node, then follows the paths between them, so that a path may lead forward. Only
//! then is the new subtree walked. It goes on past faults to find them all, and is undone if one is an error.

mod attributes;
mod builders;
mod conditions;
mod create;
mod expression;
mod instances;
mod parameters;
mod renewal;
mod stand_ins;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use instances::Expansion;
pub(super) use instances::{Blueprint, Expanded};
use kulisse_resource::{Diagnostic, Diagnostics, Element, GraphDescription, Location, Package};
pub(super) use parameters::protect_braces;
pub(super) use renewal::Renewal;

use super::Scene;
use super::convert::Given;
use super::packages::Added;
use super::paths::Lost;
use crate::node::{Pattern, Value};
use crate::tables::OccurrenceId;
use crate::{NodeBuilder, NodeId, Registry, SceneError};

/// The attribute of a package's `<Instance>` that says where it goes.
const PARENT_NODE_ID: &str = "parentNodeId";

/// Tells a node that instantiates that its children are there already, as in a saved scene.
pub(super) const IS_EXPANDED: &str = "instance.expanded";
/// Tells a template in which package its bare resource ids are, if not in its own.
pub(super) const PACKAGE_ID: &str = "template.packageId";
/// After comparing this many names a spawn stops suggesting, which would otherwise take quadratic time.
const MOST_COMPARISONS: usize = 1 << 18;

/// One attribute of a node that is to be made.
#[derive(Clone, Copy)]
struct Input<'a> {
    name: &'a str,
    given: Given<'a>,
    written: Option<kulisse_resource::Attribute<'a>>,
}

impl<'a> From<kulisse_resource::Attribute<'a>> for Input<'a> {
    fn from(written: kulisse_resource::Attribute<'a>) -> Self {
        Self { name: written.name(), given: Given::Text(written.value()), written: Some(written) }
    }
}

/// A node that is to be made.
struct Request<'a> {
    tag: &'a str,
    inputs: &'a [Input<'a>],
    origin: Option<(&'a Arc<GraphDescription>, Element<'a>)>,
    package: &'a Arc<str>,
}

impl Request<'_> {
    /// Stands for all that it says in words.
    fn fingerprint(&self) -> u32 {
        let mut hasher = FixedState::default().build_hasher();
        (self.tag, self.package).hash(&mut hasher);
        for input in self.inputs {
            if let Given::Text(text) = input.given {
                (input.name, text).hash(&mut hasher);
            }
        }
        hasher.finish() as u32
    }
}

/// A node that an instance or a package has made, with the fingerprint of the request for it.
#[derive(Clone, Copy)]
pub(super) struct Made {
    pub(super) node: NodeId,
    fingerprint: u32,
}

/// An attribute that names other nodes, and so waits until all exist.
struct Link {
    attribute: usize,
    value: Value,
    location: Option<Location>,
}

/// A fault after which a spawn cannot go on.
struct Abort(Diagnostic);

struct Spawn<'s> {
    scene: &'s mut Scene,
    /// The scene's, at hand while that is being changed.
    registry: &'s Registry,
    diagnostics: Diagnostics,
    /// In the order of their creation.
    created: Vec<OccurrenceId>,
    links: HashMap<OccurrenceId, Vec<Link>>,
    /// The next one is last.
    expansions: Vec<Expansion>,
    blueprints: HashMap<Pattern, Blueprint>,
    /// The faults that [`Spawn::report_slip`] has had, without their suggestions.
    slips: HashSet<Diagnostic>,
    comparisons: usize,
    /// The text that copying from patterns has read or made.
    copied_bytes: u64,
    /// The elements that conditions have been held against.
    conditional: u64,
    /// Nodes that lack a value which they were given, so that checking them would only repeat the fault.
    incomplete: HashSet<OccurrenceId>,
    /// Where nodes are being made again.
    renewal: Option<Renewal>,
}

impl Scene {
    /// Adds a node, with its children, as the last child of `parent`. To add a whole graph, spawn an `Instance` of it.
    ///
    /// Warnings go to [`Scene::take_diagnostics`]. After an error nothing has been added.
    pub fn spawn(&mut self, parent: NodeId, node: &NodeBuilder) -> Result<NodeId, SceneError> {
        let (parent, registry) = (self.home(parent)?, self.registry.clone());
        let mut spawn = Spawn::new(self, &registry);
        let top = spawn.subtree(parent, |spawn| spawn.build(parent, node));
        spawn.finish(top.as_slice())?;
        top.ok_or(SceneError::Root)
    }

    /// Adds the resources of a package and its sub-packages to the library, and their instances to the scene. Returns
    /// those nodes.
    ///
    /// Warnings go to [`Scene::take_diagnostics`]. After an error the resources stay, but no node has been added.
    pub fn add_package(&mut self, package: &Package) -> Result<Vec<NodeId>, SceneError> {
        self.library.add_package(package)?;
        let registry = self.registry.clone();
        let (mut spawn, mut tops) = (Spawn::new(self, &registry), Vec::new());
        package.for_each_instance(|id, description, element| {
            let Some(parent) = spawn.parent_of(element) else { return };
            let mut made = None;
            let top = spawn.subtree(parent, |spawn| {
                Ok(made.insert(spawn.create_listed((parent, None), id, description, element)?).node.home)
            });
            tops.extend(top.and(made));
        });
        let nodes: Vec<_> = tops.iter().map(|top| top.node).collect();
        spawn.finish(&nodes)?;
        self.packages.push(Added { id: package.id().to_owned(), tops });
        Ok(nodes)
    }
}

impl<'s> Spawn<'s> {
    fn new(scene: &'s mut Scene, registry: &'s Registry) -> Self {
        Self {
            scene,
            registry,
            diagnostics: Diagnostics::new(),
            created: Vec::new(),
            links: HashMap::default(),
            expansions: Vec::new(),
            blueprints: HashMap::default(),
            slips: HashSet::default(),
            comparisons: 0,
            copied_bytes: 0,
            conditional: 0,
            incomplete: HashSet::default(),
            renewal: None,
        }
    }

    /// The node below which an instance of a package goes. `None` means that an error has been reported.
    fn parent_of(&mut self, instance: Element<'_>) -> Option<OccurrenceId> {
        let Some(path) = instance.attribute(PARENT_NODE_ID) else { return Some(OccurrenceId::ROOT) };
        self.scene.find_from_root(path.value()).map_err(|lost| self.report_lost(lost, path.value_location())).ok()
    }

    /// Makes the node for an instance that a package lists.
    fn create_listed(
        &mut self,
        (parent, next): (OccurrenceId, Option<OccurrenceId>),
        package: &str,
        description: &Arc<GraphDescription>,
        element: Element<'_>,
    ) -> Result<Made, Abort> {
        let inputs: Vec<_> = element.attributes().filter(|one| one.name() != PARENT_NODE_ID).map(Input::from).collect();
        let origin = Some((description, element));
        let request = Request { tag: element.tag(), inputs: &inputs, origin, package: &package.into() };
        let home = self.create(parent, next, &request, None)?;
        Ok(Made { node: self.scene.tree.id(home), fingerprint: request.fingerprint() })
    }

    /// Makes one node with all that it instantiates, and walks it. `None` means that an error has been reported.
    fn subtree(
        &mut self,
        parent: OccurrenceId,
        create: impl FnOnce(&mut Self) -> Result<OccurrenceId, Abort>,
    ) -> Option<NodeId> {
        let result = create(self).and_then(|top| self.complete(top, parent));
        let top = self.created.first().copied();
        self.created.clear();
        self.incomplete.clear();
        self.blueprints.clear();
        if let Err(Abort(error)) = result {
            self.diagnostics.push(error);
            self.links.clear();
            self.expansions.clear();
            // It was never walked, so nothing around it has to be.
            self.scene.tree.unlink(top?);
            self.scene.destroy(top?);
            return None;
        }
        top.map(|top| self.scene.tree.id(top))
    }

    fn complete(&mut self, top: OccurrenceId, parent: OccurrenceId) -> Result<(), Abort> {
        self.expansions.reverse();
        self.expand_instances()?;
        let mut references = Vec::new();
        for index in 0..self.created.len() {
            let home = self.created[index];
            self.follow_links(home);
            self.check(home);
            let mut effects = self.scene.resolve(home);
            self.scene.define(home, &mut effects);
            if let Some(target) = effects.reference {
                self.scene.references.insert(home, target);
                references.push(home);
            }
            self.scene.spare_effects = Some(effects);
        }

        let scene = &mut *self.scene;
        if !references.is_empty() || scene.tree.next_mirror(parent).is_some() {
            scene.check_expansion(top, parent, Some(self.created.len())).map_err(Abort)?;
        }
        references.into_iter().for_each(|reference| scene.expand_reference(reference));
        scene.walk_inserted(top);
        scene.mirror_below_parent(top);
        Ok(())
    }

    fn check(&mut self, home: OccurrenceId) {
        self.diagnostics.extend(self.scene.fault_of(home).filter(|_| !self.incomplete.contains(&home)));
    }

    /// Reports a name that is not known. `suggest` gives the same fault with help, after reading `candidates` names.
    fn report_slip(&mut self, fault: Diagnostic, candidates: usize, suggest: impl FnOnce(&Scene) -> Diagnostic) {
        if self.slips.insert(fault.clone()) {
            let fault = if self.comparisons < MOST_COMPARISONS { suggest(self.scene) } else { fault };
            self.comparisons = self.comparisons.saturating_add(candidates);
            self.diagnostics.push(fault);
        }
    }

    fn report_lost(&mut self, mut lost: Lost, location: Option<Location>) {
        lost.error = lost.error.at(location);
        self.report_slip(lost.error.clone(), lost.candidates(self.scene), |scene| lost.with_suggestion(scene));
    }

    /// Keeps the spawned nodes, or removes them again if there was an error.
    fn finish(self, tops: &[NodeId]) -> Result<(), SceneError> {
        self.scene.finish_edit();
        if self.diagnostics.has_errors() {
            tops.iter().rev().try_for_each(|&top| self.scene.remove(top))?;
            return Err(self.diagnostics.into());
        }
        self.scene.diagnostics.extend(self.diagnostics);
        Ok(())
    }
}
