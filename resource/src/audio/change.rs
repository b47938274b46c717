//! What can happen to a voice or a bus, and how gently.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;

use super::{Effect, LoopRegion};
use crate::Sound;

/// A change to a voice. The values mean what those of a [`Voice`](super::Voice) do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Change {
    /// Goes to this volume.
    Volume(f32),
    /// Goes to this pitch.
    Pitch(f32),
    /// Goes to this pan.
    Pan(f32),
    /// Goes to this place, or with `None` to being heard as it is.
    Position(Option<Vec3>),
    /// Falls off with distance in this way.
    Rolloff(super::Rolloff),
    /// Fades out, and then stands still.
    Pause,
    /// Goes on after a pause, and fades in.
    Resume,
    /// Jumps to so many seconds into the sequence, and fades in there. The old place fades out in 5 ms.
    Seek(f64),
    /// Repeats another region from now on, or with `None` plays on to the end. It needs no fade.
    Loop(Option<LoopRegion>),
    /// Adds a sound to the end of the sequence. It needs no fade.
    Enqueue(Arc<Sound>),
    /// Fades out, and then ends.
    Stop,
}

/// A change to a bus.
#[non_exhaustive]
pub enum BusChange {
    /// Goes to this factor on the amplitude.
    Volume(f32),
    /// Moves the cutoff of the low-pass filter to so many hertz, evenly in octaves. `None` opens it.
    LowPass(Option<f32>),
    /// Fades an effect in, after those that the bus has.
    AddEffect(Box<dyn Effect>),
    /// Fades out all effects that the bus has, and drops them.
    ClearEffects,
}

/// How a change is spread over time. Seconds and a [`Duration`] convert to a linear one.
///
/// None is shorter than 5 ms, so the default of 0 seconds means at once, but without a click.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fade {
    /// How long it takes.
    pub seconds: f64,
    /// Its shape.
    pub curve: FadeCurve,
}

/// The shape of a [`Fade`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FadeCurve {
    /// The value moves evenly.
    #[default]
    Linear,
    /// Its square moves evenly, so that a cross-fade between two unrelated sounds keeps its loudness.
    EqualPower,
}

impl Fade {
    /// A straight line.
    pub const fn linear(seconds: f64) -> Self {
        Self { seconds, curve: FadeCurve::Linear }
    }

    /// For cross-fades: see [`FadeCurve::EqualPower`].
    pub const fn equal_power(seconds: f64) -> Self {
        Self { seconds, curve: FadeCurve::EqualPower }
    }
}

impl From<f64> for Fade {
    fn from(seconds: f64) -> Self {
        Self::linear(seconds)
    }
}

impl From<Duration> for Fade {
    fn from(duration: Duration) -> Self {
        Self::linear(duration.as_secs_f64())
    }
}
