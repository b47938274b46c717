//! Sounds, the sequences that play them, and the ear.

use std::sync::Arc;

use kulisse_animation::Channel;
use kulisse_resource::audio::Rolloff;
use kulisse_resource::{Code, Diagnostic, Handle, Library, Sound};

use crate::node::{Declaration, Definition, DefinitionKind, Effects, Node, Register, Sequence};
use crate::{NodeId, field};

/// A sound that sequences can name.
#[derive(Default)]
pub struct AudioSource {
    sound: Option<Handle<Sound>>,
}

impl Node for AudioSource {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("audioResourceId", field!(sound), "Its sound.").required();
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.define(Definition::Sound(self.sound));
    }
}

/// Plays sounds in step with the current timeline.
pub struct AudioSequence {
    sources: Vec<NodeId>,
    /// A factor on the amplitude.
    pub volume: f32,
    /// A factor on the speed.
    pub pitch: f32,
    looping: bool,
    loop_start: f32,
    loop_end: f32,
    bus: Option<Arc<str>>,
    rolloff: Rolloff,
}

impl Default for AudioSequence {
    fn default() -> Self {
        let (sources, looping, loop_start, loop_end, bus, rolloff) = Default::default();
        Self { sources, volume: 1.0, pitch: 1.0, looping, loop_start, loop_end, bus, rolloff }
    }
}

impl Node for AudioSequence {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.attribute("audioSourceIds", field!(sources), "The sources, played one after another without gaps.")
            .links_to(DefinitionKind::Sound);
        node.attribute("volume", field!(volume), "A factor on the amplitude.").driven_by(Channel::Volume);
        node.attribute("pitch", field!(pitch), "A factor on the speed, up to 16.").at_least(1.0 / 64.0);
        node.attribute("looping", field!(looping), "Goes back to `loopStart` whenever it reaches `loopEnd`.");
        node.attribute("loopStart", field!(loop_start), "Seconds into the sources.").at_least(0.0);
        node.attribute("loopEnd", field!(loop_end), "Seconds into the sources; 0 is their end.").at_least(0.0);
        node.attribute("bus", field!(bus), "The name of the bus that it plays into; else the master.");
        node.attribute(
            "rolloffFactor",
            field!(rolloff.factor),
            "How steeply it falls off with distance; 0 not at all.",
        )
        .at_least(0.0);
        node.attribute("referenceDistance", field!(rolloff.near), "The distance up to which it has its full volume.")
            .at_least(0.0);
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut sequence = Sequence::new(&self.sources);
        (sequence.volume, sequence.pitch, sequence.rolloff) = (self.volume, self.pitch, self.rolloff);
        let end = if self.loop_end > 0.0 { self.loop_end.into() } else { f64::INFINITY };
        sequence.loop_region = self.looping.then(|| (self.loop_start.into()..end).into());
        sequence.bus.clone_from(&self.bus);
        effects.play(sequence);
    }

    fn check(&self, _: &Library) -> Option<Diagnostic> {
        let Self { loop_start: start, loop_end: end, .. } = *self;
        let message = || format!("`loopEnd` ({end}) must lie beyond `loopStart` ({start})");
        (end > 0.0 && end <= start).then(|| Diagnostic::error(Code::BAD_VALUE, message()))
    }
}

#[derive(Default)]
pub(super) struct Listener {
    view: Option<NodeId>,
}

impl Node for Listener {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("viewId", field!(view), "The view that it belongs to.").links_to(DefinitionKind::View);
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.define(Definition::Listener);
        effects.set_for_children(Register::LISTENER, effects.node());
    }
}

#[derive(Default)]
pub(super) struct ListenerState {
    listener: Option<NodeId>,
}

impl Node for ListenerState {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("listenerId", field!(listener), "What becomes current.")
            .links_to(DefinitionKind::Listener)
            .required();
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.set(Register::LISTENER, self.listener);
    }
}
