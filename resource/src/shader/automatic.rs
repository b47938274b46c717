//! The values that the engine works out for a uniform, and their names, which are Ogre's.

use std::f32::consts::TAU;

use glam::Mat4;

use super::UniformValue;
use crate::value::keyword;

crate::keywords! {
    /// A way from one space to another.
    #[non_exhaustive]
    pub enum Chain {
        World = "world",
        View = "view",
        Projection = "projection",
        WorldView = "worldview",
        ViewProjection = "viewproj",
        WorldViewProjection = "worldviewproj",
    }

    /// Something about a light. One that is absent is black.
    #[non_exhaustive]
    pub enum LightProperty {
        /// With a `w` of 1; for a directional light the way towards it, with a `w` of 0.
        Position = "light_position",
        /// Where it shines to.
        Direction = "light_direction",
        /// From the object's origin.
        Distance = "light_distance",
        /// Its colour.
        Diffuse = "light_diffuse_colour",
        /// Its colour in highlights.
        Specular = "light_specular_colour",
        /// What it adds from all sides.
        Ambient = "light_ambient_colour",
        /// Its colour times the surface's.
        DerivedDiffuse = "derived_light_diffuse_colour",
        /// The same for highlights.
        DerivedSpecular = "derived_light_specular_colour",
        /// A range that nothing exceeds, and the constant, linear and quadratic terms.
        Attenuation = "light_attenuation",
        /// The three terms alone.
        Falloff = "light_falloff",
        /// 1, the cosine of the cutoff, the exponent and 1; for any other than a spot 1, 0, 0 and 1.
        Spot = "spotlight_params",
        /// The cosine of the cutoff, or -2 where there is none, and the exponent.
        Cone = "light_cone",
        /// The exponent alone; 0 for any other than a spot.
        Exponent = "light_exponent",
        /// A matrix from the light to the world.
        WorldMatrix = "light_world_matrix",
        /// Its inverse.
        ViewMatrix = "light_view_matrix",
    }

    /// One vector or number.
    #[non_exhaustive]
    pub enum Vector {
        /// In the world.
        CameraPosition = "camera_position",
        /// In the object's space.
        CameraPositionInObject = "camera_position_object_space",
        /// The camera's -Z, in the world.
        ViewDirection = "view_direction",
        /// Its X.
        ViewSide = "view_side_vector",
        /// Its Y.
        ViewUp = "view_up_vector",
        /// The distance of the near plane.
        Near = "near_clip_distance",
        /// That of the far plane.
        Far = "far_clip_distance",
        /// The vertical angle of the view.
        FieldOfView = "fov",
        /// Near, far, their difference and its reciprocal.
        DepthRange = "scene_depth_range",
        /// The target's width and height, and their reciprocals.
        ViewportSize = "viewport_size",
        /// The reciprocals, and then width and height.
        InverseViewportSize = "inverse_viewport_size",
        /// The width alone.
        ViewportWidth = "viewport_width",
        /// The height alone.
        ViewportHeight = "viewport_height",
        /// The reciprocal of the width.
        InverseViewportWidth = "inverse_viewport_width",
        /// That of the height.
        InverseViewportHeight = "inverse_viewport_height",
        /// The sum of the ambient colours of the current lights.
        AmbientLight = "ambient_light_colour",
        /// That times the surface's ambient colour.
        DerivedAmbient = "derived_ambient_light_colour",
        /// That plus the emissive colour, with the diffuse alpha.
        DerivedScene = "derived_scene_colour",
        /// The number of lights in this round.
        LightCount = "light_count",
        /// Of the surface.
        Ambient = "surface_ambient_colour",
        /// Of the surface.
        Diffuse = "surface_diffuse_colour",
        /// Of the surface.
        Specular = "surface_specular_colour",
        /// Of the surface.
        Emissive = "surface_emissive_colour",
        /// Of the surface.
        Shininess = "surface_shininess",
        /// What the alpha test compares with.
        AlphaCutoff = "surface_alpha_rejection_value",
        /// The object's tint.
        Tint = "object_tint",
        /// The offset and the size of the object's part of its textures.
        Region = "texture_region",
        /// The seconds of the last tick.
        FrameTime = "frame_time",
        /// The number of the pass in its technique.
        Pass = "pass_number",
        /// The number of the round in its pass.
        Round = "pass_iteration_number",
    }
}

/// The space that a place or a direction is given in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Space {
    /// That of the scene.
    World,
    /// That of the mesh that is drawn.
    Object,
    /// That of the camera.
    View,
}

/// What is made of a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeCurve {
    /// The time itself.
    Plain,
    /// Its sine.
    Sine,
    /// Its cosine.
    Cosine,
    /// Its tangent.
    Tangent,
    /// All four, in that order.
    Packed,
}

/// A value that the engine works out for each object that it draws.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Automatic {
    /// A matrix for column vectors.
    Matrix {
        /// Which.
        chain: Chain,
        /// Whether it is inverted.
        inverse: bool,
        /// Whether it is then transposed.
        transpose: bool,
    },
    /// The world matrix without its scale, as two quaternions with `w` first.
    WorldDualQuaternion,
    /// One property for each element of the uniform, from the light with this number on.
    Light(LightProperty, Space, u8),
    /// One vector.
    Vector(Vector),
    /// `curve((seconds % period) * factor)`.
    Time {
        /// What is made of it.
        curve: TimeCurve,
        /// It may be infinite.
        period: f32,
        /// It multiplies the time.
        factor: f32,
    },
    /// The width, height and depth of the texture in a unit.
    TextureSize(u8),
    /// Their reciprocals.
    InverseTextureSize(u8),
    /// What scrolls, turns and scales the coordinates of a unit.
    TextureMatrix(u8),
}

