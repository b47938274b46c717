//! Lights, and how they cast shadows.

use kulisse_resource::render;

/// A light. Its position and direction come from the node that [places](crate::node::Effects::place) it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Its shape and colours.
    pub light: render::Light,
    /// Cameras whose [mask](super::Camera::light_mask) shares a bit with this see it.
    pub mask: u32,
    /// Whether geometry blocks it.
    pub casts_shadows: bool,
    /// The depth in front of a camera at which the shadows of a directional light end. 0 is the camera's far plane.
    pub shadow_distance: f32,
    /// The most texels along a side of each of its shadow maps. 0 leaves that to its shape.
    pub shadow_map_size: u32,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            light: render::Light::default(),
            mask: 1,
            casts_shadows: false,
            shadow_distance: 0.0,
            shadow_map_size: 0,
        }
    }
}
