//! Tests of loading and of the signal that comes out.
//!
//! `tone.ogg`, `tone.flac` and `tone.mp3` are 24,007 frames of a 1 kHz cosine at half scale, and `sweep.ogg` is 800,000
//! of a rising sine. All are mono at 48 kHz, made with sox and the formats' reference encoders.

#![allow(clippy::unwrap_used)]

mod allocator;
mod buses;
#[cfg(all(feature = "device", target_os = "linux"))]
mod device;
mod loading;
mod scenes;
mod streaming;
mod support;
mod voices;
