//! Timelines and controllers. Clocks and tracks are the animation crate's; which of them applies where is decided here.

use std::collections::HashMap;

use kulisse_animation::{Animation, Channel, Clip, Sample, Timeline as Clock, TimelineSettings};

use super::model::*;
use super::walker::{Pass, Visit, occurrences, walk};

#[derive(Default)]
pub(super) struct Logic {
    pub(super) animations: Vec<Animation>,
    /// Each with whether it was active in the last tick.
    clocks: HashMap<Index, (Clock, bool)>,
}

impl Logic {
    pub(super) fn clock(&mut self, index: Index, timeline: Timeline) -> &mut (Clock, bool) {
        let mut settings = TimelineSettings::once(0.0, timeline.end.into());
        settings.loops = timeline.loops;
        let entry = self.clocks.entry(index).or_insert_with(|| (Clock::new(settings), false));
        if entry.0.settings() != Clock::new(settings).settings() {
            entry.0.set_settings(settings);
        }
        entry
    }

    pub(super) fn tick(&mut self, model: &mut Model, seconds: f64) {
        let visits = walk(model, Pass::Logic);
        for index in model.subtree(0) {
            let Kind::Timeline(timeline) = model.nodes[index].kind else { continue };
            let is_active = visits.iter().any(|visit| visit.node == index && visit.enters);
            let (clock, was_active) = self.clock(index, timeline);
            match (std::mem::replace(was_active, is_active), is_active) {
                (false, true) if timeline.starts => clock.start(),
                (true, false) if timeline.stops => clock.stop(),
                _ => {}
            }
            clock.advance(if runs(&visits, index) { seconds } else { 0.0 });
        }
        self.apply_controllers(model);
    }

    /// Attribute keys apply in the order of their nodes' last occurrences, and transform keys after all of those.
    pub(super) fn apply_controllers(&mut self, model: &mut Model) {
        let all = occurrences(model, usize::MAX).unwrap();
        let mut controlled = model.subtree(0);
        controlled.retain(|&node| model.nodes[node].controller.is_some());
        controlled.sort_by_key(|node| all.iter().rposition(|other| other == node));

        let mut visits = walk(model, Pass::Logic);
        for apply in [apply_attribute_keys, apply_transform_keys] {
            for &index in &controlled {
                let controller = model.nodes[index].controller.unwrap();
                let followed = visits.iter().rev().filter(|visit| visit.node == index).find_map(|visit| {
                    let current =
                        controller.units.iter().filter_map(|&unit| visit.state.get(&Register::Timeline(unit)));
                    let found = current.copied().find_map(|node| match model.living(node)? {
                        Kind::Timeline(timeline) if timeline.mask & controller.mask != 0 => Some((node, timeline)),
                        _ => None,
                    });
                    found.filter(|&(node, _)| !visit.is_frozen || !runs(&visits, node))
                });
                let Some((clock, timeline)) = followed else { continue };
                let time = self.clock(clock, timeline).0.time() as f32 * controller.time_scale + controller.time_offset;
                let clip = match self.animations[controller.animation].clips() {
                    [only] => Some(only),
                    clips => clips.get(timeline.clip),
                };
                if clip.is_some_and(|clip| apply(&mut model.nodes[index], clip, time)) {
                    visits = walk(model, Pass::Logic);
                }
            }
        }
    }
}

fn runs(visits: &[Visit], timeline: Index) -> bool {
    visits.iter().any(|visit| visit.node == timeline && visit.enters && !visit.is_frozen)
}

/// Says whether the logic pass may now take another way.
fn apply_attribute_keys(node: &mut Node, clip: &Clip, time: f32) -> bool {
    let was_active = node.active;
    for channel in clip.channels().iter() {
        match (channel, clip.sample(channel, time).unwrap(), &mut node.kind) {
            (Channel::Active, Sample::Bool(active), _) => node.active = active,
            (Channel::Visible, Sample::Bool(visible), _) => node.visible = visible,
            (Channel::Index, Sample::Int(index), kind @ (Kind::SwitchByIndex(_) | Kind::SwitchByChild(_))) => {
                *kind = Kind::SwitchByIndex(index);
            }
            (Channel::Index, Sample::Int(index), Kind::Geometry(Geometry { form: Form::Sprite(shown), .. })) => {
                *shown = index
            }
            (Channel::DepthOrder, Sample::Int(order), kind) if kind.moves() => node.depth_order = order,
            (Channel::DiffuseColor, Sample::Color(color), Kind::Parameters { red, .. } | Kind::Light { red, .. }) => {
                *red = color.x;
            }
            (Channel::Scale, Sample::Vector(size), Kind::Geometry(geometry)) => geometry.size = size,
            (Channel::Scale, Sample::Vector(size), Kind::Button { scale, .. }) => *scale = size,
            _ => {}
        }
    }
    node.active != was_active || matches!(node.kind, Kind::SwitchByIndex(_))
}

fn apply_transform_keys(node: &mut Node, clip: &Clip, time: f32) -> bool {
    for channel in clip.channels().iter() {
        match (channel, clip.sample(channel, time).unwrap()) {
            (Channel::Position, Sample::Vector(position)) if node.kind.moves() => node.position = position,
            (Channel::Rotation, Sample::Rotation(turn)) if node.kind.moves() => node.turn = Turn::Quaternion(turn),
            (Channel::Scale, Sample::Vector(scale)) if node.kind.scales() => node.scale = scale,
            _ => {}
        }
    }
    false
}
