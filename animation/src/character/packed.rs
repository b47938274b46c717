//! A rotation in 32 bits.

use std::f32::consts::SQRT_2;

use glam::{Quat, Vec3, Vec4};

/// The code of 0, and how many codes lie on each side of it.
const STEPS: f32 = 511.0;

/// X10Y10Z10W2: the three smallest components of a quaternion, and in the top two bits which one was left out.
///
/// It is off by less than 0.28 degrees, and the identity is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::exhaustive_structs, reason = "it is a number")]
pub struct PackedRotation(pub u32);

impl From<Quat> for PackedRotation {
    fn from(rotation: Quat) -> Self {
        let unit = Vec4::from(rotation).normalize_or(Vec4::W);
        let largest = unit.abs().max_position();
        let others = (0..4).filter(|&index| index != largest).map(|index| unit[index] * unit[largest].signum());
        let codes = others.map(|component| ((component * SQRT_2 * STEPS).round() + STEPS) as u32);
        Self(codes.rev().fold(largest as u32, |bits, code| bits << 10 | code))
    }
}

impl From<PackedRotation> for Quat {
    fn from(PackedRotation(bits): PackedRotation) -> Self {
        let others = Vec3::from([0, 10, 20].map(|shift| ((bits >> shift & 0x3ff) as f32 - STEPS) / (STEPS * SQRT_2)));
        let mut components = others.extend((1.0 - others.length_squared()).max(0.0).sqrt()).to_array();
        components[(bits >> 30) as usize..].rotate_right(1);
        Self::from_array(components).normalize()
    }
}
