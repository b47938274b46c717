//! Expands references into mirrors, once it is known that they end and how large they get.

use foldhash::HashMap;
use kulisse_resource::{Code, Diagnostic, Limit, Limits};

use super::Scene;
use crate::tables::{Is, OccurrenceId};

/// The size of a subtree with its references expanded.
#[derive(Clone, Copy)]
struct Extent {
    occurrences: u64,
    height: u32,
}

/// `None` marks the nodes on the path that is being measured.
type Extents = HashMap<OccurrenceId, Option<Extent>>;

const LEAF: Extent = Extent { occurrences: 1, height: 1 };

impl Scene {
    /// Checks that the node `top` can be a child of `parent`: that no cycle results, and that the limits hold.
    ///
    /// `existing` says how many of the occurrences of one copy of `top` are there already; `None` is all of them.
    pub(super) fn check_expansion(
        &self,
        top: OccurrenceId,
        parent: OccurrenceId,
        existing: Option<usize>,
    ) -> Result<(), Diagnostic> {
        // `parent` is about to be on the path.
        let mut extents = Extents::from_iter([(parent, None)]);
        let Extent { occurrences, height } = self.measure(top, &mut extents)?;
        let (mut total, mut depth) =
            ((self.tree.len() as u64).saturating_sub(existing.map_or(occurrences, |n| n as u64)), 0);
        for at in self.tree.occurrences(parent) {
            (total, depth) = (total.saturating_add(occurrences), depth.max(self.tree[at].depth));
        }
        self.check_limits(total, depth.saturating_add(height)).map_err(|error| {
            let references = extents.iter().filter(|&(&node, _)| self.target_of(node).is_some());
            let largest = references.max_by_key(|&(node, extent)| (extent.map(|one| one.occurrences), node.number()));
            error.at(self.location(top)).at(largest.and_then(|(&reference, _)| self.location(reference)))
        })
    }

    /// The same for references that lack their mirrors.
    pub(super) fn check_references(&self, references: &[OccurrenceId]) -> Result<(), Diagnostic> {
        let (mut extents, mut total) = (Extents::default(), self.tree.len() as u64);
        for (reference, target) in references.iter().filter_map(|&it| Some((it, self.target_of(it)?))) {
            let Extent { occurrences, height } = self.measure(target, &mut extents)?;
            total = total.saturating_add(occurrences);
            let depth = self.tree[reference].depth.saturating_add(height);
            self.check_limits(total, depth).map_err(|error| error.at(self.location(reference)))?;
        }
        Ok(())
    }

    pub(super) fn check_limits(&self, nodes: u64, depth: u32) -> Result<(), Diagnostic> {
        let Limits { nodes: most, nesting, .. } = self.limits;
        if nodes > most.into() {
            Err(Limit::Nodes
                .refusal(format_args!("the scene would have {nodes} nodes or more, and the limit is {most}")))
        } else if depth > nesting {
            Err(Limit::Nesting
                .refusal(format_args!("nodes would nest {depth} levels deep, and the limit is {nesting}")))
        } else {
            Ok(())
        }
    }

    /// Gives a reference that has just been spawned the mirror of its target.
    pub(super) fn expand_reference(&mut self, reference: OccurrenceId) {
        if let Some(target) = self.target_of(reference) {
            let mirror = self.mirror(target, reference, self.tree[reference].first_child);
            self.tree[mirror].is |= Is::REFERENCED;
        }
    }

    /// Mirrors the node `top` below each mirror of its parent.
    pub(super) fn mirror_below_parent(&mut self, top: OccurrenceId) {
        let mut cursor = self.tree[top].parent.and_then(|parent| self.tree.next_mirror(parent));
        while let Some(parent) = cursor {
            let mirror = self.mirror(top, parent, None);
            self.walk_inserted(mirror);
            cursor = self.tree.next_mirror(parent);
        }
    }

    fn target_of(&self, home: OccurrenceId) -> Option<OccurrenceId> {
        self.tree.home_of(*self.references.get(&home)?)
    }

    /// The nodes that the walk goes to from a node, in order.
    fn successors(&self, home: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        self.target_of(home).into_iter().chain(self.own_children(home))
    }

    /// Mirrors a node and all that it leads to, as a child of `parent` before `next`.
    fn mirror(&mut self, top: OccurrenceId, parent: OccurrenceId, next: Option<OccurrenceId>) -> OccurrenceId {
        let top = self.add_mirror(top, parent, next);
        let (mut cursor, mut children) = (Some(top), Vec::new());
        while let Some(at) = cursor {
            let home = self.tree.home(at);
            children.extend(self.successors(home));
            for (position, child) in children.drain(..).enumerate() {
                let mirror = self.add_mirror(child, at, None);
                let is_referenced = position == 0 && self.target_of(home).is_some();
                self.tree[mirror].is.set(Is::REFERENCED, is_referenced);
            }
            cursor = self.tree.following(at, top);
        }
        top
    }

    fn add_mirror(&mut self, home: OccurrenceId, parent: OccurrenceId, next: Option<OccurrenceId>) -> OccurrenceId {
        let mirror = self.tree.add_mirror(home);
        self.tree.link(mirror, parent, next);
        self.reorder_controller(home);
        self.tree[mirror].anchor = self.tree[parent].anchor;
        if self.tree[home].is.contains(Is::TRANSFORMING) {
            self.tree[mirror].anchor = self.transforms.allocate_like(self.tree[parent].anchor, self.tree[home].anchor);
            self.tree[mirror].is |= Is::TRANSFORMING;
            self.update_shortcut(home);
        }
        mirror
    }

    /// Visits each node that `top` leads to once, so references that double sixty times are measured at once.
    fn measure(&self, top: OccurrenceId, known: &mut Extents) -> Result<Extent, Diagnostic> {
        let mut path = Vec::new();
        let mut next = Some(top);
        loop {
            let done = match next.map(|node| (node, known.get(&node))) {
                Some((_, Some(Some(extent)))) => *extent,
                Some((_, Some(None))) => return Err(self.cycle(path.iter().map(|&(node, _, _)| node))),
                Some((node, None)) => {
                    known.insert(node, None);
                    next = path.push_mut((node, LEAF, self.successors(node))).2.next();
                    continue;
                }
                None => path.pop().map_or(LEAF, |(node, extent, _)| {
                    known.insert(node, Some(extent));
                    extent
                }),
            };
            let Some((_, extent, successors)) = path.last_mut() else { return Ok(done) };
            extent.occurrences = extent.occurrences.saturating_add(done.occurrences);
            extent.height = extent.height.max(done.height + 1);
            next = successors.next();
        }
    }

    fn cycle(&self, mut path: impl DoubleEndedIterator<Item = OccurrenceId>) -> Diagnostic {
        match path.rfind(|&node| self.target_of(node).is_some()) {
            Some(reference) => Diagnostic::error(Code::CYCLE, "the reference leads back to itself")
                .at(self.location(reference))
                .with_note(self.target_of(reference).and_then(|target| self.location(target)), "this is its target"),
            None => Diagnostic::error(Code::CYCLE, "a node cannot be moved into its own subtree"),
        }
    }
}
