//! Sounds, and the sequences that play them.

use kulisse_animation::Channel;
use kulisse_resource::{Handle, Sound};

use crate::node::{Declaration, Definition, DefinitionKind, Effects, Node, Sequence};
use crate::{NodeId, field};

#[derive(Default)]
pub(super) struct AudioSource {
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

pub(super) struct AudioSequence {
    sources: Vec<NodeId>,
    volume: f32,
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
