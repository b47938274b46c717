//! The state of OpenGL that old shaders read without declaring it, as uniforms with automatic values.

use std::collections::BTreeSet;

use kulisse_resource::shader::UniformValue;
use kulisse_resource::{Code, Diagnostic};

use super::names::PREFIX;
use super::token::{Token, Tokens};
use super::{Family, Program};

const LIGHTS: u32 = 8;

/// GLSL's name without `gl_`, and an expression in both families. `$name` is an automatic value.
const VECTORS: [(&str, &str); 31] = [
    ("LightSource.ambient", "$light_ambient_colour"),
    ("LightSource.diffuse", "$light_diffuse_colour"),
    ("LightSource.specular", "$light_specular_colour"),
    ("LightSource.position", "$light_position_view_space"),
    ("LightSource.halfVector", "vec4(normalize(normalize($light_position_view_space.xyz) + vec3(0, 0, 1)), 1)"),
    ("LightSource.spotDirection", "$light_direction_view_space.xyz"),
    ("LightSource.spotExponent", "$light_cone.y"),
    ("LightSource.spotCosCutoff", "max($light_cone.x, -1.0)"),
    ("LightSource.spotCutoff", "($light_cone.x < -1.0 ? 180.0 : degrees(acos($light_cone.x)))"),
    ("LightSource.constantAttenuation", "$light_attenuation.y"),
    ("LightSource.linearAttenuation", "$light_attenuation.z"),
    ("LightSource.quadraticAttenuation", "$light_attenuation.w"),
    ("LightSource.attenuation", "vec4($light_attenuation.yzw, $light_cone.y)"),
    ("FrontLightProduct.ambient", "($light_ambient_colour * $surface_ambient_colour)"),
    ("FrontLightProduct.diffuse", "$derived_light_diffuse_colour"),
    ("FrontLightProduct.specular", "$derived_light_specular_colour"),
    ("LightModel.ambient", "$ambient_light_colour"),
    ("FrontLightModelProduct.sceneColor", "$derived_scene_colour"),
    ("FrontMaterial.ambient", "$surface_ambient_colour"),
    ("FrontMaterial.diffuse", "$surface_diffuse_colour"),
    ("FrontMaterial.specular", "$surface_specular_colour"),
    ("FrontMaterial.emission", "$surface_emissive_colour"),
    ("FrontMaterial.shininess", "$surface_shininess.x"),
    ("Fog.color", "$fog_colour"),
    ("Fog.density", "$fog_params.x"),
    ("Fog.start", "$fog_params.y"),
    ("Fog.end", "$fog_params.z"),
    ("Fog.scale", "$fog_params.w"),
    ("DepthRange.near", "0.0"),
    ("DepthRange.far", "1.0"),
    ("DepthRange.diff", "1.0"),
];
/// The name in GLSL, in Cg, and as an automatic value.
const MATRICES: [(&str, &str, &str); 3] = [
    ("ModelViewProjectionMatrix", "mvp", "worldviewproj"),
    ("ModelViewMatrix", "modelview", "worldview"),
    ("ProjectionMatrix", "projection", "projection"),
];
const VARIANTS: [(&str, &str, &str); 4] = [
    ("", "", ""),
    ("Inverse", "inverse", "inverse_"),
    ("Transpose", "transpose", "transpose_"),
    ("InverseTranspose", "invtrans", "inverse_transpose_"),
];
/// The names of structures in Cg and in GLSL.
const STRUCTURES: [(&str, &str); 5] = [
    ("light", "LightSource"),
    ("lightprod", "FrontLightProduct"),
    ("lightmodel", "LightModel"),
    ("material", "FrontMaterial"),
    ("fog", "Fog"),
];

fn in_glsl(path: &[&str]) -> Option<String> {
    let name = path.join(".").strip_prefix("gl_")?.replace("Back", "Front");
    let matrix = MATRICES.iter().find_map(|(stem, _, chain)| {
        let variant = VARIANTS.iter().find(|variant| name.strip_prefix(stem) == Some(variant.0))?;
        Some(format!("${}{chain}_matrix", variant.2))
    });
    let other = match name.as_str() {
        "NormalMatrix" => Some("mat3($normal_matrix)"),
        "TextureMatrix" => Some("$texture_matrix"),
        name => VECTORS.iter().find(|it| it.0 == name).map(|it| it.1),
    };
    matrix.or(other.map(str::to_owned))
}

/// Cg has `glstate.matrix.invtrans.modelview`, and `state.matrix.modelview.invtrans`.
fn in_cg(path: &[&str]) -> Option<String> {
    let (chain, variant) = match path[1..] {
        ["matrix", "texture"] => return Some("$texture_matrix".to_owned()),
        ["matrix", chain] => (chain, ""),
        ["matrix", first, second] if VARIANTS.iter().any(|it| it.1 == first) => (second, first),
        ["matrix", chain, variant] => (chain, variant),
        [structure, member] | [structure, "front" | "back", member] => {
            let structure = STRUCTURES.iter().find(|it| it.0 == structure)?.1;
            let member = if member == "half" { "halfVector" } else { member };
            let found = in_glsl(&[&format!("gl_{structure}"), member])?;
            return Some(found.replace("vec4", "float4").replace("vec3", "float3"));
        }
        _ => return None,
    };
    let (chain, variant) = (MATRICES.iter().find(|it| it.1 == chain)?, VARIANTS.iter().find(|it| it.1 == variant)?);
    Some(format!("${}{}_matrix", variant.2, chain.2))
}

