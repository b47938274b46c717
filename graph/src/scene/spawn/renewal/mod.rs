//! Has instances make their nodes again, in the nodes that they made before.
//!
//! The old nodes are taken out of the tree, and an ordinary spawn then *adopts* one wherever it would have created its
//! like. So the outcome is judged as a fresh load would judge it, while ids, clocks and clips live on. Nothing is
//! defined or walked until all is known to be sound, and until then each step can be undone.

mod adoption;
mod audit;
mod conclusion;
mod values;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use kulisse_animation::Animation;
use kulisse_resource::{AnyHandle, Diagnostics, Element, GraphDescription, Package};

use self::adoption::Formers;
use super::instances::{Expanded, Expansion};
use super::{Abort, Made, Spawn};
use crate::node::{Pattern, Value};
use crate::scene::Scene;
use crate::scene::revision::Exchange;
use crate::tables::OccurrenceId;

/// A renewal that has been neither kept nor undone. In that time the scene must not be used.
#[derive(Default)]
pub(in crate::scene) struct Renewal {
    formers: Formers,
    /// The instances that make their nodes again and are not made again themselves, with what they had made.
    roots: Vec<(OccurrenceId, Expanded)>,
    /// The animations that have lost tracks. What those had written must give way to what the files say.
    shrunk: HashSet<AnyHandle>,
    /// The nodes that stay, and whose children may change.
    parents: HashSet<OccurrenceId>,
    /// The references whose mirrors have been taken away.
    unmirrored: HashSet<OccurrenceId>,
    /// The nodes that were created or adopted, in that order.
    placed: Vec<OccurrenceId>,
    /// The links that those were given, each with the place of its attribute.
    pub(super) links: Vec<(OccurrenceId, usize, Value)>,
    /// By the old id of each package whose list of instances has changed.
    tops: HashMap<String, Vec<Made>>,
}

/// For each parent, the child before which the instances of a package go.
type Places = HashMap<OccurrenceId, Option<OccurrenceId>>;

impl Renewal {
    /// Makes the nodes that `exchanges` and `packages` call for. The library already has the new resources.
    pub(in crate::scene) fn begin(
        scene: &mut Scene,
        exchanges: &[Exchange],
        packages: &[&[Package; 2]],
    ) -> (Self, Diagnostics) {
        let mut versions: Vec<_> = exchanges.iter().filter_map(Exchange::versions).collect();
        let relisted: Vec<_> = packages.iter().filter(|[old, new]| listing(old) != listing(new)).collect();
        let old_tops = relisted.iter().filter_map(|[old, _]| scene.package_named(old.id()));
        let old_tops: Vec<_> = old_tops.flat_map(|index| scene.packages[index].tops.clone()).collect();

        let shrunk = exchanges.iter().filter(|it| it.versions().is_some_and(has_shrunk)).map(|it| it.handle).collect();
        let (roots, made) = scene.outdated(&versions, &shrunk, old_tops);
        let homes: HashSet<_> = made.iter().map(|made| made.node.home).collect();
        let places: Vec<_> = relisted.iter().map(|[old, _]| scene.places_of(old.id(), &homes)).collect();
        versions.extend(relisted.iter().map(|pair| pair.each_ref().map(|package| package.instances().clone())));
        let mut renewal = Self { shrunk, ..Self::default() };
        renewal.roots.extend(roots.iter().map(|root| (*root, scene.instances[root].clone())));
        roots.into_iter().for_each(|root| renewal.open(scene, root));
        renewal.withdraw(scene, made, &homes, &versions);

        scene.stood_in_for.clear();
        let registry = scene.registry.clone();
        let mut spawn = Spawn::new(scene, &registry);
        let again = renewal.roots.iter().map(|(root, old)| Expansion::new(*root, old.parameters.clone(), None));
        spawn.expansions.extend(again.rev());
        spawn.renewal = Some(renewal);
        let outcome = spawn.remake(relisted.into_iter().copied().zip(places));
        spawn.diagnostics.extend(outcome.err().map(|Abort(error)| error));
        (Self { placed: spawn.created, ..spawn.renewal.unwrap_or_default() }, spawn.diagnostics)
    }

    fn withdraw(
        &mut self,
        scene: &mut Scene,
        mut made: Vec<Made>,
        homes: &HashSet<OccurrenceId>,
        versions: &[[Arc<GraphDescription>; 2]],
    ) {
        made.sort_unstable_by_key(|made| scene.tree[made.node.home].label);
        for top in made.iter().map(|made| made.node.home) {
            let Some(parent) = scene.tree[top].parent.filter(|parent| !homes.contains(parent)) else { continue };
            self.open(scene, parent);
            let below: Vec<_> = scene.tree.homes(top).collect();
            for home in below {
                self.unmirror(scene, home);
                self.drop_mirror_of(scene, home);
            }
        }
        self.formers = Formers::set_aside(scene, &made, versions);
    }

    /// Gets a node that stays ready to have other children.
    fn open(&mut self, scene: &mut Scene, parent: OccurrenceId) {
        if self.parents.insert(parent) {
            self.unmirror(scene, parent);
        }
    }

    /// Takes the mirrors from all references that lead to a node or past it.
    fn unmirror(&mut self, scene: &mut Scene, home: OccurrenceId) {
        while let Some(mirror) = scene.tree.next_mirror(home)
            && let Some(reference) = { scene.tree.ancestors(mirror).find(|&above| scene.tree.is_home(above)) }
        {
            self.drop_mirror_of(scene, reference);
        }
    }

