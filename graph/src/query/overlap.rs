//! What touches a sphere or a box.

use std::f32::consts::PI;

use glam::Vec3;
use kulisse_resource::Bounds;

use super::triangles;
use crate::{NodeId, Scene};

impl Scene {
    /// The nodes that `filter` accepts whose triangles touch a sphere, or close around it; each once, in document order.
    pub fn overlap_sphere(&self, center: Vec3, radius: f32, filter: impl FnMut(NodeId) -> bool) -> Vec<NodeId> {
        let around = Bounds { min: center - radius, max: center + radius };
        self.overlap(around, filter, |triangle| distance_to(triangle) <= radius)
    }

    /// The same for a box whose sides are parallel to the world's axes.
    pub fn overlap_box(&self, bounds: Bounds, filter: impl FnMut(NodeId) -> bool) -> Vec<NodeId> {
        self.overlap(bounds, filter, |triangle| touches_box(triangle, bounds.half_size()))
    }

    /// `touches` is given triangles as seen from the middle of `around`.
    fn overlap(
        &self,
        around: Bounds,
        mut filter: impl FnMut(NodeId) -> bool,
        touches: impl Fn([Vec3; 3]) -> bool,
    ) -> Vec<NodeId> {
        let is_near = |bounds: Bounds| bounds.min.max(around.min).cmple(bounds.max.min(around.max)).all();
        let is_sound = around.min.cmple(around.max).all();
        let near = self
            .world_boxes()
            .filter(|&(drawable, bounds)| is_sound && is_near(bounds) && !self.is_on_screen(drawable));
        let overlaps = |&drawable: &u32| {
            filter(self.node_of(drawable))
                && self.triangles_of(drawable).is_some_and(|(mesh, world)| {
                    let seen = || triangles(&mesh, &world).map(|corners| corners.map(|it| it - around.center()));
                    // A closed mesh fills the whole sphere of directions from inside, and a flat one at most half.
                    seen().any(&touches) || seen().map(solid_angle).sum::<f32>().abs() > 3.0 * PI
                })
        };
        let mut nodes: Vec<_> =
            near.map(|(drawable, _)| drawable).filter(overlaps).map(|it| self.node_of(it)).collect();
        nodes.sort_unstable_by_key(|node| self.tree[node.home].label);
        nodes.dedup();
        nodes
    }
}

/// From the origin to the nearest point of a triangle.
fn distance_to([a, b, c]: [Vec3; 3]) -> f32 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|(from, to)| from.cross(*to).dot(normal) > 0.0) {
        return a.dot(normal).abs() / normal.length();
    }
    let to_edge = |(from, to): (Vec3, Vec3)| {
        let share = -from.dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        from.lerp(to, share.clamp(0.0, 1.0)).length()
    };
    edges.map(to_edge).into_iter().fold(f32::INFINITY, f32::min)
}

/// Whether none of the 13 axes separates a triangle from a box around the origin.
fn touches_box(corners @ [a, b, c]: [Vec3; 3], half_size: Vec3) -> bool {
    let across = [b - a, c - b, a - c].into_iter().flat_map(|edge| Vec3::AXES.map(|axis| axis.cross(edge)));
    Vec3::AXES.into_iter().chain([(b - a).cross(c - a)]).chain(across).all(|axis| {
        let (along, reach) = (Vec3::from(corners.map(|corner| corner.dot(axis))), half_size.dot(axis.abs()));
        along.min_element() <= reach && along.max_element() >= -reach
    })
}

/// Signed, as seen from the origin; by the formula of Van Oosterom and Strackee.
fn solid_angle(corners: [Vec3; 3]) -> f32 {
    let [a, b, c] = corners.map(Vec3::normalize_or_zero);
    2.0 * a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
}
