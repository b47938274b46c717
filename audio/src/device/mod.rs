//! The mix on a sound card.

mod clock;
mod link;
mod stream;

use std::sync::Arc;

use kulisse_resource::Sound;
use kulisse_resource::audio::{AudioError, AudioOutput, Voice, VoiceId};

use self::link::Sender;
use crate::schedule::Schedule;

/// Why there is no sound card to play on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The machine has none.
    #[error("there is no sound card")]
    NoDevice,
    /// The system has a default output, but it does not open.
    #[error("the sound card cannot be used: {0}")]
    Unusable(Box<dyn std::error::Error + Send + Sync>),
}

/// Plays the mix on the default sound card, a short and constant while after its scene time.
///
/// Commands leave for the card with the next [`advance`](AudioOutput::advance). If the card disappears, the output
/// goes on silently.
///
/// ```no_run
/// # use {kulisse_audio::{DeviceOutput, Silence}, kulisse_resource::audio::AudioOutput};
/// let output: Box<dyn AudioOutput> = match DeviceOutput::open() {
///     Ok(device) => Box::new(device),
///     Err(_) => Box::new(Silence::new()),
/// };
/// ```
pub struct DeviceOutput {
    /// Dropped first, so that the callback has ended before what it plays is let go.
    _stream: cpal::Stream,
    sender: Sender,
    schedule: Schedule,
}

impl DeviceOutput {
    /// Opens the card at its own rate and sample format, and prints nothing if that fails.
    pub fn open() -> Result<Self, OpenError> {
        let (stream, sender) = stream::open()?;
        Ok(Self { _stream: stream, sender, schedule: Schedule::default() })
    }

    /// Decodes a sound now, so that its first [`play`](AudioOutput::play) does not hold up a frame.
    pub fn preload(&mut self, sound: &Arc<Sound>) -> Result<(), AudioError> {
        self.schedule.preload(sound)
    }
}

impl AudioOutput for DeviceOutput {
    fn play(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.schedule.play(time, voice)
    }

    fn set_volume(&mut self, time: f64, voice: VoiceId, volume: f32) {
        self.schedule.set_volume(time, voice, volume);
    }

    fn stop(&mut self, time: f64, voice: VoiceId) {
        self.schedule.stop(time, voice);
    }

    fn advance(&mut self, time: f64) -> Result<(), AudioError> {
        self.sender.send_due(&mut self.schedule, time);
        Ok(())
    }
}
