//! Controllers: what joins a node, a clip and a clock.
//!
//! Keys for the inherited transform become a player in the node's own lane of the transform tables, and are sampled
//! eight at a time. All other keys go through the attribute table, one node at a time.

use std::sync::Arc;

use foldhash::HashSet;
use kulisse_animation::{Channel, Channels, Clip, ClipTable, Player, Sample};
use kulisse_resource::AnyHandle;

use super::Scene;
use crate::NodeId;
use crate::node::common::ControllerSettings;
use crate::node::{Register, Value};
use crate::tables::{Is, Link, OccurrenceId};

#[derive(Default)]
struct Controller {
    /// Its node, once it has been settled.
    home: Option<OccurrenceId>,
    settings: ControllerSettings,
    /// The clock that it follows.
    clock: Link,
    /// The clip that this clock selects, if the animation has it.
    clip: Option<Arc<Clip>>,
    /// Whether it is among the `drivers`.
    is_driver: bool,
    /// Whether it must be applied even if its clock stands still.
    is_due: bool,
}

#[derive(Default)]
pub(super) struct Controllers {
    pub(super) clips: ClipTable,
    rows: Vec<Controller>,
    free: Vec<u32>,
    /// The nodes whose controllers can write attributes. Removed ones linger until the next tidying.
    ///
    /// Each has the label of its last occurrence, which puts it after all that lead to it, references included.
    drivers: Vec<(u64, NodeId)>,
    /// The nodes with a controller that are frozen somewhere.
    frozen: HashSet<OccurrenceId>,
    is_tidy: bool,
    any_is_due: bool,
}

impl Controllers {
    pub(super) fn settings(&self, row: Option<u32>) -> ControllerSettings {
        row.map(|row| self.rows[row as usize].settings).unwrap_or_default()
    }

    /// The settings in `row`, which is filled in if the node has no controller yet.
    pub(super) fn settings_mut(&mut self, row: &mut Option<u32>) -> &mut ControllerSettings {
        let row = *row.get_or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.rows.push(Controller::default());
                self.rows.len() as u32 - 1
            })
        });
        &mut self.rows[row as usize].settings
    }

    /// The nodes that have a controller.
    pub(super) fn homes(&self) -> impl Iterator<Item = OccurrenceId> {
        self.rows.iter().filter_map(|controller| controller.home)
    }

    /// Notes that nodes have changed their order.
    pub(super) fn untidy(&mut self) {
        self.is_tidy = false;
    }
}

impl Scene {
    /// Finds the clock and the clip of a node's controller, and hands its transform keys to the tables.
    pub(super) fn settle_controller(&mut self, home: OccurrenceId) {
        let Some(row) = self.tree.node(home).controller else { return };
        let settings = self.controllers.settings(Some(row));
        match self.tree.occurrences_that(home, Is::FROZEN).next() {
            Some(_) => self.controllers.frozen.insert(home),
            None => self.controllers.frozen.remove(&home),
        };
        self.readers.animations.extend(settings.animation.map(AnyHandle::from));
        let animation = settings.animation.and_then(|handle| self.library.get(handle));
        let timeline = animation.and_then(|_| self.timeline_for(home, &settings));
        let clock = timeline.and_then(|timeline| self.clocks.follow(timeline));
        let clip = animation.and_then(|animation| self.definitions.timeline(timeline)?.clip_of(animation)).cloned();

        let node_type = self.type_of(home);
        let (placing, driving) =
            (settings.channels & node_type.traits.transform, settings.channels & node_type.driven_channels);
        let clips = animation.map_or(&[][..], |animation| animation.clips());
        let is_driver = clips.iter().any(|clip| !(clip.channels() & driving).is_empty());
        let placed = clip.as_ref().map_or(Channels::NONE, |clip| clip.channels() & placing);
        let player = clock.zip(clip.as_ref()).filter(|_| !placed.is_empty()).map(|(clock, clip)| {
            let mut player = Player::new(self.controllers.clips.insert(clip, placing), clock);
            (player.speed, player.offset, player.looping) = (settings.time_scale, settings.offset(), settings.looping);
            player
        });

        let controller = &mut self.controllers.rows[row as usize];
        (controller.home, controller.clip) = (Some(home), clip);
        if let Some(clock) = std::mem::replace(&mut controller.clock, clock.into()).get() {
            self.clocks.release(clock);
        }
        if is_driver && !std::mem::replace(&mut controller.is_driver, true) {
            self.controllers.drivers.push((0, self.tree.id(home)));
            self.controllers.untidy();
        }
        self.reapply_controller(home);
        if player.is_some() {
            self.note_keys(home, placed);
        }
        self.for_each_slot(home, |transforms, slot| {
            transforms.set_player(slot, player);
            if !(placed & Channels::ROTATION).is_empty() {
                transforms.set_basis(slot, None);
            }
        });
    }

