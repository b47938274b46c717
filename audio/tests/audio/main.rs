//! Tests of loading and of the signal that comes out.
//!
//! `tone.ogg` is 24,007 frames of a 1 kHz cosine at half scale, mono at 48 kHz, made with sox and oggenc.

#![allow(clippy::unwrap_used)]

#[cfg(all(feature = "device", target_os = "linux"))]
mod device;
mod loading;
mod mixing;
mod support;
