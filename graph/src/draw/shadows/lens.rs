//! Points of view, for cameras and lights alike, and boxes in what they see.

use glam::{Affine3A, Mat4, Vec2, Vec3, Vec3A, Vec4};
use kulisse_resource::render::Camera;

use super::hull::Hull;

/// A box of what a [`Lens`] sees: across, up and in depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) min: Vec3A,
    pub(super) max: Vec3A,
}

impl Span {
    pub(super) const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    pub(super) fn new([min, max]: [Vec2; 2], [near, far]: [f32; 2]) -> Self {
        Self { min: min.extend(near).into(), max: max.extend(far).into() }
    }

    pub(super) fn at(point: Vec3A) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that lies behind some of `other`, or in it. `None` if there is none.
    #[inline]
    pub(super) fn shaded_by(self, other: Self) -> Option<Self> {
        let part = Self { min: self.min.max(other.min), max: self.max.min(other.max.with_z(f32::INFINITY)) };
        part.min.cmple(part.max).all().then_some(part)
    }

    pub(super) fn sides(self) -> [Vec2; 2] {
        [self.min.truncate(), self.max.truncate()]
    }

    pub(super) fn depths(self) -> [f32; 2] {
        [self.min.z, self.max.z]
    }

    pub(super) fn with_depths(self, depths: [f32; 2]) -> Self {
        Self::new(self.sides(), depths)
    }

    /// Across and up. It is negative if the span is empty.
    pub(super) fn size(self) -> Vec2 {
        (self.max - self.min).truncate()
    }
}

/// It looks along its -Z. With perspective, what it sees is divided by its depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    pub(super) world: Affine3A,
    inverse: Affine3A,
    pub(super) has_perspective: bool,
}

impl Lens {
    pub(super) fn new(world: Affine3A, has_perspective: bool) -> Self {
        Self { world, inverse: world.inverse(), has_perspective }
    }

    /// Its axes depend on the direction alone, so its texels stay where they are in the world.
    pub(super) fn aimed(position: Vec3, direction: Vec3, has_perspective: bool) -> Self {
        let right = direction.cross(Vec3::Y).try_normalize().filter(|_| direction.y.abs() < 0.9999);
        let right = right.unwrap_or_else(|| Vec3::X.reject_from_normalized(direction).normalize());
        let [x, y, z, origin] = [right, right.cross(direction), -direction, position].map(Vec3A::from);
        Self::new(Affine3A::from_cols(x, y, z, origin), has_perspective)
    }

    /// A point in its own space, but with depth in place of Z.
    #[inline]
    pub(super) fn local(&self, point: Vec3A) -> Vec3A {
        self.inverse.transform_point3a(point) * Vec3A::new(1.0, 1.0, -1.0)
    }

    /// The length that one unit of what it sees has at a depth.
    pub(super) fn spread(&self, depth: f32) -> f32 {
        if self.has_perspective { depth } else { 1.0 }
    }

    /// Around all that it sees of a sphere, for a lens that does not scale.
    #[inline]
    pub(super) fn see(&self, center: Vec3A, radius: f32) -> Span {
        let center = self.local(center);
        let (min, max) = (center - radius, center + radius);
        if !self.has_perspective {
            return Span { min, max };
        }
        let [near, far] = [min.z, max.z].map(|depth| depth.max(1e-20).recip());
        let (least, most) = ((min * near).min(min * far), (max * near).max(max * far));
        if max.z > 0.0 { Span { min: least.with_z(min.z), max: most.with_z(max.z) } } else { Span::EMPTY }
    }

    /// The part of the world that it sees in a span.
    pub(super) fn hull(&self, Span { min, max }: Span) -> Hull {
        let corners = std::array::from_fn(|corner| {
            let [x, y, depth] = [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { min[axis] } else { max[axis] });
            self.world.transform_point3a(Vec3A::new(x * self.spread(depth), y * self.spread(depth), -depth))
        });
        let spread = if self.has_perspective { Vec4::NEG_Z } else { Vec4::W };
        let (x, y, depth) = (Vec4::X, Vec4::Y, Vec4::NEG_Z);
        let sides = [x - spread * min.x, spread * max.x - x, y - spread * min.y, spread * max.y - y];
        let [left, right, bottom, top] = sides;
        let planes = [left, right, bottom, top, depth - Vec4::W * min.z, Vec4::W * max.z - depth];
        let to_world = Mat4::from(self.inverse).transpose();
        Hull::new(corners, planes.map(|plane| to_world * plane))
    }

    /// The camera whose picture is a span.
    ///
    /// With perspective its depth runs from 1 to 0. The other way round, a large floor would lose it to rounding.
    pub(super) fn camera(&self, Span { min, max }: Span) -> Camera {
        let (scale, center) = ((max - min).recip(), (min + max) / 2.0);
        let (x, y) = (Vec4::X * 2.0 * scale.x, Vec4::Y * 2.0 * scale.y);
        if self.has_perspective {
            let z = Vec4::new(center.x * x.x, center.y * y.y, min.z * scale.z, -1.0);
            return Camera::new(self.world, Mat4::from_cols(x, y, z, Vec4::Z * z.z * max.z));
        }
        // Depth stays out of the translation, whose rounding would otherwise move the texels.
        let world = self.world * Affine3A::from_translation(center.with_z(0.0).into());
        Camera::new(world, Mat4::from_cols(x, y, Vec4::NEG_Z * scale.z, Vec4::W - Vec4::Z * min.z * scale.z))
    }
}
