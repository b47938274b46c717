//! Eight transforms, stored so that one vector holds one component of all of them.

use glam::{Quat, Vec3};

use super::LANES;
use crate::Transform;

/// The first row of each part.
pub(crate) const TRANSLATION: usize = 0;
pub(crate) const ROTATION: usize = 3;
pub(crate) const SCALE: usize = 7;

/// The transforms of [`LANES`] nodes. Methods panic if `lane` is not less than that.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub struct TransformBlock {
    pub(crate) rows: [[f32; LANES]; 10],
}

impl TransformBlock {
    /// The identity in every lane.
    pub const IDENTITY: Self = {
        let (zero, one) = ([0.0; LANES], [1.0; LANES]);
        Self { rows: [zero, zero, zero, zero, zero, zero, one, one, one, one] }
    };

    /// The transform in `lane`.
    #[inline]
    pub fn get(&self, lane: usize) -> Transform {
        Transform {
            translation: Vec3::from_array(self.read(lane, TRANSLATION)),
            rotation: Quat::from_array(self.read(lane, ROTATION)),
            scale: Vec3::from_array(self.read(lane, SCALE)),
        }
    }

    /// Replaces the transform in `lane`.
    #[inline]
    pub fn set(&mut self, lane: usize, transform: Transform) {
        self.set_translation(lane, transform.translation);
        self.set_rotation(lane, transform.rotation);
        self.set_scale(lane, transform.scale);
    }

    /// Replaces the translation in `lane`.
    #[inline]
    pub fn set_translation(&mut self, lane: usize, translation: Vec3) {
        self.write(lane, TRANSLATION, translation.to_array());
    }

    /// Replaces the rotation in `lane`.
    #[inline]
    pub fn set_rotation(&mut self, lane: usize, rotation: Quat) {
        self.write(lane, ROTATION, rotation.to_array());
    }

    /// Replaces the scale in `lane`.
    #[inline]
    pub fn set_scale(&mut self, lane: usize, scale: Vec3) {
        self.write(lane, SCALE, scale.to_array());
    }

    #[inline]
    fn read<const N: usize>(&self, lane: usize, first_row: usize) -> [f32; N] {
        std::array::from_fn(|component| self.rows[first_row + component][lane])
    }

    #[inline]
    fn write<const N: usize>(&mut self, lane: usize, first_row: usize, components: [f32; N]) {
        for (row, component) in self.rows[first_row..].iter_mut().zip(components) {
            row[lane] = component;
        }
    }
}

impl Default for TransformBlock {
    fn default() -> Self {
        Self::IDENTITY
    }
}
