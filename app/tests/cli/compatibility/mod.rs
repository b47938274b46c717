//! What version 1 of each format has stored must open for ever, with the same contents.
//!
//! The files in `version-1/` are never made anew. Expected values are those that were written into their sources.

mod model;
mod package;

use std::f32::consts::FRAC_PI_4;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kulisse::glam::Vec3;
use kulisse::graph::{NodeBuilder, Value};
use kulisse::resource::config::{Config, ConfigNode};
use kulisse::resource::shader::ShaderCache;
use kulisse::resource::{Area, Color, Font, FontMetrics, Glyph, Image, ResourceType};
use kulisse::{Files, Scene};

use crate::support::*;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/compatibility/version-1").join(name)
}

/// With no shader of an earlier run at hand.
fn files() -> Files {
    let mut files = Files::new();
    files.shaders = ShaderCache::new();
    files
}

#[track_caller]
fn open<T: ResourceType>(files: &Files, name: &str) -> Arc<T> {
    let content = files.read(stored(name));
    assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
    content.resource().unwrap().share().unwrap()
}

/// A square of red and green above blue and white.
fn quadrants(side: usize) -> Vec<u8> {
    let color = |index| [RED, GREEN, BLUE, WHITE][index / side * 2 / side * 2 + index % side * 2 / side];
    (0..side * side).map(color).flat_map(|[r, g, b]| [r, g, b, 255]).collect()
}

#[track_caller]
fn assert_at(scene: &Scene, node: &str, expected: [f32; 3]) {
    let place = Vec3::from(scene.world_transform(scene.find(node).unwrap()).unwrap().translation);
    assert!(place.abs_diff_eq(expected.into(), 1e-5), "{node} is at {place}");
}

#[test]
fn the_stored_files_are_those_of_then() {
    let sums = [
        ("bars.png", 0x4066_2fcd),
        ("bars.xml", 0x40c9_b0c4),
        ("game.kpkg", 0x7e78_bb3e),
        ("sail.kmodel", 0x96b0_8959),
        ("scene.xml", 0xd262_2a9d),
        ("viewer.xml", 0x2dbb_37a3),
    ];
    for (name, sum) in sums {
        assert_eq!(crc32fast::hash(&fs::read(stored(name)).unwrap()), sum, "mend the loader, and leave {name} alone");
    }
}

#[test]
fn every_command_option_and_code_is_still_there() {
    let desk = Desk::new();
    for line in fs::read_to_string(stored("commands.txt")).unwrap().lines() {
        let (options, command): (Vec<_>, Vec<_>) = line.split(' ').skip(1).partition(|word| word.starts_with('-'));
        let help = desk.run(&format!("{} --help", command.concat())).succeeds_quietly().stdout.clone();
        let heads =
            help.lines().filter_map(|line| line.trim_start().split("  ").next()).filter(|it| it.starts_with('-'));
        let offered = Vec::from_iter(heads.flat_map(|head| head.split([' ', ',', '[', '='])));
        assert_eq!(options.iter().find(|option| !offered.contains(option)), None, "of {command:?}");
    }
    let codes = fs::read_to_string(stored("codes.txt")).unwrap();
    let allowed = String::from_iter(codes.lines().map(|code| format!(" --allow {code}")));
    desk.run_on(&format!("check{allowed}"), stored("bars.xml")).succeeds_quietly();
}

/// It was made at 16 pixels of a font with 1,024 units to the em, whose glyphs are boxes on a grid of 64 units.
#[test]
fn a_font_keeps_its_measures_glyphs_and_kerning() {
    let Font::Bitmap(font) = &*open::<Font>(&files(), "bars.xml") else { panic!("it is no bitmap font") };
    let mut metrics = FontMetrics::default();
    (metrics.size, metrics.line_height, metrics.base_line) = (16.0, 16.0, 12.0);
    (metrics.ascent, metrics.descent, metrics.space_width) = (12.0, 4.0, 4.0);
    assert_eq!(font.metrics, metrics);

    // Each has a margin of one texel.
    let glyph =
        |quad, texels: [f32; 4], advance| Glyph::new(Area::new(quad), Area::new(texels.map(|it| it / 16.0)), advance);
    let glyphs = [
        (' ', glyph([0.0; 4], [0.0; 4], 4.0)),
        ('A', glyph([0.0, -1.0, 8.0, 11.0], [0.0, 0.0, 8.0, 12.0], 8.0)),
        ('V', glyph([1.0, -3.0, 7.0, 7.0], [8.0, 0.0, 14.0, 10.0], 7.0)),
    ];
    assert_eq!(font.glyphs, glyphs.into());
    assert_eq!(font.kerning, [(('A', 'V'), -2.0)].into());

    let has_ink = |x, y| (1..7).contains(&x) && (1..11).contains(&y) || (9..13).contains(&x) && (1..9).contains(&y);
    let texels = (0..256).flat_map(|index| [255, 255, 255, if has_ink(index % 16, index / 16) { 255 } else { 0 }]);
    assert_eq!(open::<Image>(&files(), "bars.png").data(), Vec::from_iter(texels));
}

