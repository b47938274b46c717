//! What playing has changed for good, so that it can be taken back.
//!
//! Most of a scene follows from its clocks. These do not: what a controller leaves behind when it stops, root motion,
//! and the work of hooks.

use foldhash::{HashMap, HashSet};
use glam::{BVec3, Vec3};
use kulisse_animation::{Channel, Channels};

use crate::node::attribute::Owner;
use crate::node::common::Placement;
use crate::node::{Attribute, Value};
use crate::tables::{Is, OccurrenceId};
use crate::{NodeId, Scene};

/// The transform of a node, and by their positions its other attributes.
type State = (Option<Placement>, Vec<(usize, Value)>);

/// A value before playing first changed it, and as playing left it. If it is neither, it has been edited since.
struct Change<T> {
    first: T,
    last: T,
}

impl<T: PartialEq> Change<T> {
    fn after(earlier: Option<Self>, old: T, new: T) -> Self {
        Self { first: earlier.filter(|earlier| earlier.last == old).map_or(old, |earlier| earlier.first), last: new }
    }
}

#[derive(Default)]
pub(in crate::scene) struct History {
    /// By the position in the node's attribute table.
    attributes: HashMap<(NodeId, usize), Change<Value>>,
    placements: HashMap<NodeId, Change<Placement>>,
    /// The channels that players have taken over, and what those held before.
    keyed: HashMap<NodeId, (Channels, Placement)>,
    spawned: Vec<NodeId>,
}

impl Scene {
    /// Makes a change that is part of playing, and notes what it does to the attributes and the transform of a node.
    #[inline]
    pub(in crate::scene) fn played<R>(&mut self, node: NodeId, change: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.history.as_ref().and_then(|_| self.state_of(node));
        let result = change(self);
        if let Some(before) = before {
            self.note_changes(node, before);
        }
        result
    }

    pub(in crate::scene) fn note_spawned(&mut self, node: NodeId) {
        self.history.iter_mut().for_each(|history| history.spawned.push(node));
    }

    /// Called before a player begins to write these channels of a node.
    #[inline]
    pub(in crate::scene) fn note_keys(&mut self, home: OccurrenceId, channels: Channels) {
        let Some(mut history) = self.history.take() else { return };
        let (node, now) = (self.tree.id(home), self.placement_attributes(home));
        let (known, first) = history.keyed.get(&node).copied().unwrap_or((Channels::NONE, now));
        history.keyed.insert(node, (known | channels, mixed(now, first, known)));
        self.history = Some(history);
    }

    /// A value that is given to a node which keys move is also the one to go back to.
    #[inline]
    pub(in crate::scene) fn note_placing(&mut self, home: OccurrenceId, attribute: &Attribute, value: &Value) {
        if let Some((_, first)) = self.history.as_mut().and_then(|history| history.keyed.get_mut(&self.tree.id(home))) {
            (attribute.set)(first, value.clone());
        }
    }

    /// Drops what has been noted of nodes that have been given all their values anew, and perhaps another type.
    pub(in crate::scene) fn forget_history(&mut self, nodes: &[NodeId]) {
        let Some(history) = &mut self.history else { return };
        let nodes: HashSet<NodeId> = nodes.iter().copied().collect();
        history.attributes.retain(|(node, _), _| !nodes.contains(node));
        history.placements.retain(|node, _| !nodes.contains(node));
        history.keyed.retain(|node, _| !nodes.contains(node));
    }

