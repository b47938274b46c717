//! Sounds: all samples of a short one, or the first samples and the file of a long one.

use std::fmt;
use std::sync::Arc;

use crate::audio::{Frame, playable};
use crate::vfs::Stream;
use crate::{Diagnostic, ResourceType};

/// Something that any number of voices can play. Every sample is [playable].
#[derive(Clone)]
pub struct Sound {
    name: Arc<str>,
    samples: Vec<f32>,
    level: f32,
    file: Option<Stream>,
    frames: u64,
    rate: u32,
    channels: u16,
    warning: Option<Diagnostic>,
}

impl Sound {
    /// The highest rate of any converter. It bounds the work for one frame of output.
    pub const MAX_RATE: u32 = 768_000;

    /// A sound of one channel. `name` is for messages. `None` if the rate is 0 or above [`Self::MAX_RATE`].
    pub fn mono(name: impl Into<Arc<str>>, rate: u32, samples: impl Into<Vec<f32>>) -> Option<Self> {
        Self::mixed_down(name, rate, 1, samples.into())
    }

    /// [`Sound::mono`] for two channels.
    pub fn stereo(name: impl Into<Arc<str>>, rate: u32, frames: impl Into<Vec<Frame>>) -> Option<Self> {
        Self::mixed_down(name, rate, 2, frames.into().into_flattened())
    }

    /// For loaders: a sound whose file has so many `channels`, with its [samples](Self::samples).
    pub fn mixed_down(name: impl Into<Arc<str>>, rate: u32, channels: u16, mut samples: Vec<f32>) -> Option<Self> {
        let frames = samples.len().checked_div(channels.min(2).into())? as u64;
        samples.iter_mut().for_each(|sample| *sample = playable(*sample));
        let energy: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
        let level = (energy / samples.len().max(1) as f64).sqrt() as f32;
        let sound = Self { name: name.into(), samples, level, file: None, frames, rate, channels, warning: None };
        (1..=Self::MAX_RATE).contains(&rate).then_some(sound)
    }

    /// For loaders: makes the samples the beginning of a sound of `frames`, whose rest is decoded from `file`.
    #[must_use]
    pub fn streamed_from(self, file: Stream, frames: u64) -> Self {
        Self { file: Some(file), frames, ..self }
    }

    /// For loaders: notes what is wrong with the file.
    #[must_use]
    pub fn with_warning(self, warning: Option<Diagnostic>) -> Self {
        Self { warning, ..self }
    }

    /// What messages call the sound.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Why it is shorter than its file claims, if it is.
    pub fn warning(&self) -> Option<&Diagnostic> {
        self.warning.as_ref()
    }

    /// What is in memory: one sample a frame for one channel, and else left and right in turn.
    pub fn samples(&self) -> &[f32] {
        &self.samples
    }

    /// The root mean square of the samples that are in memory.
    pub fn level(&self) -> f32 {
        self.level
    }

    /// The encoded file, if the sound is streamed. Each clone of it reads by itself.
    pub fn file(&self) -> Option<&Stream> {
        self.file.as_ref()
    }

    /// The length in samples of one channel.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The number of channels before they were mixed down.
    pub fn channels(&self) -> u16 {
        self.channels
    }

    /// The length in seconds.
    pub fn duration(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the sound `{}` of {} frames at {} Hz", self.name, self.frames, self.rate)
    }
}

impl ResourceType for Sound {
    const KIND: &'static str = "sound";
}
