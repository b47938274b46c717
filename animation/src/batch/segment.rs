//! The baked form of a clip between two consecutive key times, of whichever track.

use crate::Interpolation;
use crate::track::share_of_time;

/// What a segment drives, and what it needs beyond vector arithmetic.
pub(super) mod flags {
    pub(in crate::batch) const TRANSLATION: u32 = 1;
    pub(in crate::batch) const ROTATION: u32 = 2;
    pub(in crate::batch) const SCALE: u32 = 4;
    /// A part follows its own easing curve.
    pub(in crate::batch) const EASED: u32 = 8;
    /// The motion has no baked form, and the clip itself is sampled. Excludes the other flags.
    pub(in crate::batch) const UNBAKED: u32 = 16;
}

/// Two cache lines. With y the share of the segment that has passed, or the value of a part's own curve:
///
/// - translation and scale are `base + delta * y`;
/// - rotation is `from * cos(angle * y) + tangent * sin(angle * y)`.
///
/// The rows of four floats transpose into vectors, so scalars ride in their fourth places.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Segment {
    /// Then the time at which the segment starts.
    pub(super) translation_base: [f32; 4],
    /// Then 1 / duration.
    pub(super) translation_delta: [f32; 4],
    /// Then the bits of the [`flags`].
    pub(super) scale_base: [f32; 4],
    /// Then the angle of the rotation's arc.
    pub(super) scale_delta: [f32; 4],
    pub(super) rotation_from: [f32; 4],
    pub(super) rotation_tangent: [f32; 4],
    /// For translation, rotation and scale: the keys that the part's curve spans, and that curve's number.
    pub(super) key_starts: [f32; 3],
    pub(super) key_ends: [f32; 3],
    pub(super) curves: [u8; 3],
}

const _: () = assert!(size_of::<Segment>() == 128);

impl Segment {
    pub(super) fn start(&self) -> f32 {
        self.translation_base[3]
    }

    /// The y of translation, rotation and scale at `time`: the part's own curve if it has one, or else `linear`.
    #[inline]
    pub(super) fn shares(&self, time: f32, linear: f32) -> [f32; 3] {
        let mut shares = [linear; 3];
        let easing = |part: usize| (self.curves[part], self.key_starts[part], self.key_ends[part]);
        for part in 0..3 {
            let (number, key_start, key_end) = easing(part);
            // The parts of a clip often share their key times and curves.
            if part > 0 && easing(part) == easing(part - 1) {
                shares[part] = shares[part - 1];
            } else if let Some(curve @ Interpolation::Eased(..)) = Interpolation::from_number(number) {
                shares[part] = curve.apply(share_of_time(key_start, key_end, time) as f32);
            }
        }
        shares
    }
}
