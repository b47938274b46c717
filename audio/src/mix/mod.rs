//! The mixer that every output shares.
//!
//! It keeps no clock: a command takes effect on the next frame that is mixed. The result does not depend on the
//! sizes of the buffers. Once built it never allocates, and it frees only sequences that nobody else holds.

mod cursor;
mod ramp;

use std::sync::Arc;

use kulisse_resource::audio::VoiceId;

use self::cursor::Cursor;
use self::ramp::Ramp;
use crate::Frame;
use crate::decode::Samples;

/// Further voices are not started.
const MAX_VOICES: usize = 1024;

/// Sounds that play one after another. None of them is empty.
pub(crate) type Sequence = Arc<[Arc<Samples>]>;

/// Volumes and positions are finite and not negative.
pub(crate) enum Command {
    Play { voice: VoiceId, sequence: Sequence, position: f64, volume: f32, looping: bool },
    SetVolume { voice: VoiceId, volume: f32 },
    Stop { voice: VoiceId },
}

pub(crate) struct Mixer {
    rate: u32,
    voices: Vec<Voice>,
    /// What is left of the steps that splices made, for each side.
    steps: [Ramp; 2],
}

struct Voice {
    id: VoiceId,
    cursor: Cursor,
    gain: Ramp,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Starts on the next frame, from the top of its sequence and without a fade.
    Attacking,
    Playing,
    /// Starts to fade out on the next frame.
    Stopping,
    Fading,
}

impl Mixer {
    pub(crate) fn new(rate: u32) -> Self {
        Self { rate, voices: Vec::with_capacity(MAX_VOICES), steps: [Ramp::silent(rate); 2] }
    }

    pub(crate) fn apply(&mut self, command: Command) {
        match command {
            Command::Play { voice, sequence, position, volume, looping } => {
                if self.voices.len() < MAX_VOICES
                    && let Some(cursor) = Cursor::new(sequence, position, looping, self.rate)
                {
                    self.voices.push(Voice::new(voice, cursor, volume, self.rate));
                }
            }
            Command::SetVolume { voice, volume } => {
                self.find(voice).into_iter().for_each(|voice| voice.set_volume(volume))
            }
            Command::Stop { voice } => self.find(voice).into_iter().for_each(Voice::stop),
        }
    }

    /// Whether mixing would give silence and change nothing.
    pub(crate) fn is_idle(&self) -> bool {
        self.voices.is_empty() && self.steps.iter().all(Ramp::is_silent)
    }

    /// Fills `output` with the next frames, clipped to full scale.
    pub(crate) fn mix(&mut self, output: &mut [Frame]) {
        if output.is_empty() {
            return;
        }
        self.splice_restarts();
        output.fill_with(|| self.steps.each_mut().map(Ramp::next));
        self.voices.retain_mut(|voice| voice.add_to(output));
        output.as_flattened_mut().iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }

    fn find(&mut self, id: VoiceId) -> Option<&mut Voice> {
        self.voices.iter_mut().find(|voice| voice.id == id && matches!(voice.stage, Stage::Attacking | Stage::Playing))
    }

    /// Where a sequence stops and starts again on one frame, a fade-out would sound on top of the new attack. So the
    /// old voice is cut, and only the step between the two is faded: none at all, if the sound was made to loop.
    fn splice_restarts(&mut self) {
        for old in 0..self.voices.len() {
            let voice = &self.voices[old];
            let restarts = |new: &Voice| new.stage == Stage::Attacking && new.cursor.has_sounds_of(&voice.cursor);
            if voice.stage == Stage::Stopping
                && let Some(new) = self.voices.iter().position(restarts)
            {
                let (before, after) = (voice.peek(), self.voices[new].peek());
                for (side, step) in self.steps.iter_mut().enumerate() {
                    step.jump_to(step.value() + (before[side] - after[side]));
                    step.glide_to(0.0);
                }
                self.voices[old].gain.jump_to(0.0);
                self.voices[new].stage = Stage::Playing;
            }
        }
    }
}

impl Voice {
    fn new(id: VoiceId, cursor: Cursor, volume: f32, rate: u32) -> Self {
        let stage = if cursor.is_at_top() { Stage::Attacking } else { Stage::Playing };
        let mut voice = Self { id, cursor, gain: Ramp::silent(rate), stage };
        voice.set_volume(volume);
        voice
    }

    fn set_volume(&mut self, volume: f32) {
        // A voice that has not sounded yet has nothing to be smooth with.
        if self.stage == Stage::Attacking { self.gain.jump_to(volume) } else { self.gain.glide_to(volume) }
    }

    fn stop(&mut self) {
        self.set_volume(0.0);
        self.stage = if self.gain.is_silent() { Stage::Fading } else { Stage::Stopping };
    }

    fn peek(&self) -> Frame {
        self.cursor.frame().map(|sample| sample * self.gain.value())
    }

    /// Returns whether the voice goes on.
    fn add_to(&mut self, output: &mut [Frame]) -> bool {
        self.stage = match self.stage {
            Stage::Attacking | Stage::Playing => Stage::Playing,
            Stage::Stopping | Stage::Fading => Stage::Fading,
        };
        for sum in output {
            let (frame, gain) = (self.cursor.frame(), self.gain.next());
            *sum = [sum[0] + frame[0] * gain, sum[1] + frame[1] * gain];
            if !self.cursor.advance() || self.stage == Stage::Fading && self.gain.is_silent() {
                return false;
            }
        }
        true
    }
}
