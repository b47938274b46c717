//! From encoded sounds to stereo frames, each sound once.

mod downmix;
pub(crate) mod riff;
mod stream;

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use kulisse_resource::Sound;
use kulisse_resource::audio::AudioError;

pub(crate) use self::stream::{Stream, explain};
use crate::Frame;

/// A decoded sound. Every sample is finite.
pub(crate) struct Samples {
    pub(crate) frames: Box<[Frame]>,
    pub(crate) rate: u32,
}

impl Samples {
    fn decode(sound: &Sound) -> Result<Self, AudioError> {
        let stream = Stream::open(sound.open())
            .map_err(|error| AudioError::Decode { name: sound.name().to_owned(), cause: explain(&error) })?;
        Ok(Self { rate: stream.rate(), frames: stream.decode(sound.frames()).into() })
    }
}

/// Keeps the samples of each sound for as long as the sound lives.
#[derive(Default)]
pub(crate) struct Cache {
    /// By the address of the sound, which the `Weak` keeps from being used again.
    entries: HashMap<usize, (Weak<Sound>, Arc<Samples>)>,
}

impl Cache {
    pub(crate) fn get(&mut self, sound: &Arc<Sound>) -> Result<Arc<Samples>, AudioError> {
        let address = Arc::as_ptr(sound).addr();
        if let Some((_, samples)) = self.entries.get(&address) {
            return Ok(samples.clone());
        }
        self.forget_dropped();
        let samples = Arc::new(Samples::decode(sound)?);
        self.entries.insert(address, (Arc::downgrade(sound), samples.clone()));
        Ok(samples)
    }

    pub(crate) fn forget_dropped(&mut self) {
        self.entries.retain(|_, (sound, _)| sound.strong_count() > 0);
    }
}

#[cfg(test)]
mod tests {
    use kulisse_resource::vfs::Bytes;

    use super::*;

    fn sound() -> Arc<Sound> {
        let encoded = Bytes::new(include_bytes!("../../tests/audio/tone.ogg"));
        Arc::new(Sound::new("tone", encoded, 100, 48_000, 1).unwrap())
    }

    #[test]
    fn samples_are_decoded_once_and_go_with_their_sound() {
        let (mut cache, first) = (Cache::default(), sound());
        let samples = Arc::downgrade(&cache.get(&first).unwrap());
        assert!(samples.ptr_eq(&Arc::downgrade(&cache.get(&first).unwrap())));
        drop(first);
        cache.get(&sound()).unwrap();
        assert!(samples.upgrade().is_none());
    }
}
