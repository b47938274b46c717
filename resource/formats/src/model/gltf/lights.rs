//! `KHR_lights_punctual`.

use std::f32::consts::{FRAC_PI_4, PI};

use kulisse_animation::JointId;
use kulisse_resource::ModelLight;
use kulisse_resource::glam::Vec3;
use kulisse_resource::render::{Light, LightKind};

use super::{Json, Result};

pub(super) const EXTENSION: &str = "KHR_lights_punctual";

const KINDS: [(&str, LightKind); 3] =
    [("directional", LightKind::Directional), ("point", LightKind::Point), ("spot", LightKind::Spot)];

/// The light that a node carries.
pub(super) fn light_at(node: Json<'_>, id: JointId, root: Json<'_>) -> Result<Option<ModelLight>> {
    let Some(usage) = node.extension(EXTENSION) else { return Ok(None) };
    let index = usage.need("light")?;
    let list = root.extension(EXTENSION).ok_or_else(|| index.fault("the file has no lights"))?;
    let (_, settings) = index.within(list, "lights")?;

    let mut light = Light::default();
    light.kind = settings.need("type")?.one_of(&KINDS)?;
    let color = Vec3::from(settings.or("color", [1.0; 3], Json::reals)?);
    let strength = color * (settings.or("intensity", 1.0, Json::real)? / PI);
    light.diffuse = strength.clamp(Vec3::ZERO, Vec3::MAX).extend(1.0).into();
    light.specular = light.diffuse;
    if light.kind != LightKind::Directional {
        light.attenuation = Vec3::Z;
        // Some exporters write 0 for a light that has no range.
        light.range = Some(settings.or("range", 0.0, Json::real)?).filter(|&it| it > 0.0).unwrap_or(f32::INFINITY);
    }
    if light.kind == LightKind::Spot {
        let cone = settings.get("spot");
        let angle = |name, default| cone.map_or(Ok(default), |cone| cone.or(name, default, Json::real));
        (light.spot_inner, light.spot_cutoff) = (angle("innerConeAngle", 0.0)?, angle("outerConeAngle", FRAC_PI_4)?);
    }
    let mut made = ModelLight::new(id, light);
    made.name = settings.name().to_owned();
    Ok(Some(made))
}
