//! The tree of occurrences.
//!
//! A node occurs once for each path that leads to it. Its *home* is the occurrence that no reference leads to,
//! and shares its number with the node; the others are its *mirrors*. So the homes alone are the author's tree.

use std::iter::successors;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::{Slot, State};
use crate::NodeId;
use crate::node::common::Flags;
use crate::node::registry::TypeIndex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OccurrenceId(NonZeroU32);

impl OccurrenceId {
    pub(crate) const ROOT: Self = Self(NonZeroU32::MIN);

    pub(crate) fn new(number: u32) -> Option<Self> {
        NonZeroU32::new(number).map(Self)
    }

    pub(crate) fn number(self) -> u32 {
        self.0.get()
    }

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize
    }
}

bitflags::bitflags! {
    /// What holds for an occurrence.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Is: u32 {
        const ALIVE = 1;
        const VISIBLE = 1 << 1;
        const ACTIVE = 1 << 2;
        /// The logic pass gets to it, so its controller runs even if its own `active` flag is off.
        const REACHED = 1 << 3;
        /// Its `anchor` is its own.
        const TRANSFORMING = 1 << 4;
        /// It lists children: the one that is shown, or with `EXCLUDING` those that are not.
        const CHOOSING = 1 << 5;
        const FENCING = 1 << 6;
        /// It writes a register for its children alone.
        const SCOPING = 1 << 7;
        /// It writes a register for the rest of the walk.
        const LEAKING = 1 << 8;
        /// The mirror that a reference leads to directly.
        const REFERENCED = 1 << 9;
        /// New or moved: nothing that it remembers of an earlier walk counts.
        const STALE = 1 << 10;
        /// The walk has entered it and not yet left.
        const OPEN = 1 << 11;
        /// What its children inherit has changed, so the walk must enter each of them.
        const BEQUEATHING = 1 << 12;
        /// On a home: the node's controller or clock awaits the end of the edit.
        const UNSETTLED = 1 << 13;
        const EXCLUDING = 1 << 14;
        /// It or an ancestor is paused.
        const FROZEN = 1 << 15;
        /// It lines up its children.
        const ALIGNING = 1 << 16;
        /// It or an ancestor hosts anchors.
        const ON_SCREEN = 1 << 17;
        /// It hosts them itself, and so stands at the origin whatever is above it.
        const HOSTING = 1 << 21;
        const ANCHORED = 1 << 18;
        const TRACKING = 1 << 19;
        /// It has a transform above its own, which layout, tracking or a model writes.
        const SHIFTED = 1 << 20;
        /// It shows a model.
        const POSING = 1 << 22;
        /// It has stated something about a model above it.
        const DEPENDENT = 1 << 23;
        /// It follows a joint of that model.
        const ATTACHED = 1 << 24;
    }
}

/// One visit of a node by the walk, with what the walk found there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occurrence {
    pub(crate) home: OccurrenceId,
    pub(crate) parent: Option<OccurrenceId>,
    pub(crate) first_child: Option<OccurrenceId>,
    pub(crate) last_child: Option<OccurrenceId>,
    pub(crate) previous: Option<OccurrenceId>,
    pub(crate) next: Option<OccurrenceId>,
    /// The occurrences of one node form a list that starts at its home.
    pub(crate) next_mirror: Option<OccurrenceId>,
    previous_mirror: Option<OccurrenceId>,
    /// Ascends in document order.
    pub(crate) label: u64,
    pub(crate) state_before: State,
    /// What its drawables and its first child see.
    pub(crate) state_inside: State,
    pub(crate) state_after: State,
    /// Its own transform, or else the nearest one above it.
    pub(crate) anchor: Slot,
    /// Summed over its ancestors.
    pub(crate) depth_order: i32,
    pub(crate) first_drawable: Option<u32>,
    pub(crate) depth: u32,
    pub(crate) is: Is,
}

impl Occurrence {
    /// What the root inherits from.
    pub(crate) const ABOVE_ROOT: Self = Self::new(OccurrenceId::ROOT, Is::VISIBLE.union(Is::ACTIVE));

    const fn new(home: OccurrenceId, is: Is) -> Self {
        Self {
            home,
            parent: None,
            first_child: None,
            last_child: None,
            previous: None,
            next: None,
            next_mirror: None,
            previous_mirror: None,
            label: 0,
            state_before: State::EMPTY,
            state_inside: State::EMPTY,
            state_after: State::EMPTY,
            anchor: Slot::WORLD,
            depth_order: 0,
            first_drawable: None,
            depth: 0,
            is,
        }
    }
}

/// What all occurrences of a node share.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NodeRecord {
    pub(crate) type_index: TypeIndex,
    /// Another type stands in for it.
    pub(crate) has_unknown_tag: bool,
    pub(crate) has_anchor: bool,
    pub(crate) defines_something: bool,
    /// Its row in the column of its type.
    pub(crate) row: u32,
    pub(crate) flags: Flags,
    pub(crate) controller: Option<u32>,
    /// A description, and the element of it that the node was made from. The root element makes no node.
    pub(crate) origin: Option<(u32, NonZeroU32)>,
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
    nodes: Vec<NodeRecord>,
    handles: Vec<Handle>,
    free: Vec<OccurrenceId>,
    /// Counts the changes to links.
    pub(crate) revision: u64,
}

