//! One visit of a node by the walk.

use std::num::NonZeroU32;

use crate::tables::{Link, Slot, State};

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
    pub(super) fn index(self) -> usize {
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
        const HOSTING = 1 << 18;
        const ANCHORED = 1 << 19;
        const TRACKING = 1 << 20;
        /// It has a transform above its own, which layout, tracking or a model writes.
        const SHIFTED = 1 << 21;
        /// It shows a model.
        const POSING = 1 << 22;
        /// It has stated something about a model above it.
        const DEPENDENT = 1 << 23;
        /// It follows a joint of that model.
        const ATTACHED = 1 << 24;
    }
}

/// The place of one visit of a node by the walk.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct Occurrence {
    pub(crate) parent: Option<OccurrenceId>,
    pub(crate) first_child: Option<OccurrenceId>,
    /// The sibling before it; for a first child, the last one.
    pub(super) back: OccurrenceId,
    pub(crate) next: Option<OccurrenceId>,
    /// Ascends in document order.
    pub(crate) label: u64,
    /// Its own transform, or else the nearest one above it.
    pub(crate) anchor: Slot,
    pub(crate) depth: u32,
    pub(crate) is: Is,
}

impl Occurrence {
    /// What the root inherits from.
    pub(crate) const ABOVE_ROOT: Self = Self::new(OccurrenceId::ROOT, Is::VISIBLE.union(Is::ACTIVE));

    pub(super) const fn new(at: OccurrenceId, is: Is) -> Self {
        Self { parent: None, first_child: None, back: at, next: None, label: 0, anchor: Slot::WORLD, depth: 0, is }
    }
}

/// What the walk has found at an occurrence. A tree of bare transforms has only the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Findings {
    pub(crate) state_before: State,
    /// What its drawables and its first child see.
    pub(crate) state_inside: State,
    pub(crate) state_after: State,
    /// Summed over its ancestors.
    pub(crate) depth_order: i32,
    pub(crate) first_drawable: Link,
}

/// What most readers want of an occurrence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub(crate) label: u64,
    pub(crate) anchor: Slot,
    pub(crate) is: Is,
    pub(crate) findings: Findings,
}
