//! The faults that a renewal brings about outside the nodes that it makes.

use foldhash::{HashMap, HashSet};
use kulisse_resource::{AnyHandle, Code, Diagnostic, Diagnostics, Resource};

use super::Renewal;
use crate::NodeId;
use crate::node::{Value, ValueKind};
use crate::scene::Scene;
use crate::scene::convert::{Conversion, Refusal};
use crate::scene::revision::Exchange;
use crate::scene::spawn::PARENT_NODE_ID;
use crate::tables::OccurrenceId;

/// What may no longer do for those that name it.
struct Doubtful {
    lost: HashSet<OccurrenceId>,
    retyped: HashSet<OccurrenceId>,
    resources: HashSet<AnyHandle>,
}

impl Renewal {
    /// `known` has the faults that nodes found in themselves before, if they are to be asked again.
    pub(in crate::scene) fn audit(
        &self,
        scene: &mut Scene,
        exchanges: &[Exchange],
        known: Option<Diagnostics>,
    ) -> Diagnostics {
        let kind = |resource: &Option<Resource>| resource.as_ref().map(Resource::kind);
        let unlike = exchanges.iter().filter(|it| it.old.is_some() && kind(&it.old) != kind(&it.new));
        let retyped = self.formers.all.iter().filter(|former| self.is_retyped(scene, former.home));
        let doubtful = Doubtful {
            lost: self.formers.lost().flat_map(|top| scene.tree.subtree(top)).collect(),
            retyped: retyped.map(|former| former.home).collect(),
            resources: unlike.map(|exchange| exchange.handle).collect(),
        };

        let mut faults = Diagnostics::new();
        faults.extend(self.stranded_instances(scene, &doubtful.lost));
        faults.extend(self.premature_links(scene));
        // No file can name a node that has no id.
        let was_named = |home| self.formers.get(home).map_or(scene.names.of(home).is_some(), |it| it.name.is_some());
        if doubtful.lost.iter().chain(&doubtful.retyped).any(|&it| was_named(it)) || !doubtful.resources.is_empty() {
            let from_files = scene.tree.homes(OccurrenceId::ROOT);
            let from_files: Vec<_> = from_files.filter(|&home| scene.tree.node(home).origin.is_some()).collect();
            from_files.into_iter().for_each(|home| scene.check_names(home, &doubtful, &mut faults));
        }
        if let Some(mut known) = known.filter(|_| !faults.has_errors()) {
            // The list drops repeats, so what it gains is new.
            let old = known.len();
            known.extend(scene.faults_of_nodes());
            faults.extend(known.into_iter().skip(old));
        }
        faults.extend(scene.check_references(&self.bare_references(scene)).err());
        faults
    }

    /// Whether a node has been adopted as one of another type.
    pub(super) fn is_retyped(&self, scene: &Scene, home: OccurrenceId) -> bool {
        let adoption = self.formers.get(home).and_then(|former| former.adoption.as_ref());
        adoption.is_some_and(|old| old.values.record.type_index != scene.tree.node(home).type_index)
    }

    /// The references in the tree that lack their mirrors.
    pub(super) fn bare_references(&self, scene: &Scene) -> Vec<OccurrenceId> {
        let candidates = self.placed.iter().chain(&self.unmirrored).copied();
        let mut bare: Vec<_> =
            candidates.filter(|&home| scene.references.contains_key(&home) && scene.tree.is_rooted(home)).collect();
        bare.sort_unstable_by_key(|home| home.number());
        bare.dedup();
        bare
    }

