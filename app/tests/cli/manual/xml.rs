//! Each block of XML in the manual loads without a warning, beside stand-ins for what it names.

use super::*;

/// The roots of whole files. Any other block is a part of a graph.
const FILES: [&str; 9] = ["Animation", "Atlas", "Editor", "Font", "Graph", "Image", "Package", "Shader", "level"];

/// What a part of a graph may take for granted, unless it defines that itself.
const STAGE: [(&str, &str); 2] = [
    ("player", r#"<Transform id="player"/>"#),
    ("world", r#"<Node visible="no"><PbrMaterial id="world"><CubeGeometry posZ="-5"/></PbrMaterial></Node>"#),
];

/// The name and the value of each attribute.
fn attributes(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut parts = text.split('"');
    std::iter::from_fn(move || Some((parts.next()?.rsplit([' ', '\n']).next()?.trim_end_matches('='), parts.next()?)))
}

/// A file with this extension, or a resource for this attribute. Contents decide types, so one image serves for all.
fn stand_in(kind: &str) -> Vec<u8> {
    match kind {
        "audioResourceId" => wav([0; 480]),
        "controller.animationResourceId" => snippet("animation.md", "xml").into(),
        "materialResourceId" => snippet("materials.md", "").into(),
        "modelResourceId" | "x" => asset("examples/character.murlres/puppet.x"),
        "shaderResourceId" => snippet("shaders.md", "wgsl").into(),
        "dds" => asset("fleet/media/sky.dds"),
        "xml" => "<Graph/>".into(),
        _ => quadrants_png(),
    }
}

/// Writes what the text names, and gives the packages to check, in order.
fn set_up(desk: &Desk, text: &str) -> String {
    let tag = text.split('<').skip(1).find(|tag| tag.starts_with(char::is_alphabetic)).unwrap();
    // A `Shader` with an id is the node.
    if !tag.starts_with("Shader id") && FILES.contains(&tag.split([' ', '>']).next().unwrap()) {
        for (_, file) in attributes(text).filter(|(name, _)| name.to_lowercase().contains("file")) {
            desk.write(file.replace('\\', "/"), stand_in(file.rsplit('.').next().unwrap()));
        }
        desk.write("snippet.xml", text);
        return "snippet.xml".into();
    }

    let (mut package, mut entries) = ("stage", std::collections::BTreeSet::new());
    for (kind, id) in attributes(text).filter(|(name, _)| name.ends_with("ResourceId")) {
        let name;
        (package, name) = id.split_once(':').unwrap_or((package, id));
        let file = format!("{name}.{}", if kind == "shaderResourceId" { "wgsl" } else { "material" });
        desk.write(&file, stand_in(kind));
        entries.insert(format!(r#"<Resource id="{name}" fileName="{file}"/>"#));
    }
    let stage = STAGE.iter().filter(|(id, _)| !text.contains(&format!(" id=\"{id}\""))).map(|(_, node)| *node);
    let light = r#"<Light id="key" type="DIRECTIONAL"/><LightState lightId="key"/>"#;
    desk.write("snippet.xml", flat_graph(&format!("{light}{}{text}", String::from_iter(stage))));
    let graph = r#"<Resource id="snippet" fileName="snippet.xml"/><Instance graphResourceId="snippet"/>"#;
    desk.write("package.xml", format!(r#"<Package id="{package}">{}{graph}</Package>"#, String::from_iter(entries)));
    desk.write("scratches.png", quadrants_png());
    "package.xml".into()
}

#[test]
fn all_of_it_passes_check() {
    let blocks = snippets().into_iter().filter(|it| it.language == "xml" && it.page != "tutorial.md");
    let outcomes = Vec::from_iter(blocks.map(|Snippet { page, text, .. }| {
        let desk = Desk::new();
        (page, desk.run(&format!("check {} --deny-warnings", set_up(&desk, &text))).stderr)
    }));
    assert!(outcomes.len() > 15);
    let faults = outcomes.iter().filter(|(_, said)| !said.is_empty()).map(|(page, said)| format!("{page}: {said}"));
    let faults = String::from_iter(faults);
    assert!(faults.is_empty(), "{faults}");
}
