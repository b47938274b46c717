//! The cameras of one frame, placed and in drawing order.

use glam::{Mat4, Vec2, Vec3, Vec4};
use kulisse_resource::render::{self, Lighting, Rect};

use crate::node::definition::{Camera, DepthSort, Projection};
use crate::{NodeId, Ray, Scene};

/// What a camera draws on, in the order in which that is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ground {
    FrameBuffer,
    World,
    Overlay,
}

/// The ground, and the `depthOrder` and the label of its view and of itself.
pub(crate) type Order = (Ground, [(i32, u64); 2]);

/// One camera in one frame.
pub(crate) struct Shot {
    pub(crate) node: NodeId,
    pub(crate) settings: Camera,
    pub(crate) camera: render::Camera,
    pub(crate) scissor: Option<Rect>,
    /// A hidden camera clears nothing unless geometry uses it.
    pub(crate) is_visible: bool,
    /// Unit normals that point inward, and distances.
    pub(crate) planes: [Vec4; 6],
    /// The plane from which nearness is measured; `None` if it goes by the distance.
    pub(crate) depth_axis: Option<Vec4>,
    /// The target's, in pixels.
    pub(crate) size: Vec2,
    pub(crate) frame_buffer: Option<NodeId>,
    /// Ascends in drawing order.
    pub(crate) order: Order,
    pub(crate) lighting: Lighting,
}

impl Shot {
    /// `None` for a node that is no camera, or a camera that can draw nothing.
    pub(crate) fn new(node: NodeId, scene: &Scene) -> Option<Self> {
        let Scene { definitions, transforms, tree, .. } = scene;
        let mut settings = definitions.camera(node)?.clone();
        if settings.is_overlay {
            settings.unit_size = Vec2::splat(scene.scale_factor().recip());
        }
        let viewpoint = scene.viewpoint.filter(|viewpoint| viewpoint.camera == node);
        viewpoint.inspect(|viewpoint| viewpoint.apply(&mut settings));
        let (view_node, view) = settings.view.zip(definitions.view(settings.view))?;
        let (size, ground) = match view.frame_buffer {
            Some(buffer) => (definitions.target_size(buffer, scene.viewport())?, Ground::FrameBuffer),
            None => (scene.viewport(), if settings.is_overlay { Ground::Overlay } else { Ground::World }),
        };
        let world = viewpoint.map_or_else(|| transforms.world(definitions.placement(node, tree)), |it| it.placement);
        let projection = settings.projection_matrix(size);
        let to_camera = Mat4::from(world.inverse());
        if !(settings.has_depth() && to_camera.is_finite() && projection.is_finite()) {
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
            frame_buffer: view.frame_buffer,
            camera: render::Camera::new(world, projection),
            scissor: Some(Rect { origin, size: end.saturating_sub(origin) }).filter(|area| area.size != size),
            is_visible: tree.is_shown(node.home),
            planes,
            depth_axis: match settings.depth_sort {
                DepthSort::None => Some(Vec4::ZERO),
                DepthSort::WorldZ => Some(Vec4::Z),
                DepthSort::ViewZ => Some(to_camera.row(2)),
                DepthSort::Distance => None,
            },
            size: size.as_vec2(),
            order: (
                ground,
                [(view.depth_order, tree[view_node.home].label), (settings.depth_order, tree[node.home].label)],
            ),
            lighting: Lighting::default(),
            settings,
        })
    }

    /// Whether a sphere is not wholly behind any of its planes.
    #[inline]
    pub(crate) fn touches(&self, center: Vec3, radius: f32) -> bool {
        self.planes.iter().all(|plane| plane.dot(center.extend(1.0)) >= -radius)
    }

    /// A number that ascends from back to front.
    pub(crate) fn nearness(&self, origin: Vec3) -> f32 {
        let by_distance = || -origin.distance_squared(self.camera.world.translation.into());
        self.depth_axis.map_or_else(by_distance, |axis| axis.dot(origin.extend(1.0)))
    }

    /// Whether the camera may draw on this place of the window.
    pub(crate) fn covers(&self, pixel: Vec2) -> bool {
        let (origin, size) =
            self.scissor.map_or((Vec2::ZERO, self.size), |it| (it.origin.as_vec2(), it.size.as_vec2()));
        self.frame_buffer.is_none() && (pixel.cmpge(origin) & pixel.cmplt(origin + size)).all()
    }

    /// What is seen at a place of the target, from the near plane to the far one.
    pub(crate) fn ray(&self, pixel: Vec2) -> Ray {
        let (settings, (near, far)) = (&self.settings, self.settings.depth_range());
        let clip = (pixel / self.size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let on_near_plane = (clip - settings.center) * settings.extent(self.size.as_uvec2()) / 2.0;
        let [from, to] = [near, far].map(|depth| {
            let spread = if settings.projection == Projection::Perspective { depth / settings.near } else { 1.0 };
            self.camera.world.transform_point3((on_near_plane * spread).extend(-depth))
        });
        Ray::between(from, to)
    }

    /// The place of the target at which a point is seen; `None` if it lies behind a perspective camera.
    pub(crate) fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.camera.view_projection() * point.extend(1.0);
        (clip.w > 0.0).then(|| (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * self.size)
    }
}

pub(crate) fn collect(shots: &mut Vec<Shot>, scene: &Scene) {
    shots.clear();
    shots.extend(scene.definitions.cameras().filter_map(|node| Shot::new(node, scene)));
    shots.sort_unstable_by_key(|shot| shot.order);
}