    /// The instances of packages are made one after another, so a fresh load would not find the nodes of a later one.
    fn premature_links(&self, scene: &Scene) -> Vec<Diagnostic> {
        if self.links.is_empty() {
            return Vec::new();
        }
        let tops = scene.packages.iter().flat_map(|package| self.tops.get(&package.id).unwrap_or(&package.tops));
        let mut turns: HashMap<_, _> = tops.enumerate().map(|(turn, top)| (top.node, turn)).collect();
        let leading_on = |turn_of: &dyn Fn(NodeId) -> Option<usize>| -> Vec<_> {
            let is_later = |home, item: &Value| match (turn_of(scene.tree.id(home)), item) {
                (Some(own), &Value::Node(target)) => turn_of(target) > Some(own),
                _ => false,
            };
            self.links.iter().filter(|(home, _, value)| value.items().iter().any(|it| is_later(*home, it))).collect()
        };
        // Mostly a node lies below the instance that it comes of, and that is quicker to tell.
        let upward = |node: NodeId| std::iter::once(node.home).chain(scene.tree.ancestors(node.home));
        if leading_on(&|node| upward(node).find_map(|above| turns.get(&scene.tree.id(above)).copied())).is_empty() {
            return Vec::new();
        }
        let mut unvisited = Vec::from_iter(turns.clone());
        while let Some((node, turn)) = unvisited.pop() {
            turns.insert(node, turn);
            let made = scene.tree.home_of(node).and_then(|home| scene.instances.get(&home));
            unvisited.extend(made.into_iter().flat_map(|made| &made.nodes).map(|made| (made.node, turn)));
        }
        let fault = |(home, attribute, _): &(OccurrenceId, usize, Value)| {
            let written = scene.element(*home)?.attribute(scene.type_of(*home).attributes()[*attribute].name())?;
            let help = "a later <Instance> makes it, so list that one first".to_owned();
            Some(missing(written.value()).at(written.value_location()).with_help(help))
        };
        leading_on(&|node| turns.get(&node).copied()).into_iter().filter_map(fault).collect()
    }

    /// Those that a package has put below a node which has gone.
    fn stranded_instances(&self, scene: &Scene, lost: &HashSet<OccurrenceId>) -> Vec<Diagnostic> {
        let tops = scene.packages.iter().flat_map(|package| &package.tops).filter_map(|it| scene.tree.home_of(it.node));
        let stranded = tops.filter(|&top| lost.contains(&top) && !self.formers.contains(top));
        let paths = stranded.filter_map(|top| scene.element(top)?.attribute(PARENT_NODE_ID));
        paths.map(|path| missing(path.value()).at(path.value_location())).collect()
    }
}

impl Scene {
    /// What the nodes in the tree find when they [check](crate::node::Node::check) themselves.
    pub(in crate::scene) fn faults_of_nodes(&self) -> Diagnostics {
        let mut faults = Diagnostics::new();
        faults.extend(self.tree.homes(OccurrenceId::ROOT).filter_map(|home| self.fault_of(home)));
        faults
    }

    /// Looks again at those of the nodes and resources that a node names which are in doubt.
    fn check_names(&mut self, home: OccurrenceId, doubtful: &Doubtful, faults: &mut Diagnostics) {
        let registry = self.registry.clone();
        for attribute in registry.at(self.tree.node(home).type_index).attributes() {
            if !matches!(attribute.kind().item(), ValueKind::Node(_) | ValueKind::Resource(_)) {
                continue;
            }
            let value = self.read(home, attribute);
            for item in value.items() {
                let target = if let &Value::Node(node) = item { self.tree.home_of(node) } else { None };
                let is_lost = target.is_some_and(|target| doubtful.lost.contains(&target));
                let is_unlike = target.is_some_and(|target| doubtful.retyped.contains(&target))
                    || matches!(item, Value::Resource(handle) if doubtful.resources.contains(handle));
                if !is_lost && !is_unlike {
                    continue;
                }
                let written = self.element(home).and_then(|element| element.attribute(attribute.name()));
                let place = written.and_then(|written| written.value_location()).or_else(|| self.location(home));
                if is_lost {
                    // What the application has linked is its own affair, as it would be after removing the node.
                    let gone = self.location(target.unwrap_or(home));
                    faults.extend(written.map(|it| missing(it.value()).at(place).with_note(gone, "it stood here")));
                    continue;
                }
                let mut conversion =
                    Conversion { scene: self, node: home, attribute, package: "", warnings: Vec::new() };
                if let Err(Refusal::Fault(error)) = conversion.convert(item.into()) {
                    faults.push(error.at(place));
                }
            }
        }
    }
}

fn missing(path: &str) -> Diagnostic {
    Diagnostic::error(Code::MISSING_NODE, format!("there is no node `{}`", path.trim()))
}
