//! Each type of resource, and the files that it draws in.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use kulisse::audio::Mixer;
use kulisse::resource::config::Config;
use kulisse::resource::{Diagnostic, File, LoadContext, Loader, Resource, ResourceType};

use super::*;

/// The package `it`, with a main graph and these files.
fn live(main: &str, files: &[(&str, &[u8])], unlisted: &[(&str, &[u8])]) -> Live {
    let (desk, other) = (Desk::new(), png(WHITE));
    desk.package("it", &[&[("main.xml", main.as_bytes()), ("other.png", &other[..])][..], files].concat());
    unlisted.iter().for_each(|(name, contents)| _ = desk.write(format!("it.murlres/{name}"), contents));
    Live::new(desk, "it")
}

#[test]
fn an_image_is_replaced_alone_and_the_same_bytes_change_nothing() {
    let mut live = Live::new(skinned(), "it");
    assert_eq!(live.middle(), RED);
    let reload = live.save("it.murlres/skin.png", png(GREEN));
    live.replaced(reload, &["it:skin"]);
    assert_eq!(live.middle(), GREEN);

    assert_eq!(live.save("it.murlres/skin.png", png(GREEN)), Reload::Unchanged);
    assert_eq!(live.edit("it.murlres/package.xml", "<", "<"), Reload::Unchanged);
    assert_eq!(live.save("it.murlres/notes.txt", "unrelated"), Reload::Unchanged);
    live.desk.write("it.murlres/skin.png", quadrants_png());
    let reload = live.reloader.refresh(&mut live.scene);
    live.replaced(reload, &["it:skin"]);
}

