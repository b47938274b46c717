//! Each field of `Limits` in each format that it bounds.

use kulisse_formats::{ExportOptions, ImageFile, export_model};
use kulisse_resource::{Code, Limits, Model};

use crate::saved::samples::{SAMPLES, outcome, surroundings};
use crate::support::*;

const XML: &str = "animation.xml atlas.xml config.xml font.xml graph.xml image.xml level.xml mesh.xml package.xml \
    shader.xml skeleton.xml";
const MODELS: &str = "level.xml mesh.xml skeleton.xml model.gltf model.x model.kmodel";
const IMAGES: &str = "image.xml Png Webp Jpeg Bmp Tga Dds Pvr Ktx2";
const SHADERS: &str = "shader.xml shader.cg shader.glsl shader.wgsl";
const OTHERS: &str = "script.material graph.murl";

/// A field, how to lower it, and the files that then go past it.
type Case = (&'static str, fn(&mut Limits), &'static [&'static str]);

const CASES: [Case; 9] = [
    ("file_bytes", |limits| limits.file_bytes = 20, &[XML, MODELS, IMAGES, SHADERS, OTHERS]),
    ("files", |limits| limits.files = 0, &["package.xml image.xml level.xml"]),
    ("decoded_bytes", |limits| limits.decoded_bytes = 8, &[MODELS, IMAGES, "graph.murl"]),
    ("loaded_bytes", |limits| limits.loaded_bytes = 20, &[XML, MODELS, IMAGES, SHADERS, OTHERS]),
    ("image_side", |limits| limits.image_side = 1, &[IMAGES]),
    ("nesting", |limits| limits.nesting = 0, &[XML, MODELS, "graph.murl"]),
    ("nodes", |limits| limits.nodes = 0, &[XML, MODELS, "graph.murl"]),
    ("shader_bytes", |limits| limits.shader_bytes = 100, &[SHADERS]),
    ("shader_nesting", |limits| limits.shader_nesting = 0, &[SHADERS]),
];

fn files() -> Vec<(String, Vec<u8>)> {
    use ImageFile::*;
    let mut files = Vec::from_iter(SAMPLES.map(|(name, text)| (name.to_owned(), Vec::from(text))));
    let (model, mut kmodel) = (faultless::<Model>("xof 0303txt 0032 Frame Root {}"), Vec::new());
    export_model(&model, &ExportOptions::default(), &mut kmodel).unwrap();
    files.extend([("model.kmodel".to_owned(), kmodel), ("graph.murl".to_owned(), crate::murl::graph(2))]);
    let image = picture(4, 4, |_, _| [255; 4]);
    files.extend([Png, Webp, Jpeg, Bmp, Tga, Dds, Pvr, Ktx2].map(|kind| (format!("{kind:?}"), written(&image, kind))));
    files
}

#[test]
fn past_a_limit_each_format_is_refused_by_the_name_of_the_field() {
    let (files, mut failures) = (files(), Vec::new());
    for (name, bytes) in &files {
        let faults = outcome(&surroundings(), bytes).1;
        assert!(faults.is_empty(), "{name}: {faults}");
    }
    for (field, lower, lists) in CASES {
        let mut setting = surroundings();
        lower(&mut setting.limits);
        for name in lists.iter().flat_map(|list| list.split_whitespace()) {
            let faults = outcome(&setting, &files.iter().find(|file| file.0 == name).unwrap().1).1;
            let named = format!("`Limits::{field}`");
            if !faults.has_errors()
                || !faults.iter().any(|it| it.code() == Code::LIMIT && it.message().contains(&named))
            {
                failures.push(format!("{field} in {name}: {faults}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_model_may_reach_its_limits_exactly() {
    let chain = r#"{"asset":{"version":"2.0"},"nodes":[{"children":[1]},{"children":[2]},{},{}]}"#;
    for (nodes, nesting, is_loaded) in [(4, 3, true), (3, 3, false), (4, 2, false)] {
        let mut setting = Setting::default();
        (setting.limits.nodes, setting.limits.nesting) = (nodes, nesting);
        assert_eq!(setting.load(chain).0.is_some(), is_loaded, "{nodes} nodes, {nesting} levels");
    }
}

#[test]
fn a_file_counts_towards_the_whole_load_each_time_that_it_is_decoded() {
    // Each of the three comes to between 256 KiB and 1 MiB, the first two from less than 4 KiB.
    let image = written(&picture(256, 256, |_, _| [255; 4]), ImageFile::Png);
    let frames = format!("xof 0303txt 0032 {}", "Frame{}".repeat(512));
    let mut setting = Setting::default().with("a.png", image).with("a.x", frames).with("a.bin", vec![0; 256 << 10]);
    setting.limits.loaded_bytes = 2 << 20;

    let package = |attributes: &str, count: usize| {
        let entries: String = (0..count).map(|id| format!("<Resource id='r{id}' {attributes}/>")).collect();
        format!("<Package id='p'>{entries}</Package>")
    };
    let model = |count: usize| {
        let material =
            |dots| format!(r#"Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ "{dots}a.png"; }} }}"#);
        let mesh = "Mesh { 3; 0;0;0; 0;1;0; 1;0;0; 1; 3;0,1,2; MeshMaterialList { 1; 1; 0;";
        let meshes: String = (0..count).map(|dots| format!("{mesh} {} }} }}", material("./".repeat(dots)))).collect();
        format!("xof 0303txt 0032 {meshes}")
    };
    for (count, is_refused) in [(2, false), (9, true)] {
        let entries = ["fileName='a.png'", "fileName='a.x'", "fileName='a.bin' type='BINARY'"];
        for file in entries.map(|entry| package(entry, count)).into_iter().chain([model(count)]) {
            let faults = setting.load(file).1;
            assert_eq!(faults.is_empty(), !is_refused, "{faults}");
            assert_eq!(faults.has_errors() && faults.to_string().contains("`Limits::loaded_bytes`"), is_refused);
        }
    }
}
