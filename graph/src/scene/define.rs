//! Enters what a node is, as opposed to what it does where it occurs, into the tables.

use kulisse_resource::AnyHandle;
use kulisse_resource::render::{Parameters, Program};

use super::Scene;
use crate::NodeId;
use crate::node::effects::Stated;
use crate::node::{Definition, definition};
use crate::tables::{Is, MaterialRef, OccurrenceId, Reading};

impl Scene {
    /// Takes in a change to a node's attributes.
    pub(super) fn refresh(&mut self, home: OccurrenceId) {
        let mut effects = self.resolve(home);
        let reaches_far = self.define(home, &mut effects);
        let shows_model = effects.casting.as_ref().is_some_and(|casting| casting.model.is_some());
        self.spare_effects = Some(effects);
        if reaches_far {
            self.walk_everything();
        } else if shows_model != self.tree[home].is.contains(Is::POSING) {
            // What hangs on the nearest model may lie at any depth below.
            self.tree.occurrences(home).collect::<Vec<_>>().into_iter().for_each(|at| self.walk_inserted(at));
        } else {
            self.walk_each_occurrence(home);
        }
        self.finish_edit();
    }

    /// Records all but a node's state and drawables. Says whether nodes anywhere may now resolve otherwise.
    pub(super) fn define(&mut self, home: OccurrenceId, effects: &mut Stated) -> bool {
        let node = self.tree.id(home);
        self.definitions.set_target(node, effects.places);
        self.voices.set(node, effects.sequence.take());
        self.define_figure(node, effects.casting.as_ref().and_then(|casting| casting.model.as_ref()));
        self.layout.set(home, effects.spatial);
        self.pointer.set_area(node, effects.spatial.and_then(|spatial| spatial.area));
        self.has_leaked_a_timeline |= effects.writes.iter().any(|write| write.leaks && write.register.follows_active());
        effects.reads.iter().for_each(|&resource| self.readers.add(resource, node, &self.tree));

        let (defines, has_defined) = (!effects.definitions.is_empty(), self.tree.node(home).defines_something);
        if defines != has_defined {
            self.tree.change_node(home, |node| node.defines_something = defines);
        }
        if !(defines || has_defined) || self.definitions.all(node) == effects.definitions {
            return false;
        }
        let kinds = self.definitions.all(node).iter().map(Definition::kind);
        if kinds.eq(effects.definitions.iter().map(Definition::kind)) {
            return effects.definitions.iter().enumerate().fold(false, |any, (index, new)| {
                let old = self.definitions.replace(node, index, new);
                old.is_some_and(|old| self.redefine(node, Some(&old), Some(new))) | any
            });
        }
        let (old, new) = (self.definitions.set(node, &effects.definitions), &effects.definitions);
        let changed = (0..old.len().max(new.len())).map(|index| (old.get(index), new.get(index)));
        changed.filter(|(old, new)| old != new).fold(false, |any, (old, new)| self.redefine(node, old, new) | any)
    }

    /// The opposite of [`Self::define`].
    pub(super) fn undefine(&mut self, home: OccurrenceId) {
        self.define(home, &mut Stated::default());
        self.typesetter.forget(self.tree.id(home));
    }

    fn redefine(&mut self, node: NodeId, old: Option<&Definition>, new: Option<&Definition>) -> bool {
        match (old, new) {
            (_, Some(Definition::Parameters(values))) => {
                self.drawables.parameters.set(Some(MaterialRef::Node(node)), *values)
            }
            (Some(Definition::Parameters(_)), None) => {
                self.drawables.parameters.set(Some(MaterialRef::Node(node)), Parameters::default())
            }
            (_, Some(Definition::Timeline(timeline))) => self.define_clock(node, timeline),
            (Some(Definition::Timeline(_)), None) => self.clocks.undefine(node),
            (Some(Definition::Camera(old)), Some(Definition::Camera(new))) => {
                self.drawables.needs_plan |= old.role != new.role
            }
            (Some(Definition::Maps(old)), Some(Definition::Maps(new))) if old.textures().eq(new.textures()) => {
                self.drawing.set_mapping(node, new.mapping())
            }
            (Some(Definition::Environment(old)), Some(Definition::Environment(new))) if old.images == new.images => {}
            (Some(Definition::Environment(_)), _) => self.drawing.uploads_may_be_unused(),
            (None, Some(Definition::Environment(_))) => self.drawables.needs_plan = true,
            (Some(Definition::Material(old)), _) if old.script.is_none() => self.drawables.needs_plan = true,
            (Some(Definition::Program(Program::Fixed(_))), _) => self.drawables.needs_plan = true,
            (
                Some(Definition::Material(_) | Definition::Program(_) | Definition::Shader(_) | Definition::Stages(_)),
                _,
            )
            | (_, Some(Definition::FrameBuffer(_)))
            | (Some(Definition::Texture(_) | Definition::Maps(_) | Definition::FrameBuffer(_)), _) => {
                self.drawables.needs_plan = true;
                self.drawing.uploads_may_be_unused();
            }
            // The others are read afresh in each frame.
            _ => {}
        }
        match (old, new) {
            (Some(Definition::Material(old)), Some(Definition::Material(new))) => {
                old.camera_slot != new.camera_slot || self.definitions.reading(old) != self.definitions.reading(new)
            }
            (Some(old @ (Definition::Program(_) | Definition::Stages(_))), Some(new)) => {
                Reading::of_program(old) != Reading::of_program(new)
            }
            (Some(Definition::Timeline(old)), Some(Definition::Timeline(new))) => {
                if old.trigger_mask != new.trigger_mask {
                    self.unsettle_controllers(|_, _| true);
                } else if (old.clip_index, &old.clip_name) != (new.clip_index, &new.clip_name) {
                    self.unsettle_controllers(|_, timeline| timeline == Some(node));
                }
                false
            }
            _ => false,
        }
    }

    pub(super) fn define_clock(&mut self, node: NodeId, timeline: &definition::Timeline) {
        self.readers.animations.extend(timeline.animation.map(AnyHandle::from));
        let mut settings = timeline.settings;
        let animation = timeline.animation.and_then(|handle| self.library.get(handle));
        if let Some(clip) = animation.and_then(|animation| timeline.clip_of(animation)) {
            (settings.start_time, settings.end_time) = (clip.start().into(), clip.end().into());
        }
        self.clocks.define(node, timeline, settings);
        // So that the first loop of a steady scene allocates nothing.
        self.events.reserve(3 * self.clocks.len());
    }
}
