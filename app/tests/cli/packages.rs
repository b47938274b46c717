//! Conditions and mounts on the command line, and packages that come and go in a running program.

use std::io::Write;

use kulisse::glam::UVec2;
use kulisse::render_vk::{CacheLocation, Options, ValidationLog, VulkanRenderer};
use kulisse::resource::config::{Config, ConfigNode};
use kulisse::resource::{Code, Image, Package, Text};
use kulisse::{Files, Scene};
use serde_json::json;

use crate::support::*;

/// A PVR of 8 by 8 in PVRTC, whose blocks are all opaque blue.
fn blue_pvr() -> Vec<u8> {
    let words = [0x0352_5650, 0, 2, 0, 0, 0, 8, 8, 1, 1, 1, 1, 0].into_iter().chain([u32::MAX, 0x801F_801E].repeat(4));
    words.flat_map(u32::to_le_bytes).collect()
}

fn desk() -> Desk {
    let plane = r#"<FixedProgram id="p" textureUnit0Enabled="yes"/><Material programId="p">
                     <FlatTexture imageResourceId="skin"><PlaneGeometry scaleFactor="8"/></FlatTexture>
                   </Material>"#;
    let desk = Desk::new();
    desk.write("ui/skin.png", quadrants_png())
        .write("ui/skin.pvr", blue_pvr())
        .write("ui/main.xml", flat_graph(plane))
        .write(
            "ui/package.xml",
            r#"<Package id="ui">
             <Resource id="skin" fileName="skin.pvr" includeForGpus="POWERVR"/>
             <Resource id="skin" fileName="skin.png"/>
             <Resource id="main" fileName="main.xml"/>
             <Package id="words">
               <Text id="title" value="Fisch" includeForLanguages="GERMAN"/>
               <Text id="title" value="Sprat" includeForUserConfigurations="demo"/>
               <Text id="title" value="Fish"/>
             </Package>
             <Instance graphResourceId="main"/>
           </Package>"#,
        );
    desk
}

#[test]
fn the_options_choose_among_variants() {
    let desk = desk();
    assert_eq!(
        ["", "--gpu-family POWERVR"].map(|option| desk.render(&format!("ui --size 8x8 {option}")).at(0, 0)),
        [RED, BLUE]
    );
    for (option, title) in [("", "Fish"), ("--language GERMAN", "Fisch"), ("--user-configuration a,demo", "Sprat")] {
        let listed = &desk.run(&format!("info ui --json {option}")).succeeds_quietly().json()["resources"];
        assert_eq!(listed[3], json!({ "id": "words:title", "type": "text", "file": null, "value": title }));
    }
    desk.run("check ui --language GERMN").exits(2).says(&["`GERMAN`"]);
    let pvr = desk.run("info ui/skin.pvr --json").json();
    assert_eq!((&pvr["format"], &pvr["loadedAs"]), (&json!("PVRTC_4BPP_RGB"), &json!("RGBA8")));
}

#[test]
fn paths_may_begin_with_mounts_that_lie_in_mounts() {
    let desk = desk();
    for line in ["cwd:/ui", "media:ui/package.xml", "skins:skin.png --mount skins=all:ui --mount all=."] {
        desk.run(&format!("check {line}")).succeeds_quietly();
    }
    desk.run("check ui --mount one=two:a --mount two=one:b").exits(1).says(&["cycle: two -> one -> two"]);
    desk.run("check cwd:/../ui").exits(1).says(&["bad-path"]);
    desk.write("other/package.xml", r#"<Package id="o"><Resource id="a" fileName="../ui/skin.png"/></Package>"#);
    for path in ["other", "cwd:/other"] {
        desk.run(&format!("check {path}")).exits(1).says(&["package.xml:1:", "`../ui/skin.png` leads out"]);
    }
}

#[test]
fn a_package_loads_in_the_background_and_its_memory_goes_with_it() {
    let (desk, mut scene, mut options) = (desk(), Scene::new(), Options::default());
    let log = ValidationLog::new();
    (options.cache, options.validation) = (CacheLocation::Off, Some(log.clone()));
    let large = Image::rgba8(1024, 1024, vec![255; 4 << 20]).unwrap();
    kulisse::formats::write_png(&large, std::fs::File::create(desk.path("ui/skin.png")).unwrap()).unwrap();

    let loading = Files::new().read_in_background(desk.path("ui")).unwrap();
    let progress = loading.progress().clone();
    scene.add_package(loading.wait().get().unwrap()).unwrap();
    assert_eq!((progress.done(), progress.fraction()), (5, 1.0));
    let library = scene.library();
    assert_eq!(library.get(library.find::<Text>("ui:words:title").unwrap()).unwrap().as_str(), "Fish");
    let texels = std::sync::Arc::downgrade(&library.share(library.find::<Image>("ui:skin").unwrap()).unwrap());

    let mut renderer = VulkanRenderer::offscreen(UVec2::splat(8), &options).unwrap();
    let mut settled_bytes = |scene: &mut Scene| {
        (0..3).for_each(|_| _ = scene.draw(&mut renderer).unwrap());
        renderer.allocated_bytes()
    };
    let loaded = settled_bytes(&mut scene);
    scene.remove_package("ui").unwrap();
    assert!(loaded - settled_bytes(&mut scene) > 4 << 20 && texels.strong_count() == 0);
    drop(renderer);
    assert_eq!(log.take(), [""; 0]);
}

#[test]
fn a_load_can_be_cancelled_while_it_reads_from_memory() {
    use kulisse::resource::{Diagnostic, File, LoadContext, Loader, Resource};

    /// Holds the load up until it is cancelled.
    struct Endless;
    impl Loader for Endless {
        fn recognises(&self, file: &File) -> bool {
            **file.bytes() == *b"endless"
        }

        fn load(&self, _: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
            loop {
                context.progress().check()?;
                std::thread::yield_now();
            }
        }
    }

    let mut files = Files::new();
    files.loaders.add(Endless);
    for (name, contents) in
        [("package.xml", r#"<Package id="p"><Resource id="a" fileName="a"/></Package>"#), ("a", "endless")]
    {
        files.vfs.memory().create(name).unwrap().write_all(contents.as_bytes()).unwrap();
    }
    let loading = files.read_in_background("memory:/").unwrap();
    while loading.progress().total() < 2 {
        assert!(!loading.is_finished());
    }
    loading.progress().cancel();
    let content = loading.wait();
    assert!(content.get::<Package>().is_none());
    assert_eq!(content.diagnostics().iter().map(|fault| fault.code()).collect::<Vec<_>>(), [Code::CANCELLED]);
}

#[test]
fn info_shows_a_saved_config() {
    let (desk, pen) = (Desk::new(), ConfigNode::group("Pen", "0.01 ").with_child(ConfigNode::new("Width", 4)));
    kulisse::save_config(&Config::new(ConfigNode::group("Studio", "0.02 ").with_child(pen)), desk.path("a.xml"))
        .unwrap();
    assert_eq!(
        desk.run("info a.xml").succeeds_quietly().stdout,
        "kind: config\nname: Studio\nvalue: \nversion: 0.02 \n  Pen\n    Width = 4\n"
    );
    assert_eq!(desk.run("info a.xml --json").json()["children"][0]["children"][0]["value"], "4");
    desk.run("check a.xml").succeeds_quietly();
}