    fn drop_mirror_of(&mut self, scene: &mut Scene, reference: OccurrenceId) {
        if let Some(mirror) = scene.tree[reference].first_child.filter(|&child| !scene.tree.is_home(child)) {
            scene.tree.unlink(mirror);
            scene.destroy(mirror);
            self.unmirrored.insert(reference);
        }
    }

    /// Whether an instance is in the tree, with its template. Either may still come out of another instance.
    pub(super) fn is_ready(&self, scene: &Scene, instance: OccurrenceId) -> bool {
        let template = match scene.instances.get(&instance).map(|old| old.pattern) {
            Some(Pattern::Template(template)) => scene.tree.home_of(template),
            _ => None,
        };
        template.into_iter().chain([instance]).all(|home| scene.tree.is_rooted(home))
    }
}

impl Spawn<'_> {
    fn remake<'a>(&mut self, packages: impl Iterator<Item = (&'a [Package; 2], Places)>) -> Result<(), Abort> {
        self.expand_ready_instances()?;
        for ([old, new], places) in packages {
            let (mut tops, mut outcome) = (Vec::new(), Ok(()));
            new.for_each_instance(|id, description, element| {
                let Some(parent) = outcome.is_ok().then(|| self.parent_of(element)).flatten() else { return };
                self.renewal.iter_mut().for_each(|renewal| renewal.open(self.scene, parent));
                let next = places.get(&parent).copied().flatten();
                outcome = self.create_listed((parent, next), id, description, element).and_then(|top| {
                    tops.push(top);
                    self.expand_ready_instances()
                });
            });
            outcome?;
            self.renewal.iter_mut().for_each(|renewal| _ = renewal.tops.insert(old.id().to_owned(), tops.clone()));
        }
        self.expand_instances()?;
        for index in 0..self.created.len() {
            let home = self.created[index];
            self.follow_links(home);
            self.check(home);
            let effects = self.scene.resolve(home);
            self.scene.references.extend(effects.reference.map(|target| (home, target)));
            self.scene.spare_effects = Some(effects);
        }
        Ok(())
    }
}

impl Scene {
    /// The outermost instances that must make their nodes again; and all the nodes that they and `tops` have made,
    /// with `tops` themselves.
    fn outdated(
        &self,
        versions: &[[Arc<GraphDescription>; 2]],
        shrunk: &HashSet<AnyHandle>,
        tops: Vec<Made>,
    ) -> (Vec<OccurrenceId>, Vec<Made>) {
        let (mut roots, mut made, mut unvisited) = (HashSet::default(), HashMap::default(), tops);
        let is_keyed = |made: &Made| {
            let settings =
                self.tree.home_of(made.node).map(|home| self.controllers.settings(self.tree.node(home).controller));
            settings.and_then(|settings| settings.animation).is_some_and(|it| shrunk.contains(&it.into()))
        };
        let mut is_growing = !versions.is_empty() || !shrunk.is_empty() || !unvisited.is_empty();
        while is_growing {
            while let Some(one) = unvisited.pop() {
                if let Some(home) = self.tree.home_of(one.node).filter(|&home| made.insert(home, one).is_none()) {
                    unvisited.extend(self.instances.get(&home).into_iter().flat_map(|inner| inner.nodes.iter()));
                }
            }
            is_growing = false;
            for (&home, instance) in &self.instances {
                let is_outdated = match instance.pattern {
                    Pattern::Graph(_) => versions.iter().any(|[old, _]| Arc::ptr_eq(old, &instance.description)),
                    Pattern::Template(template) => self.contains(template) && made.contains_key(&template.home),
                } || !shrunk.is_empty() && instance.nodes.iter().any(is_keyed);
                if is_outdated && !made.contains_key(&home) && roots.insert(home) {
                    unvisited.extend(instance.nodes.iter());
                    is_growing = true;
                }
            }
        }
        let mut roots: Vec<_> = roots.into_iter().filter(|root| !made.contains_key(root)).collect();
        roots.sort_unstable_by_key(|&root| self.tree[root].label);
        (roots, made.into_values().collect())
    }

    /// Where a package has had no instance, they go before those of the packages that were added after it.
    fn places_of(&self, package: &str, withdrawn: &HashSet<OccurrenceId>) -> Places {
        let (mut places, first) = (Places::default(), self.package_named(package).unwrap_or(self.packages.len()));
        let tops = self.packages[first..].iter().flat_map(|package| &package.tops);
        for top in tops.filter_map(|top| self.tree.home_of(top.node)) {
            let onward = || std::iter::successors(Some(top), |&at| self.tree[at].next);
            let parent = self.tree[top].parent.unwrap_or(OccurrenceId::ROOT);
            places.entry(parent).or_insert_with(|| onward().find(|at| !withdrawn.contains(at)));
        }
        places
    }
}

fn has_shrunk([old, new]: [Arc<Animation>; 2]) -> bool {
    let mut pairs = old.clips().iter().zip(new.clips());
    new.clips().len() < old.clips().len() || pairs.any(|(old, new)| old.channels() & new.channels() != old.channels())
}

/// What a package puts into the scene, wherever in its file that stands.
fn listing(package: &Package) -> Vec<(String, u64)> {
    let mut listed = Vec::new();
    package.for_each_instance(|id, _, element: Element<'_>| listed.push((id.to_owned(), adoption::wording(element))));
    listed
}
