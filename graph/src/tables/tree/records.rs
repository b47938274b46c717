//! What the tree knows of each node.

use std::num::NonZeroU32;

use crate::node::common::Flags;
use crate::node::registry::TypeIndex;
use crate::tables::{Link, Sparse};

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

/// The part of a [`NodeRecord`] that every node needs.
#[derive(Clone, Copy, Default)]
struct Essentials {
    type_index: TypeIndex,
    /// A bit for each of its truths.
    bits: u8,
}

/// [`NodeRecord`]s by column, so that a scene pays only for the fields that it uses.
#[derive(Default)]
pub(super) struct Records {
    essentials: Vec<Essentials>,
    /// Types without fields need none.
    rows: Sparse<u32>,
    depth_orders: Sparse<i32>,
    controllers: Sparse<Link>,
    origins: Sparse<Option<(u32, NonZeroU32)>>,
}

impl Records {
    pub(super) fn grow(&mut self) {
        self.essentials.push(Essentials::default());
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> NodeRecord {
        let Essentials { type_index, bits } = self.essentials[index];
        let [has_unknown_tag, has_anchor, defines_something, active, visible, paused] =
            std::array::from_fn(|bit| bits >> bit & 1 != 0);
        NodeRecord {
            type_index,
            has_unknown_tag,
            has_anchor,
            defines_something,
            row: self.rows.get(index),
            flags: Flags { active, visible, paused, depth_order: self.depth_orders.get(index) },
            controller: self.controllers.get(index).get(),
            origin: self.origins.get(index),
        }
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, record: NodeRecord) {
        let NodeRecord { type_index, has_unknown_tag, has_anchor, defines_something, row, flags, .. } = record;
        let truths = [has_unknown_tag, has_anchor, defines_something, flags.active, flags.visible, flags.paused];
        let bits = truths.into_iter().rfold(0, |bits, truth| bits << 1 | u8::from(truth));
        self.essentials[index] = Essentials { type_index, bits };
        self.rows.set(index, row);
        self.depth_orders.set(index, flags.depth_order);
        self.controllers.set(index, record.controller.into());
        self.origins.set(index, record.origin);
    }
}
