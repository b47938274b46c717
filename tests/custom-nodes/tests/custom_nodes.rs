//! Node types from another crate, through the library and through the command line.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

use std::fs;
use std::process::Command;

use kulisse::glam::UVec2;
use kulisse::graph::{Event, NodeBuilder, Scene, Value};
use kulisse::render_vk::{CacheLocation, Options, ValidationLog, VulkanRenderer};
use kulisse::resource::{File, LoadContext};
use kulisse_custom_nodes::{Emitter, Material, files};

const FOUNTAIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fountain.murlres");

/// The exit status, and all that it printed.
fn my_app(folder: &tempfile::TempDir, line: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_my-app"));
    command.args(line.split(' ').map(|word| word.replace("FOUNTAIN", FOUNTAIN)));
    let output = command.current_dir(folder).env("XDG_CACHE_HOME", folder.path()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_bare_material_is_the_built_in_one_until_that_is_unregistered() {
    let mut files = files();
    let name = |files: &kulisse::Files, tag| files.nodes.find(tag).map(|found| found.name());
    assert_eq!(name(&files, "Material"), Some("Murl::Graph::Material"));
    assert_eq!(name(&files, "MyApp::Material"), Some("MyApp::Material"));

    assert!(files.nodes.unregister("Material"));
    assert_eq!([name(&files, "Material"), name(&files, "Graph::Material")], [Some("MyApp::Material"), None]);
    let mut scene = Scene::with_options(files.scene_options());
    let material = scene.spawn(scene.root(), &NodeBuilder::new("Material").with("glows", true)).unwrap();
    assert!(scene.typed::<Material>(material).is_ok());
}

#[test]
fn the_emitter_follows_its_keys_and_says_when_it_is_dry() {
    let loaded = files().load([FOUNTAIN]).unwrap();
    assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
    let mut scene = loaded.scene;
    let fountain = scene.find_typed::<Emitter>("/fountain").unwrap();
    scene.update(0.0);
    (0..4).for_each(|_| scene.update(0.25));
    assert_eq!(scene.get(fountain).unwrap().count(), 400);

    let mut ticks = (0..40).map(|_| (scene.update(0.25), scene.take_events().last(), scene.time()));
    // The last particles leave in the tick that ends at 4 seconds, and last 2.5.
    assert_eq!(ticks.find(|tick| tick.1 == Some(Event::Custom(*fountain, "dry"))).unwrap().2, 6.5);
    assert_eq!(scene.attribute(*fountain, "rate").unwrap(), Value::Real(0.0));
}

#[test]
fn particles_are_one_draw_in_the_colours_of_their_own_resource() {
    let (files, log, mut options) = (files(), ValidationLog::new(), Options::default());
    (options.cache, options.validation) = (CacheLocation::Off, Some(log.clone()));
    let mut renderer = VulkanRenderer::offscreen(UVec2::splat(100), &options).unwrap();
    let mut scene = files.load([FOUNTAIN]).unwrap().scene;
    scene.update(0.0);
    scene.update(0.005 + 1e-6);
    let palette =
        |text: &'static str| LoadContext::new(&files.loaders, &files.vfs).load(&File::new("p", text)).unwrap();

    // Two new particles lie at the emitter, and glow on top of each other.
    for (text, sum) in [("palette\n100i, 20i, 0i", [200, 40, 0]), ("palette\n0i, 10i, 50i", [0, 20, 100])] {
        scene.library_mut().insert_resource("fountain:embers", palette(text));
        let report = scene.draw(&mut renderer).unwrap();
        assert_eq!((report.instances, report.draws), (2, 1));
        assert_eq!(renderer.read_pixels().unwrap().data()[(90 * 100 + 50) * 4..][..3], sum);
    }
    drop(renderer);
    assert_eq!(log.take(), [""; 0]);
}

#[test]
fn the_command_line_checks_suggests_saves_packs_and_draws_them() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("slips.xml"), r#"<Graph><Emiter/><Emitter sped="2" rate="1e6"/></Graph>"#).unwrap();
    let (status, text) = my_app(&folder, "check slips.xml");
    let expected = ["did you mean `Emitter`?", "did you mean `speed`?", "crowded-emitter"];
    assert!(status == 0 && expected.iter().all(|part| text.contains(part)), "{text}");
    assert!(!my_app(&folder, "check slips.xml --allow crowded-emitter").1.contains("crowded"));

    let each = my_app(&folder, "check --each . FOUNTAIN");
    assert!(each.1.contains("did you mean `speed`?") && each.1.contains("fountain.murlres: ok"), "{each:?}");
    let schema = my_app(&folder, "schema").1;
    let expected = [r#"<xs:element name="Emitter">"#, ">A fountain of particles.<", r#"<xs:attribute name="spread""#];
    assert!(expected.iter().all(|part| schema.contains(part)));
    assert_eq!(schema.matches(r#"<xs:element name="Material">"#).count(), 1);

    assert_eq!(my_app(&folder, "convert FOUNTAIN -o saved.xml").0, 0);
    let saved = fs::read_to_string(folder.path().join("saved.xml")).unwrap();
    let expected = [r#"<MyApp::Material glows="yes">"#, r#"spread="35deg""#, r#"paletteResourceId="fountain:embers""#];
    assert!(expected.iter().all(|part| saved.contains(part)), "{saved}");

    assert_eq!(my_app(&folder, "pack FOUNTAIN -o fountain.kpkg"), (0, String::new()));
    let pictures = ["FOUNTAIN --time 1", "fountain.kpkg --time 1", "FOUNTAIN"].map(|input| {
        assert_eq!(my_app(&folder, &format!("render {input} -o out.png --size 64x64 --validate")), (0, String::new()));
        fs::read(folder.path().join("out.png")).unwrap()
    });
    assert!(pictures[0] == pictures[1] && pictures[0] != pictures[2]);
}
