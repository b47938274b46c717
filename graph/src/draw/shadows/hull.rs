//! Boxes and frusta, and the corners of what several of them have in common.

use glam::{Affine3A, Vec3A, Vec4};
use kulisse_resource::Bounds;
use smallvec::SmallVec;

/// The corners of each face, in turn. The bits of a corner's number say on which side of each axis it lies.
const FACES: [[usize; 4]; 6] = [[0, 2, 6, 4], [1, 3, 7, 5], [0, 1, 5, 4], [2, 3, 7, 6], [0, 1, 3, 2], [4, 5, 7, 6]];

/// Each cut adds at most one corner to a face.
type Polygon = SmallVec<[Vec3A; 32]>;

/// A convex body with six faces.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    corners: [Vec3A; 8],
    /// They point inward.
    planes: [Vec4; 6],
    is_flat: bool,
}

impl Hull {
    pub(super) fn new(corners: [Vec3A; 8], planes: [Vec4; 6]) -> Self {
        Self { corners, planes, is_flat: false }
    }

    pub(super) fn of_box(bounds: Bounds, world: &Affine3A) -> Self {
        let (center, edges) = (world.transform_point3a(bounds.center().into()), half_edges(bounds, world));
        let corners = std::array::from_fn(|corner| {
            (0..3).fold(center, |sum, axis| if corner >> axis & 1 == 0 { sum - edges[axis] } else { sum + edges[axis] })
        });
        let normals = [0, 1, 2].map(|axis| edges[(axis + 1) % 3].cross(edges[(axis + 2) % 3]).normalize_or_zero());
        let planes = std::array::from_fn(|face| {
            let normal = if face % 2 == 0 { normals[face / 2] } else { -normals[face / 2] };
            normal.extend(normal.dot(edges[face / 2]).abs() - normal.dot(center))
        });
        Self { corners, planes, is_flat: normals.contains(&Vec3A::ZERO) }
    }

    /// Visits every corner, some more than once, of its part that lies in all of `others`.
    pub(super) fn visit_part_in(&self, others: &[Self], mut visit: impl FnMut(Vec3A)) {
        let mut is_cut = false;
        for plane in others.iter().flat_map(|other| &other.planes) {
            match self.corners.iter().filter(|&&corner| height(corner, plane) >= 0.0).count() {
                0 => return,
                inside => is_cut |= inside < 8,
            }
        }
        if !is_cut {
            return self.corners.into_iter().for_each(visit);
        }
        // Each corner lies on a face of one of them. Of a flat one, it lies on all.
        let all = || std::iter::once(self).chain(others).enumerate();
        let (mut polygon, mut spare) = (Polygon::new(), Polygon::new());
        for (own, hull) in all().take(if self.is_flat { 1 } else { usize::MAX }) {
            for face in FACES {
                polygon.clear();
                polygon.extend(face.map(|corner| hull.corners[corner]));
                for plane in all().filter(|&(number, _)| number != own).flat_map(|(_, other)| &other.planes) {
                    cut(&mut polygon, plane, &mut spare);
                }
                polygon.iter().copied().for_each(&mut visit);
            }
        }
    }
}

/// From the centre of a box to three of its faces.
pub(super) fn half_edges(bounds: Bounds, world: &Affine3A) -> [Vec3A; 3] {
    [0, 1, 2].map(|axis| world.matrix3.col(axis) * bounds.half_size()[axis])
}

fn height(point: Vec3A, plane: &Vec4) -> f32 {
    plane.dot(point.extend(1.0))
}

/// Keeps what lies in front of a plane.
fn cut(polygon: &mut Polygon, plane: &Vec4, whole: &mut Polygon) {
    if polygon.iter().all(|&corner| height(corner, plane) >= 0.0) {
        return;
    }
    whole.clear();
    whole.extend(polygon.drain(..));
    for (&from, &to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
        let (start, end) = (height(from, plane), height(to, plane));
        polygon.extend((start >= 0.0).then_some(from));
        if start >= 0.0 && end < 0.0 || start < 0.0 && end >= 0.0 {
            polygon.push(from + (to - from) * (start / (start - end)));
        }
    }
}