#[test]
fn an_xml_image_follows_its_sources() {
    let image = br#"<Image><Source id="s" imageFileName="parts/mask.png"/>
        <Destination destinationComponent="BLUE" sourceId="s" sourceComponent="GREEN"/>
        <Destination destinationComponent="ALPHA" sourceId="s" sourceComponent="ALPHA"/></Image>"#;
    let main = textured(r#"<PlaneGeometry scaleFactor="8"/>"#);
    let mut live = live(&main, &[("skin.xml", image)], &[("parts/mask.png", &png(RED))]);
    assert_eq!(live.middle(), BLACK);
    let reload = live.save("it.murlres/parts/mask.png", png(GREEN));
    live.replaced(reload, &["it:skin"]);
    assert_eq!(live.middle(), BLUE);
}

#[test]
fn an_atlas_and_a_font_reshape_what_reads_them() {
    let atlas = br#"<Atlas textureSizeX="8" textureSizeY="8"><Rectangle name="cell" coordSizeX="2" coordSizeY="2"
        texCoordX1="1" texCoordX2="3" texCoordY1="1" texCoordY2="3"/></Atlas>"#;
    let font = br#"<Font version="1" textureSizeX="8" textureSizeY="8" size="2" lineHeight="2" baseLine="2">
        <Glyph code="65" advance="2" coordX1="0" coordY1="0" coordX2="2" coordY2="2"
               texCoordX1="1" texCoordY1="5" texCoordX2="3" texCoordY2="7"/></Font>"#;
    let main = textured(
        r#"<PlaneSequenceGeometry atlasResourceId="cells" rectangleName="cell"/>
           <TextGeometry fontResourceId="letters" text="A" posY="3"/>"#,
    );
    let mut live = live(&main, &[("skin.png", &quadrants_png()), ("cells.xml", atlas), ("letters.xml", font)], &[]);
    let colors = |live: &mut Live| [RED, GREEN, BLUE, WHITE].map(|color| live.checked().pixels.contains(&color));
    assert_eq!(colors(&mut live), [true, false, true, false]);

    let reload = live.edit("it.murlres/cells.xml", r#"X1="1" texCoordX2="3""#, r#"X1="5" texCoordX2="7""#);
    live.replaced(reload, &["it:cells"]);
    let reload = live.edit(
        "it.murlres/letters.xml",
        r#"X1="1" texCoordY1="5" texCoordX2="3""#,
        r#"X1="5" texCoordY1="5" texCoordX2="7""#,
    );
    live.replaced(reload, &["it:letters"]);
    assert_eq!(colors(&mut live), [false, true, false, true]);

    let reload = live.edit("it.murlres/cells.xml", r#""cell""#, r#""call""#);
    live.replaced(reload, &["it:cells"]);
    assert!(live.reloader.warnings()[0].message().contains("no rectangle `cell`"));
}

#[test]
fn an_animation_goes_on_at_its_time() {
    let main = flat_graph(
        r#"<Timeline endTime="9" startOnActivate="yes"><PlaneGeometry id="it" controller.animationResourceId="slide"/></Timeline>"#,
    );
    let slide = br#"<Animation><PositionKey time="0"/><PositionKey time="4" posX="4"/></Animation>"#;
    let mut live = live(&main, &[("slide.xml", slide)], &[]);
    live.scene.update(2.0);
    let reload = live.edit("it.murlres/slide.xml", r#"posX="4""#, r#"posX="-6""#);
    live.replaced(reload, &["it:slide"]);
    assert_eq!((live.checked().extent_of(WHITE).0, live.scene.time()), (1..3, 2.0));
}

#[test]
fn a_sound_that_is_playing_goes_on_in_its_new_version() {
    let main = r#"<Graph><AudioSource id="s" audioResourceId="hum"/>
        <Timeline endTime="9" startOnActivate="yes"><AudioSequence audioSourceIds="s"/></Timeline></Graph>"#;
    let mut live = live(main, &[("hum.wav", &wav([4000; 48_000]))], &[]);
    let ((mut mixer, mut feed), mut frames) = (Mixer::offline(&Default::default()), vec![[0.0; 2]; 12_000]);
    let mut last_sample = |scene: &mut Scene| {
        scene.update(0.25);
        scene.play_audio(&mut mixer).unwrap();
        feed.fill(&mut frames);
        (frames[11_500][0] * 32_768.0).round()
    };
    assert_eq!(last_sample(&mut live.scene), 4000.0);
    // Each sample tells its place, and the next to be looked at is number 23,500.
    let reload = live.save("it.murlres/hum.wav", wav((0..48_000).map(|frame| (frame / 1000 * -100) as i16)));
    live.replaced(reload, &["it:hum"]);
    assert_eq!(last_sample(&mut live.scene), -2300.0);
}

#[test]
fn a_shader_follows_its_includes() {
    let main = flat_graph(
        r#"<Shader id="shader" shaderResourceId="flat"/><ShaderProgram id="program" shaderId="shader"/>
           <Material programId="program"><PlaneGeometry scaleFactor="8"/></Material>"#,
    );
    let shader = br#"#include "lib/tint.wgsl"
        @group(0) @binding(0) var<uniform> worldviewproj_matrix: mat4x4f;
        @vertex fn corner(@location(0) at: vec4f) -> @builtin(position) vec4f { return worldviewproj_matrix * at; }
        @fragment fn pixel() -> @location(0) vec4f { return TINT; }"#;
    let mut live = live(&main, &[("flat.wgsl", shader)], &[("lib/tint.wgsl", b"const TINT = vec4f(1, 0, 0, 1);")]);
    assert_eq!(live.middle(), RED);
    let reload = live.edit("it.murlres/lib/tint.wgsl", "(1, 0, 0,", "(0, 0, one,");
    live.refused(reload, &["tint.wgsl:1:"]);
    let reload = live.edit("it.murlres/lib/tint.wgsl", "one", "1");
    live.replaced(reload, &["it:flat"]);
    assert_eq!(live.middle(), BLUE);
}

#[test]
fn a_script_follows_what_it_imports_and_a_texture_that_turns_up() {
    let main =
        flat_graph(r#"<ScriptMaterial materialResourceId="looks"><PlaneGeometry scaleFactor="8"/></ScriptMaterial>"#);
    let base = b"abstract material Base { technique { pass {\n lighting off\n texture_unit { texture a.png } } } }";
    let script = b"import Base from \"base.material\"\nmaterial Wall : Base {}";
    let mut live = live(&main, &[("looks.material", script)], &[("base.material", base), ("a.png", &png(RED))]);
    assert_eq!(live.middle(), RED);

    let reload = live.edit("it.murlres/base.material", "a.png", "late.png");
    live.replaced(reload, &["it:looks"]);
    assert!(live.reloader.warnings().to_string().contains("late.png"));
    let reload = live.save("it.murlres/Late.PNG", png(GREEN));
    live.replaced(reload, &["it:looks"]);
    assert_eq!((live.middle(), live.reloader.warnings().len()), (GREEN, 0));
}

#[test]
fn a_model_follows_its_buffer_and_its_texture() {
    let triangle = |reach: f32| {
        Vec::from_iter(
            [-reach, -reach, 0.0, reach, -reach, 0.0, 0.0, reach, 0.0].into_iter().flat_map(f32::to_le_bytes),
        )
    };
    let accessor = |kind| serde_json::json!({ "bufferView": 0, "componentType": 5126, "type": kind, "count": 3 });
    let gltf = serde_json::json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }, "extensions": { "KHR_materials_unlit": {} } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "paint.png" }],
        "accessors": [accessor("VEC3"), accessor("VEC2")],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "sail.bin", "byteLength": 36 }],
    });
    let (main, gltf) = (flat_graph(r#"<Model modelResourceId="sail"/>"#), gltf.to_string());
    let mut live =
        live(&main, &[("sail.gltf", gltf.as_bytes())], &[("sail.bin", &triangle(2.0)), ("paint.png", &png(RED))]);
    assert_eq!(live.checked().extent_of(RED).0, 4..12);
    let reload = live.save("it.murlres/paint.png", png(BLUE));
    live.replaced(reload, &["it:sail"]);
    let reload = live.save("it.murlres/sail.bin", triangle(3.0));
    live.replaced(reload, &["it:sail"]);
    assert_eq!(live.checked().extent_of(BLUE).0, 2..14);
}

#[test]
fn a_config_is_followed_in_a_package_and_by_itself() {
    let config = br#"<Rules value="" version="1"><config name="Lives" value="3"/></Rules>"#;
    let mut live = live("<Graph/>", &[("rules.xml", config)], &[]);
    let content = live.files.read_live(live.desk.write("own/rules.xml", config).path("own/rules.xml"));
    let own = live.reloader.insert(&mut live.scene, "own", content).unwrap().typed::<Config>();
    let listed = live.scene.library().find::<Config>("it:rules").unwrap();

    let reload = live.edit("it.murlres/rules.xml", "3", "4");
    live.replaced(reload, &["it:rules"]);
    let reload = live.edit("own/rules.xml", "3", "5");
    live.replaced(reload, &["own"]);
    assert_eq!([listed, own].map(|it| live.scene.library().get(it).unwrap().get::<u32>(&["Lives"]).unwrap()), [4, 5]);
}

/// The length of the file that a file names after `size of `.
struct Size(usize);

impl ResourceType for Size {
    const KIND: &'static str = "size";
}

/// It counts its loads.
struct Sizes(Arc<AtomicUsize>);

impl Loader for Sizes {
    fn recognises(&self, file: &File) -> bool {
        file.bytes().starts_with(b"size of ")
    }

    fn load(&self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        self.0.fetch_add(1, Ordering::Relaxed);
        Ok(Resource::new(Size(context.read_beside(file, &file.source().text()[8..])?.bytes().len())))
    }
}

#[test]
fn a_type_of_your_own_is_decoded_again_only_when_its_files_change() {
    let (desk, loads, mut files) = (Desk::new(), Arc::new(AtomicUsize::new(0)), Files::new());
    desk.package("it", &[("a.size", b"size of a.txt"), ("b.size", b"size of b.txt")]);
    desk.write("it.murlres/a.txt", "1").write("it.murlres/b.txt", "22");
    files.loaders.add(Sizes(loads.clone()));
    let mut live = Live::with(desk, files, |files, desk| vec![files.read_live(desk.path("it"))]);

    let reload = live.save("it.murlres/b.txt", "333");
    live.replaced(reload, &["it:b"]);
    assert_eq!(live.save("it.murlres/a.txt", "1"), Reload::Unchanged);
    let reload = live.edit("it.murlres/package.xml", "<Resource", "<!-- Moved down -->\n<Resource");
    live.replaced(reload, &[]);
    let library = live.scene.library();
    assert_eq!(["it:a", "it:b"].map(|id| library.get(library.find::<Size>(id).unwrap()).unwrap().0), [1, 3]);
    assert_eq!(loads.load(Ordering::Relaxed), 3);
}
