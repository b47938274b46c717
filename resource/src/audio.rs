//! What a scene asks of whatever makes its sound.
//!
//! Every command carries the scene time, in seconds, at which it takes effect. A file writer places it on that
//! exact sample; a device plays it a short, constant while later.

use std::sync::Arc;

use crate::Sound;

/// A voice of an [`AudioOutput`]. Commands to one that has ended are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VoiceId(u64);

impl VoiceId {
    /// For outputs: wraps a number of their choosing.
    pub const fn new(raw: u64) -> Self {
        Self(raw)
    }

    /// The number that the output chose.
    pub const fn raw(self) -> u64 {
        self.0
    }
}

/// What to play.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Voice<'a> {
    /// Played one after another, without gaps.
    pub sounds: &'a [Arc<Sound>],
    /// Seconds into the sequence at which to begin. Past its end a looping voice wraps and any other is silent.
    pub position: f64,
    /// A factor on the amplitude.
    pub volume: f32,
    /// Whether the sequence starts again when it ends.
    pub looping: bool,
}

impl<'a> Voice<'a> {
    /// Once, from the start, at full volume.
    pub fn new(sounds: &'a [Arc<Sound>]) -> Self {
        Self { sounds, position: 0.0, volume: 1.0, looping: false }
    }
}

/// Why a sound cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AudioError {
    /// The sound's bytes do not decode.
    #[error("cannot decode `{name}`: {cause}")]
    Decode {
        /// The sound's name.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The device or the file failed.
    #[error(transparent)]
    Backend(Box<dyn std::error::Error + Send + Sync>),
}

/// A mixer with somewhere to send its sound. Commands to one voice come in the order of their times.
pub trait AudioOutput {
    /// Starts a voice at `time`.
    fn play(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError>;

    /// Changes the volume of a voice from `time` on.
    fn set_volume(&mut self, time: f64, voice: VoiceId, volume: f32);

    /// Ends a voice at `time`.
    fn stop(&mut self, time: f64, voice: VoiceId);

    /// Says that every command before `time` has been given, so the sound up to there can be mixed.
    fn advance(&mut self, time: f64) -> Result<(), AudioError>;
}