/// Those of features that Kulisse lacks, with the values that make them do nothing.
const FIXED: [(&str, &[f32]); 15] = [
    ("animation_parametric", &[]),
    ("custom", &[]),
    ("fog_colour", &[]),
    ("fog_params", &[]),
    ("light_casts_shadows", &[]),
    ("light_number", &[]),
    ("light_power", &[1.0; 8]),
    ("material_lod_index", &[]),
    ("point_params", &[1.0, 1.0]),
    ("render_target_flipping", &[1.0]),
    ("shadow_colour", &[0.25, 0.25, 0.25, 1.0]),
    ("shadow_extrusion_distance", &[1e4]),
    ("shadow_scene_depth_range", &[0.0, 1e5, 1e5, 1e-5]),
    ("texel_offsets", &[]),
    ("world_scale_shear_matrix", &[1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]),
];
const SHADOW_MATRICES: [&str; 4] =
    ["texture_viewproj", "texture_worldviewproj", "spotlight_viewproj", "spotlight_worldviewproj"];

impl UniformValue {
    /// The automatic value of a name such as `worldviewproj_matrix` or `light_position_object_space`.
    ///
    /// `argument` is the number of a light or a unit, or a period or a factor of time.
    pub fn automatic(name: &str, argument: Option<f32>) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace("color", "colour");
        let (name, index) = match name.split_once("_array") {
            Some((single, _)) => (single, 0),
            None => (name.as_str(), argument.unwrap_or(0.0) as u8),
        };
        if name.strip_suffix("_matrix").is_some_and(|stem| SHADOW_MATRICES.contains(&stem)) {
            return Some(Self::Numbers(Mat4::IDENTITY.to_cols_array().repeat(8)));
        }
        let worked_out = match name {
            "normal_matrix" => matrix("inverse_transpose_worldview_matrix"),
            "bone_matrix" => matrix("world_matrix"),
            "world_dualquaternion" | "bone_dualquaternion" => Some(Automatic::WorldDualQuaternion),
            "lod_camera_position" | "lod_camera_position_object_space" => {
                keyword(&name[4..]).ok().map(Automatic::Vector)
            }
            "texture_size" | "packed_texture_size" => Some(Automatic::TextureSize(index)),
            "inverse_texture_size" => Some(Automatic::InverseTextureSize(index)),
            "texture_matrix" => Some(Automatic::TextureMatrix(index)),
            _ => (keyword(name).ok().map(Automatic::Vector))
                .or_else(|| matrix(name))
                .or_else(|| light(name, index))
                .or_else(|| time(name, argument.unwrap_or(1.0))),
        };
        let fixed = || FIXED.iter().find(|it| it.0 == name).map(|it| Self::Numbers(it.1.to_vec()));
        worked_out.map(Self::Automatic).or_else(fixed)
    }
}

fn matrix(name: &str) -> Option<Automatic> {
    let stem = name.strip_suffix("_matrix")?;
    let (stem, inverse) = stem.strip_prefix("inverse_").map_or((stem, false), |rest| (rest, true));
    let (stem, transpose) = stem.strip_prefix("transpose_").map_or((stem, false), |rest| (rest, true));
    Some(Automatic::Matrix { chain: keyword(stem).ok()?, inverse, transpose })
}

fn light(name: &str, index: u8) -> Option<Automatic> {
    let endings = [("_object_space", Space::Object), ("_view_space", Space::View), ("_power_scaled", Space::World)];
    let found = endings.into_iter().find_map(|(ending, space)| Some((name.strip_suffix(ending)?, space)));
    let (stem, space) = found.unwrap_or((name, Space::World));
    Some(Automatic::Light(keyword(stem).ok()?, space, index))
}

fn time(name: &str, argument: f32) -> Option<Automatic> {
    let (curve, range) = match name.split_once("time")? {
        ("", range) => {
            range.strip_suffix("_packed").map_or((TimeCurve::Plain, range), |range| (TimeCurve::Packed, range))
        }
        ("sin", range) => (TimeCurve::Sine, range),
        ("cos", range) => (TimeCurve::Cosine, range),
        ("tan", range) => (TimeCurve::Tangent, range),
        _ => return None,
    };
    let cycle = if argument > 0.0 { argument } else { f32::INFINITY };
    let (period, factor) = match range {
        "" => (f32::INFINITY, argument),
        "_0_x" => (cycle, 1.0),
        "_0_1" => (cycle, cycle.recip()),
        "_0_2pi" => (cycle, TAU / cycle),
        _ => return None,
    };
    Some(Automatic::Time { curve, period, factor })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_taken_apart() {
        let named = |name, argument| match UniformValue::automatic(name, Some(argument)) {
            Some(UniformValue::Automatic(automatic)) => Some(automatic),
            _ => None,
        };
        let turned = Automatic::Matrix { chain: Chain::WorldView, inverse: true, transpose: true };
        assert_eq!(named("inverse_transpose_worldview_matrix", 0.0), Some(turned));
        assert_eq!(named("world_matrix_array_3x4", 0.0), named("world_matrix", 0.0));
        assert_eq!(
            named("light_position_object_space", 2.0),
            Some(Automatic::Light(LightProperty::Position, Space::Object, 2))
        );
        assert_eq!(
            named("light_direction_view_space_array", 3.0),
            Some(Automatic::Light(LightProperty::Direction, Space::View, 0))
        );
        assert_eq!(
            named("sintime_0_1", 4.0),
            Some(Automatic::Time { curve: TimeCurve::Sine, period: 4.0, factor: 0.25 })
        );
        assert_eq!(UniformValue::automatic("light_weight", None), None);
    }
}
