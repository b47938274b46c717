//! The output of a program without sound.

use crate::{AudioError, AudioOutput, BusChange, Change, Fade, Voice, VoiceId};

/// Accepts every command and plays nothing. Each voice ends as it starts.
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
    fn start(&mut self, _: f64, _: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.voices += 1;
        Ok(VoiceId::new(self.voices))
    }

    fn change(&mut self, _: f64, _: VoiceId, _: Change, _: Fade) -> Result<(), AudioError> {
        Ok(())
    }

    fn change_bus(&mut self, _: f64, _: &str, _: BusChange, _: Fade) -> Result<(), AudioError> {
        Ok(())
    }

    fn is_playing(&self, _: VoiceId) -> bool {
        false
    }

    fn advance(&mut self, _: f64) -> Result<(), AudioError> {
        Ok(())
    }
}
