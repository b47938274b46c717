//! The cameras of one frame, placed and in drawing order.

use glam::{Mat4, UVec2, Vec3, Vec4};
use kulisse_resource::render::{self, Rect};

use crate::NodeId;
use crate::node::definition::{Camera, DepthSort};
use crate::tables::{Definitions, Is, Transforms, Tree};

/// One camera in one frame.
pub(super) struct Shot {
    pub(super) node: NodeId,
    pub(super) settings: Camera,
    pub(super) camera: render::Camera,
    pub(super) scissor: Option<Rect>,
    /// A hidden camera clears nothing unless geometry uses it.
    pub(super) is_visible: bool,
    /// Unit normals that point inward, and distances.
    pub(super) planes: [Vec4; 6],
    /// The row of the view matrix that gives Z.
    view_z: Vec4,
    order: [(i32, u64); 2],
}

impl Shot {
    fn new(node: NodeId, size: UVec2, definitions: &Definitions, transforms: &Transforms, tree: &Tree) -> Option<Self> {
        let settings = *definitions.camera(node).filter(|camera| camera.has_depth())?;
        let (view_node, view) = settings.view.zip(definitions.view(settings.view))?;
        let (world, projection) =
            (transforms.world(definitions.placement(node, tree)), settings.projection_matrix(size));
        let to_camera = Mat4::from(world.inverse());
        if !(to_camera.is_finite() && projection.is_finite()) {
            return None;
        }

        // The far plane is not taken from the matrix, where it would be the difference of nearly equal rows.
        let ((near, far), [x, y, w]) = (settings.depth_range(), [0, 1, 3].map(|row| projection.row(row)));
        let planes = [w + x, w - x, w + y, w - y, Vec3::NEG_Z.extend(-near), Vec3::Z.extend(far)].map(|plane| {
            let plane = to_camera.transpose() * plane;
            plane / plane.truncate().length()
        });

        let (masked, bordered) = (view.area(size), settings.area(size));
        let origin = masked.origin.max(bordered.origin);
        let end = (masked.origin + masked.size).min(bordered.origin + bordered.size);
        Some(Self {
            node,
            settings,
            camera: render::Camera::new(world, projection),
            scissor: Some(Rect { origin, size: end.saturating_sub(origin) }).filter(|area| area.size != size),
            is_visible: tree.occurrences_that(node.home, Is::VISIBLE).next().is_some(),
            planes,
            view_z: to_camera.row(2),
            order: [(view.depth_order, tree[view_node.home].label), (settings.depth_order, tree[node.home].label)],
        })
    }

    /// A number that ascends from back to front.
    #[inline]
    pub(super) fn depth_key(&self, position: Vec3) -> i32 {
        let nearness = match self.settings.depth_sort {
            DepthSort::None => 0.0,
            DepthSort::WorldZ => position.z,
            DepthSort::ViewZ => self.view_z.dot(position.extend(1.0)),
            DepthSort::Distance => -position.distance_squared(self.camera.world.translation.into()),
        };
        // Adding 0 makes -0 equal to 0. The bits of negative floats descend, so they are flipped.
        let bits = (nearness + 0.0).to_bits().cast_signed();
        bits ^ (bits >> 31 & i32::MAX)
    }
}

pub(super) fn collect(
    shots: &mut Vec<Shot>,
    size: UVec2,
    definitions: &Definitions,
    transforms: &Transforms,
    tree: &Tree,
) {
    shots.clear();
    shots.extend(definitions.cameras().filter_map(|node| Shot::new(node, size, definitions, transforms, tree)));
    shots.sort_unstable_by_key(|shot| shot.order);
}