    /// Has a node's controller write its attributes again, as keys replace whatever else was set.
    pub(super) fn reapply_controller(&mut self, home: OccurrenceId) {
        if let Some(row) = self.tree.node(home).controller {
            let controller = &mut self.controllers.rows[row as usize];
            controller.is_due = controller.is_driver;
            self.controllers.any_is_due |= controller.is_driver;
        }
    }

    /// Has those controllers settled again that `is_affected` picks by the timeline that they follow.
    pub(super) fn unsettle_controllers(&mut self, is_affected: impl Fn(&Self, Option<NodeId>) -> bool) {
        for row in 0..self.controllers.rows.len() {
            let Controller { home, clock, .. } = self.controllers.rows[row];
            let timeline = clock.get().and_then(|clock| self.clocks.node_of(clock));
            if let Some(home) = home.filter(|_| is_affected(self, timeline)) {
                self.unsettle(home);
            }
        }
    }

    pub(super) fn unsettle_frozen_controllers(&mut self) {
        let frozen = std::mem::take(&mut self.controllers.frozen);
        frozen.iter().for_each(|&home| self.unsettle(home));
        self.controllers.frozen = frozen;
    }

    /// Notes that a node has gained or lost a mirror, which can change when its controller is applied.
    pub(super) fn reorder_controller(&mut self, home: OccurrenceId) {
        let row = self.tree.node(home).controller;
        self.controllers.is_tidy &= !row.is_some_and(|row| self.controllers.rows[row as usize].is_driver);
    }

    pub(super) fn remove_controller(&mut self, home: OccurrenceId) {
        let Some(row) = self.tree.change_node(home, |node| node.controller.take()) else { return };
        let controller = std::mem::take(&mut self.controllers.rows[row as usize]);
        if let Some(clock) = controller.clock.get() {
            self.clocks.release(clock);
        }
        self.controllers.is_tidy &= !controller.is_driver;
        self.controllers.frozen.remove(&home);
        self.controllers.free.push(row);
    }

    /// Applies the keys that write attributes. Ancestors come first, so a subtree that one activates runs at once.
    pub(super) fn drive_attributes(&mut self) {
        if !std::mem::replace(&mut self.controllers.is_tidy, true) {
            self.controllers.drivers.retain(|&(_, node)| self.tree.home_of(node).is_some());
            for (label, node) in &mut self.controllers.drivers {
                *label = self.tree.occurrences(node.home).map(|at| self.tree[at].label).max().unwrap_or_default();
            }
            self.controllers.drivers.sort_unstable_by_key(|&(label, _)| label);
        }
        if std::mem::take(&mut self.controllers.any_is_due) || self.clocks.changes().is_some() {
            for index in 0..self.controllers.drivers.len() {
                self.drive(self.controllers.drivers[index].1.home);
            }
        }
    }

