//! The keys of one value over time.
//!
//! A track is never empty, holds only finite numbers and is sorted, so sampling cannot fail.

mod interpolate;
mod rotation;

use std::fmt;

pub use interpolate::Interpolate;
pub(crate) use rotation::GreatArc;
pub use rotation::{AxisAngle, EulerAngles, RotationOrder, RotationTrack};

use crate::Interpolation;

/// A value at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Key<T> {
    /// In seconds.
    pub time: f32,
    /// The value at that time.
    pub value: T,
    /// The curve from this key to the next.
    pub interpolation: Interpolation,
}

impl<T> Key<T> {
    /// A key that leads to the next along `interpolation`.
    pub const fn new(time: f32, value: T, interpolation: Interpolation) -> Self {
        Self { time, value, interpolation }
    }

    /// A key that leads to the next at an even pace.
    pub const fn linear(time: f32, value: T) -> Self {
        Self::new(time, value, Interpolation::Linear)
    }
}

/// One or more keys in order of time.
///
/// ```
/// use kulisse_animation::Track;
///
/// let frames = Track::linear([(0.0, 0), (1.0, 8)])?;
/// assert_eq!(frames.sample(0.45), 3);
/// assert_eq!(frames.sample(9.0), 8);
/// # Ok::<(), kulisse_animation::TrackError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Track<T> {
    keys: Box<[Key<T>]>,
}

impl<T: Interpolate> Track<T> {
    /// Sorts the keys by time, keeping the order of those at one time, and normalises quaternions and axes.
    pub fn new(keys: impl IntoIterator<Item = Key<T>>) -> Result<Self, TrackError> {
        let mut keys: Box<[Key<T>]> = keys.into_iter().collect();
        if keys.is_empty() {
            return Err(TrackError::Empty);
        }
        for (index, key) in keys.iter_mut().enumerate() {
            if !key.time.is_finite() {
                return Err(TrackError::NonFiniteTime { key: index });
            }
            if matches!(key.interpolation, Interpolation::CubicBezier(bezier) if !bezier.is_finite()) {
                return Err(TrackError::NonFiniteValue { key: index });
            }
            key.value = key.value.normalized().ok_or(TrackError::NonFiniteValue { key: index })?;
            // Adding zero turns −0 into +0, which the sort would otherwise tell apart.
            key.time += 0.0;
        }
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        Ok(Self { keys })
    }

    /// A track of linear keys from pairs of time and value.
    pub fn linear(keys: impl IntoIterator<Item = (f32, T)>) -> Result<Self, TrackError> {
        Self::new(keys.into_iter().map(|(time, value)| Key::linear(time, value)))
    }

    /// The value at `time`. The first key holds before the track and the last after it; of keys at one time, the
    /// last applies from then on.
    pub fn sample(&self, time: f32) -> T {
        match self.around(time) {
            (from, Some(to)) if time > from.time && from.interpolation != Interpolation::Constant => {
                from.value.interpolate(to.value, from.interpolation, share_of_time(from.time, to.time, time))
            }
            (key, _) => key.value,
        }
    }
}

impl<T> Track<T> {
    /// The keys in order of time.
    pub fn keys(&self) -> &[Key<T>] {
        &self.keys
    }

    /// The time of the first key.
    pub fn start(&self) -> f32 {
        self.keys[0].time
    }

    /// The time of the last key.
    pub fn end(&self) -> f32 {
        self.keys[self.keys.len() - 1].time
    }

    /// The key in force at `time`, and the later one that it leads to unless `time` is outside the track.
    pub(crate) fn around(&self, time: f32) -> (&Key<T>, Option<&Key<T>>) {
        match self.keys.partition_point(|key| key.time <= time) {
            0 => (&self.keys[0], None),
            next => (&self.keys[next - 1], self.keys.get(next)),
        }
    }
}

/// How far `time` is on the way from `start` to `end`.
#[inline]
pub(crate) fn share_of_time(start: f32, end: f32, time: f32) -> f64 {
    (f64::from(time) - f64::from(start)) / (f64::from(end) - f64::from(start))
}

/// Why keys do not make a [`Track`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrackError {
    /// There are no keys.
    Empty,
    /// A time is infinite or NaN.
    NonFiniteTime {
        /// The key's index in the order given.
        key: usize,
    },
    /// A value or a Bézier control point is infinite or NaN.
    NonFiniteValue {
        /// The key's index in the order given.
        key: usize,
    },
    /// The values do not go with the times.
    ValueCount {
        /// How many the times need.
        expected: usize,
        /// How many there are.
        found: usize,
    },
}

impl fmt::Display for TrackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a track needs at least one key"),
            Self::NonFiniteTime { key } => write!(f, "the time of the key at index {key} is not a finite number"),
            Self::NonFiniteValue { key } => write!(f, "the value of the key at index {key} is not finite"),
            Self::ValueCount { expected, found } => write!(f, "the keys need {expected} values, but have {found}"),
        }
    }
}

impl std::error::Error for TrackError {}
