//! Rays, and where they cross boxes and triangles.

use glam::{Affine3A, Vec3};
use kulisse_resource::{Bounds, Mesh};

use super::triangles;

/// The share of a triangle by which it is widened, so that no ray slips between two that have an edge in common.
const SEAM: f32 = 1e-6;

/// A straight way through the world. One without a direction meets nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Vec3,
    direction: Vec3,
    length: f32,
}

pub(crate) struct Crossing {
    pub(crate) triangle: u32,
    pub(crate) distance: f32,
    pub(crate) normal: Vec3,
}

impl Ray {
    /// A ray without an end. `direction` need not have unit length.
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction: direction.normalize_or_zero(), length: f32::INFINITY }
    }

    /// The way from one point to another.
    pub fn between(from: Vec3, to: Vec3) -> Self {
        Self { length: from.distance(to), ..Self::new(from, to - from) }
    }

    /// Where it begins.
    pub fn origin(&self) -> Vec3 {
        self.origin
    }

    /// Where it points; of unit length.
    pub fn direction(&self) -> Vec3 {
        self.direction
    }

    /// How far it goes.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// The point at a distance from its origin.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Whether it may meet what is inside a box. It tests the sphere around that, which needs no division.
    #[inline]
    pub(super) fn meets(&self, bounds: Bounds) -> bool {
        let center = bounds.center() - self.origin;
        let along = center.dot(self.direction).max(0.0).min(self.length);
        center.distance(self.direction * along) <= bounds.half_size().length() + along * 1e-5
    }

    /// The nearest triangle, by Möller and Trumbore's test. `counts` hears whether the ray meets the front.
    pub(crate) fn cross_mesh(&self, mesh: &Mesh, world: &Affine3A, counts: impl Fn(bool) -> bool) -> Option<Crossing> {
        // Mirrored geometry keeps its front.
        let front = if world.matrix3.determinant() < 0.0 { -1.0 } else { 1.0 };
        let crossings = (0..).zip(triangles(mesh, world)).filter_map(|(triangle, [a, b, c])| {
            let (first, second, from_corner) = (b - a, c - a, self.origin - a);
            let (normal, turned) = (first.cross(second), from_corner.cross(self.direction));
            let facing = -self.direction.dot(normal);
            let [u, v, distance] =
                [second.dot(turned), -first.dot(turned), from_corner.dot(normal)].map(|it| it / facing);
            let is_met = u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM && (0.0..=self.length).contains(&distance);
            (is_met && counts(facing * front > 0.0)).then(|| Crossing {
                triangle,
                distance,
                normal: normal.normalize() * front,
            })
        });
        crossings.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
