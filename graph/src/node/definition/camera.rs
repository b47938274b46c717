//! Cameras and their projections.

use std::sync::Arc;

use glam::{Mat4, UVec2, Vec2, Vec4};
use kulisse_resource::Color;
use kulisse_resource::render::{Hdr, Rect, Winding};

use crate::NodeId;

kulisse_resource::keywords! {
    /// How a camera maps the world to the picture.
    #[non_exhaustive]
    pub enum Projection {
        /// Far things are smaller.
        Perspective = "PERSPECTIVE",
        /// Size does not depend on distance.
        Orthographic = "ORTHOGRAPHIC",
    }

    /// What "from back to front" goes by.
    #[non_exhaustive]
    pub enum DepthSort {
        /// Nothing: everything is at the same depth.
        None = "NONE",
        /// Z in the world, lowest first.
        WorldZ = "WORLD_Z",
        /// Z as the camera sees it.
        ViewZ = "VIEW_Z",
        /// The distance from the camera.
        Distance = "DISTANCE",
    }
}

/// The share of the depth range by which it is widened, so that rounding never clips what lies on its ends.
const DEPTH_MARGIN: f32 = 1e-4;

/// A point of view. Its position comes from the node that [places](crate::node::Effects::place) it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The node that defines its view.
    pub view: Option<NodeId>,
    /// Chooses among the techniques of materials that have some.
    pub role: Option<Arc<str>>,
    /// The node that defines its environment, in place of the last visible one.
    pub environment: Option<NodeId>,
    /// Perspective or orthographic.
    pub projection: Projection,
    /// The full width and height of what it sees at the near plane, in world units. 0 is not given.
    pub field_of_view: Vec2,
    /// World units a pixel at the near plane, for an axis without a field of view. 0 is not given.
    pub unit_size: Vec2,
    /// The shape of one world unit in the picture. 0 stretches the field of view over the target.
    pub aspect_ratio: f32,
    /// Fills the target with the field of view, rather than fitting all of that in.
    pub aspect_clipping: bool,
    /// Hides what fitting shows beyond the field of view.
    pub border_mask: bool,
    /// The distance to the near plane.
    pub near: f32,
    /// The distance to the far plane.
    pub far: f32,
    /// Where its axis meets the picture, from -1 (left, bottom) to 1.
    pub center: Vec2,
    /// Fills the colour before drawing.
    pub clear_color: Option<Color>,
    /// Fills the depth before drawing.
    pub clear_depth: Option<f32>,
    /// Higher is drawn later within the view.
    pub depth_order: i32,
    /// How it orders geometry that is sorted by depth.
    pub depth_sort: DepthSort,
    /// Which faces are the front ones.
    pub front_face: Winding,
    /// Has it drawn after all others, and makes a unit one logical pixel.
    pub is_overlay: bool,
    /// Has it draw in linear light, which is then tone-mapped.
    pub hdr: Option<Hdr>,
    /// It sees the lights whose [mask](super::Light::mask) shares a bit with this.
    pub light_mask: u32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            view: None,
            role: None,
            environment: None,
            projection: Projection::Perspective,
            field_of_view: Vec2::ZERO,
            unit_size: Vec2::ZERO,
            aspect_ratio: 1.0,
            aspect_clipping: false,
            border_mask: false,
            near: 1.0,
            far: 1000.0,
            center: Vec2::ZERO,
            clear_color: None,
            clear_depth: Some(1.0),
            depth_order: 0,
            depth_sort: DepthSort::ViewZ,
            front_face: Winding::CounterClockwise,
            is_overlay: false,
            hdr: None,
            light_mask: u32::MAX,
        }
    }
}

impl Camera {
    /// The width and height that a target of `size` shows at the near plane.
    pub fn extent(&self, size: UVec2) -> Vec2 {
        let size = size.as_vec2();
        let height_by_width = size.y / size.x * if self.aspect_ratio > 0.0 { self.aspect_ratio } else { 1.0 };
        let from_width = |width: f32| Vec2::new(width, width * height_by_width);
        let from_height = |height: f32| Vec2::new(height / height_by_width, height);
        let asked = self.asked_extent(size);
        match (asked.x > 0.0, asked.y > 0.0) {
            (true, true) if self.aspect_ratio <= 0.0 => asked,
            (true, true) if (from_width(asked.x).y >= asked.y) != self.aspect_clipping => from_width(asked.x),
            (_, true) => from_height(asked.y),
            (true, false) => from_width(asked.x),
            (false, false) => from_width(size.x),
        }
    }

