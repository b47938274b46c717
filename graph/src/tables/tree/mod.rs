//! The tree of occurrences.
//!
//! A node occurs once for each path that leads to it. Its *home* is the occurrence that no reference leads to,
//! and shares its number with the node; the others are its *mirrors*. So the homes alone are the author's tree.

mod occurrence;
mod order;
mod records;

use std::iter::successors;
use std::mem::replace;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use kulisse_resource::render::Identity;
pub(crate) use occurrence::{Findings, Is, Occurrence, OccurrenceId, Visit};
pub(crate) use records::NodeRecord;
use records::Records;

use super::{Slot, Sparse, State};
use crate::NodeId;

/// The occurrences of one node form a list that starts at its home.
#[derive(Clone, Copy, Default, PartialEq)]
struct Mirroring {
    /// `None` at the home itself.
    home: Option<OccurrenceId>,
    previous: Option<OccurrenceId>,
    next: Option<OccurrenceId>,
}

/// All that moving a node has to read, kept small for that reason.
#[derive(Clone, Copy)]
struct Handle {
    generation: NonZeroU32,
    /// [`Slot::WORLD`] unless writing to this one slot is all that moving the node takes.
    shortcut: Slot,
}

pub(crate) struct Tree {
    occurrences: Vec<Occurrence>,
    findings: Sparse<Findings>,
    mirrorings: Sparse<Mirroring>,
    records: Records,
    handles: Vec<Handle>,
    free: Vec<OccurrenceId>,
    /// Counts the changes to links.
    pub(crate) revision: u64,
    /// Changes whenever a shortcut that was given out ceases to hold, and differs between trees.
    pub(crate) shortcuts_edition: (Identity, u64),
}

impl Tree {
    /// A tree with only its root.
    pub(crate) fn new(root: NodeRecord) -> Self {
        let (occurrences, findings, mirrorings, records, handles, free) = Default::default();
        let shortcuts_edition = (Identity::unique(), 0);
        let mut tree =
            Self { occurrences, findings, mirrorings, records, handles, free, revision: 0, shortcuts_edition };
        // Number 0 is never used, which leaves it to stand for `None`.
        tree.grow();
        tree.add_node(root);
        tree
    }

    /// The number of occurrences.
    pub(crate) fn len(&self) -> usize {
        self.occurrences.len() - self.free.len() - 1
    }

    /// Adds the home of a new node, not yet linked.
    pub(crate) fn add_node(&mut self, node: NodeRecord) -> OccurrenceId {
        let home = self.allocate(Mirroring::default());
        self.records.set(home.index(), node);
        home
    }

    /// Adds a mirror of a node, not yet linked.
    pub(crate) fn add_mirror(&mut self, home: OccurrenceId) -> OccurrenceId {
        let next = self.next_mirror(home);
        let mirror = self.allocate(Mirroring { home: Some(home), previous: Some(home), next });
        self.mirrorings.get_mut(home.index()).next = Some(mirror);
        if let Some(next) = next {
            self.mirrorings.get_mut(next.index()).previous = Some(mirror);
        }
        mirror
    }

    /// Frees a mirror, or a home that has none. Its links stay readable until the next addition.
    pub(crate) fn free(&mut self, at: OccurrenceId) {
        let Mirroring { previous, next, .. } = self.mirrorings.get(at.index());
        if let Some(previous) = previous {
            self.mirrorings.get_mut(previous.index()).next = next;
        }
        if let Some(next) = next {
            self.mirrorings.get_mut(next.index()).previous = previous;
        }
        self[at].is = Is::empty();
        self.set_shortcut(at, None);
        let generation = &mut self.handles[at.index()].generation;
        *generation = generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
        self.free.push(at);
    }

    /// Makes `at` a child of `parent`, before the child `next` or else last.
    pub(crate) fn link(&mut self, at: OccurrenceId, parent: OccurrenceId, next: Option<OccurrenceId>) {
        self.revision += 1;
        let Occurrence { first_child, depth, .. } = self[parent];
        let back = next.or(first_child).map_or(at, |follower| replace(&mut self[follower].back, at));
        *if next == first_child { &mut self[parent].first_child } else { &mut self[back].next } = Some(at);
        let linked = &mut self[at];
        (linked.parent, linked.back, linked.next, linked.depth) = (Some(parent), back, next, depth + 1);
    }