#[test]
fn a_saved_graph_keeps_its_nodes_attributes_links_and_template() {
    let loaded = files().load([stored("game.kpkg"), stored("scene.xml")]).unwrap();
    assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
    let mut scene = loaded.scene;
    kulisse::advance(&mut scene, 0.5, 2, &mut kulisse::audio::Silence::new()).unwrap();

    let node = |path| scene.find(path).unwrap();
    let attributes = [
        ("/camera", "viewId", Value::Node(node("/view"))),
        ("/camera", "verticalAngle", Value::Real(FRAC_PI_4)),
        ("/camera", "nearPlane", Value::Real(0.5)),
        ("/camera", "farPlane", Value::Real(50.0)),
        ("/eye", "cameraId", Value::Node(node("/camera"))),
        ("/state", "cameraId", Value::Node(node("/camera"))),
        ("/sun", "type", Value::Keyword("DIRECTIONAL")),
        ("/sun", "diffuseColor", Value::Color(Color::rgb(1.0, 0.5, 0.0))),
        ("/sun", "castShadows", Value::Bool(true)),
        ("/paint", "roughness", Value::Real(0.25)),
        ("/fence/cube", "scaleFactorY", Value::Real(3.0)),
        ("/hand", "visible", Value::Bool(false)),
        ("/clock", "endTime", Value::Real(2.0)),
        ("/sign", "text", Value::Text("Fish & \"Chips\" <für 2>".into())),
    ];
    for (path, name, value) in attributes {
        assert_eq!(scene.attribute(node(path), name).unwrap(), value, "{name} of {path}");
    }
    scene.set_visible(scene.find("/hand").unwrap(), true).unwrap();
    let post = NodeBuilder::instance_of(scene.find("/post").unwrap()).with("x", -4.0);
    scene.spawn(scene.root(), &post).unwrap();
    scene.update(0.0);
    // The arm is turned by a right angle, and the sled has gone a quarter of its way.
    let places = [("/eye", [0.0, 0.0, 8.0]), ("/hand", [0.0, 3.0, 0.0]), ("/sled", [2.0, 0.0, 0.0])];
    for (node, place) in places.into_iter().chain([("/fence/cube", [2.5, 0.0, 0.0]), ("/cube", [-4.0, 0.0, 0.0])]) {
        assert_at(&scene, node, place);
    }
}

/// The viewer saved it when its tree of nodes was hidden.
#[test]
fn a_config_keeps_its_tree_and_fills_a_declaration() {
    fn spelled(node: &ConfigNode) -> String {
        let children = Vec::from_iter(node.children().iter().map(spelled)).join(", ");
        match node.version() {
            Some(version) => format!("{}{} {version}({children})", node.name(), node.value()),
            None => format!("{}={}{children}", node.name(), node.value()),
        }
    }
    let stored = open::<Config>(&files(), "viewer.xml");
    assert_eq!(
        spelled(stored.root()),
        "ViewerConfig 0.01 (Panels 0.01 (Nodes=FALSE, Inspector=TRUE, Playback=TRUE, Statistics=FALSE), Camera=Scene, \
         Overlays 0.01 (Wireframe=FALSE, Bounds=FALSE, Skeleton=FALSE), \
         Options 0.01 (Move Speed=1, Turn Speed=1, VSync=TRUE, Screenshots 0.01 (Folder=, Scale=1)))"
    );

    let panels = ConfigNode::group("Panels", "0.01 ").with_child(ConfigNode::new("Nodes", true));
    let mut declared = Config::new(ConfigNode::group("ViewerConfig", "0.01 ").with_child(panels));
    assert!(declared.fill_from(&stored).unwrap().is_empty());
    assert_eq!(declared.get(&["Panels", "Nodes"]), Ok(false));
}
