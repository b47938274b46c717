//! What to play, and how.

use std::ops::{Range, RangeFrom, RangeFull};
use std::sync::Arc;

use glam::Vec3;

use super::{Fade, MASTER};
use crate::Sound;

/// A voice of an [`AudioOutput`](super::AudioOutput). It never comes to mean another one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VoiceId(u64);

impl VoiceId {
    /// For outputs: wraps a number of their choosing.
    pub const fn new(raw: u64) -> Self {
        Self(raw)
    }

    /// The number that the output chose.
    pub const fn raw(self) -> u64 {
        self.0
    }
}

/// What to play.
///
/// ```
/// # use kulisse_resource::{Sound, audio::Voice};
/// # let theme = std::sync::Arc::new(Sound::mono("theme", 8000, [0.0; 8]).unwrap());
/// // An introduction of 4 seconds, and then the rest for ever.
/// let voice = Voice::new(&theme).on_bus("music").with_volume(0.5).with_loop(4.0..).with_fade_in(2.0);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Voice<'a> {
    /// Played one after another, without gaps.
    pub sounds: &'a [Arc<Sound>],
    /// Seconds into the sequence at which to begin. Past the end of the loop it wraps; past that of the sequence
    /// there is nothing to play.
    pub offset: f64,
    /// A factor on the amplitude.
    pub volume: f32,
    /// A factor on the speed, from 1/64 to 16. 2 is an octave higher.
    pub pitch: f32,
    /// From -1 (left) to 1 (right), at constant power. At 0 the sound is unchanged.
    pub pan: f32,
    /// What is repeated until the voice is stopped.
    pub loop_region: Option<LoopRegion>,
    /// The name of its bus.
    pub bus: &'a str,
    /// Where it is. Unless the listener has been moved, that is at the origin with +X to its right.
    pub position: Option<Vec3>,
    /// How it falls off with distance, if it has a position.
    pub rolloff: Rolloff,
    /// How it comes in. By default it does so at once from the top of a sequence, and in 5 ms from elsewhere.
    pub fade_in: Fade,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($field:ident: $type:ty) => $value:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self, $field: $type) -> Self {
            Self { $field: $value, ..self }
        }
    )*};
}

impl<'a> Voice<'a> {
    /// One sound: once, from the start, and as it is.
    pub fn new(sound: &'a Arc<Sound>) -> Self {
        Self::sequence(std::slice::from_ref(sound))
    }

    /// Sounds that play one after another, without gaps.
    pub fn sequence(sounds: &'a [Arc<Sound>]) -> Self {
        let (loop_region, position, rolloff, fade_in) = Default::default();
        Self {
            sounds,
            offset: 0.0,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            loop_region,
            bus: MASTER,
            position,
            rolloff,
            fade_in,
        }
    }

    setters! {
        /// Begins so many seconds in.
        with_offset(offset: f64) => offset;
        /// Sets the [volume](Self::volume).
        with_volume(volume: f32) => volume;
        /// Sets the [pitch](Self::pitch).
        with_pitch(pitch: f32) => pitch;
        /// Sets the [pan](Self::pan).
        with_pan(pan: f32) => pan;
        /// Repeats a range of seconds: `..` for everything, `4.0..` after an introduction.
        with_loop(loop_region: impl Into<LoopRegion>) => Some(loop_region.into());
        /// Plays into the bus of this name.
        on_bus(bus: &'a str) => bus;
        /// Places it in space.
        with_position(position: impl Into<Vec3>) => Some(position.into());
        /// Sets how it falls off with distance.
        with_rolloff(rolloff: Rolloff) => rolloff;
        /// Comes in gradually.
        with_fade_in(fade_in: impl Into<Fade>) => fade_in.into();
    }
}

impl<'a> From<&'a Arc<Sound>> for Voice<'a> {
    fn from(sound: &'a Arc<Sound>) -> Self {
        Self::new(sound)
    }
}

/// A stretch of a sequence, in seconds. Each end counts as the nearest frame. An empty one repeats nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::exhaustive_structs, reason = "a range has two ends")]
pub struct LoopRegion {
    /// Where each further round begins.
    pub start: f64,
    /// Where a round ends; at the latest with the sequence.
    pub end: f64,
}

impl From<Range<f64>> for LoopRegion {
    fn from(Range { start, end }: Range<f64>) -> Self {
        Self { start, end }
    }
}

impl From<RangeFrom<f64>> for LoopRegion {
    fn from(range: RangeFrom<f64>) -> Self {
        (range.start..f64::INFINITY).into()
    }
}

impl From<RangeFull> for LoopRegion {
    fn from(_: RangeFull) -> Self {
        (0.0..).into()
    }
}

/// How a placed sound falls off: its amplitude is `near / (near + factor * (distance - near))`, and 1 within `near`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rolloff {
    /// The distance up to which it has its full volume. Default: 1.
    pub near: f32,
    /// At 1, the default, twice the distance is half the amplitude. At 0 distance does not count.
    pub factor: f32,
}

impl Rolloff {
    /// Full volume up to the distance `near`, and falling as steeply as `factor` says from there.
    pub const fn new(near: f32, factor: f32) -> Self {
        Self { near, factor }
    }
}

impl Default for Rolloff {
    fn default() -> Self {
        Self::new(1.0, 1.0)
    }
}
