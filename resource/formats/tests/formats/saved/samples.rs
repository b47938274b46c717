//! A small file of each text format, and what loading one comes to.
//!
//! Wherever its format can, a sample has the name `Tür`, the real `0.25`, the whole number `"2"` and a path in `art/`.

use kulisse_formats::{ShaderLanguage, ShaderSource, compile_shader};
use kulisse_resource::animation::Animation;
use kulisse_resource::config::Config;
use kulisse_resource::shader::{Shaders, Stage};
use kulisse_resource::{
    Atlas, Code, Diagnostic, Diagnostics, Element, Font, GraphDescription, Image, LoadContext, Materials, Model,
    Package, Resource, ResourceType, Text, value,
};

use crate::support::*;

macro_rules! samples {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("samples/", $name)))),*] };
}

pub(crate) const SAMPLES: [(&str, &str); 17] = samples! {
    "animation.xml" "atlas.xml" "config.xml" "font.xml" "graph.xml" "image.xml" "level.xml" "mesh.xml" "package.xml"
    "shader.xml" "skeleton.xml" "model.gltf" "model.x" "script.material" "shader.cg" "shader.glsl" "shader.wgsl"
};
pub(super) const TILE: &str = "art/grüne tile.png";

/// With all the files that the samples name.
pub(crate) fn surroundings() -> Setting {
    Setting::default()
        .with(TILE, png(&[[10, 200, 30, 255]]))
        .with(
            "art/annex.murlres/package.xml",
            "<Package id='annex'><Resource id='room' fileName='room.xml'/></Package>",
        )
        .with("art/annex.murlres/room.xml", "<Graph/>")
        .with("art/base.material", "abstract material Base { receive_shadows off }")
        .with("art/ecken.bin", words(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_bits)))
        .with("art/flügel.x", "xof 0303txt 0032 Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; }")
        .with("art/tint.cg", "float4 tint() { return 1; }")
        .with("art/tint.glsl", "vec4 tint() { return vec4(1.0); }")
        .with("art/tint.wgsl", "fn tint() -> vec4f { return vec4f(1); }")
        .with("door.material", "material Tür { technique { pass { diffuse 1 0 0 } } }")
}

/// All that a file loads as, in words, and its faults.
pub(crate) fn outcome(setting: &Setting, bytes: &[u8]) -> (String, Diagnostics) {
    setting.run(bytes, |mut context, main| {
        let loaded = context.load_path(main).and_then(|resource| {
            if resource.get::<Text>().is_none() {
                return Ok(described(&resource, &mut context));
            }
            // Cg and HLSL load as text, and are compiled once a script says how.
            let file = context.read(main)?;
            let sources = [ShaderLanguage::Cg, ShaderLanguage::Hlsl]
                .map(|it| ShaderSource::new(it, Stage::Fragment, file.clone()));
            sources.iter().map(|source| compile_shader(source, &mut context).map(|it| format!("{it:?}"))).collect()
        });
        (loaded.map_err(|error| context.report(error)).unwrap_or_default(), context.take_diagnostics())
    })
}

fn described(resource: &Resource, context: &mut LoadContext<'_>) -> String {
    fn plain<T: ResourceType + std::fmt::Debug>(resource: &Resource) -> Option<String> {
        resource.get::<T>().map(|it| format!("{it:?}"))
    }
    if let Some(package) = resource.get::<Package>() {
        let parts = package.entries().iter().filter_map(|entry| Some((&entry.id, entry.resource.as_ref()?)));
        let parts: Vec<_> = parts.map(|(id, resource)| format!("{id}: {}", described(resource, context))).collect();
        format!("{} {}", outline(package.instances().root(), context), parts.join(" "))
    } else if let Some(model) = resource.get::<Model>() {
        format!("{:?}", (model.skeleton().joints(), &model.parts, &model.meshes, &model.materials))
    } else if let Some(graph) = resource.get::<GraphDescription>() {
        outline(graph.root(), context)
    } else if let Some(config) = resource.get::<Config>() {
        let width = config.get::<f32>(&["Tür"]);
        let width = width.map_err(|error| context.report(Diagnostic::error(Code::BAD_VALUE, error.to_string())));
        format!("{width:?} {:?}", config.get::<u32>(&["Hinges"]).ok())
    } else if let Some(image) = resource.get::<Image>() {
        format!("{image:?} {:?}", image.data())
    } else {
        let kinds =
            [plain::<Animation>, plain::<Atlas>, plain::<Font>, plain::<Materials>, plain::<Shaders>, plain::<Text>];
        kinds.iter().find_map(|kind| kind(resource)).unwrap()
    }
}

/// A graph holds text, so its numbers are read here as a scene would.
fn outline(element: Element<'_>, context: &mut LoadContext<'_>) -> String {
    let mut words = vec![element.tag().to_owned()];
    for attribute in element.attributes() {
        let (name, text) = (attribute.name(), attribute.value());
        let number = ["posX", "scaleFactor"].contains(&name).then(|| value::real(text));
        let number = number.and_then(|read| read.map_err(|error| context.report(error.into_diagnostic(name))).ok());
        words.push(format!("{name}={}", number.map_or_else(|| text.to_owned(), |it| it.to_string())));
    }
    words.extend(element.children().map(|child| outline(child, context)));
    format!("({})", words.join(" "))
}