    /// Takes back all that has been noted, and gives the nodes with hooks a fresh start.
    pub(super) fn undo_history(&mut self) {
        let Some(history) = self.history.take() else { return };
        let History { attributes, placements, keyed, spawned } = *history;
        spawned.into_iter().for_each(|node| _ = self.remove(node));

        // The order of a map would differ from run to run, and so would the rows that drawables get.
        let mut attributes = Vec::from_iter(attributes);
        attributes.sort_unstable_by_key(|&((node, index), _)| (node.to_bits(), index));
        let registry = self.registry.clone();
        for ((node, index), Change { first, last }) in attributes {
            let Some(home) = self.tree.home_of(node) else { continue };
            let attribute = &registry.at(self.tree.node(home).type_index).attributes()[index];
            if self.read(home, attribute) == last {
                self.write(home, attribute, first);
                self.reapply_controller(home);
                self.refresh(home);
            }
        }
        for (node, Change { first, last }) in placements {
            if self.contains(node) && self.placement_attributes(node.home) == last {
                self.set_placement(node.home, &first, true);
            }
        }
        for (&node, &(channels, first)) in &keyed {
            if self.contains(node) {
                self.set_placement(node.home, &mixed(self.placement_attributes(node.home), first, channels), true);
                self.unsettle(node.home);
            }
        }
        self.hooked.clone().into_iter().for_each(|node| self.renew(node));
        self.finish_edit();
        self.history = Some(Box::new(History { keyed, ..History::default() }));
    }

    /// Replaces a node's struct by a fresh one with the same attributes.
    fn renew(&mut self, node: NodeId) {
        let Some(home) = self.tree.home_of(node) else { return };
        let (registry, record) = (self.registry.clone(), self.tree.node(home));
        let own = registry.at(record.type_index).attributes().iter().filter(|attribute| attribute.owner == Owner::Node);
        let values: Vec<_> = own.filter(|it| !it.is_shorthand).map(|it| (it, self.read(home, it))).collect();
        let column = &mut self.columns[usize::from(record.type_index)];
        column.remove(record.row);
        self.tree.change_node(home, |node| node.row = column.insert());
        for (attribute, value) in values {
            if self.read(home, attribute) != value {
                self.write(home, attribute, value);
            }
        }
        self.reapply_controller(home);
        self.refresh(home);
    }

    fn state_of(&self, node: NodeId) -> Option<State> {
        let home = self.tree.home_of(node)?;
        let attributes = self.type_of(home).attributes().iter().enumerate();
        let plain =
            attributes.filter(|(_, it)| !it.is_shorthand && !matches!(it.owner, Owner::Name | Owner::Placement));
        let placement = self.tree[home].is.contains(Is::TRANSFORMING).then(|| self.placement_attributes(home));
        Some((placement, plain.map(|(index, attribute)| (index, self.read(home, attribute))).collect()))
    }

    fn note_changes(&mut self, node: NodeId, (old_placement, old_values): (Option<Placement>, Vec<(usize, Value)>)) {
        let Some((placement, values)) = self.state_of(node) else { return };
        if let Some((history, (old, new))) = self.history.as_mut().zip(old_placement.zip(placement))
            && old != new
        {
            let earlier = history.placements.remove(&node);
            history.placements.insert(node, Change::after(earlier, old, new));
        }
        for ((index, old), (_, new)) in old_values.into_iter().zip(values).filter(|(old, new)| old != new) {
            self.note_attribute(node, index, old, &new);
        }
    }

    #[inline]
    pub(in crate::scene) fn note_attribute(&mut self, node: NodeId, index: usize, old: Value, new: &Value) {
        if let Some(history) = &mut self.history {
            let earlier = history.attributes.remove(&(node, index));
            history.attributes.insert((node, index), Change::after(earlier, old, new.clone()));
        }
    }
}

/// `base`, with the `channels` of `other`.
fn mixed(mut base: Placement, other: Placement, channels: Channels) -> Placement {
    let axes = |whole, parts: [Channel; 3]| {
        BVec3::from_array(parts.map(|part| channels.contains(whole) || channels.contains(part)))
    };
    let moved = axes(Channel::Position, [Channel::PositionX, Channel::PositionY, Channel::PositionZ]);
    let scaled = axes(Channel::Scale, [Channel::ScaleX, Channel::ScaleY, Channel::ScaleZ]);
    base.translation = Vec3::select(moved, other.translation, base.translation);
    base.scale.0 = Vec3::select(scaled, other.scale.0, base.scale.0);
    if !(channels & Channels::ROTATION).is_empty() {
        base.orientation = other.orientation;
    }
    base
}
