//! How each type of value moves between two keys.

use glam::{Quat, Vec2, Vec3, Vec4};

use super::{AxisAngle, EulerAngles, GreatArc};
use crate::Interpolation;

/// A value that a [`Track`](crate::Track) or a [`Tween`](crate::Tween) can animate.
pub trait Interpolate: Copy {
    /// The value after the share `x` of the time from `self` to `to`, with `x` strictly between 0 and 1.
    fn interpolate(self, to: Self, curve: Interpolation, x: f64) -> Self;

    /// The form in which a track stores the value, or `None` if it is not finite.
    fn normalized(self) -> Option<Self> {
        Some(self)
    }
}

/// Holds, whatever the curve.
impl Interpolate for bool {
    fn interpolate(self, _: Self, _: Interpolation, _: f64) -> Self {
        self
    }
}

/// Moves as a real number and rounds down.
impl Interpolate for i32 {
    fn interpolate(self, to: Self, curve: Interpolation, x: f64) -> Self {
        let distance = f64::from(to) - f64::from(self);
        // As an `f32`, 0.7 s is a little less than 0.7 s, yet frame 7 of ten a second is due.
        let allowance = (distance.abs() * f64::from(f32::EPSILON)).min(1e-3);
        (f64::from(self) + distance * precise_share(curve, x) + allowance).floor() as i32
    }
}

impl Interpolate for f32 {
    fn interpolate(self, to: Self, curve: Interpolation, x: f64) -> Self {
        match curve {
            Interpolation::CubicBezier(bezier) => bezier.value(self, to, x),
            _ => (f64::from(self) + (f64::from(to) - f64::from(self)) * precise_share(curve, x)) as f32,
        }
    }

    fn normalized(self) -> Option<Self> {
        self.is_finite().then_some(self)
    }
}

fn precise_share(curve: Interpolation, x: f64) -> f64 {
    match curve {
        Interpolation::Linear | Interpolation::CubicBezier(_) => x,
        _ => f64::from(curve.apply(x as f32)),
    }
}

macro_rules! interpolate_components {
    ($($vector:ty),*) => {$(
        /// Moves each component on its own.
        impl Interpolate for $vector {
            fn interpolate(self, to: Self, curve: Interpolation, x: f64) -> Self {
                // Halves keep the difference of any two finite values finite.
                let from = self * 0.5;
                (from + (to * 0.5 - from) * curve.apply(x as f32)) * 2.0
            }

            fn normalized(self) -> Option<Self> {
                self.is_finite().then_some(self)
            }
        }
    )*};
}

interpolate_components!(Vec2, Vec3, Vec4);

/// Turns at an even pace along the shorter arc. A zero quaternion is stored as the identity.
impl Interpolate for Quat {
    fn interpolate(self, to: Self, curve: Interpolation, x: f64) -> Self {
        GreatArc::shortest(self, to).at(curve.apply(x as f32))
    }

    fn normalized(self) -> Option<Self> {
        self.is_finite().then(|| unit(self.into()).map_or(Self::IDENTITY, Self::from_vec4))
    }
}

/// Moves the axis and the angle separately, so that full turns are kept. A zero axis is stored as +Z.
impl Interpolate for AxisAngle {
    fn interpolate(self, to: Self, curve: Interpolation, x: f64) -> Self {
        let y = curve.apply(x as f32);
        // Opposite axes pass through zero.
        let axis = self.axis.lerp(to.axis, y).normalize_or(self.axis);
        Self { axis, angle: self.angle.interpolate(to.angle, without_bezier(curve), x) }
    }

    fn normalized(self) -> Option<Self> {
        let axis = unit(self.axis.normalized()?.extend(0.0)).map_or(Vec3::Z, Vec4::truncate);
        Some(Self { axis, angle: self.angle.normalized()? })
    }
}

/// Moves each angle on its own without wrapping, in the earlier key's order.
impl Interpolate for EulerAngles {
    fn interpolate(self, to: Self, curve: Interpolation, x: f64) -> Self {
        Self { angles: self.angles.interpolate(to.angles, curve, x), ..self }
    }

    fn normalized(self) -> Option<Self> {
        self.angles.is_finite().then_some(self)
    }
}

fn without_bezier(curve: Interpolation) -> Interpolation {
    if matches!(curve, Interpolation::CubicBezier(_)) { Interpolation::Linear } else { curve }
}

/// Scales a vector of any magnitude to length 1. One that has that length already keeps its bits.
fn unit(vector: Vec4) -> Option<Vec4> {
    if (vector.length_squared() - 1.0).abs() <= 4.0 * f32::EPSILON {
        return Some(vector);
    }
    (vector / vector.abs().max_element()).try_normalize()
}