    pub(crate) fn unlink(&mut self, at: OccurrenceId) {
        let Occurrence { parent: Some(parent), back, next, .. } = self[at] else { return };
        self.revision += 1;
        let is_first = self[parent].first_child == Some(at);
        *if is_first { &mut self[parent].first_child } else { &mut self[back].next } = next;
        if let Some(follower) = next.or(self[parent].first_child) {
            self[follower].back = back;
        }
        (self[at].parent, self[at].back, self[at].next) = (None, at, None);
    }

    #[inline]
    pub(crate) fn findings(&self, at: OccurrenceId) -> Findings {
        self.findings.get(at.index())
    }

    #[inline]
    pub(crate) fn set_findings(&mut self, at: OccurrenceId, findings: Findings) {
        self.findings.set(at.index(), findings);
    }

    #[inline]
    pub(crate) fn visit(&self, at: OccurrenceId) -> Visit {
        let Occurrence { label, anchor, is, .. } = self[at];
        Visit { label, anchor, is, findings: self.findings(at) }
    }

    /// The sibling before `at`.
    #[inline]
    pub(crate) fn previous(&self, at: OccurrenceId) -> Option<OccurrenceId> {
        Some(self[at].back).filter(|_| self[at].parent.is_some_and(|parent| self[parent].first_child != Some(at)))
    }

    #[inline]
    pub(crate) fn last_child(&self, at: OccurrenceId) -> Option<OccurrenceId> {
        self[at].first_child.map(|first| self[first].back)
    }

    /// The home of the node that occurs at `at`.
    #[inline]
    pub(crate) fn home(&self, at: OccurrenceId) -> OccurrenceId {
        self.mirrorings.get(at.index()).home.unwrap_or(at)
    }

    #[inline]
    pub(crate) fn next_mirror(&self, at: OccurrenceId) -> Option<OccurrenceId> {
        self.mirrorings.get(at.index()).next
    }

    /// The node's home, unless the id is stale.
    pub(crate) fn home_of(&self, node: NodeId) -> Option<OccurrenceId> {
        let is_current = self.handles.get(node.home.index())?.generation == node.generation;
        (is_current && self[node.home].is.contains(Is::ALIVE) && self.is_home(node.home)).then_some(node.home)
    }

    /// The one slot to write to, for a node that is simple to move.
    #[inline(always)]
    pub(crate) fn shortcut(&self, node: NodeId) -> Option<Slot> {
        let handle = self.handles.get(node.home.index())?;
        (handle.generation == node.generation && handle.shortcut != Slot::WORLD).then_some(handle.shortcut)
    }

    pub(crate) fn set_shortcut(&mut self, home: OccurrenceId, slot: Option<Slot>) {
        let new = slot.unwrap_or(Slot::WORLD);
        let old = replace(&mut self.handles[home.index()].shortcut, new);
        self.shortcuts_edition.1 += u64::from(old != Slot::WORLD && old != new);
    }

    /// The node that occurs at `at`.
    pub(crate) fn id(&self, at: OccurrenceId) -> NodeId {
        let home = self.home(at);
        NodeId { home, generation: self.handles[home.index()].generation }
    }

    pub(crate) fn is_home(&self, at: OccurrenceId) -> bool {
        self.home(at) == at
    }

    #[inline(always)]
    pub(crate) fn node(&self, home: OccurrenceId) -> NodeRecord {
        self.records.get(home.index())
    }

    #[inline]
    pub(crate) fn change_node<T>(&mut self, home: OccurrenceId, change: impl FnOnce(&mut NodeRecord) -> T) -> T {
        let mut node = self.node(home);
        let outcome = change(&mut node);
        self.records.set(home.index(), node);
        outcome
    }

