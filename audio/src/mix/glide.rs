//! Values that change without a click.

use crate::{Fade, FadeCurve, frame_at};

/// Long enough to hide a step, and too short to be heard as a fade.
const QUICK_SECONDS: f64 = 0.005;
/// The bound only keeps sums of frames from overflowing.
const LONGEST_SECONDS: f64 = 1e9;

/// The frames over which a change is spread.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    start: i64,
    pub(super) end: i64,
    curve: FadeCurve,
}

impl Span {
    pub(super) fn new(start: i64, fade: Fade, rate: u32) -> Self {
        let seconds = if fade.seconds > QUICK_SECONDS { fade.seconds.min(LONGEST_SECONDS) } else { QUICK_SECONDS };
        Self { start, end: start + frame_at(seconds, rate), curve: fade.curve }
    }

    /// What has not sounded yet has nothing to be smooth with, so it only fades if it is asked to.
    pub(super) fn unless_silent(start: i64, fade: Fade, rate: u32, is_silent: bool) -> Self {
        if !is_silent || fade.seconds > 0.0 { Self::new(start, fade, rate) } else { Self::default() }
    }

    /// The length of the shortest.
    pub(super) fn quick_frames(rate: u32) -> usize {
        frame_at(QUICK_SECONDS, rate) as usize
    }
}

/// A value as a function of the mixer's frame, so that it does not depend on the sizes of buffers.
#[derive(Clone, Copy)]
pub(super) struct Glide {
    from: f32,
    pub(super) target: f32,
    span: Span,
}

impl Glide {
    pub(super) fn resting(value: f32) -> Self {
        Self::between(value, value, Span::default())
    }

    pub(super) fn between(from: f32, target: f32, span: Span) -> Self {
        Self { from, target, span }
    }

    pub(super) fn go(&mut self, target: f32, span: Span) {
        if target != self.target || self.moves_after(span.start) {
            *self = Self::between(self.at(span.start), target, span);
        }
    }

    pub(super) fn moves_after(&self, frame: i64) -> bool {
        self.span.end > frame
    }

    /// The frame on which it arrives.
    pub(super) fn end(&self) -> i64 {
        self.span.end
    }

    /// Whether it has gone to 0 for good.
    pub(super) fn is_closed(&self, frame: i64) -> bool {
        self.target == 0.0 && !self.moves_after(frame)
    }

    #[inline]
    pub(super) fn at(&self, frame: i64) -> f32 {
        let Span { start, end, curve } = self.span;
        if frame >= end {
            return self.target;
        }
        let (from, target) = (f64::from(self.from), f64::from(self.target));
        let share = (frame - start).max(0) as f64 / (end - start) as f64;
        if curve == FadeCurve::EqualPower {
            let square = from * from.abs() * (1.0 - share) + target * target.abs() * share;
            return square.abs().sqrt().copysign(square) as f32;
        }
        (from + (target - from) * share) as f32
    }
}

/// `value` within `least` and `most`, and `otherwise` in place of NaN.
pub(super) fn bounded(value: f32, least: f32, most: f32, otherwise: f32) -> f32 {
    if value.is_nan() { otherwise } else { value.clamp(least, most) }
}

/// Up to 120 dB of gain, which only keeps every sum finite, and nothing so small that products become subnormal.
pub(super) fn volume(value: f32) -> f32 {
    if value > 1e-9 { value.min(1e6) } else { 0.0 }
}
