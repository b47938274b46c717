//! A real-time mixer: the sound of the Kulisse scene engine, and a library that needs nothing else of it.
//!
//! ```no_run
//! # #[cfg(feature = "device")] {
//! use kulisse_audio::{Mixer, Voice};
//!
//! let mut mixer = Mixer::open()?;
//! let (theme, bell) = (kulisse_audio::load("theme.ogg")?, kulisse_audio::load("bell.wav")?);
//!
//! let music = mixer.play(Voice::new(&theme).on_bus("music").with_loop(4.0..).with_fade_in(2.0))?;
//! mixer.play(&bell)?;
//! mixer.play_at(mixer.now() + 0.5, Voice::new(&bell).with_pitch(1.5).with_position([3.0, 0.0, -2.0]))?;
//!
//! mixer.bus("music")?.set_low_pass(800.0, 0.3);
//! mixer.voice(music).stop(1.5);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Mixer`] takes the commands, and its [`Feed`] makes the frames:
//!
//! | To play | Use |
//! |---|---|
//! | on a sound card | `Mixer::open` (feature `device`) |
//! | in a callback of your own | [`Mixer::real_time`] |
//! | into memory, as fast as it goes | [`Mixer::offline`] |
//! | into a file | [`WavOutput`] |
//! | nowhere | [`Silence`] |
//!
//! ```
//! use kulisse_audio::{Mixer, Settings, Sound, Voice};
//!
//! let (mut mixer, mut feed) = Mixer::offline(&Settings::default());
//! let click = Sound::mono("click", 48_000, [0.5, -0.5]).unwrap().into();
//! mixer.play_at(2.0 / 48_000.0, Voice::new(&click).with_volume(0.5))?;
//!
//! let mut frames = [[0.0; 2]; 5];
//! feed.fill(&mut frames);
//! assert_eq!(frames.map(|[left, _]| left), [0.0, 0.0, 0.25, -0.25, 0.0]);
//! # Ok::<(), kulisse_audio::AudioError>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `device` (default) | Sound cards, through cpal; links ALSA on Linux |
//! | `flac`, `mp3` | These formats, beside WAV and Ogg Vorbis |

#![forbid(unsafe_code)]
#![warn(clippy::exhaustive_enums, clippy::exhaustive_structs)]

mod control;
mod decode;
#[cfg(feature = "device")]
mod device;
mod loader;
mod mix;
mod silence;
mod stream;
mod wav;

pub use control::{BusMut, Mixer, Settings, VoiceMut};
#[cfg(feature = "device")]
pub use device::{DeviceInfo, devices};
pub use kulisse_resource as resource;
pub use kulisse_resource::audio::*;
pub use kulisse_resource::{Diagnostic, Sound, glam, vfs};
pub use loader::{SoundLoader, decode, load, register};
pub use mix::Feed;
pub use silence::Silence;
pub use wav::WavOutput;

/// The frame that is nearest to a time.
fn frame_at(seconds: f64, rate: u32) -> i64 {
    (seconds * f64::from(rate)).round() as i64
}

/// The samples that a frame has in memory, where a file has so many channels.
fn width(channels: u16) -> usize {
    channels.min(2).into()
}
