//! Lines in the world, painted over the picture.

use egui::{Color32, Painter, Pos2, Rect, Stroke, vec2};
use kulisse_resource::Bounds;
use kulisse_resource::glam::{Affine3A, Mat4, Vec3, Vec4};

use crate::load::corners;

/// Paints as one camera sees.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub(super) painter: &'a Painter,
    /// What clip space covers.
    pub(super) picture: Rect,
    pub(super) to_clip: Mat4,
}

impl Pen<'_> {
    /// Says whether any of it is in view.
    pub(super) fn line(self, ends: [Vec3; 2], stroke: Stroke) -> bool {
        self.segment(ends.map(|end| self.to_clip * end.extend(1.0)), stroke)
    }

    /// The edges of a box. Says whether any is in view.
    pub(super) fn cage(self, bounds: Bounds, world: &Affine3A, stroke: Stroke) -> bool {
        let to_clip = self.to_clip * Mat4::from(*world);
        let corners = corners(bounds).map(|corner| to_clip * corner.extend(1.0));
        let edges = (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, from | axis))).filter(|(from, to)| from != to);
        edges.fold(false, |any, (from, to)| self.segment([corners[from], corners[to]], stroke) | any)
    }

    pub(super) fn dot(self, point: Vec3, radius: f32, color: Color32) {
        let clip = self.to_clip * point.extend(1.0);
        if insides(clip).iter().all(|&inside| inside >= 0.0) {
            self.painter.circle_filled(self.place(clip), radius, color);
        }
    }

    /// The length in the world of one point of the picture, at a place.
    pub(super) fn unit_at(self, point: Vec3) -> f32 {
        2.0 * self.to_clip.row(3).dot(point.extend(1.0))
            / self.to_clip.row(1).truncate().length()
            / self.picture.height()
    }

    fn segment(self, [from, to]: [Vec4; 2], stroke: Stroke) -> bool {
        let (mut start, mut end) = (0.0_f32, 1.0_f32);
        for (first, last) in insides(from).into_iter().zip(insides(to)) {
            match (first >= 0.0, last >= 0.0) {
                (true, true) => {}
                (true, false) => end = end.min(first / (first - last)),
                (false, true) => start = start.max(first / (first - last)),
                (false, false) => return false,
            }
        }
        let ends = [start, end].map(|share| self.place(from.lerp(to, share)));
        let is_seen = start < end && ends.iter().all(|end| end.is_finite());
        if is_seen {
            self.painter.line_segment(ends, stroke);
        }
        is_seen
    }

    fn place(self, clip: Vec4) -> Pos2 {
        self.picture.center() + vec2(clip.x, -clip.y) / clip.w * self.picture.size() / 2.0
    }
}

/// How far a point lies inside the four sides and the near plane.
fn insides(clip: Vec4) -> [f32; 5] {
    [clip.w + clip.x, clip.w - clip.x, clip.w + clip.y, clip.w - clip.y, clip.z]
}