    fn drive(&mut self, home: OccurrenceId) {
        let node = self.tree.node(home);
        let Some(controller) = node.controller.map(|row| &mut self.controllers.rows[row as usize]) else { return };
        let (Some(clock), Some(clip)) = (controller.clock.get(), &controller.clip) else { return };
        let has_ticked = self.clocks.changes().is_some_and(|changes| changes[clock as usize]);
        if !std::mem::take(&mut controller.is_due) && !has_ticked {
            return;
        }
        let (settings, clip, registry) = (controller.settings, clip.clone(), self.registry.clone());
        let time = settings.clip_time(self.clocks.times()[clock as usize], &clip);

        let (node_type, mut has_changed) = (registry.at(node.type_index), false);
        for (index, attribute) in node_type.driven.iter().map(|&index| (index, &node_type.attributes()[index])) {
            let value = attribute.channel().and_then(|channel| sample(&clip, channel, settings.channels, time));
            if let Some((value, old)) = value.map(|it| (it, self.read(home, attribute))).filter(|(new, old)| new != old)
            {
                self.note_attribute(self.tree.id(home), index, old, &value);
                self.write(home, attribute, value);
                has_changed = true;
            }
        }
        if has_changed {
            self.refresh(home);
        }
    }

    /// Whether any keys can make a subtree active or inactive.
    pub(super) fn has_keys_that_switch(&self) -> bool {
        self.controllers.rows.iter().filter(|controller| controller.is_driver).any(|controller| {
            let animation = controller.settings.animation.and_then(|handle| self.library.get(handle));
            animation.is_some_and(|it| it.clips().iter().any(|clip| clip.channels().contains(Channel::Active)))
                || controller.home.is_some_and(|home| self.tree[home].is.contains(Is::CHOOSING))
        })
    }

    /// What a node's volume keys give when `timeline` is at `time`, if they follow that one.
    pub(super) fn keyed_volume(&self, home: OccurrenceId, timeline: NodeId, time: f64) -> Option<f32> {
        let Controller { settings, clock, clip, .. } =
            &self.controllers.rows[self.tree.node(home).controller? as usize];
        let clip =
            clip.as_ref().filter(|_| clock.get().and_then(|clock| self.clocks.node_of(clock)) == Some(timeline))?;
        let time = settings.clip_time(time as f32 + self.definitions.timeline(timeline)?.time_offset, clip);
        match clip.sample(Channel::Volume, time).filter(|_| settings.channels.contains(Channel::Volume))? {
            Sample::Float(volume) => Some(volume),
            _ => None,
        }
    }

    /// The timeline at the last place where the logic pass reaches the node under one that it responds to.
    ///
    /// Where the node is frozen, a timeline that runs on does not count.
    pub(super) fn timeline_for(&self, home: OccurrenceId, settings: &ControllerSettings) -> Option<NodeId> {
        let responds = |&node: &NodeId| {
            self.definitions.timeline(node).is_some_and(|timeline| timeline.trigger_mask & settings.response_mask != 0)
        };
        let found = self.tree.occurrences_that(home, Is::REACHED).filter_map(|occurrence| {
            let current = |unit| self.states.node(occurrence.findings.state_before, Register::timeline(unit));
            let timeline = settings.units().filter_map(current).find(responds)?;
            let holds_still = occurrence.is.contains(Is::FROZEN) && self.tree.running(timeline.home).next().is_some();
            (!holds_still).then_some((occurrence.label, timeline))
        });
        found.max_by_key(|&(label, _)| label).map(|(_, timeline)| timeline)
    }
}

impl ControllerSettings {
    fn clip_time(&self, clock_time: f32, clip: &Clip) -> f32 {
        let time = clock_time * self.time_scale + self.offset();
        if self.looping { clip.wrap(time) } else { time }
    }
}

/// The value that a clip has for an attribute driven by `channel`.
fn sample(clip: &Clip, channel: Channel, allowed: Channels, time: f32) -> Option<Value> {
    let of = |channel| allowed.contains(channel).then(|| clip.sample(channel, time)).flatten();
    let axis = [Channel::ScaleX, Channel::ScaleY, Channel::ScaleZ].iter().position(|&component| component == channel);
    Some(match of(channel).or_else(|| axis.and_then(|_| of(Channel::Scale)))? {
        Sample::Bool(value) => value.into(),
        Sample::Int(value) => value.into(),
        Sample::Float(value) => value.into(),
        Sample::Color(color) => Value::Color(color.into()),
        Sample::Vector(vector) => vector[axis?].into(),
        _ => return None,
    })
}
