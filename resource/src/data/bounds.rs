//! Boxes around things.

use glam::{Affine3A, Vec3};

/// A box whose sides are parallel to the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::exhaustive_structs, reason = "two corners say it all")]
pub struct Bounds {
    /// The corner with the lowest coordinates.
    pub min: Vec3,
    /// The corner with the highest coordinates.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box around some points; `None` for no points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The smallest box around this one after `matrix` has moved it.
    #[must_use]
    #[inline]
    pub fn transformed(self, matrix: &Affine3A) -> Self {
        let (center, half_size) = (matrix.transform_point3(self.center()), matrix.matrix3.abs() * self.half_size());
        Self { min: center - half_size, max: center + half_size }
    }

    /// Whether no coordinate is infinite or NaN.
    pub fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// Half the length of each side.
    #[inline]
    pub fn half_size(self) -> Vec3 {
        (self.max - self.min) * 0.5
    }
}
