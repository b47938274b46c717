//! The target as the scene knows it, and the way between it and the world.

use glam::{UVec2, Vec2, Vec3};

use super::Scene;
use crate::draw::shots::Shot;
use crate::{NodeId, Ray, SceneError};

/// Places on the target are in physical pixels from its top left corner.
impl Scene {
    /// The size of the target in physical pixels. It is 1280 by 720 until it is set or drawn to.
    pub fn viewport(&self) -> UVec2 {
        self.viewport
    }

    /// The physical pixels along one logical pixel, which is the unit of overlays.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor
    }

    /// Tells overlays, buttons and picking about the target. A size without area, or a factor that is not a positive
    /// number, leaves the old one.
    pub fn set_viewport(&mut self, size: UVec2, scale_factor: f32) {
        let old = (self.viewport, self.scale_factor);
        self.viewport = if size.min_element() > 0 { size } else { old.0 };
        self.scale_factor = if scale_factor.is_normal() && scale_factor > 0.0 { scale_factor } else { old.1 };
        self.layout.is_due |= old != (self.viewport, self.scale_factor);
    }

    /// The camera that is drawn first, of those that belong to no overlay.
    pub fn camera(&self) -> Option<NodeId> {
        let in_world = |&node: &NodeId| self.definitions.camera(node).is_some_and(|camera| !camera.is_overlay);
        let rank = |&node: &NodeId| {
            let shot = Shot::new(node, self);
            (shot.as_ref().is_none_or(|shot| !shot.is_visible), shot.map(|shot| shot.order), node.to_bits())
        };
        self.definitions.cameras().filter(in_world).min_by_key(rank)
    }

    /// Where a camera or an overlay shows a point of the world, as of the last update. That may lie off the target.
    ///
    /// `None` if the point is behind a perspective camera, or the camera can draw nothing.
    pub fn world_to_screen(&self, camera: NodeId, point: Vec3) -> Result<Option<Vec2>, SceneError> {
        Ok(self.shot(camera)?.and_then(|shot| shot.project(point)))
    }

    /// All that a camera or an overlay shows at a place of the target, from its near plane to its far one.
    ///
    /// `None` if the camera can draw nothing.
    pub fn screen_to_ray(&self, camera: NodeId, pixel: Vec2) -> Result<Option<Ray>, SceneError> {
        Ok(self.shot(camera)?.map(|shot| shot.ray(pixel)))
    }

    fn shot(&self, camera: NodeId) -> Result<Option<Shot>, SceneError> {
        self.home(camera)?;
        self.definitions.camera(camera).ok_or(SceneError::WrongType(camera))?;
        Ok(Shot::new(camera, self))
    }
}
