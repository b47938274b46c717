//! Nine easing functions, and the four ways to run each.

use std::f32::consts::PI;

/// The shape of an easing curve. The formulas are those of [`Ease::In`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// x³, named `EASE` in files.
    Cubic,
    /// The first half of 3u² − 2u³.
    Smoothstep,
    /// The first half of 6u⁵ − 15u⁴ + 10u³.
    Smootherstep,
    /// x⁴.
    Quartic,
    /// x · 2^(8x − 8).
    Exponential,
    /// A quarter circle.
    Circular,
    /// x³ − x sin πx: backs off before it sets out.
    Back,
    /// sin 6.5πx · 2^(10x − 10): swings ever wider.
    Elastic,
    /// Four ever higher hops.
    Bounce,
}

impl Family {
    pub(super) const ALL: [Self; 9] = [
        Self::Cubic,
        Self::Smoothstep,
        Self::Smootherstep,
        Self::Quartic,
        Self::Exponential,
        Self::Circular,
        Self::Back,
        Self::Elastic,
        Self::Bounce,
    ];

    fn ease_in(self, x: f32) -> f32 {
        let square = x * x;
        match self {
            Self::Cubic => square * x,
            Self::Smoothstep => square * (1.5 - 0.5 * x),
            Self::Smootherstep => square * x * (0.375 * square - 1.875 * x + 2.5),
            Self::Quartic => square * square,
            Self::Exponential => x * (8.0 * x - 8.0).exp2(),
            Self::Circular => 1.0 - ((1.0 - x) * (1.0 + x)).sqrt(),
            Self::Back => x * (square - (PI * x).sin()),
            Self::Elastic => (6.5 * PI * x).sin() * (10.0 * x - 10.0).exp2(),
            Self::Bounce => bounce_height(1.0 - x),
        }
    }
}

/// The height of a ball dropped from 1. Each hop is a parabola through the two times it touches the ground.
fn bounce_height(time: f32) -> f32 {
    let (gravity, lift_off, landing) = match time {
        _ if time < 4.0 / 11.0 => (121.0 / 16.0, -4.0 / 11.0, 4.0 / 11.0),
        _ if time < 8.0 / 11.0 => (363.0 / 40.0, 4.0 / 11.0, 8.0 / 11.0),
        _ if time < 0.9 => (4356.0 / 361.0, 8.0 / 11.0, 0.9),
        _ => (10.8, 0.9, 1.0),
    };
    gravity * (time - lift_off) * (landing - time)
}

/// Where on the way between two keys a [`Family`] has its gentle part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::exhaustive_enums, reason = "a curve has two ends")]
pub enum Ease {
    /// At the start.
    In,
    /// At the end.
    Out,
    /// At both ends.
    InOut,
    /// In the middle.
    OutIn,
}

impl Ease {
    pub(super) const ALL: [Self; 4] = [Self::In, Self::Out, Self::InOut, Self::OutIn];

    pub(super) fn apply(self, family: Family, x: f32) -> f32 {
        // Each member is a copy of the one function, shifted, mirrored or halved.
        let (base, gain, argument) = match (self, x < 0.5) {
            (Self::In, _) => (0.0, 1.0, x),
            (Self::Out, _) => (1.0, -1.0, 1.0 - x),
            (Self::InOut, true) => (0.0, 0.5, 2.0 * x),
            (Self::InOut, false) => (1.0, -0.5, 2.0 - 2.0 * x),
            (Self::OutIn, true) => (0.5, -0.5, 1.0 - 2.0 * x),
            (Self::OutIn, false) => (0.5, 0.5, 2.0 * x - 1.0),
        };
        base + gain * family.ease_in(argument)
    }
}
