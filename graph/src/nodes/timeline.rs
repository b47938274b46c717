//! The timeline node.

use super::below;
use crate::field;
use crate::node::{Declaration, Definition, DefinitionKind, Effects, Field, Node, Register, definition};

/// A clock for its subtree. `Scene::timeline_mut` starts and stops it.
#[derive(Default)]
pub struct Timeline {
    timeline: definition::Timeline,
    time_shift: f32,
    unit: u8,
}

impl Node for Timeline {
    fn declare(node: &mut Declaration<Self>) {
        // Attributes have the precision of key times, so that a range can end exactly on a key.
        macro_rules! real {
            ($name:ident) => {
                Field::new(
                    |node: &Self| node.timeline.settings.$name as f32,
                    |node, value| node.timeline.settings.$name = value.into(),
                )
            };
            (optional $name:ident) => {
                Field::new(
                    |node: &Self| node.timeline.settings.$name.map(|value| value as f32),
                    |node, value| node.timeline.settings.$name = value.map(f64::from),
                )
            };
        }
        node.attribute("startTime", real!(start_time), "Where it starts and rewinds to, in seconds.");
        node.attribute("endTime", real!(end_time), "Where it stops; before `startTime`, it runs backward.");
        node.attribute(
            "numberOfLoops",
            field!(timeline.settings.loops),
            "How often the loop plays; negative is for ever.",
        );
        node.attribute("loopStartTime", real!(optional loop_start), "Where the loop begins; by default `startTime`.");
        node.attribute("loopEndTime", real!(optional loop_end), "Where the loop ends; by default `endTime`.");
        node.attribute("startLoop", field!(timeline.settings.start_loop), "The loop to begin in; 1 skips the intro.");
        node.attribute("timeScale", real!(time_scale), "Its speed.");
        node.attribute("timeOffset", field!(timeline.time_offset), "Seconds added to the time that controllers see.");
        node.attribute("timeShift", field!(time_shift), "Further seconds added to that time.");
        node.attribute("startOnActivate", field!(timeline.start_on_activate), "Starts it once it is active.");
        node.attribute("stopOnDeactivate", field!(timeline.stop_on_deactivate), "Stops it once it is inactive.");
        node.attribute("autoRewind", field!(timeline.settings.auto_rewind), "Rewinds whenever it stops.");
        node.attribute("animationResourceId", field!(timeline.animation), "Takes the range from a clip of this.");
        node.attribute("clipIndex", field!(timeline.clip_index), "The clip that its controllers sample.");
        node.attribute("clipName", field!(timeline.clip_name), "That clip, by its name.");
        node.attribute("triggerGroupMask", field!(timeline.trigger_mask), "Controllers that share a bit follow it.")
            .bit_mask();
        node.attribute("parentTimelineId", field!(timeline.parent), "Another timeline, which starts and stops it.")
            .links_to(DefinitionKind::Timeline);
        node.attribute("unit", field!(unit), "The unit in which its children find it.")
            .range(below(Register::TIMELINE_UNITS));
        node.unsupported("blendFactor", "1");
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut timeline = self.timeline.clone();
        timeline.time_offset += self.time_shift;
        effects.define(Definition::Timeline(timeline));
        effects.set_for_children(Register::timeline(self.unit), effects.node());
    }
}
