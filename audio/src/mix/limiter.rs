//! Keeps the output within full scale, without delaying it.
//!
//! The gain drops just as far as a frame needs, stays there while peaks keep coming, and then returns to exactly 1.

use crate::{Frame, frame_at};

/// Longer than half a period of the lowest tone, so that a steady one is turned down and not bent.
const HOLD_SECONDS: f64 = 0.03;
const RELEASE_SECONDS: f32 = 0.1;
/// A peak above this renews the hold.
const NEARLY_FULL: f32 = 0.98;
/// The release aims past 1, so that it arrives.
const AIM: f32 = 1.02;

pub(super) struct Limiter {
    gain: f32,
    held_for: i64,
    hold: i64,
    release: f32,
}

impl Limiter {
    pub(super) fn new(rate: u32) -> Self {
        Self {
            gain: 1.0,
            held_for: 0,
            hold: frame_at(HOLD_SECONDS, rate),
            release: (RELEASE_SECONDS * rate as f32).recip(),
        }
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.gain == 1.0
    }

    pub(super) fn process(&mut self, frames: &mut [Frame]) {
        if self.is_at_rest() && frames.as_flattened().iter().fold(true, |all, sample| all & (sample.abs() <= 1.0)) {
            return;
        }
        for frame in frames {
            let peak = frame[0].abs().max(frame[1].abs());
            if peak * self.gain > NEARLY_FULL {
                (self.gain, self.held_for) = (self.gain.min(peak.recip()), self.hold);
            } else if self.held_for > 0 {
                self.held_for -= 1;
            } else {
                self.gain = (self.gain + (AIM - self.gain) * self.release).min(1.0);
            }
            *frame = frame.map(|sample| (sample * self.gain).clamp(-1.0, 1.0));
        }
    }
}
