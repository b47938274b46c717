//! The running state of timelines, and the times that controllers read.

use kulisse_animation::{Timeline, TimelineSettings, TimelineState};

use super::Interner;
use crate::node::definition;
use crate::{Event, NodeId};

struct Clock {
    timeline: Timeline,
    offset: f32,
    start_on_activate: bool,
    stop_on_deactivate: bool,
    parent: Option<NodeId>,
    parent_was_running: bool,
    /// Whether it has looked at its parent in this tick.
    has_followed: bool,
    is_active: bool,
    was_active: bool,
    may_advance: bool,
    /// Whether it ran at the end of the last tick.
    was_running: bool,
}

/// A clock is held by its node and by each controller that follows it, so its number never means another.
#[derive(Default)]
pub(crate) struct Clocks {
    clocks: Interner<NodeId, Clock>,
    times: Vec<f32>,
    has_changed: Vec<bool>,
    any_has_changed: bool,
    any_has_parent: bool,
    /// Clocks that wait for their parents to follow theirs. Kept for its storage.
    waiting: Vec<u32>,
    /// Removed nodes whose clocks still had followers then.
    retired: Vec<NodeId>,
    /// Whether `times` may be behind the timelines.
    is_touched: bool,
}

impl Clocks {
    /// Makes or changes the clock of a node.
    pub(crate) fn define(&mut self, node: NodeId, definition: &definition::Timeline, settings: TimelineSettings) {
        let row = self.clocks.find(node).unwrap_or_else(|| {
            let fresh = || Clock {
                timeline: Timeline::new(settings),
                offset: 0.0,
                start_on_activate: false,
                stop_on_deactivate: false,
                parent: None,
                parent_was_running: false,
                has_followed: false,
                is_active: false,
                was_active: false,
                may_advance: false,
                was_running: false,
            };
            self.clocks.acquire(node, fresh).0
        });
        let clock = &mut self.clocks[row];
        clock.timeline.set_settings(settings);
        (clock.offset, clock.parent) = (definition.time_offset, definition.parent);
        (clock.start_on_activate, clock.stop_on_deactivate) =
            (definition.start_on_activate, definition.stop_on_deactivate);
        self.any_has_parent |= clock.parent.is_some();
        self.times.resize(self.clocks.values().len(), 0.0);
        self.has_changed.resize(self.times.len(), false);
        self.is_touched = true;
    }

    /// Lets go of the hold that a node has on its clock.
    pub(crate) fn undefine(&mut self, node: NodeId) {
        if let Some(row) = self.clocks.find(node) {
            (self.clocks[row].is_active, self.clocks[row].may_advance) = (false, false);
            self.retired.extend((!self.clocks.release(row)).then_some(node));
        }
    }

    /// Whether a controller follows a clock whose node has been removed since the last call.
    pub(crate) fn take_orphans(&mut self) -> bool {
        self.retired.drain(..).any(|node| self.clocks.find(node).is_some())
    }

    pub(crate) fn node_of(&self, clock: u32) -> Option<NodeId> {
        self.clocks.key(clock)
    }

    /// Takes hold of a node's clock.
    pub(crate) fn follow(&mut self, node: NodeId) -> Option<u32> {
        self.clocks.hold(node)
    }

    pub(crate) fn release(&mut self, clock: u32) {
        self.clocks.release(clock);
    }

    /// `state` gives whether the node is active, and whether it is that and not frozen. Says whether the latter changed.
    pub(crate) fn set_state(&mut self, node: NodeId, state: impl FnOnce() -> (bool, bool)) -> bool {
        let Some(row) = self.clocks.find(node) else { return false };
        let clock = &mut self.clocks[row];
        let could_advance = clock.may_advance;
        (clock.is_active, clock.may_advance) = state();
        clock.may_advance != could_advance
    }

    pub(crate) fn len(&self) -> usize {
        self.times.len()
    }

    pub(crate) fn timeline(&self, node: NodeId) -> Option<&Timeline> {
        self.clocks.find(node).map(|row| &self.clocks[row].timeline)
    }

    pub(crate) fn timeline_mut(&mut self, node: NodeId) -> Option<&mut Timeline> {
        self.is_touched = true;
        self.clocks.find(node).map(|row| &mut self.clocks[row].timeline)
    }

