//! The sound card, opened only once there is something to hear.

use kulisse_audio::{AudioError, AudioOutput, BusChange, Change, Fade, Mixer, Settings, Voice, VoiceId};

pub(super) struct Speaker(Option<Mixer>);

impl Speaker {
    /// A card that is asked for by name is opened now, and has to be there.
    pub(super) fn new(device: Option<&str>) -> Result<Self, AudioError> {
        device.map(|device| Mixer::open_with(&Settings::default().with_device(device))).transpose().map(Self)
    }

    fn mixer(&mut self) -> Result<&mut Mixer, AudioError> {
        let mixer = self.0.take().map_or_else(|| Mixer::open_with(&Settings::default().waiting_for_device()), Ok)?;
        Ok(self.0.insert(mixer))
    }
}

impl AudioOutput for Speaker {
    fn start(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.mixer()?.start(time, voice)
    }

    fn change(&mut self, time: f64, voice: VoiceId, change: Change, fade: Fade) -> Result<(), AudioError> {
        self.0.as_mut().map_or(Ok(()), |mixer| mixer.change(time, voice, change, fade))
    }

    fn change_bus(&mut self, time: f64, bus: &str, change: BusChange, fade: Fade) -> Result<(), AudioError> {
        self.mixer()?.change_bus(time, bus, change, fade)
    }

    fn is_playing(&self, voice: VoiceId) -> bool {
        self.0.as_ref().is_some_and(|mixer| mixer.is_playing(voice))
    }

    fn advance(&mut self, time: f64) -> Result<(), AudioError> {
        self.0.as_mut().map_or(Ok(()), |mixer| mixer.advance(time))
    }
}
