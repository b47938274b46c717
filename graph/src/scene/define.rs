//! Enters what a node is, as opposed to what it does where it occurs, into the tables.

use kulisse_resource::render::Parameters;

use super::Scene;
use crate::NodeId;
use crate::node::{Definition, definition};
use crate::tables::OccurrenceId;

impl Scene {
    /// Takes in a change to a node's attributes.
    pub(super) fn refresh(&mut self, home: OccurrenceId) {
        if self.define(home) {
            self.walk_everything();
        } else {
            let mut cursor = Some(home);
            while let Some(at) = cursor {
                self.walk_from(at);
                cursor = self.tree[at].next_mirror;
            }
        }
        self.finish_edit();
    }

    /// Records a node's definition, placement and sound. Says whether nodes anywhere may now resolve otherwise.
    pub(super) fn define(&mut self, home: OccurrenceId) -> bool {
        let (node, mut effects) = (self.tree.id(home), self.resolve(home));
        self.definitions.set_target(node, effects.places);
        self.voices.set(node, effects.sequence.take());
        let definition = effects.definition.take();
        self.spare_effects = Some(effects);
        self.set_definition(node, definition)
    }

    /// The opposite of [`Self::define`].
    pub(super) fn undefine(&mut self, node: NodeId) {
        self.definitions.set_target(node, None);
        self.voices.set(node, None);
        self.set_definition(node, None);
    }

    /// Takes in resources that were replaced or removed.
    pub(super) fn follow_library(&mut self) {
        if std::mem::replace(&mut self.library_revision, self.library.revision()) == self.library_revision {
            return;
        }
        for home in self.tree.subtree(OccurrenceId::ROOT).filter(|&at| self.tree.is_home(at)).collect::<Vec<_>>() {
            let node = self.tree.id(home);
            if let Some(timeline) = self.definitions.timeline(node).filter(|timeline| timeline.animation.is_some()) {
                self.define_clock(node, &timeline.clone());
            }
        }
        // The table holds on to every clip that it has baked, so it is filled anew with those that are still played.
        self.controllers.clips = Default::default();
        self.unsettle_controllers(|_, _| true);
        self.drawing.uploads_may_be_unused();
        self.drawables.needs_plan = true;
        self.walk_everything();
        self.finish_edit();
    }

    fn set_definition(&mut self, node: NodeId, new: Option<Definition>) -> bool {
        if self.definitions.get(node) == new.as_ref() {
            return false;
        }
        let old = self.definitions.set(node, new.clone());
        match (&old, &new) {
            (_, Some(Definition::Parameters(values))) => self.drawables.parameters.set(Some(node), *values),
            (Some(Definition::Parameters(_)), None) => self.drawables.parameters.set(Some(node), Parameters::default()),
            (_, Some(Definition::Timeline(timeline))) => self.define_clock(node, timeline),
            (Some(Definition::Timeline(_)), None) => self.clocks.undefine(node),
            (Some(Definition::Program(_) | Definition::Material(_)), _) => self.drawables.needs_plan = true,
            (Some(Definition::Texture(_)), _) => {
                self.drawables.needs_plan = true;
                self.drawing.uploads_may_be_unused();
            }
            // The others are read afresh in each frame.
            _ => {}
        }
        match (old, new) {
            (Some(Definition::Material(old)), Some(Definition::Material(new))) => old.camera_slot != new.camera_slot,
            (Some(Definition::Timeline(old)), Some(Definition::Timeline(new))) => {
                if old.trigger_mask != new.trigger_mask {
                    self.unsettle_controllers(|_, _| true);
                } else if (old.clip_index, old.clip_name) != (new.clip_index, new.clip_name) {
                    self.unsettle_controllers(|_, timeline| timeline == Some(node));
                }
                false
            }
            _ => false,
        }
    }

    fn define_clock(&mut self, node: NodeId, timeline: &definition::Timeline) {
        let mut settings = timeline.settings;
        let animation = timeline.animation.and_then(|handle| self.library.get(handle));
        if let Some(clip) = animation.and_then(|animation| timeline.clip_of(animation)) {
            (settings.start_time, settings.end_time) = (clip.start().into(), clip.end().into());
        }
        self.clocks.define(node, timeline, settings);
    }
}
