//! A level that changes without a click.

/// Long enough to hide a step, and too short to be heard as a fade.
const SECONDS: f64 = 0.005;

/// A value that moves in a straight line to its target.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    target: f32,
    /// The distance from the target for each frame that is left.
    slope: f32,
    left: u32,
    length: u32,
}

impl Ramp {
    pub(super) fn silent(rate: u32) -> Self {
        Self { target: 0.0, slope: 0.0, left: 0, length: crate::frame_at(SECONDS, rate).max(1) as u32 }
    }

    pub(super) fn value(&self) -> f32 {
        self.target + self.slope * self.left as f32
    }

    /// Whether it is 0 and stays so.
    pub(super) fn is_silent(&self) -> bool {
        self.target == 0.0 && self.value() == 0.0
    }

    pub(super) fn jump_to(&mut self, target: f32) {
        (self.target, self.left) = (target, 0);
    }

    pub(super) fn glide_to(&mut self, target: f32) {
        if target != self.target {
            *self = Self { target, slope: (self.value() - target) / self.length as f32, left: self.length, ..*self };
        }
    }

    /// The value for this frame; then moves on by one.
    pub(super) fn next(&mut self) -> f32 {
        let value = self.value();
        self.left = self.left.saturating_sub(1);
        value
    }
}
