//! The output of a machine without a sound card.

use kulisse_resource::audio::{AudioError, AudioOutput, Voice, VoiceId};

/// Accepts every command, decodes nothing and plays nothing.
#[derive(Debug, Default)]
pub struct Silence {
    voices: u64,
}

impl Silence {
    /// An output that needs nothing.
    pub fn new() -> Self {
        Self::default()
    }
}

impl AudioOutput for Silence {
    fn play(&mut self, _: f64, _: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.voices += 1;
        Ok(VoiceId::new(self.voices))
    }

    fn set_volume(&mut self, _: f64, _: VoiceId, _: f32) {}

    fn stop(&mut self, _: f64, _: VoiceId) {}

    fn advance(&mut self, _: f64) -> Result<(), AudioError> {
        Ok(())
    }
}
