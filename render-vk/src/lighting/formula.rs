//! Every kind of light as a case of one formula, so that the shaders do not branch; see `light.wgsl`.

use std::f32::consts::PI;

use glam::{Vec3, Vec4};
use kulisse_resource::render::{Light, LightKind};

/// A cosine below any other.
const ALL_AROUND: f32 = -2.0;

pub(crate) struct Formula {
    /// Homogeneous: a directional light is the unit vector towards it.
    pub place: Vec4,
    pub attenuation: Vec3,
    /// 1 over the square of the range.
    pub shortness: f32,
    /// The axis and the cosine of the cutoff.
    pub cone: Vec4,
    pub exponent: f32,
    /// 1 over the cosines that a spot fades across; 0 for a sharp rim.
    pub steepness: f32,
}

impl Formula {
    pub(crate) fn new(light: &Light, range: f32) -> Self {
        let (place, attenuation, shortness) = match light.kind {
            LightKind::Directional => ((-light.direction).extend(0.0), Vec3::X, 0.0),
            _ => (light.position.extend(1.0), light.attenuation, range.max(1e-9).powi(-2)),
        };
        let (cutoff, exponent, steepness) = if light.kind == LightKind::Spot {
            let [inner, outer] = [light.spot_inner, light.spot_cutoff].map(|angle| angle.clamp(-PI, PI).cos());
            let steepness = if light.spot_inner < light.spot_cutoff { (inner - outer).max(1e-6).recip() } else { 0.0 };
            let is_open = steepness == 0.0 && light.spot_cutoff >= PI;
            (if is_open { ALL_AROUND } else { outer }, light.spot_exponent.max(0.0), steepness)
        } else {
            (ALL_AROUND, 0.0, 0.0)
        };
        Self { place, attenuation, shortness, cone: light.direction.extend(cutoff), exponent, steepness }
    }
}
