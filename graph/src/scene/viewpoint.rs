//! Looking at a scene from elsewhere, without changing it.

use foldhash::HashMap;
use glam::{Affine3A, Mat4, Vec2};

use super::Scene;
use crate::NodeId;
use crate::draw::shots::Shot;
use crate::node::definition::{Camera, Projection};

/// Where a camera stands and what it sees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewpoint {
    /// The node that defines the camera.
    pub camera: NodeId,
    /// From the camera, which looks along -Z, to the world.
    pub placement: Affine3A,
    /// Perspective or orthographic.
    pub projection: Projection,
    /// The height of what it sees at the near plane. The width follows the target.
    pub height: f32,
    /// The distance to the near plane.
    pub near: f32,
    /// The distance to the far plane.
    pub far: f32,
    /// Where its axis meets the picture, from -1 (left, bottom) to 1.
    pub center: Vec2,
}

impl Viewpoint {
    pub(crate) fn apply(&self, camera: &mut Camera) {
        (camera.projection, camera.near, camera.far, camera.center) =
            (self.projection, self.near, self.far, self.center);
        (camera.field_of_view, camera.unit_size) = (Vec2::new(0.0, self.height), Vec2::ZERO);
        (camera.aspect_ratio, camera.border_mask) = (1.0, false);
    }
}

impl Scene {
    /// The camera that draws the most, of those that belong to no overlay. Of equals it is the one that is drawn last.
    pub fn main_camera(&self) -> Option<NodeId> {
        let (bindings, mut counts) = (&self.drawables.bindings, HashMap::<NodeId, u32>::default());
        for (row, binding) in bindings.held() {
            *counts.entry(binding.camera).or_default() += bindings.holders(row);
        }
        let shots = counts.into_iter().filter_map(|(camera, count)| Some((Shot::new(camera, self)?, count)));
        let busiest =
            shots.filter(|(shot, _)| !shot.settings.is_overlay).max_by_key(|(shot, count)| (*count, shot.order));
        busiest.map(|(shot, _)| shot.node).or_else(|| self.camera())
    }

    /// How a camera sees the scene as of the last update; `None` if the node is no camera that can draw.
    pub fn viewpoint(&self, camera: NodeId) -> Option<Viewpoint> {
        let Shot { settings, camera: placed, size, .. } = Shot::new(camera, self)?;
        let (Camera { projection, near, far, center, .. }, height) = (&settings, settings.extent(size.as_uvec2()).y);
        let placement = placed.world;
        Some(Viewpoint { camera, placement, projection: *projection, height, near: *near, far: *far, center: *center })
    }

    /// Has one camera draw and pick from another viewpoint, or with `None` every camera from its own.
    ///
    /// No node changes, so it is not saved, and what follows the camera's node stays there.
    ///
    /// ```
    /// # use kulisse_graph::{NodeBuilder, Scene, glam::{Affine3A, Vec2, Vec3}};
    /// # let mut scene = Scene::new();
    /// # let view = scene.spawn(scene.root(), &NodeBuilder::new("View"))?;
    /// let camera = scene.spawn(scene.root(), &NodeBuilder::new("Camera").with("viewId", view))?;
    /// let mut aside = scene.viewpoint(camera).unwrap();
    /// aside.placement = Affine3A::from_translation(Vec3::new(5.0, 0.0, 9.0));
    /// scene.set_viewpoint(Some(aside));
    /// assert_eq!(scene.world_to_screen(camera, Vec3::X * 5.0)?, Some(Vec2::new(640.0, 360.0)));
    /// # Ok::<(), kulisse_graph::SceneError>(())
    /// ```
    pub fn set_viewpoint(&mut self, viewpoint: Option<Viewpoint>) {
        self.viewpoint = viewpoint;
    }

    /// From the world to the clip space of a camera or an overlay, as of the last update.
    pub fn view_projection(&self, camera: NodeId) -> Option<Mat4> {
        Shot::new(camera, self).map(|shot| shot.camera.view_projection())
    }
}
