//! Keeps a renewal or undoes it. Either way the scene is whole again afterwards.

use foldhash::HashSet;
use kulisse_resource::Package;

use super::Renewal;
use super::adoption::Adoption;
use crate::scene::{Changes, Scene};
use crate::tables::OccurrenceId;

impl Renewal {
    /// The resources are not among the changes.
    pub(in crate::scene) fn keep(mut self, scene: &mut Scene, packages: &[&[Package; 2]]) -> Changes {
        let (references, lost) = (self.bare_references(scene), self.formers.lost().collect::<Vec<_>>());
        let (adopted, created): (Vec<_>, Vec<_>) =
            self.placed.iter().copied().partition(|&home| self.formers.contains(home));
        let retyped: Vec<_> = adopted.iter().copied().filter(|&home| self.is_retyped(scene, home)).collect();
        let mut changes =
            Changes { created: created.iter().map(|&home| scene.tree.id(home)).collect(), ..Changes::default() };

        let has_lost_a_timeline = lost.iter().any(|&home| scene.definitions.timeline(scene.tree.id(home)).is_some());
        let mut unchanged = HashSet::default();
        for former in &mut self.formers.all {
            let Some(Adoption { source, values, is_unchanged }) = former.adoption.take() else { continue };
            // Keys that no longer apply would leave their last values behind.
            let animation = values.controller.animation;
            let is_stuck = animation.is_some_and(|it| has_lost_a_timeline || self.shrunk.contains(&it.into()));
            let is_unchanged = is_unchanged && !is_stuck;
            let unused = if is_unchanged { scene.exchange_values(former.home, values) } else { values };
            unused.discard(scene);
            source.discard(scene);
            unchanged.extend(is_unchanged.then_some(former.home));
            changes.changed.extend((!is_unchanged).then(|| scene.tree.id(former.home)));
        }
        scene.forget_history(&changes.changed);
        // A path may lead elsewhere now.
        let registry = scene.registry.clone();
        for (home, attribute, value) in self.links.drain(..).filter(|(home, ..)| unchanged.contains(home)) {
            scene.write(home, &registry.at(scene.tree.node(home).type_index).attributes()[attribute], value);
        }

        // A definition is held against those that it names: so the new ones come first, and the lost ones go last.
        let mut reaches_far = retyped.iter().any(|&home| scene.tree.node(home).defines_something);
        retyped.into_iter().for_each(|home| scene.undefine(home));
        for home in created.into_iter().chain(adopted) {
            let mut effects = scene.resolve(home);
            reaches_far |= scene.define(home, &mut effects);
            scene.spare_effects = Some(effects);
        }
        self.parents.extend(reaches_far.then_some(OccurrenceId::ROOT));
        let tops = self.tops_to_walk(scene, &references);
        for top in lost {
            changes.removed += scene.tree.subtree(top).count();
            scene.destroy(top);
        }
        packages.iter().for_each(|[old, new]| scene.relist(old.id(), new, self.tops.remove(old.id())));
        scene.has_warned = [false; 2];
        scene.mend(&references, &tops);
        changes
    }

    pub(in crate::scene) fn undo(mut self, scene: &mut Scene) {
        for &home in self.placed.iter().rev() {
            scene.tree.unlink(home);
            scene.names.remove(home);
        }
        for home in std::mem::take(&mut self.placed).into_iter().filter(|&home| !self.formers.contains(home)) {
            scene.destroy(home);
        }
        for former in self.formers.all.drain(..).rev() {
            let (home, (parent, next)) = (former.home, former.place);
            if let Some(Adoption { source, values, .. }) = former.adoption {
                scene.exchange_values(home, values).discard(scene);
                scene.exchange_source(home, source).discard(scene);
            }
            scene.tree.link(home, parent, next);
            former.name.into_iter().for_each(|(scope, id)| _ = scene.names.insert(home, scope, id));
        }
        scene.instances.extend(self.roots.drain(..));
        let references = self.bare_references(scene);
        scene.mend(&references, &self.tops_to_walk(scene, &references));
    }

    /// The outermost of the nodes that stay and below which anything has changed, in document order.
    fn tops_to_walk(&self, scene: &Scene, references: &[OccurrenceId]) -> Vec<OccurrenceId> {
        let touched: HashSet<_> = self.parents.iter().chain(references).copied().collect();
        let is_outermost = |&home: &OccurrenceId| !scene.tree.ancestors(home).any(|above| touched.contains(&above));
        let mut tops: Vec<_> =
            touched.iter().copied().filter(|&home| scene.tree.is_rooted(home)).filter(is_outermost).collect();
        tops.sort_unstable_by_key(|&top| scene.tree[top].label);
        tops
    }
}

impl Scene {
    fn mend(&mut self, references: &[OccurrenceId], tops: &[OccurrenceId]) {
        references.iter().for_each(|&reference| self.expand_reference(reference));
        self.tree.settle_all_in(tops, |occurrence| self.drawables.relabel(occurrence));
        tops.iter().for_each(|&top| self.walk_from(top));
        if !tops.is_empty() {
            (self.drawables.needs_firsts, self.drawables.needs_plan) = (true, true);
            self.controllers.untidy();
        }
        self.finish_edit();
    }
}
