//! Lights, their shadows, and the light that comes from all around.

use std::ops::Range;

use glam::{Quat, Vec3, Vec4};

use super::{Camera, Rect, TextureId};
use crate::Color;

/// The linear colour below which a light without a range counts as spent: under two steps of sRGB.
const LEAST_LIGHT: f32 = 1.0 / 2048.0;

crate::keywords! {
    /// The shape of a light.
    #[non_exhaustive]
    pub enum LightKind {
        /// Parallel rays, without attenuation.
        Directional = "DIRECTIONAL",
        /// From one point in all directions.
        Point = "POINT",
        /// From one point, within a cone.
        Spot = "SPOT",
    }
}

/// A light, in world space. The default is a white point light at the origin that does not fade.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Its shape.
    pub kind: LightKind,
    /// Where it is.
    pub position: Vec3,
    /// Where it shines to; of unit length.
    pub direction: Vec3,
    /// What it adds from all sides.
    pub ambient: Color,
    /// Its colour: what a white Lambertian surface shows when it faces the light at the strength 1.
    ///
    /// That is glTF's colour times its intensity, divided by π.
    pub diffuse: Color,
    /// Its colour in the highlights of the fixed program.
    pub specular: Color,
    /// At the distance d it has the strength `1 / (x + y * d + z * d * d)`.
    pub attenuation: Vec3,
    /// Where it ends: the strength is multiplied by `max(1 - (d / range)⁴, 0)`. It may be infinite.
    pub range: f32,
    /// A spot's strength falls with this power of the cosine of the angle to its direction.
    pub spot_exponent: f32,
    /// A spot ends at this angle to its direction.
    pub spot_cutoff: f32,
    /// From this angle to the cutoff a spot fades, as glTF's do. If it is no smaller than the cutoff, the rim is sharp.
    pub spot_inner: f32,
}

impl Light {
    /// A light that gives nothing, for instances that have none.
    pub const OFF: Self = Self {
        kind: LightKind::Directional,
        position: Vec3::ZERO,
        direction: Vec3::NEG_Z,
        ambient: Color::BLACK,
        diffuse: Color::BLACK,
        specular: Color::BLACK,
        attenuation: Vec3::X,
        range: f32::INFINITY,
        spot_exponent: 0.0,
        spot_cutoff: std::f32::consts::PI,
        spot_inner: std::f32::consts::PI,
    };

    /// How far it lights metallic-roughness surfaces: its range, or without one until it has all but faded.
    ///
    /// That is infinite for a light that is directional or does not fade.
    pub fn reach(&self) -> f32 {
        let Vec3 { x: constant, y: linear, z: quadratic } = self.attenuation.max(Vec3::ZERO);
        if self.kind != LightKind::Directional && self.range < f32::INFINITY {
            return self.range.max(0.0);
        } else if self.kind == LightKind::Directional || linear + quadratic == 0.0 {
            return f32::INFINITY;
        }
        let divisor = Vec4::from(self.diffuse).truncate().abs().max_element() / LEAST_LIGHT - constant;
        // The root of the attenuation, in the form that also holds without a quadratic term.
        if divisor > 0.0 {
            2.0 * divisor / (linear + (linear * linear + 4.0 * quadratic * divisor).sqrt())
        } else {
            0.0
        }
    }
}

impl Default for Light {
    fn default() -> Self {
        Self { kind: LightKind::Point, diffuse: Color::WHITE, specular: Color::WHITE, ..Self::OFF }
    }
}

/// A light that shines in a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lamp {
    /// A row of [`Frame::lights`](super::Frame::lights).
    pub light: u32,
    /// A range of [`Frame::shadows`](super::Frame::shadows); empty for a light that casts none.
    ///
    /// A directional light has up to [`ShadowView::MOST_CASCADES`], the nearest first. Any other has one, or six that
    /// look along +X, -X, +Y, -Y, +Z and -Z of the world.
    pub shadows: Range<u32>,
}

impl Lamp {
    /// One without shadows.
    pub const fn new(light: u32) -> Self {
        Self { light, shadows: 0..0 }
    }
}

/// What a light sees, as an earlier pass has drawn it into a part of a [shadow map](Lighting::shadow_map).
///
/// What lies outside its camera's view is lit, as is everything if its area is empty. Its depth may also run from 1
/// (near) to 0, which is more precise with perspective.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShadowView {
    /// That pass's camera.
    pub camera: Camera,
    /// That pass's [viewport](super::Pass::viewport).
    pub area: Rect,
    /// A cascade serves up to this depth in front of the camera that receives the shadow.
    ///
    /// Shadows fade over the last tenth of the last one's.
    pub end: f32,
}

impl ShadowView {
    /// The most that a directional light can have.
    pub const MOST_CASCADES: usize = 4;

    /// One that serves at any depth.
    pub const fn new(camera: Camera, area: Rect) -> Self {
        Self { camera, area, end: f32::INFINITY }
    }
}

/// Light from all around. The default is a small built-in studio, which is not shown.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// One of the kind [`Environment`](super::TextureKind::Environment), in place of the built-in one.
    pub texture: Option<TextureId>,
    /// Multiplies its light.
    pub color: Color,
    /// From its own directions to the world's.
    pub rotation: Quat,
    /// Shows it behind all that the pass draws, as blurred as a surface of this roughness reflects it.
    pub sky: Option<f32>,
}

impl Default for Environment {
    fn default() -> Self {
        Self { texture: None, color: Color::WHITE, rotation: Quat::IDENTITY, sky: None }
    }
}

/// What lights the metallic-roughness surfaces of a pass. The default is darkness.
///
/// The fixed program keeps to the one light of each instance, and takes from here only the shadows of that light.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// A range of [`Frame::lamps`](super::Frame::lamps). Their ambient colours add up, and reach everywhere.
    pub lamps: Range<u32>,
    /// The depth target in which all their shadows lie. Without one there are none.
    pub shadow_map: Option<TextureId>,
    /// What surrounds the scene.
    pub environment: Option<Environment>,
}
