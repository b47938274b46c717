//! Writes the fixed-function stages as WGSL. Uniforms are named after their automatic values, so nothing sets them.
//!
//! The text is the key of the shader cache: it depends on the script alone, and never on the device.

mod fragment;
mod light;
mod vertex;

use std::collections::BTreeSet;

use kulisse_resource::glam::Vec4;
use kulisse_resource::shader::Port;

pub(super) use self::fragment::fragment;
pub(super) use self::vertex::vertex;
use super::read::{Interpolation, Pass};

/// The locations of varyings. The last two are only used between two fixed stages.
const DIFFUSE: u32 = Port::COLORS;
const SPECULAR: u32 = Port::COLORS + 1;
const COORDINATES: u32 = Port::COORDINATES;
const FOG: u32 = Port::FOG;
const PLACE: u32 = 11;
const NORMAL: u32 = 12;
const MOST_LIGHTS: u8 = 8;

/// What the program in the other stage reads or writes; `None` if that stage is fixed too.
pub(super) type Partner<'a> = Option<&'a [Port]>;

fn has(ports: &[Port], location: u32) -> bool {
    ports.iter().any(|port| port.location == location && port.name.is_none())
}

fn lights_each_pixel(pass: &Pass, partner: Partner<'_>) -> bool {
    pass.is_lit && pass.interpolation == Interpolation::Phong && partner.is_none()
}

fn light_count(pass: &Pass) -> u8 {
    pass.iteration.most_lights.min(pass.iteration.lights_a_round.unwrap_or(MOST_LIGHTS)).min(MOST_LIGHTS)
}

/// Declares the uniforms that `code` reads as `u.name`, and no others, since each object has its own copy of them.
fn with_uniforms(code: String, pass: &Pass) -> String {
    let words = code.split(|sign: char| !sign.is_ascii_alphanumeric() && !matches!(sign, '_' | '.'));
    let names: BTreeSet<_> = words.filter_map(|word| word.strip_prefix("u.")?.split('.').next()).collect();
    if names.is_empty() {
        return code;
    }
    let member = |name: &&str| match *name {
        name if name.contains("_matrix") => format!("    {name}: mat4x4f,\n"),
        name if name.starts_with("light_") && name != "light_count" => {
            format!("    {name}: array<vec4f, {}>,\n", light_count(pass))
        }
        name => format!("    {name}: vec4f,\n"),
    };
    let members: String = names.iter().map(member).collect();
    format!("struct Uniforms {{\n{members}}}\n@group(0) @binding(0) var<uniform> u: Uniforms;\n{code}")
}

fn literal(vector: impl Into<Vec4>) -> String {
    // Constant expressions must not overflow.
    let [x, y, z, w] = vector.into().clamp(Vec4::splat(-1e9), Vec4::splat(1e9)).to_array();
    format!("vec4f({x:?}, {y:?}, {z:?}, {w:?})")
}
