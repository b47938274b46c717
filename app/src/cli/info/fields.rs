//! What there is to say about each type of resource.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::materials;
use crate::animation::Animation;
use crate::resource::config::{Config, ConfigNode};
use crate::resource::value::Keyword;
use crate::resource::{
    Area, Atlas, Binary, Color, Font, GraphDescription, Image, Materials, Model, ModelMaterial, Package, Resource,
    Sound, Text,
};

type Fields = Vec<(&'static str, Value)>;

pub(super) fn describe(resource: &Resource, role: Option<&str>) -> Option<Fields> {
    (resource.get().map(package))
        .or_else(|| resource.get().map(graph))
        .or_else(|| resource.get().map(animation))
        .or_else(|| resource.get().map(|it| model(it, role)))
        .or_else(|| resource.get().map(|it| script(it, role)))
        .or_else(|| resource.get().map(materials::shaders))
        .or_else(|| resource.get().map(image))
        .or_else(|| resource.get().map(sound))
        .or_else(|| resource.get().map(atlas))
        .or_else(|| resource.get().map(font))
        .or_else(|| resource.get().map(|config: &Config| setting(config.root())))
        .or_else(|| resource.get().map(|text: &Text| vec![("value", text.as_str().into())]))
        .or_else(|| resource.get().map(|binary: &Binary| vec![("bytes", binary.bytes().len().into())]))
}

fn package(package: &Package) -> Fields {
    let resources = package.all_entries().into_iter().map(|(id, entry)| {
        let mut listed = json!({ "id": id, "type": entry.resource.as_ref().map(Resource::kind), "file": entry.file });
        if let Some(text) = entry.resource.as_ref().and_then(Resource::get::<Text>) {
            listed["value"] = text.as_str().into();
        }
        listed
    });
    let mut instances = Vec::new();
    package.for_each_instance(|owner, _, instance| {
        let inner = owner.split_once(':').map(|(_, inner)| format!("{inner}:")).unwrap_or_default();
        instances.extend(instance.attribute("graphResourceId").map(|graph| format!("{inner}{}", graph.value())));
    });
    vec![("id", package.id().into()), ("resources", resources.collect()), ("instances", instances.into())]
}

fn graph(graph: &GraphDescription) -> Fields {
    let mut tags = BTreeMap::<_, usize>::new();
    (1..).map_while(|index| graph.element(index)).for_each(|element| *tags.entry(element.tag()).or_default() += 1);
    vec![("nodes", graph.root().descendants().into()), ("tags", tags.into_iter().collect())]
}

fn animation(animation: &Animation) -> Fields {
    let clips = animation.clips().iter().enumerate().map(|(index, clip)| {
        json!({
            "name": clip.name().map_or_else(|| index.to_string(), str::to_owned),
            "start": rounded(clip.start()),
            "duration": rounded(clip.end() - clip.start()),
        })
    });
    vec![("clips", clips.collect())]
}

fn script(script: &Materials, role: Option<&str>) -> Fields {
    vec![("materials", script.materials.iter().map(|it| materials::material(it, role)).collect())]
}

fn model(model: &Model, role: Option<&str>) -> Fields {
    let skeleton = model.skeleton();
    let parsed = |json: Option<&str>| json.and_then(|json| serde_json::from_str::<Value>(json).ok());
    // The shortest digits that mean the same float, since models come in every size.
    let exact = |number: f32| number.to_string().parse::<f64>().ok();
    let clips = model.rig.clips().iter().map(|clip| json!({ "name": clip.name(), "duration": exact(clip.duration()) }));
    let bounds =
        model.bounds().map(|it| json!({ "min": it.min.to_array().map(exact), "max": it.max.to_array().map(exact) }));
    let extras: BTreeMap<_, _> = model.extras.iter().map(|(node, json)| (*node, json.as_str())).collect();
    let nodes = skeleton.joints().iter().zip(skeleton.ids()).map(|(node, id)| {
        let parent = node.parent.map(|parent| &skeleton[parent].name);
        json!({ "name": node.name, "parent": parent, "extras": parsed(extras.get(&Some(id)).copied()) })
    });
    let material = |it: &ModelMaterial| {
        let textures = Value::from_iter(it.textures().map(|texture| texture.image.name.as_str()));
        let (shading, alpha) = (it.shading.keyword(), it.alpha.keyword().to_ascii_lowercase());
        let mut listed = json!({ "name": it.name, "shading": shading, "alpha": alpha, "textures": textures });
        if let Some(mut script) = it.script.as_deref().map(|script| materials::material(script, role)) {
            ["technique", "techniques"].into_iter().for_each(|field| listed[field] = script[field].take());
        }
        listed
    };
    let cameras = model.cameras.iter().map(|camera| json!({ "name": camera.name, "node": skeleton[camera.node].name }));
    let lights = model.lights.iter().map(|it| {
        let (kind, Color { r, g, b, .. }) = (it.light.kind.keyword().to_ascii_lowercase(), it.light.diffuse);
        // In the units of glTF.
        let color = [r, g, b].map(|channel| rounded(channel * std::f32::consts::PI));
        let range = exact(it.light.range).filter(|range| range.is_finite());
        json!({ "name": it.name, "node": skeleton[it.node].name, "type": kind, "intensity": color, "range": range })
    });
    vec![
        ("triangles", model.triangle_count().into()),
        ("parts", model.parts.len().into()),
        ("joints", model.bone_count().into()),
        ("clips", clips.collect()),
        ("bounds", bounds.into()),
        ("materials", model.materials.iter().map(material).collect()),
        ("cameras", cameras.collect()),
        ("lights", lights.collect()),
        ("nodes", nodes.collect()),
        ("extras", parsed(model.extras_of(None)).into()),
    ]
}

fn image(image: &Image) -> Fields {
    let layout = image.layout();
    vec![
        ("width", layout.width.into()),
        ("height", layout.height.into()),
        ("depth", layout.depth.into()),
        ("levels", layout.levels.into()),
        ("layers", layout.layers.into()),
        ("faces", layout.faces.into()),
        ("format", image.encoding().to_string().into()),
        ("loadedAs", layout.format.keyword().into()),
    ]
}

fn sound(sound: &Sound) -> Fields {
    vec![
        ("frames", sound.frames().into()),
        ("rate", sound.rate().into()),
        ("channels", sound.channels().into()),
        ("duration", sound.duration().into()),
    ]
}

fn atlas(atlas: &Atlas) -> Fields {
    let corners = |area: Area| [area.start.x, area.start.y, area.end.x, area.end.y].map(rounded);
    let rectangles = atlas.rectangles().iter();
    let rectangles = rectangles
        .map(|one| json!({ "name": one.name, "coords": corners(one.coords), "texCoords": corners(one.tex_coords) }));
    vec![("rectangles", rectangles.collect())]
}

fn font(font: &Font) -> Fields {
    let mut fields: Fields = match font {
        Font::Bitmap(font) => vec![
            ("type", "bitmap".into()),
            ("glyphs", font.glyphs.len().into()),
            ("kerningPairs", font.kerning.len().into()),
        ],
        Font::Outline(font) => vec![
            ("type", "outline".into()),
            ("family", font.family.as_str().into()),
            ("glyphs", font.glyph_count.into()),
        ],
        _ => Vec::new(),
    };
    let metrics = font.metrics();
    let measures = [
        ("size", metrics.size),
        ("lineHeight", metrics.line_height),
        ("ascent", metrics.ascent),
        ("descent", metrics.descent),
    ];
    fields.extend(measures.map(|(name, measure)| (name, rounded(measure).into())));
    fields
}

fn setting(node: &ConfigNode) -> Fields {
    let children = node.children().iter().map(|child| Value::from_iter(setting(child)));
    vec![
        ("name", node.name().into()),
        ("value", node.value().into()),
        ("version", node.version().into()),
        ("children", children.collect()),
    ]
}

/// Or else 0.1 would print as 0.10000000149011612.
fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1e5).round() / 1e5
}
