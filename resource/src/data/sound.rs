//! Sounds, still encoded.

use std::sync::Arc;

use crate::ResourceType;
use crate::vfs::Bytes;

/// An encoded sound that can be opened any number of times. Decoding is the mixer's job.
#[derive(Clone, Debug)]
pub struct Sound {
    name: Arc<str>,
    encoded: Bytes,
    frames: u64,
    rate: u32,
    channels: u16,
}

impl Sound {
    /// `name` is for messages. Returns `None` if the rate or the channel count is 0.
    pub fn new(name: impl Into<Arc<str>>, encoded: Bytes, frames: u64, rate: u32, channels: u16) -> Option<Self> {
        (rate > 0 && channels > 0).then(|| Self { name: name.into(), encoded, frames, rate, channels })
    }

    /// What messages call the sound.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A reader at the start of the encoded file.
    pub fn open(&self) -> impl std::io::Read + std::io::Seek + Send + Sync + use<> {
        std::io::Cursor::new(self.encoded.clone())
    }

    /// The length in samples of one channel.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The number of channels.
    pub fn channels(&self) -> u16 {
        self.channels
    }

    /// The length in seconds.
    pub fn duration(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }
}

impl ResourceType for Sound {
    const KIND: &'static str = "sound";
}