    pub(crate) fn timelines(&self) -> impl Iterator<Item = &Timeline> {
        self.clocks.held().map(|(row, _)| &self.clocks[row].timeline)
    }

    /// Whether the next tick may advance or start a clock.
    pub(crate) fn any_may_run(&self) -> bool {
        self.clocks.held().map(|(row, _)| &self.clocks[row]).any(|clock| {
            let is_turning = clock.is_active != clock.was_active || clock.was_running != clock.timeline.is_running();
            let parent = clock.parent.and_then(|parent| self.timeline(parent));
            clock.may_advance && clock.timeline.is_running()
                || is_turning
                || parent.is_some_and(|parent| parent.is_running() != clock.parent_was_running)
        })
    }

    pub(crate) fn any_has_parent(&self) -> bool {
        self.any_has_parent
    }

    /// Makes each clock as it was before the first tick.
    pub(crate) fn start_over(&mut self) {
        self.is_touched = true;
        for clock in self.clocks.values_mut() {
            clock.timeline.reset();
            (clock.was_active, clock.was_running, clock.parent_was_running) = (false, false, false);
        }
    }

    /// One tick.
    pub(crate) fn advance(&mut self, seconds: f64, events: &mut Vec<Event>) {
        self.is_touched = true;
        self.clocks.values_mut().iter_mut().for_each(Clock::follow_activity);
        if self.any_has_parent {
            self.follow_parents();
        }
        for row in 0..self.times.len() as u32 {
            let Some(node) = self.clocks.key(row) else { continue };
            let clock = &mut self.clocks[row];
            let runs = clock.timeline.is_running();
            // An empty tick still ends the last one's events.
            clock.timeline.advance(if clock.may_advance { seconds } else { 0.0 });
            let ran = std::mem::replace(&mut clock.was_running, clock.timeline.is_running());
            events.extend((runs && !ran).then_some(Event::TimelineStarted(node)));
            events.extend(clock.timeline.has_looped().then_some(Event::TimelineLooped(node)));
            events.extend((runs && !clock.was_running).then_some(Event::TimelineEnded(node)));
        }
    }

    /// Brings the times up to date, and notes which differ from those last published.
    pub(crate) fn publish(&mut self) {
        if !std::mem::take(&mut self.is_touched) && !self.any_has_changed {
            return;
        }
        self.any_has_changed = false;
        for ((clock, time), has_changed) in self.clocks.values().iter().zip(&mut self.times).zip(&mut self.has_changed)
        {
            let now = clock.timeline.time() as f32 + clock.offset;
            *has_changed = std::mem::replace(time, now) != now;
            self.any_has_changed |= *has_changed;
        }
    }

    pub(crate) fn times(&self) -> &[f32] {
        &self.times
    }

    /// For each clock whether its time is new; `None` if none is.
    pub(crate) fn changes(&self) -> Option<&[bool]> {
        self.any_has_changed.then_some(&self.has_changed)
    }

    /// Parents go first, so that a start runs down a whole chain in one tick.
    fn follow_parents(&mut self) {
        self.clocks.values_mut().iter_mut().for_each(|clock| clock.has_followed = false);
        for first in 0..self.times.len() as u32 {
            let mut next = Some(first);
            while let Some(row) = next.filter(|&row| !self.clocks[row].has_followed) {
                self.clocks[row].has_followed = true;
                self.waiting.push(row);
                next = self.clocks[row].parent.and_then(|parent| self.clocks.find(parent));
            }
            while let Some(row) = self.waiting.pop() {
                self.follow_parent(row);
            }
        }
    }

    fn follow_parent(&mut self, row: u32) {
        let Some(parent) = self.clocks[row].parent.and_then(|parent| self.timeline(parent)) else { return };
        let (is_running, state) = (parent.is_running(), parent.state());
        let clock = &mut self.clocks[row];
        if std::mem::replace(&mut clock.parent_was_running, is_running) != is_running {
            match state {
                TimelineState::Paused => clock.timeline.pause(),
                _ if is_running => clock.timeline.start(),
                _ => clock.timeline.stop(),
            }
        }
    }
}

impl Clock {
    fn follow_activity(&mut self) {
        match (std::mem::replace(&mut self.was_active, self.is_active), self.is_active) {
            (false, true) if self.start_on_activate => self.timeline.start(),
            (true, false) if self.stop_on_deactivate => self.timeline.stop(),
            _ => {}
        }
    }
}
