//! The environment node.

use glam::Quat;
use kulisse_resource::{Color, Diagnostic, Library};

use super::textures::CubeImages;
use crate::field;
use crate::node::{Declaration, Definition, Effects, Node, definition};

/// Light from all around, and the sky that it comes from.
pub struct Environment {
    images: CubeImages,
    /// Multiplies its light.
    pub intensity: f32,
    /// Tints its light.
    pub color: Color,
    /// Its turn about the world's Y, in radians.
    pub angle: f32,
    /// Whether it is shown behind everything.
    pub sky: bool,
    /// The sky is as blurred as a surface of this roughness reflects it.
    pub sky_blur: f32,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            images: CubeImages::default(),
            intensity: 1.0,
            color: Color::WHITE,
            angle: 0.0,
            sky: false,
            sky_blur: 0.0,
        }
    }
}

impl Node for Environment {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute(
            "imageResourceId",
            field!(images.whole),
            "A panorama or a cube map, in place of the built-in studio.",
        );
        node.include(field!(images), CubeImages::declare_faces);
        node.attribute("intensity", field!(intensity), "Multiplies its light.").at_least(0.0);
        node.attribute("color", field!(color), "Tints its light.");
        node.attribute("angleY", field!(angle), "Its turn about the world's Y.").angle();
        node.attribute("sky", field!(sky), "Shows it behind everything.");
        node.attribute("skyBlur", field!(sky_blur), "From 0, a sharp sky, to 1.").at_least(0.0);
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut environment = definition::Environment::default();
        let (light, Color { r, g, b, .. }) = (&mut environment.light, self.color);
        light.color = Color::rgb(r * self.intensity, g * self.intensity, b * self.intensity);
        light.rotation = Quat::from_rotation_y(self.angle);
        light.sky = self.sky.then_some(self.sky_blur.min(1.0));
        environment.images = self.images.images();
        effects.define(Definition::Environment(environment));
    }

    fn check(&self, library: &Library) -> Option<Diagnostic> {
        self.images.check_faces("Environment", library)
    }
}
