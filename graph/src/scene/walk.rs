//! The walk that gives a scene its meaning, run only over what an edit affects.
//!
//! Each occurrence remembers what it inherited and the state before, inside and after it. A walk starts at the edit.
//! It goes down only where the children would see something new, and goes on only while the state that it carries
//! differs from the one remembered there. A change that leaks nothing so ends with its own subtree, and one that
//! leaks ends at the next node that overwrites it.

use smallvec::SmallVec;

use super::Scene;
use crate::node::character::Casting;
use crate::node::effects::Stated;
use crate::node::{Child, Definition};
use crate::tables::{Findings, Is, NodeRecord, Occurrence, OccurrenceId, Slot};

#[derive(Clone, Copy)]
enum Step {
    Enter(OccurrenceId),
    Leave(OccurrenceId),
}

/// An occurrence that must be walked again although its siblings need not be: a child that a switch has chosen or
/// dropped, or one that hangs on a model which has moved.
pub(super) struct Revisit {
    at: OccurrenceId,
    /// If it has another by then, it has been removed or moved, and needs no visit.
    parent: OccurrenceId,
}

/// What the children of an occurrence depend on, apart from its state, anchor and depth order.
const INHERITED: Is = Is::VISIBLE
    .union(Is::ACTIVE)
    .union(Is::FROZEN)
    .union(Is::CHOOSING)
    .union(Is::EXCLUDING)
    .union(Is::ALIGNING)
    .union(Is::ON_SCREEN);

impl Scene {
    /// Walks on from an occurrence whose node or surroundings have changed.
    pub(super) fn walk_from(&mut self, at: OccurrenceId) {
        self.walk(Step::Enter(at));
    }

    /// Walks on from every occurrence of a node.
    pub(super) fn walk_each_occurrence(&mut self, home: OccurrenceId) {
        let mut cursor = Some(home);
        while let Some(at) = cursor {
            self.walk_from(at);
            cursor = self.tree.next_mirror(at);
        }
    }

    /// Walks all of a subtree that has just been linked, or whose earlier walk no longer counts.
    pub(super) fn walk_inserted(&mut self, top: OccurrenceId) {
        self.tree.settle_in(top, |occurrence| self.drawables.relabel(occurrence));
        self.walk_from(top);
        if let Some(parent) = self.tree[top].parent {
            self.choose_again(parent);
        }
    }

    /// Takes a subtree out of the tree, and walks on from the gap if it leaked state.
    pub(super) fn unlink(&mut self, top: OccurrenceId) {
        let Occurrence { parent: Some(parent), next, .. } = self.tree[top] else { return };
        let Findings { state_before, state_after, .. } = self.tree.findings(top);
        self.tree.unlink(top);
        if state_before != state_after {
            self.walk(next.map_or(Step::Leave(parent), Step::Enter));
        }
        self.choose_again(parent);
    }

    /// For the rare change that any node might depend on.
    pub(super) fn walk_everything(&mut self) {
        self.walk_inserted(OccurrenceId::ROOT);
    }

    /// Ends an edit: does what had to wait until every occurrence was walked.
    pub(super) fn finish_edit(&mut self) {
        self.layout.is_due = true;
        self.drawing.lights_may_have_changed();
        // That decides whether a frozen controller may follow it, and no walk need have reached those.
        if self.settle() {
            self.unsettle_frozen_controllers();
            self.settle();
        }
        // A state node goes on naming a removed timeline, so no walk has told the controllers after it.
        if self.clocks.take_orphans() {
            self.unsettle_controllers(|scene, timeline| timeline.is_some_and(|timeline| !scene.contains(timeline)));
            self.settle();
        }
        let inputs = self.drawables.bindings.held().map(|(_, binding)| binding.inputs);
        self.states.collect_garbage(self.tree.len(), self.tree.states().chain(inputs));
    }

    /// Has the node's clock and controller looked at when the edit ends, as they depend on all its occurrences.
    pub(super) fn unsettle(&mut self, home: OccurrenceId) {
        if !self.tree[home].is.contains(Is::UNSETTLED) {
            self.tree[home].is |= Is::UNSETTLED;
            self.unsettled.push(self.tree.id(home));
        }
    }

    /// Says whether a timeline has begun or ceased to advance.
    fn settle(&mut self) -> bool {
        let mut any_has_changed = false;
        while let Some(node) = self.unsettled.pop() {
            if let Some(home) = self.tree.home_of(node) {
                self.tree[home].is -= Is::UNSETTLED;
                let is_active = || self.tree.occurrences_that(home, Is::ACTIVE).next().is_some();
                let state = || (is_active(), self.tree.running(home).next().is_some());
                any_has_changed |= self.clocks.set_state(node, state);
                self.settle_controller(home);
                self.settle_figure(home);
            }
        }
        any_has_changed
    }

