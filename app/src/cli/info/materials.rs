//! What there is to say about materials and shaders.

use serde_json::{Value, json};

use crate::resource::render::TextureKind;
use crate::resource::shader::{Port, Scalar, Shader, Shaders, TextureSlot, Uniform, UniformValue};
use crate::resource::value::Keyword;
use crate::resource::{Material, Technique};

/// Which technique a camera with `role` draws from near, and why not each of the others.
pub(super) fn material(material: &Material, role: Option<&str>) -> Value {
    let chosen = material.choose(role, 0);
    let reason = |index, it: &Technique| match (&it.unsupported, chosen.map(|at| (at, &material.techniques[at]))) {
        (Some(reason), _) => Some(reason.clone()),
        (_, Some((at, _))) if at == index => None,
        (_, Some((at, best))) if best.role == it.role && best.level == it.level => {
            Some(format!("technique {at} comes first"))
        }
        (_, Some((_, best))) if best.role == it.role => Some(format!("it is for the level of detail {}", it.level)),
        _ => Some(
            it.role.as_ref().map_or("it is for the default role".into(), |it| format!("it is for the role `{it}`")),
        ),
    };
    let techniques = material.techniques.iter().enumerate().map(|(index, it)| {
        json!({
            "name": Some(&it.name).filter(|name| !name.is_empty()),
            "role": it.role,
            "level": it.level,
            "passes": it.unsupported.is_none().then_some(it.passes.len()),
            "supported": it.unsupported.is_none(),
            "passedOver": reason(index, it),
        })
    });
    json!({ "name": material.name, "technique": chosen, "techniques": Value::from_iter(techniques) })
}

/// One line for each of the `techniques` of [`material`].
pub(super) fn technique_lines(techniques: &[Value]) -> impl Iterator<Item = String> {
    techniques.iter().enumerate().map(|(index, it)| {
        let name = it["name"].as_str().map(|name| format!(" `{}`", name.escape_debug())).unwrap_or_default();
        let verdict = match (&it["passedOver"], it["passes"].as_u64()) {
            (Value::Null, Some(1)) => "chosen, with 1 pass".to_owned(),
            (Value::Null, _) => format!("chosen, with {} passes", it["passes"]),
            (reason, _) => format!("passed over: {}", super::plain(reason)),
        };
        format!("technique {index}{name}: {verdict}")
    })
}

pub(super) fn shaders(shaders: &Shaders) -> Vec<(&'static str, Value)> {
    let stages: Vec<&Shader> = [&shaders.vertex, &shaders.fragment].into_iter().flatten().map(|it| &**it).collect();
    let locations = |ports: &[Port]| Value::from_iter(ports.iter().map(|port| port.location));
    let stage = |it: &&Shader| json!({ "stage": it.stage.keyword(), "inputs": locations(&it.inputs), "outputs": locations(&it.outputs) });
    let uniforms = stages.iter().flat_map(|shader| shader.uniforms.iter().map(|it| uniform(shader, it)));
    let textures = stages.iter().flat_map(|shader| shader.textures.iter().map(|it| texture(shader, it)));
    vec![
        ("stages", stages.iter().map(stage).collect()),
        ("uniforms", uniforms.collect()),
        ("textures", textures.collect()),
    ]
}

fn uniform(shader: &Shader, uniform: &Uniform) -> Value {
    let scalar = match uniform.scalar {
        Scalar::Signed => "int",
        Scalar::Unsigned => "uint",
        _ => "float",
    };
    let shape = match uniform.counts {
        [_, 1, 1] => String::new(),
        [_, 1, columns] => columns.to_string(),
        [_, rows, columns] => format!("{rows}x{columns}"),
    };
    let length = if uniform.counts[0] > 1 { format!("[{}]", uniform.counts[0]) } else { String::new() };
    json!({
        "name": uniform.name,
        "stage": shader.stage.keyword(),
        "type": format!("{scalar}{shape}{length}"),
        "automatic": matches!(uniform.default, Some(UniformValue::Automatic(_))),
    })
}

fn texture(shader: &Shader, slot: &TextureSlot) -> Value {
    let kind = match slot.kind {
        TextureKind::Cube => "cube",
        TextureKind::Volume => "volume",
        TextureKind::Array => "array",
        _ => "flat",
    };
    json!({ "name": slot.name, "stage": shader.stage.keyword(), "unit": slot.unit, "type": kind })
}
