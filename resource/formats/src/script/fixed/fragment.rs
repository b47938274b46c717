//! The fragment stage: the texture units in turn, then highlights, then fog.

use kulisse_resource::TextureUnit;
use kulisse_resource::glam::Vec4;
use kulisse_resource::render::TextureKind;

use super::{
    COORDINATES, DIFFUSE, FOG, NORMAL, PLACE, Partner, SPECULAR, has, light, lights_each_pixel, literal, with_uniforms,
};
use crate::script::read::{Combine, Fog, FogCurve, Interpolation, Operand, Operation, Pass};

/// `units` are those of the pass, with the kinds that their pictures turned out to have.
pub(in crate::script) fn fragment(pass: &Pass, units: &[TextureUnit], partner: Partner<'_>) -> String {
    let mut members = String::new();
    let mut input = |location: u32| {
        let is_flat = pass.interpolation == Interpolation::Flat && location < COORDINATES;
        let how = if is_flat { " @interpolate(flat)" } else { "" };
        members += &format!("    @location({location}){how} at_{location}: vec4f,\n");
        format!("in.at_{location}")
    };
    let is_written = |location, if_fixed| partner.map_or(if_fixed, |outputs| has(outputs, location));

    let mut statements = if lights_each_pixel(pass, partner) {
        let [color, place, normal] = [DIFFUSE, PLACE, NORMAL].map(&mut input);
        let locals =
            format!("    let color = {color};\n    let place = {place}.xyz;\n    let normal = unit({normal}.xyz);\n");
        locals + &light::statements(pass)
    } else {
        let diffuse = if is_written(DIFFUSE, true) { input(DIFFUSE) } else { literal(Vec4::ONE) };
        let has_specular = is_written(SPECULAR, light::has_highlights(pass));
        let specular = if has_specular { input(SPECULAR) } else { literal(Vec4::ZERO) };
        format!("    let diffuse = saturate({diffuse});\n    let specular = saturate({specular});\n")
    };
    statements += "    var current = diffuse;\n";

    let mut textures = String::new();
    for (number, (unit, texture)) in (0..).zip(pass.units.iter().zip(units)) {
        let at = input(COORDINATES + number);
        let (ty, arguments) = match texture.sampling.kind {
            TextureKind::Cube => ("cube", format!("{at}.xyz")),
            TextureKind::Volume => ("3d", format!("{at}.xyz")),
            TextureKind::Array => ("2d_array", format!("{at}.xy, i32(round({at}.z))")),
            _ => ("2d", format!("{at}.xy")),
        };
        textures += &format!("@group(1) @binding({number}) var texture_{number}: texture_{ty}<f32>;\n");
        statements += &format!(
            "    {{
        let texel = textureSample(texture_{number}, sampling, {arguments});
        current = saturate(vec4f(({}).rgb, ({}).a));
    }}\n",
            combined(&unit.color),
            combined(&unit.alpha)
        );
    }
    if !units.is_empty() {
        textures += "@group(2) @binding(0) var sampling: sampler;\n";
    }

    statements += "    var shown = saturate(current.rgb + specular.rgb);\n";
    if let Some(fog) = &pass.fog {
        let depth = if is_written(FOG, true) { input(FOG) + ".x" } else { "1.0 / in.pixel.w".to_owned() };
        statements += &fogged(fog, &depth);
    }
    let code = format!(
        "struct In {{
    @builtin(position) pixel: vec4f,
{members}}}

{textures}{}
@fragment
fn main(in: In) -> @location(0) vec4f {{
{statements}    return vec4f(shown, current.a);
}}
",
        light::HELPERS
    );
    with_uniforms(code, pass)
}

fn combined(&Combine { operation, operands, factor }: &Combine) -> String {
    let [a, b] = operands.map(|(operand, manual)| match operand {
        Operand::Current => "current".to_owned(),
        Operand::Texture => "texel".to_owned(),
        Operand::Diffuse => "diffuse".to_owned(),
        Operand::Specular => "specular".to_owned(),
        Operand::Manual => literal(manual),
    });
    match operation {
        Operation::First => a,
        Operation::Second => b,
        Operation::Modulate => format!("{a} * {b}"),
        Operation::ModulateTwice => format!("{a} * {b} * 2.0"),
        Operation::ModulateFourTimes => format!("{a} * {b} * 4.0"),
        Operation::Add => format!("{a} + {b}"),
        Operation::AddSigned => format!("{a} + {b} - 0.5"),
        Operation::AddSmooth => format!("{a} + {b} - {a} * {b}"),
        Operation::Subtract => format!("{a} - {b}"),
        Operation::DotProduct => format!("vec4f(4.0 * dot({a}.rgb - 0.5, {b}.rgb - 0.5))"),
        Operation::ByDiffuseAlpha => format!("mix({b}, {a}, diffuse.a)"),
        Operation::ByTextureAlpha => format!("mix({b}, {a}, texel.a)"),
        Operation::ByCurrentAlpha => format!("mix({b}, {a}, current.a)"),
        Operation::ByDiffuseColor => format!("mix({b}, {a}, diffuse)"),
        Operation::ByFactor => format!("mix({b}, {a}, {})", literal(Vec4::splat(factor))),
    }
}

fn fogged(fog: &Fog, depth: &str) -> String {
    let clear = match fog.curve {
        FogCurve::Exponential => "exp(-thickness)",
        FogCurve::Squared => "exp(-thickness * thickness)",
        _ => "(fog.z - depth) * fog.w",
    };
    format!(
        "    let fog = {};
    let depth = {depth};
    let thickness = depth * fog.x;
    shown = mix({}.rgb, shown, saturate({clear}));\n",
        literal(fog.numbers),
        literal(fog.color)
    )
}
