//! Sound decoding, mixing and output of the Kulisse scene engine.
//!
//! [`register`] teaches a program to load WAV and Ogg Vorbis. Three types then implement
//! [`AudioOutput`](kulisse_resource::audio::AudioOutput), the first two on the same mixer:
//!
//! | Output | Sends the sound to |
//! |---|---|
//! | [`WavOutput`] | a file, repeatable to the sample |
//! | `DeviceOutput` (feature `device`) | the default sound card |
//! | [`Silence`] | nowhere |
//!
//! ```text
//! AudioOutput ─► Schedule ─► timed commands ─► Mixer ─► stereo frames
//! ```

#![forbid(unsafe_code)]

mod decode;
#[cfg(feature = "device")]
mod device;
mod loader;
mod mix;
mod schedule;
mod silence;
mod wav;

#[cfg(feature = "device")]
pub use device::{DeviceOutput, OpenError};
pub use loader::register;
pub use silence::Silence;
pub use wav::WavOutput;

/// One sample for the left and one for the right.
type Frame = [f32; 2];

/// The frame that is nearest to a time.
fn frame_at(seconds: f64, rate: u32) -> i64 {
    (seconds * f64::from(rate)).round() as i64
}
