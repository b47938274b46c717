//! The baked form of a clip between two consecutive key times, of whichever track.

/// What a segment drives, and what it needs beyond vector arithmetic.
pub(super) mod flags {
    pub(in crate::batch) const TRANSLATION: u32 = 1;
    pub(in crate::batch) const ROTATION: u32 = 2;
    pub(in crate::batch) const SCALE: u32 = 4;
    /// A part follows its own easing curve.
    pub(in crate::batch) const EASED: u32 = 8;
    /// The motion has no baked form, and the clip itself is sampled. Excludes the other flags.
    pub(in crate::batch) const UNBAKED: u32 = 16;
    /// The rotation's rows hold half of each Euler angle, and the change of that.
    pub(in crate::batch) const EULER: u32 = 32;
    /// They hold an axis and half an angle, and the changes of those.
    pub(in crate::batch) const AXIS_ANGLE: u32 = 64;
    /// From this bit on, one for each component of the product of Euler angles, whose second term it negates.
    pub(in crate::batch) const FIRST_SIGN: u32 = 8;
}

/// Two cache lines. With y the share of the segment that has passed, or the value of a part's own curve:
///
/// - translation and scale are `base + delta * y`;
/// - rotation is `from * cos(angle * y) + tangent * sin(angle * y)`, or else is made of the angles
///   `from + tangent * y`.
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
    /// For translation, rotation and scale: the keys that the part's curve spans. Then a byte with each curve's row.
    pub(super) key_starts: [f32; 4],
    pub(super) key_ends: [f32; 4],
}

const _: () = assert!(size_of::<Segment>() == 128);

impl Segment {
    pub(super) fn start(&self) -> f32 {
        self.translation_base[3]
    }
}