    /// From the camera's space to clip space, for a target of `size`.
    pub fn projection_matrix(&self, size: UVec2) -> Mat4 {
        let (scale, (near, far), center) = (2.0 / self.extent(size), self.depth_range(), self.center);
        let depth = 1.0 / (near - far);
        match self.projection {
            Projection::Perspective => Mat4::from_cols(
                Vec4::X * scale.x * self.near,
                Vec4::Y * scale.y * self.near,
                Vec4::new(-center.x, -center.y, far * depth, -1.0),
                Vec4::Z * near * far * depth,
            ),
            Projection::Orthographic => Mat4::from_cols(
                Vec4::X * scale.x,
                Vec4::Y * scale.y,
                Vec4::Z * depth,
                Vec4::new(center.x, center.y, near * depth, 1.0),
            ),
        }
    }

    /// The distances between which geometry is drawn.
    pub(crate) fn depth_range(&self) -> (f32, f32) {
        let margin = match self.projection {
            Projection::Perspective => self.near * DEPTH_MARGIN,
            Projection::Orthographic => (self.far - self.near) * DEPTH_MARGIN * 0.1,
        };
        (self.near - margin, self.far + margin)
    }

    /// Whether the planes enclose anything.
    pub(crate) fn has_depth(&self) -> bool {
        self.far > self.near && (self.near > 0.0 || self.projection == Projection::Orthographic)
    }

    /// The pixels that the border mask leaves.
    pub(crate) fn area(&self, size: UVec2) -> Rect {
        let asked = self.asked_extent(size.as_vec2());
        let is_masked = self.border_mask && asked.min_element() > 0.0;
        let shown = if is_masked { (asked / self.extent(size)).min(Vec2::ONE) } else { Vec2::ONE };
        let origin = ((1.0 - shown) * 0.5 * size.as_vec2()).round().as_uvec2();
        Rect { origin, size: size.saturating_sub(origin).saturating_sub(origin) }
    }

    fn asked_extent(&self, size: Vec2) -> Vec2 {
        Vec2::select(self.field_of_view.cmpgt(Vec2::ZERO), self.field_of_view, self.unit_size * size)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    const WIDE: UVec2 = UVec2::new(400, 200);

    fn extent(change: fn(&mut Camera)) -> [f32; 2] {
        let mut camera = Camera::default();
        change(&mut camera);
        camera.extent(WIDE).into()
    }

    #[test]
    fn an_axis_that_is_not_given_follows_the_target() {
        assert_eq!(extent(|_| {}), [400.0, 200.0]);
        assert_eq!(extent(|camera| camera.field_of_view.x = 8.0), [8.0, 4.0]);
        assert_eq!(extent(|camera| camera.field_of_view.y = 8.0), [16.0, 8.0]);
        assert_eq!(extent(|camera| camera.unit_size.x = 0.5), [200.0, 100.0]);
        // Units twice as wide as high: 50 pixels across, 25 down.
        assert_eq!(extent(|camera| (camera.field_of_view.x, camera.aspect_ratio) = (8.0, 2.0)), [8.0, 8.0]);
    }

    #[test]
    fn two_axes_fit_fill_or_stretch() {
        const SQUARE: Vec2 = Vec2::splat(8.0);
        assert_eq!(extent(|camera| camera.field_of_view = SQUARE), [16.0, 8.0]);
        assert_eq!(extent(|camera| (camera.field_of_view, camera.aspect_clipping) = (SQUARE, true)), [8.0, 4.0]);
        assert_eq!(extent(|camera| (camera.field_of_view, camera.aspect_ratio) = (SQUARE, 0.0)), [8.0, 8.0]);

        let masked = Camera { field_of_view: SQUARE, border_mask: true, ..Camera::default() };
        assert_eq!(masked.area(WIDE), Rect { origin: UVec2::new(100, 0), size: UVec2::splat(200) });
    }

    #[test]
    fn both_planes_lie_inside_clip_space_and_the_axis_meets_the_centre() {
        for projection in [Projection::Perspective, Projection::Orthographic] {
            let camera = Camera { projection, near: 0.3, far: 70.0, center: Vec2::new(0.5, -1.0), ..Camera::default() };
            let at = |distance: f32| camera.projection_matrix(WIDE).project_point3(Vec3::NEG_Z * distance);
            assert!(at(0.3).z > 0.0 && at(0.3).z < 1e-3 && at(70.0).z > 0.999 && at(70.0).z <= 1.0);
            assert!(at(5.0).truncate().abs_diff_eq(camera.center, 1e-6));
        }
    }
}
