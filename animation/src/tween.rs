//! Animation of one value from code, with no clip or timeline.

use crate::{Interpolate, Interpolation};

/// A value on its way to a target.
///
/// ```
/// use kulisse_animation::{Ease, Family, Interpolation, Tween};
///
/// let mut volume = Tween::new(0.0, 8.0, 2.0).with_curve(Interpolation::Eased(Family::Cubic, Ease::In));
/// assert_eq!(volume.advance(1.0), 1.0);
/// assert_eq!(volume.advance(5.0), 8.0);
/// assert!(volume.is_finished());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween<T> {
    from: T,
    to: T,
    curve: Interpolation,
    duration: f64,
    elapsed: f64,
}

impl<T: Interpolate> Tween<T> {
    /// Goes linearly from one value to the other in `duration` seconds, or at once unless that is positive.
    pub fn new(from: T, to: T, duration: f64) -> Self {
        let (from, to) = (from.normalized().unwrap_or(from), to.normalized().unwrap_or(to));
        Self { from, to, curve: Interpolation::Linear, duration: duration.max(0.0), elapsed: 0.0 }
    }

    /// Follows `curve` instead.
    #[must_use]
    pub fn with_curve(self, curve: Interpolation) -> Self {
        Self { curve, ..self }
    }

    /// Lets `seconds` pass and returns the value then. Negative and NaN times count as 0.
    pub fn advance(&mut self, seconds: f64) -> T {
        self.elapsed = (self.elapsed + seconds.max(0.0)).min(self.duration);
        self.value()
    }

    /// The value now, which is exactly the target once the tween has finished.
    pub fn value(&self) -> T {
        if self.is_finished() {
            return self.to;
        }
        let x = self.elapsed / self.duration;
        if x > 0.0 { self.from.interpolate(self.to, self.curve, x) } else { self.from }
    }

    /// The value at the end.
    pub fn target(&self) -> T {
        self.to
    }

    /// Whether the whole duration has passed.
    pub fn is_finished(&self) -> bool {
        self.elapsed >= self.duration
    }

    /// Goes back to the first value.
    pub fn rewind(&mut self) {
        self.elapsed = 0.0;
    }

    /// Sets out from the current value for another target, on the same curve.
    pub fn retarget(&mut self, to: T, duration: f64) {
        *self = Self::new(self.value(), to, duration).with_curve(self.curve);
    }
}