    fn choose_again(&mut self, parent: OccurrenceId) {
        if self.tree[parent].is.contains(Is::CHOOSING) {
            self.walk_from(parent);
        }
    }

    fn walk(&mut self, first: Step) {
        let mut next = Some(first);
        while let Some(step) = next.or_else(|| self.next_revisit()) {
            next = match step {
                Step::Enter(at) => Some(self.enter(at).map_or(Step::Leave(at), Step::Enter)),
                Step::Leave(at) => self.leave(at),
            };
        }
    }

    fn next_revisit(&mut self) -> Option<Step> {
        let mut revisits = std::iter::from_fn(|| self.revisits.pop());
        revisits.find(|it| self.tree[it.at].parent == Some(it.parent)).map(|it| Step::Enter(it.at))
    }

    /// Resolves one occurrence. Returns its first child if the children need walking.
    fn enter(&mut self, at: OccurrenceId) -> Option<OccurrenceId> {
        let (old, home) = (self.tree[at], self.tree.home(at));
        let parent = old.parent.map_or(Occurrence::ABOVE_ROOT, |parent| self.tree[parent]);
        let node = self.tree.node(home);
        let effects = self.resolve(home);

        let inherited = old.parent.map_or_else(Findings::default, |parent| self.tree.findings(parent));
        let known = self.tree.findings(at);
        let (mut new, mut found) = (old, known);
        let host;
        (new.is, host) = self.classify(at, parent.is, node, &effects);
        found.depth_order = inherited.depth_order.saturating_add(node.flags.depth_order);
        let above = match host {
            _ if new.is.contains(Is::HOSTING) => Slot::WORLD,
            Some(host) if new.is.contains(Is::ATTACHED) => self.tree[host].anchor,
            _ => parent.anchor,
        };
        new.anchor = if new.is.contains(Is::SHIFTED) { self.shift(at, above) } else { above };
        if old.is.contains(Is::TRANSFORMING) {
            new.anchor = self.transforms.reparent(old.anchor, new.anchor);
        }
        if old.is.contains(Is::SHIFTED) && !new.is.contains(Is::SHIFTED) {
            self.unshift(at);
        }
        found.state_before =
            self.tree.previous(at).map_or(inherited.state_inside, |it| self.tree.findings(it).state_after);
        found.state_inside = found.state_before;
        for write in &effects.writes {
            if new.is.contains(if write.register.follows_active() { Is::ACTIVE } else { Is::VISIBLE }) {
                found.state_inside = self.states.with(found.state_inside, write.register, write.value);
            }
        }

        let is_stale = old.is.contains(Is::STALE);
        let bequeaths = is_stale
            || (old.is ^ new.is).intersects(INHERITED)
            || (old.anchor, known.depth_order) != (new.anchor, found.depth_order);
        new.is.set(Is::BEQUEATHING, bequeaths);
        new.is |= Is::OPEN;
        self.tree[at] = new;
        self.tree.set_findings(at, found);

        if old.anchor != new.anchor {
            self.update_shortcut(home);
            // An attachment hangs from its model directly, and what lies between may keep its slot and end the walk.
            let dependents =
                self.figures.of(self.tree.id(at)).filter(|_| !is_stale).map_or(&[][..], |it| &it.dependents);
            self.revisits
                .extend(dependents.iter().filter_map(|&at| Some(Revisit { at, parent: self.tree[at].parent? })));
        }
        let has_logic =
            node.controller.is_some() || effects.definitions.iter().any(|one| matches!(one, Definition::Timeline(_)));
        if has_logic
            && (bequeaths || (old.is ^ new.is).contains(Is::REACHED) || known.state_before != found.state_before)
        {
            self.unsettle(home);
        }
        if (old.is | new.is).contains(Is::DEPENDENT) {
            self.set_host(at, host);
        }
        if (old.is | new.is).contains(Is::CHOOSING) {
            self.choose(at, &effects.listed_children);
        }
        self.bind_drawables(at, &effects);
        self.spare_effects = Some(effects);
        new.first_child.filter(|_| bequeaths || known.state_inside != found.state_inside)
    }