    /// A node's home and mirrors.
    pub(crate) fn occurrences(&self, home: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        successors(Some(home), |&at| self.next_mirror(at))
    }

    /// Those of a node's occurrences for which all of `is` holds.
    pub(crate) fn occurrences_that(&self, home: OccurrenceId, is: Is) -> impl Iterator<Item = Visit> {
        self.occurrences(home).map(|at| self.visit(at)).filter(move |occurrence| occurrence.is.contains(is))
    }

    /// Whether any of a node's occurrences is visible.
    pub(crate) fn is_shown(&self, home: OccurrenceId) -> bool {
        self.occurrences_that(home, Is::VISIBLE).next().is_some()
    }

    /// Those of a node's occurrences that are active and not frozen.
    pub(crate) fn running(&self, home: OccurrenceId) -> impl Iterator<Item = Visit> {
        self.occurrences_that(home, Is::ACTIVE).filter(|occurrence| !occurrence.is.contains(Is::FROZEN))
    }

    pub(crate) fn children(&self, at: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        successors(self[at].first_child, |&child| self[child].next)
    }

    /// The parent of `at`, its parent, and so on.
    pub(crate) fn ancestors(&self, at: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        successors(self[at].parent, |&ancestor| self[ancestor].parent)
    }

    /// Whether the root lies above `at`, or is it.
    pub(crate) fn is_rooted(&self, at: OccurrenceId) -> bool {
        self.ancestors(at).last().unwrap_or(at) == OccurrenceId::ROOT
    }

    /// `top` and all below it, in document order.
    pub(crate) fn subtree(&self, top: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        successors(Some(top), move |&at| self.following(at, top))
    }

    /// The homes in the [subtree](Self::subtree) of `top`, and so each of its nodes once.
    pub(crate) fn homes(&self, top: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        self.subtree(top).filter(|&at| self.is_home(at))
    }

    /// What comes after `at` in the subtree of `top`.
    pub(crate) fn following(&self, at: OccurrenceId, top: OccurrenceId) -> Option<OccurrenceId> {
        self[at].first_child.or_else(|| self.beyond(at, top))
    }

    /// What comes after `at` and its descendants in the subtree of `top`.
    pub(crate) fn beyond(&self, at: OccurrenceId, top: OccurrenceId) -> Option<OccurrenceId> {
        std::iter::once(at).chain(self.ancestors(at)).take_while(|&at| at != top).find_map(|at| self[at].next)
    }

    /// Every state that any occurrence remembers.
    pub(crate) fn states(&self) -> impl Iterator<Item = State> {
        let alive = self.occurrences.iter().enumerate().filter(|(_, occurrence)| occurrence.is.contains(Is::ALIVE));
        let findings = alive.map(|(index, _)| self.findings.get(index));
        findings.flat_map(|found| [found.state_before, found.state_inside, found.state_after])
    }

    fn allocate(&mut self, mirroring: Mirroring) -> OccurrenceId {
        let at = self.free.pop().or_else(|| self.grow()).expect("the node limit is below 2³²");
        self[at] = Occurrence::new(at, Is::ALIVE | Is::STALE);
        self.mirrorings.set(at.index(), mirroring);
        self.set_findings(at, Findings::default());
        at
    }

    fn grow(&mut self) -> Option<OccurrenceId> {
        self.occurrences.push(Occurrence::new(OccurrenceId::ROOT, Is::empty()));
        self.records.grow();
        self.handles.push(Handle { generation: NonZeroU32::MIN, shortcut: Slot::WORLD });
        OccurrenceId::new(u32::try_from(self.occurrences.len() - 1).ok()?)
    }
}

impl Index<OccurrenceId> for Tree {
    type Output = Occurrence;

    #[inline]
    fn index(&self, at: OccurrenceId) -> &Occurrence {
        &self.occurrences[at.index()]
    }
}

impl IndexMut<OccurrenceId> for Tree {
    #[inline]
    fn index_mut(&mut self, at: OccurrenceId) -> &mut Occurrence {
        &mut self.occurrences[at.index()]
    }
}
