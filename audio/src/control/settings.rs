//! What is chosen before a mixer starts.

/// How a [`Mixer`](crate::Mixer) is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Frames a second, from 8,000 to 768,000. Default: those of the sound card, or else 48,000.
    pub rate: Option<u32>,
    /// So many voices play at once, up to 65,536. For a further one, the least audible gives way. Default: 512.
    pub max_voices: usize,
    /// The id or the name of a sound card. Default: the system's choice.
    pub device: Option<String>,
    /// Whether to start without a sound card if there is none, and to take one when it appears. Default: no.
    pub waits_for_device: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { rate: None, max_voices: 512, device: None, waits_for_device: false }
    }
}

impl Settings {
    /// Sets the [rate](Self::rate).
    #[must_use]
    pub fn with_rate(self, rate: u32) -> Self {
        Self { rate: Some(rate), ..self }
    }

    /// Sets the [voice limit](Self::max_voices).
    #[must_use]
    pub fn with_max_voices(self, max_voices: usize) -> Self {
        Self { max_voices, ..self }
    }

    /// Chooses a [sound card](Self::device).
    #[must_use]
    pub fn with_device(self, device: impl Into<String>) -> Self {
        Self { device: Some(device.into()), ..self }
    }

    /// [Waits](Self::waits_for_device) for a sound card that is missing.
    #[must_use]
    pub fn waiting_for_device(self) -> Self {
        Self { waits_for_device: true, ..self }
    }
}
