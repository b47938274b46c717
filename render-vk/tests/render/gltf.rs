//! The formulas of glTF 2.0 (appendix B) and of `KHR_lights_punctual`, with every π in place.

use std::f32::consts::PI;

use glam::{Vec3, Vec4};
use kulisse_resource::Color;
use kulisse_resource::render::{Light, LightKind};

use crate::stage::edited;

pub(crate) fn sun(from: Vec3) -> Light {
    edited(|light: &mut Light| (light.kind, light.direction) = (LightKind::Directional, -from.normalize()))
}

/// A point light of so many candela in each channel.
pub(crate) fn bulb(position: Vec3, candela: Vec3, range: f32) -> Light {
    let [r, g, b] = (candela / PI).to_array();
    edited(|it: &mut Light| {
        (it.position, it.diffuse, it.attenuation, it.range) = (position, Color::rgb(r, g, b), Vec3::Z, range)
    })
}

/// What a target without HDR stores for some light.
pub(crate) fn srgb(light: Vec3) -> Color {
    let encode = |x: f32| if x <= 0.0031308 { 12.92 * x } else { 1.055 * x.min(1.0).powf(1.0 / 2.4) - 0.055 };
    let [r, g, b] = light.to_array().map(encode);
    Color::rgb(r, g, b)
}

pub(crate) fn linear(stored: u8) -> f32 {
    let x = f32::from(stored) / 255.0;
    if x <= 0.04045 { x / 12.92 } else { ((x + 0.055) / 1.055).powf(2.4) }
}

/// One place of a surface.
#[derive(Clone, Copy)]
pub(crate) struct Texel {
    pub position: Vec3,
    pub normal: Vec3,
    pub to_eye: Vec3,
    pub base: Vec3,
    pub metallic: f32,
    pub roughness: f32,
}

impl Texel {
    /// White and rough, at the origin, and seen head-on from +Z.
    pub(crate) const MATT: Self =
        Self { position: Vec3::ZERO, normal: Vec3::Z, to_eye: Vec3::Z, base: Vec3::ONE, metallic: 0.0, roughness: 1.0 };

    /// The radiance towards the eye, under a light from `sun` or `bulb`.
    pub(crate) fn under(&self, light: &Light) -> Vec3 {
        let (mut intensity, axis) = (Vec4::from(light.diffuse).truncate() * PI, light.direction);
        let mut to_light = -axis;
        if light.kind != LightKind::Directional {
            let distance;
            (to_light, distance) = (light.position - self.position).normalize_and_length();
            intensity *= (1.0 - (distance / light.range).powi(4)).clamp(0.0, 1.0) / distance.powi(2);
        }
        if light.kind == LightKind::Spot {
            let [inner, outer] = [light.spot_inner, light.spot_cutoff].map(|angle| angle.cos());
            intensity *= ((-axis.dot(to_light) - outer) / (inner - outer)).clamp(0.0, 1.0).powi(2);
        }
        self.brdf(to_light) * intensity * self.normal.dot(to_light).max(0.0)
    }

    fn brdf(&self, to_light: Vec3) -> Vec3 {
        let (halfway, alpha2) = ((to_light + self.to_eye).normalize(), self.roughness.powi(4));
        let [n_l, n_v, n_h] = [to_light, self.to_eye, halfway].map(|way| self.normal.dot(way).abs());
        let distribution = alpha2 / (PI * (n_h * n_h * (alpha2 - 1.0) + 1.0).powi(2));
        let smith = |cosine: f32| (alpha2 + (1.0 - alpha2) * cosine * cosine).sqrt();
        let specular = distribution / (2.0 * (n_v * smith(n_l) + n_l * smith(n_v)));

        let grazing = (1.0 - self.to_eye.dot(halfway).abs()).powi(5);
        let metal = specular * (self.base + (1.0 - self.base) * grazing);
        let dielectric = (self.base / PI).lerp(Vec3::splat(specular), 0.04 + 0.96 * grazing);
        dielectric.lerp(metal, self.metallic)
    }
}
