//! The vertex stage: the position, light, and the coordinates of each unit.

use std::collections::BTreeSet;

use kulisse_resource::render::{TEXTURE_UNITS, TextureKind};
use kulisse_resource::shader::VertexAttribute;
use kulisse_resource::{TextureMotion, TextureUnit};

use super::{
    COORDINATES, DIFFUSE, FOG, NORMAL, PLACE, Partner, SPECULAR, has, light, lights_each_pixel, with_uniforms,
};
use crate::script::read::{Environment, Pass};

const HELPERS: &str = "
// The inverse transpose, but for its length.
fn turned(matrix: mat4x4f, normal: vec3f) -> vec3f {
    let x = matrix[0].xyz;
    let y = matrix[1].xyz;
    let z = matrix[2].xyz;
    let side = select(1.0, -1.0, dot(cross(x, y), z) < 0.0);
    return unit(mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * normal) * side;
}

fn on_sphere(way: vec3f) -> vec4f {
    return vec4f(unit(way + vec3f(0.0, 0.0, 1.0)).xy * vec2f(0.5, -0.5) + 0.5, 0.0, 1.0);
}

// Cube maps are left-handed.
fn on_cube(way: vec3f) -> vec4f {
    return vec4f(way.xy, -way.z, 1.0);
}
";

/// What the statements may use, each after all that it uses itself. Only those that are used are written.
const LOCALS: [(&str, &str); 7] = [
    ("color", "in.color"),
    ("place", "(u.world_matrix * in.position).xyz"),
    ("normal", "turned(u.world_matrix, in.facing)"),
    ("seen", "(u.worldview_matrix * in.position).xyz"),
    ("seen_normal", "turned(u.worldview_matrix, in.facing)"),
    ("mirrored", "reflect(unit(place - u.camera_position.xyz), normal)"),
    ("seen_mirrored", "reflect(unit(seen), seen_normal)"),
];

/// `units` are those of the pass, with the kinds that their pictures turned out to have.
pub(in crate::script) fn vertex(pass: &Pass, units: &[TextureUnit], partner: Partner<'_>) -> String {
    let is_read = |location| partner.is_some_and(|inputs| has(inputs, location));
    let (mut statements, mut outputs, mut sets) = (String::new(), Vec::new(), BTreeSet::new());
    if lights_each_pixel(pass, partner) {
        let passed_on = [(DIFFUSE, "color"), (PLACE, "vec4f(place, 1.0)"), (NORMAL, "vec4f(normal, 0.0)")];
        outputs.extend(passed_on.map(|(location, value)| (location, value.to_owned())));
    } else if partner.is_none() || is_read(DIFFUSE) || is_read(SPECULAR) {
        statements = light::statements(pass);
        outputs.extend([(DIFFUSE, "diffuse".to_owned()), (SPECULAR, "specular".to_owned())]);
    }
    for number in (0..TEXTURE_UNITS).filter(|&it| it < units.len() || is_read(COORDINATES + it as u32)) {
        let (unit, texture) = (pass.units.get(number), units.get(number));
        let mut value = match unit.map_or(Environment::Off, |unit| unit.environment) {
            Environment::Spherical => "on_sphere(seen_mirrored)".to_owned(),
            Environment::Planar => "vec4f(unit(seen).xy * vec2f(0.5, -0.5) + 0.5, 0.0, 1.0)".to_owned(),
            Environment::Reflection => "on_cube(mirrored)".to_owned(),
            Environment::Normal => "vec4f(seen_normal, 1.0)".to_owned(),
            // No mesh has coordinates with three numbers.
            Environment::Off if texture.is_some_and(|it| it.sampling.kind == TextureKind::Cube) => {
                "on_cube(in.position.xyz)".to_owned()
            }
            Environment::Off => {
                let set = unit.map_or(number as u8, |unit| unit.coordinate_set);
                sets.insert(set);
                format!("vec4f(u.texture_region.xy + in.set_{set} * u.texture_region.zw, 0.0, 1.0)")
            }
        };
        if texture.is_some_and(|texture| texture.motion != TextureMotion::default()) {
            value = format!("u.texture_matrix_{number} * {value}");
        }
        outputs.push((COORDINATES + number as u32, value));
    }
    if is_read(FOG) || partner.is_none() && pass.fog.is_some() {
        outputs.push((FOG, "vec4f(abs(seen.z))".to_owned()));
    }

    let mut members = String::new();
    for (location, value) in outputs {
        members += &format!("    @location({location}) at_{location}: vec4f,\n");
        statements += &format!("    out.at_{location} = {value};\n");
    }
    for (name, value) in LOCALS.into_iter().rev() {
        if statements.split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_').any(|word| word == name) {
            statements = format!("    let {name} = {value};\n{statements}");
        }
    }
    let named = [(VertexAttribute::Normal, "facing", "vec3f"), (VertexAttribute::Color, "color", "vec4f")];
    let named = named.into_iter().filter(|(_, name, _)| statements.contains(&format!("in.{name}")));
    let named = named.map(|(attribute, name, ty)| (attribute, name.to_owned(), ty));
    let inputs: String = (named
        .chain(sets.iter().map(|&set| (VertexAttribute::Coordinates(set), format!("set_{set}"), "vec2f"))))
    .map(|(attribute, name, ty)| format!("    @location({}) {name}: {ty},\n", attribute.location()))
    .collect();
    let code = format!(
        "struct In {{
    @location(0) position: vec4f,
{inputs}}}

struct Out {{
    @builtin(position) @invariant position: vec4f,
{members}}}
{}{HELPERS}
@vertex
fn main(in: In) -> Out {{
    var out: Out;
    out.position = u.worldviewproj_matrix * in.position;
{statements}    return out;
}}
",
        light::HELPERS
    );
    with_uniforms(code, pass)
}
