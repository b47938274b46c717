//! The sound card, opened only once there is something to hear.

use kulisse_audio::{DeviceOutput, Silence};
use kulisse_resource::audio::{AudioError, AudioOutput, Voice, VoiceId};

#[derive(Default)]
pub(super) struct Speaker {
    output: Option<Box<dyn AudioOutput>>,
}

impl AudioOutput for Speaker {
    fn play(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        let open = || -> Box<dyn AudioOutput> {
            match DeviceOutput::open() {
                Ok(device) => Box::new(device),
                Err(_) => Box::new(Silence::new()),
            }
        };
        self.output.get_or_insert_with(open).play(time, voice)
    }

    fn set_volume(&mut self, time: f64, voice: VoiceId, volume: f32) {
        if let Some(output) = &mut self.output {
            output.set_volume(time, voice, volume);
        }
    }

    fn stop(&mut self, time: f64, voice: VoiceId) {
        if let Some(output) = &mut self.output {
            output.stop(time, voice);
        }
    }

    fn advance(&mut self, time: f64) -> Result<(), AudioError> {
        self.output.as_mut().map_or(Ok(()), |output| output.advance(time))
    }
}
