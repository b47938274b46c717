//! Sounds, the sequences that play them, and the ear.

use kulisse_animation::Channel;
use kulisse_resource::{Handle, Sound};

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
    looping: bool,
}

impl Default for AudioSequence {
    fn default() -> Self {
        Self { sources: Vec::new(), volume: 1.0, looping: false }
    }
}

impl Node for AudioSequence {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.attribute("audioSourceIds", field!(sources), "The sources, played one after another without gaps.")
            .links_to(DefinitionKind::Sound);
        node.attribute("volume", field!(volume), "A factor on the amplitude.").driven_by(Channel::Volume);
        node.attribute("looping", field!(looping), "Starts again when the last source ends.");
        node.unsupported("rolloffFactor", "0");
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut sequence = Sequence::new(&self.sources);
        (sequence.volume, sequence.looping) = (self.volume, self.looping);
        effects.play(sequence);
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