    /// What holds for an occurrence now, and the model that it depends on.
    #[inline(always)]
    fn classify(
        &mut self,
        at: OccurrenceId,
        inherited: Is,
        node: NodeRecord,
        effects: &Stated,
    ) -> (Is, Option<OccurrenceId>) {
        let Occurrence { mut is, parent, .. } = self.tree[at];
        let is_listed = || parent.and_then(|parent| self.choices.get(&parent)).is_some_and(|all| all.contains(&at));
        let is_chosen = !inherited.contains(Is::CHOOSING) || is_listed() != inherited.contains(Is::EXCLUDING);
        is.set(Is::VISIBLE, is_chosen && inherited.contains(Is::VISIBLE) && node.flags.visible);
        is.set(Is::REACHED, is_chosen && inherited.contains(Is::ACTIVE));
        is.set(Is::ACTIVE, is.contains(Is::REACHED) && node.flags.active);
        is.set(Is::FROZEN, inherited.contains(Is::FROZEN) || node.flags.paused);
        is.set(Is::CHOOSING, !effects.listed_children.is_empty());
        is.set(Is::EXCLUDING, is.contains(Is::CHOOSING) && !effects.shows_only_listed);
        is.set(Is::ALIGNING, effects.spatial.as_ref().is_some_and(|spatial| spatial.row.is_some()));
        is.set(Is::TRACKING, effects.spatial.as_ref().is_some_and(|spatial| spatial.tracking.is_some()));
        is.set(Is::HOSTING, self.registry.at(node.type_index).traits.hosts_anchors);
        is.set(Is::ON_SCREEN, inherited.contains(Is::ON_SCREEN) || is.contains(Is::HOSTING));
        is.set(Is::ANCHORED, inherited.contains(Is::ON_SCREEN) && node.has_anchor);
        let casting = effects.casting.as_ref();
        is.set(Is::POSING, casting.is_some_and(|casting| casting.model.is_some()));
        is.set(Is::DEPENDENT, casting.is_some_and(Casting::is_dependent));
        let host = is.contains(Is::DEPENDENT).then(|| self.host_of(at)).flatten();
        is.set(Is::ATTACHED, host.is_some() && casting.is_some_and(|casting| casting.joint.is_some()));
        let is_shifted = inherited.contains(Is::ALIGNING) || is.intersects(Is::ANCHORED | Is::TRACKING | Is::ATTACHED);
        is.set(Is::SHIFTED, is_shifted && !is.contains(Is::HOSTING));
        is.set(Is::FENCING, effects.fences);
        is.set(Is::SCOPING, effects.writes.iter().any(|write| !write.leaks));
        is.set(Is::LEAKING, effects.writes.iter().any(|write| write.leaks));
        (is, host)
    }

    /// Works out the state after an occurrence, and whether the walk must go on.
    fn leave(&mut self, at: OccurrenceId) -> Option<Step> {
        let (old, known) = (self.tree[at], self.tree.findings(at));
        let mut state =
            self.tree.last_child(at).map_or(known.state_inside, |last| self.tree.findings(last).state_after);
        if old.is.contains(Is::FENCING) || (state == known.state_inside && !old.is.contains(Is::LEAKING)) {
            state = known.state_before;
        } else if old.is.contains(Is::SCOPING) {
            let effects = self.resolve(self.tree.home(at));
            for write in effects.writes.iter().filter(|write| !write.leaks) {
                state = self.states.with(state, write.register, self.states.get(known.state_before, write.register));
            }
            self.spare_effects = Some(effects);
        }
        self.tree.set_findings(at, Findings { state_after: state, ..known });
        self.tree[at].is -= Is::STALE | Is::OPEN | Is::BEQUEATHING;

        let parent = old.parent?;
        let parent_is = self.tree[parent].is;
        let reaches_parent = old.next.is_none() && (state != known.state_after || old.is.contains(Is::STALE));
        match old.next {
            Some(next) if parent_is.contains(Is::BEQUEATHING) || self.tree.findings(next).state_before != state => {
                Some(Step::Enter(next))
            }
            _ => (parent_is.contains(Is::OPEN) || reaches_parent).then_some(Step::Leave(parent)),
        }
    }

    fn choose(&mut self, at: OccurrenceId, listed: &[Child]) {
        let find = |&child| match child {
            Child::Index(index) => self.tree.children(at).nth(index.try_into().ok()?),
            Child::Node(node) => self.tree.children(at).find(|&child| self.tree.id(child) == node),
        };
        let new: SmallVec<_> = listed.iter().filter_map(find).collect();
        let old = if new.is_empty() { self.choices.remove(&at) } else { self.choices.insert(at, new.clone()) };
        let old = old.unwrap_or_default();
        if old != new && !self.tree[at].is.contains(Is::BEQUEATHING) {
            self.revisits.extend(old.into_iter().chain(new).map(|child| Revisit { at: child, parent: at }));
        }
    }
}