/// The value of a uniform with a semantic such as `state.matrix.mvp` or `state.light[1].diffuse`.
pub(super) fn of_semantic(semantic: &str) -> Option<UniformValue> {
    let lower = semantic.to_ascii_lowercase();
    let (numbers, path): (Vec<_>, Vec<_>) =
        lower.split(['.', '[', ']']).filter(|part| !part.is_empty()).partition(|part| part.parse::<u8>().is_ok());
    let expression = matches!(path.first(), Some(&("state" | "glstate"))).then(|| in_cg(&path))??;
    let name = expression.strip_prefix('$')?.trim_end_matches(".x");
    UniformValue::automatic(name, numbers.first().and_then(|number| number.parse().ok()))
}

/// Replaces each mention of state with uniforms, and declares those.
pub(super) fn replace(program: &mut Program, family: Family) -> Result<(), Diagnostic> {
    let tokens = &program.tokens;
    let is_a_variable = |name| (0..tokens.len()).any(|at| tokens.text(at) == name && tokens.text(at + 1) != ".");
    let roots: Vec<_> = ["glstate", "state"].into_iter().filter(|&name| !is_a_variable(name)).collect();
    let mut declared = BTreeSet::new();
    // From the end, so that an index is done before the mention that it is in.
    for start in (0..program.tokens.len()).rev() {
        let (tokens, root) = (&program.tokens, program.tokens.text(start));
        let is_root = match family {
            Family::Glsl => root.starts_with("gl_"),
            Family::Hlsl => roots.contains(&root) && !matches!(tokens.text_before(start), "." | ":"),
        };
        let Some(mention) = is_root.then(|| Mention::read(tokens, start, family)).flatten() else { continue };
        let index = mention.index.map(|open| tokens.joined(open + 1..tokens.after(open) - 1, " "));
        let written = tokens.joined(start..mention.end, "");
        let mut parts = mention.expression.split('$');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let length = part.find(|sign: char| !sign.is_ascii_lowercase() && sign != '_').unwrap_or(part.len());
            let (automatic, rest) = part.split_at(length);
            let is_numbered = automatic == "texture_matrix" || automatic.replace("derived_", "").starts_with("light_");
            let index = index.as_deref().filter(|_| is_numbered).unwrap_or("0");
            let number = index.parse::<u32>().ok().filter(|&number| number < LIGHTS);
            if number.is_none() && automatic == "texture_matrix" {
                let message = "the index of a texture matrix must be a number from 0 to 7";
                return Err(program.tokens[start].fault(Code::UNSUPPORTED, message));
            }
            let name = format!("{PREFIX}{automatic}{}", number.map_or("s".to_owned(), |number| number.to_string()));
            text += &if number.is_some() { format!("{name}{rest}") } else { format!("{name}[{index}]{rest}") };
            if declared.insert(name.clone()) {
                let is_whole = mention.expression.matches('$').count() == 1 && number.is_some();
                declare(program, family, &name, automatic, number, is_whole.then_some(&written));
            }
        }
        if text.len() > 4096 {
            return Err(program.tokens[start].fault(Code::LIMIT, "this index is too long"));
        }
        program.tokens.erase(start..mention.end);
        program.tokens[start].text = text;
    }
    Ok(())
}

/// Without a number, it is an array over all lights.
fn declare(program: &mut Program, family: Family, name: &str, value: &str, number: Option<u32>, as_: Option<&String>) {
    let [vector, matrix] = if family == Family::Glsl { ["vec4", "mat4"] } else { ["float4", "float4x4"] };
    let type_name = if value.ends_with("_matrix") { matrix } else { vector };
    let brackets = if number.is_some() { String::new() } else { format!("[{LIGHTS}]") };
    program.head += &format!("uniform {type_name} {name}{brackets};");
    program.note(name, |note| {
        note.default = UniformValue::automatic(value, number.map(|number| number as f32));
        note.name = as_.cloned().unwrap_or_else(|| note.name.clone());
    });
}

struct Mention {
    expression: String,
    /// The bracket before the number of a light or a unit.
    index: Option<usize>,
    end: usize,
}

impl Mention {
    /// The longest path from `start` on that is known. What follows it picks rows or components.
    fn read(tokens: &[Token], start: usize, family: Family) -> Option<Self> {
        let (mut path, mut index, mut end, mut found) = (Vec::new(), None, start, None);
        while tokens.word_at(end) && path.len() < 4 {
            let part = tokens.text(end);
            path.push(part.strip_prefix(PREFIX).unwrap_or(part));
            end += 1;
            let is_array = path.last().is_some_and(|part| {
                matches!(*part, "light" | "lightprod" | "modelview" | "texture" | "gl_TextureMatrix" | "gl_LightSource")
                    || part.ends_with("LightProduct")
            });
            if is_array && tokens.text(end) == "[" {
                (index, end) = (Some(end), tokens.after(end));
            }
            let expression = if family == Family::Glsl { in_glsl(&path) } else { in_cg(&path) };
            found = expression.map(|expression| Self { expression, index, end }).or(found);
            if tokens.text(end) != "." {
                break;
            }
            end += 1;
        }
        found
    }
}
