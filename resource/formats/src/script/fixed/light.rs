//! The lighting of the fixed function, for either stage.

use kulisse_resource::glam::{Vec3, Vec4};

use super::light_count;
use crate::script::read::Pass;

pub(super) const HELPERS: &str = "
fn unit(way: vec3f) -> vec3f {
    return way * inverseSqrt(max(dot(way, way), 1e-30));
}

fn power(base: f32, exponent: f32) -> f32 {
    return pow(max(base, 1e-9), exponent);
}
";

pub(super) fn has_highlights(pass: &Pass) -> bool {
    let is_black = Vec4::from(pass.colors.specular).truncate() == Vec3::ZERO;
    pass.is_lit && light_count(pass) > 0 && (pass.tracks[2] || !is_black)
}

/// Statements that set `diffuse` and `specular` from the `color` of the mesh, and its `place` and `normal` in the world.
pub(super) fn statements(pass: &Pass) -> String {
    let mut code = "    var specular = vec4f(0.0);\n".to_owned();
    if !pass.is_lit {
        return code + "    let diffuse = saturate(color * u.object_tint);\n";
    }
    let [ambient, diffuse, specular, emissive] = [0, 1, 2, 3].map(|place| match pass.tracks[place] {
        true => "color".to_owned(),
        false => format!("u.surface_{}_colour", ["ambient", "diffuse", "specular", "emissive"][place]),
    });
    code += &format!("    var sum = {ambient}.rgb * u.ambient_light_colour.rgb;\n");
    if light_count(pass) > 0 {
        let highlight = format!(
            "let halfway = unit(to_light + unit(u.camera_position.xyz - place));
        let shine = select(0.0, power(dot(normal, halfway), u.surface_shininess.x), facing > 0.0);
        specular += vec4f(strength * shine * {specular}.rgb * u.light_specular_colour[i].rgb, 0.0);"
        );
        code += &format!(
            "    for (var i = 0; i < min(i32(u.light_count.x), {count}); i++) {{
        let way = u.light_position[i].xyz - place * u.light_position[i].w;
        let far = length(way);
        let to_light = unit(way);
        let along = dot(-to_light, u.light_direction[i].xyz);
        let spot = select(0.0, power(along, u.light_cone[i].y), along >= u.light_cone[i].x);
        let strength = spot / max(dot(u.light_falloff[i].xyz, vec3f(1.0, far, far * far)), 1e-9);
        let facing = dot(normal, to_light);
        sum += strength * max(facing, 0.0) * {diffuse}.rgb * u.light_diffuse_colour[i].rgb;
        {highlight}
    }}\n",
            count = light_count(pass),
            highlight = if has_highlights(pass) { &highlight } else { "" },
        );
    }
    code + &format!(
        "    specular = saturate(specular);
    let diffuse = saturate(vec4f(sum, {diffuse}.a) * u.object_tint + vec4f({emissive}.rgb, 0.0));\n"
    )
}
