//! All that a spawn writes about a node, gathered from the tables so that it can be put back.

use std::mem::replace;
use std::num::NonZeroU32;

use foldhash::HashMap;
use glam::Mat3;
use kulisse_animation::Transform;

use crate::NodeId;
use crate::node::common::{ControllerSettings, Orientation};
use crate::node::layout::Anchoring;
use crate::node::registry::TypeIndex;
use crate::scene::Scene;
use crate::scene::save::Leftovers;
use crate::scene::spawn::{Blueprint, Expanded};
use crate::tables::{Is, NodeRecord, OccurrenceId};

/// Where a node comes from. It follows the file even if the node is written as before.
#[derive(Default)]
pub(super) struct Source {
    origin: Option<(u32, NonZeroU32)>,
    template: Option<Blueprint>,
    reference: Option<NodeId>,
    expanded: Option<Expanded>,
}

/// Its type, and the values of its attributes.
pub(super) struct Values {
    /// The controller and the origin do not count.
    pub(super) record: NodeRecord,
    pub(super) controller: ControllerSettings,
    local: (Transform, Option<Mat3>),
    orientation: Option<Orientation>,
    anchoring: Option<Anchoring>,
    leftovers: Option<Leftovers>,
}

impl Values {
    /// Those of a node that is given no attribute.
    pub(super) fn new(scene: &mut Scene, type_index: TypeIndex) -> Self {
        let row = scene.columns[usize::from(type_index)].insert();
        let (record, local) = (NodeRecord { type_index, row, ..NodeRecord::default() }, (Transform::IDENTITY, None));
        let (controller, orientation, anchoring, leftovers) = Default::default();
        Self { record, controller, local, orientation, anchoring, leftovers }
    }

    pub(super) fn discard(self, scene: &mut Scene) {
        scene.columns[usize::from(self.record.type_index)].remove(self.record.row);
    }
}

impl Source {
    pub(super) fn discard(self, scene: &mut Scene) {
        scene.release_origin(self.origin);
    }
}

impl Scene {
    pub(super) fn exchange_source(&mut self, home: OccurrenceId, new: Source) -> Source {
        Source {
            origin: self.tree.change_node(home, |node| replace(&mut node.origin, new.origin)),
            template: exchange(&mut self.templates, home, new.template),
            reference: exchange(&mut self.references, home, new.reference),
            expanded: exchange(&mut self.instances, home, new.expanded),
        }
    }

    /// The node must have no mirrors.
    pub(super) fn exchange_values(&mut self, home: OccurrenceId, new: Values) -> Values {
        let (occurrence, record) = (self.tree[home], self.tree.node(home));
        let controller = self.controllers.settings(record.controller);
        self.tree.change_node(home, |node| {
            let NodeRecord { controller: row, origin, defines_something, .. } = record;
            *node = NodeRecord { controller: row, origin, defines_something, ..new.record };
            if controller != new.controller {
                *self.controllers.settings_mut(&mut node.controller) = new.controller;
            }
        });
        let slot = occurrence.is.contains(Is::TRANSFORMING).then_some(occurrence.anchor);
        let local =
            slot.map_or((Transform::IDENTITY, None), |it| (self.transforms.local(it), self.transforms.basis(it)));
        self.for_each_slot(home, |transforms, slot| {
            transforms.set_local(slot, new.local.0);
            transforms.set_basis(slot, new.local.1);
        });
        Values {
            record,
            controller,
            local,
            orientation: exchange(&mut self.orientations, home, new.orientation),
            anchoring: exchange(&mut self.layout.anchors, home, new.anchoring),
            leftovers: exchange(&mut self.leftovers, home, new.leftovers),
        }
    }
}

fn exchange<T>(table: &mut HashMap<OccurrenceId, T>, home: OccurrenceId, new: Option<T>) -> Option<T> {
    match new {
        Some(new) => table.insert(home, new),
        None => table.remove(&home),
    }
}
