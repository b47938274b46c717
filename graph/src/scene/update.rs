//! One tick: control, animate, propagate, lay out.

use kulisse_resource::{Code, Diagnostic};

use super::Scene;
use crate::node::NodeType;
use crate::node::tick::{Edit, Hook};
use crate::tables::Animating;
use crate::{Event, SceneError};

impl Scene {
    /// Moves the scene on by one tick of `seconds`, and brings every world transform up to date.
    ///
    /// Only what changed is computed. Only [`Scene::seek`] goes back: a length below 0, or not finite, counts as 0.
    pub fn update(&mut self, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        self.events.drain(..self.old_events);
        self.trackers.begin_tick(seconds);
        self.run_hooks(seconds, |node_type| node_type.control.as_ref());
        self.clocks.advance(seconds, &mut self.events);
        self.posing.begin_tick(seconds);
        self.voices.begin_tick(self.time, seconds);
        (self.time, self.last_tick) = (self.time + seconds, seconds);
        self.catch_up();
        if self.run_hooks(seconds, |node_type| node_type.animate.as_ref()) {
            self.catch_up();
        }
        self.follow_pointer();
        self.old_events = self.events.len();
    }

    /// What has happened, in order. Take them after each update, since the next drops those that are left.
    ///
    /// ```
    /// # use kulisse_graph::{Event, NodeBuilder, Scene};
    /// # let mut scene = Scene::new();
    /// let fuse = scene.spawn(scene.root(), &NodeBuilder::new("Timeline").with("endTime", 2))?;
    /// scene.timeline_mut(fuse)?.start();
    /// scene.update(3.0);
    /// assert!(scene.take_events().eq([Event::TimelineStarted(fuse), Event::TimelineEnded(fuse)]));
    /// # Ok::<(), kulisse_graph::SceneError>(())
    /// ```
    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.old_events = 0;
        self.events.drain(..)
    }

    /// Whether further updates would change nothing that is seen or heard, as of the last update and the last frame.
    ///
    /// A program may then sleep until it edits the scene. A running timeline or a node with a hook rules that out.
    pub fn is_at_rest(&self) -> bool {
        !(self.clocks.any_may_run()
            || self.hooked.iter().any(|node| self.contains(*node) && self.tree.running(node.home).next().is_some())
            || self.figures.any_is_moving()
            || self.trackers.any_lags
            || self.voices.any_is_cued()
            || self.drawing.shows_time)
    }

    /// The sum of all ticks, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Applies controllers, poses models, propagates transforms and lays out, without moving time on.
    pub(crate) fn catch_up(&mut self) {
        self.follow_library();
        self.clocks.publish();
        self.drive_attributes();
        self.pose_figures();
        let animating =
            Animating { clips: &self.controllers.clips, times: self.clocks.times(), changes: self.clocks.changes() };
        self.layout.is_due |= self.transforms.propagate(animating, self.instruction_set, &mut self.workers);

        self.lay_out();
        self.track();
        let at_rest = Animating { clips: &self.controllers.clips, times: self.clocks.times(), changes: None };
        self.transforms.propagate(at_rest, self.instruction_set, &mut self.workers);
    }

    /// Says whether the hooks asked for edits.
    fn run_hooks(&mut self, seconds: f64, hook_of: fn(&NodeType) -> Option<&Hook>) -> bool {
        self.hooked.retain(|&node| self.tree.home_of(node).is_some());
        if self.hooked.is_empty() {
            return false;
        }
        let (registry, mut edits) = (self.registry.clone(), std::mem::take(&mut self.edits));
        for index in 0..self.hooked.len() {
            let node = self.hooked[index];
            if let Some(hook) = hook_of(registry.at(self.tree.node(node.home).type_index))
                && self.tree.running(node.home).next().is_some()
            {
                self.played(node, |scene| hook(scene, node, seconds, &mut edits));
            }
        }
        let has_edits = !edits.is_empty();
        for edit in edits.drain(..) {
            match self.apply(edit) {
                Ok(()) | Err(SceneError::Stale(_)) => {}
                Err(SceneError::Content(diagnostics)) => self.diagnostics.extend(diagnostics),
                Err(error) => self.diagnostics.push(Diagnostic::error(Code::WRONG_KIND, format!("in a hook: {error}"))),
            }
        }
        self.edits = edits;
        has_edits
    }

    fn apply(&mut self, edit: Edit) -> Result<(), SceneError> {
        match edit {
            Edit::SetTransform(node, transform) => self.played(node, |scene| scene.set_transform(node, transform)),
            Edit::SetAttribute(node, name, value) => self.played(node, |scene| scene.set_attribute(node, name, value)),
            Edit::Spawn(parent, builder) => self.spawn(parent, &builder).map(|node| self.note_spawned(node)),
            Edit::Remove(node) => self.remove(node),
            Edit::Reparent(node, parent) => self.reparent(node, parent),
            Edit::Resolve(node) => self.home(node).map(|home| self.refresh(home)),
            Edit::Seek(node, time) => self.timeline_mut(node).map(|timeline| timeline.seek(time)),
            Edit::Emit(event) => {
                self.events.push(event);
                Ok(())
            }
        }
    }
}