impl Tree {
    /// A tree with only its root.
    pub(crate) fn new(root: NodeRecord) -> Self {
        let mut tree =
            Self { occurrences: Vec::new(), nodes: Vec::new(), handles: Vec::new(), free: Vec::new(), revision: 0 };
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
        let home = self.allocate(None);
        self.nodes[home.index()] = node;
        home
    }

    /// Adds a mirror of a node, not yet linked.
    pub(crate) fn add_mirror(&mut self, home: OccurrenceId) -> OccurrenceId {
        let mirror = self.allocate(Some(home));
        let next = self[home].next_mirror.replace(mirror);
        (self[mirror].previous_mirror, self[mirror].next_mirror) = (Some(home), next);
        if let Some(next) = next {
            self[next].previous_mirror = Some(mirror);
        }
        mirror
    }

    /// Frees a mirror, or a home that has none. Its links stay readable until the next addition.
    pub(crate) fn free(&mut self, at: OccurrenceId) {
        let Occurrence { previous_mirror, next_mirror, .. } = self[at];
        if let Some(previous) = previous_mirror {
            self[previous].next_mirror = next_mirror;
        }
        if let Some(next) = next_mirror {
            self[next].previous_mirror = previous_mirror;
        }
        self[at].is = Is::empty();
        let handle = &mut self.handles[at.index()];
        *handle =
            Handle { generation: handle.generation.checked_add(1).unwrap_or(NonZeroU32::MIN), shortcut: Slot::WORLD };
        self.free.push(at);
    }

    /// Makes `at` a child of `parent`, before the child `next` or else last.
    pub(crate) fn link(&mut self, at: OccurrenceId, parent: OccurrenceId, next: Option<OccurrenceId>) {
        self.revision += 1;
        let previous = self.link_back(parent, next).replace(at);
        *self.link_forward(parent, previous) = Some(at);
        let (depth, linked) = (self[parent].depth + 1, &mut self[at]);
        (linked.parent, linked.previous, linked.next, linked.depth) = (Some(parent), previous, next, depth);
    }

    pub(crate) fn unlink(&mut self, at: OccurrenceId) {
        let Occurrence { parent: Some(parent), previous, next, .. } = self[at] else { return };
        self.revision += 1;
        *self.link_back(parent, next) = previous;
        *self.link_forward(parent, previous) = next;
        (self[at].parent, self[at].previous, self[at].next) = (None, None, None);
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
        self.handles[home.index()].shortcut = slot.unwrap_or(Slot::WORLD);
    }

    /// The node that occurs at `at`.
    pub(crate) fn id(&self, at: OccurrenceId) -> NodeId {
        let home = self[at].home;
        NodeId { home, generation: self.handles[home.index()].generation }
    }

    pub(crate) fn is_home(&self, at: OccurrenceId) -> bool {
        self[at].home == at
    }

    pub(crate) fn node(&self, home: OccurrenceId) -> &NodeRecord {
        &self.nodes[home.index()]
    }

    pub(crate) fn node_mut(&mut self, home: OccurrenceId) -> &mut NodeRecord {
        &mut self.nodes[home.index()]
    }

    /// A node's home and mirrors.
    pub(crate) fn occurrences(&self, home: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        successors(Some(home), |&at| self[at].next_mirror)
    }

    /// Those of a node's occurrences for which all of `is` holds.
    pub(crate) fn occurrences_that(&self, home: OccurrenceId, is: Is) -> impl Iterator<Item = &Occurrence> {
        self.occurrences(home).map(|at| &self[at]).filter(move |occurrence| occurrence.is.contains(is))
    }

    /// Whether any of a node's occurrences is visible.
    pub(crate) fn is_shown(&self, home: OccurrenceId) -> bool {
        self.occurrences_that(home, Is::VISIBLE).next().is_some()
    }

    /// Those of a node's occurrences that are active and not frozen.
    pub(crate) fn running(&self, home: OccurrenceId) -> impl Iterator<Item = &Occurrence> {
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
        let alive = self.occurrences.iter().filter(|occurrence| occurrence.is.contains(Is::ALIVE));
        alive.flat_map(|occurrence| [occurrence.state_before, occurrence.state_inside, occurrence.state_after])
    }

    fn allocate(&mut self, home: Option<OccurrenceId>) -> OccurrenceId {
        let at = self.free.pop().or_else(|| self.grow()).expect("the node limit is below 2³²");
        self[at] = Occurrence::new(home.unwrap_or(at), Is::ALIVE | Is::STALE);
        at
    }

    fn grow(&mut self) -> Option<OccurrenceId> {
        self.occurrences.push(Occurrence::new(OccurrenceId::ROOT, Is::empty()));
        self.nodes.push(NodeRecord::default());
        self.handles.push(Handle { generation: NonZeroU32::MIN, shortcut: Slot::WORLD });
        OccurrenceId::new(u32::try_from(self.occurrences.len() - 1).ok()?)
    }

    /// The link that leads back from `next`, or from the end of the children.
    fn link_back(&mut self, parent: OccurrenceId, next: Option<OccurrenceId>) -> &mut Option<OccurrenceId> {
        if let Some(next) = next { &mut self[next].previous } else { &mut self[parent].last_child }
    }

    /// The link that leads on from `previous`, or from the start of the children.
    fn link_forward(&mut self, parent: OccurrenceId, previous: Option<OccurrenceId>) -> &mut Option<OccurrenceId> {
        if let Some(previous) = previous { &mut self[previous].next } else { &mut self[parent].first_child }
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
