//! What sounds in a scene, and how it is heard.

mod cues;
mod sequences;

pub use cues::{Cue, SoundId};
use glam::Vec3;
use kulisse_resource::AnyHandle;
use kulisse_resource::audio::{AudioError, AudioOutput};

use super::Scene;
use crate::NodeId;
use crate::node::Sequence;
use crate::tables::Definitions;

#[derive(Default)]
pub(super) struct Voices {
    sequences: sequences::Sequences,
    cues: cues::Cues,
    /// The start of the last tick, until an output has heard it.
    unheard_tick: Option<f64>,
}

impl Voices {
    /// Sets or removes what a node plays.
    pub(super) fn set(&mut self, node: NodeId, sequence: Option<Sequence>) {
        self.sequences.set(node, sequence);
    }

    /// Has the sequences that play any of these sounds begin anew, from where their timelines stand.
    pub(super) fn restart(&mut self, definitions: &Definitions, is_meant: impl Fn(AnyHandle) -> bool) {
        self.sequences
            .restart(|source| definitions.sound(source).is_some_and(|it| it.is_some_and(|it| is_meant(it.into()))));
    }

    /// Keeps the sounds that code plays out of a jump in time.
    pub(super) fn take_cues(&mut self) -> cues::Cues {
        std::mem::take(&mut self.cues)
    }

    /// What has not reached the output yet then happens at `time`.
    pub(super) fn resume_cues(&mut self, cues: cues::Cues, time: f64) {
        self.cues = cues;
        self.cues.move_to(time);
    }

    /// Whether a sound that code has asked for has not ended.
    pub(super) fn any_is_cued(&self) -> bool {
        !self.cues.is_empty()
    }

    pub(super) fn begin_tick(&mut self, start: f64, seconds: f64) {
        self.unheard_tick = (seconds > 0.0).then_some(start);
        self.cues.forget_unheard(start);
    }
}

impl Scene {
    /// Tells `output` what sounded in the last tick. Call it after each update, always with the same output.
    ///
    /// A sequence follows its timeline: it starts, stops and jumps with it, on the exact sample.
    pub fn play_audio(&mut self, output: &mut dyn AudioOutput) -> Result<(), AudioError> {
        let mut voices = std::mem::take(&mut self.voices);
        let start = voices.unheard_tick.take();
        let result = voices.sequences.play(self, start, output).and_then(|()| voices.cues.play(self, start, output));
        self.voices = voices;
        result?;
        output.advance(self.time)
    }

    /// Has the last tick pass unheard, as for a pause: the next [`Scene::play_audio`] stops all sequences.
    ///
    /// With a later tick they come in again where their timelines are. Sounds that code plays go on.
    pub fn skip_audio(&mut self) {
        self.voices.unheard_tick = None;
        self.voices.sequences.abandon_all();
    }

    /// Where a point of the world lies for a listener, whose scale does not count. Without one, nothing is placed.
    fn heard_at(&self, listener: Option<NodeId>, point: Vec3) -> Option<Vec3> {
        let ear = self.placement(listener?).ok()?;
        let offset = glam::Vec3A::from(point) - ear.translation;
        let axes = [ear.x_axis, ear.y_axis, ear.z_axis];
        Some(axes.map(|axis| offset.dot(axis.normalize_or_zero())).into())
    }
}
