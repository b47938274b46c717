//! A name never turns into markup, or into a command to the terminal.

use kulisse::formats::schema::{Attribute, Element, Syntax, xsd};
use kulisse::graph::NodeBuilder;
use serde_json::json;

use super::*;

/// All that XML can hold, with a CSI of eight bits.
const SLY: &str = "a\"'/><b c='&amp;]]>--> {p} \\ \t\r\nforged\u{7f}\u{9b}2J";
/// And what it cannot: a new title for the window.
const SLIER: &str = "\u{1b}]0;title\u{7}";

#[track_caller]
fn assert_is_text(text: &str) {
    assert!(!text.contains(|sign: char| sign.is_control() && sign != '\n') && !text.contains("\nforged"), "{text:?}");
}

fn model_with(name: &str) -> String {
    let keys = "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAA==";
    let view = |count, kind| json!({ "bufferView": 0, "componentType": 5126, "count": count, "type": kind });
    let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "translation" } });
    json!({
        "asset": { "version": "2.0" },
        "extensionsUsed": [name],
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": name, "extras": { name: name } }],
        "buffers": [{ "uri": keys, "byteLength": 16 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 16 }],
        "accessors": [view(1, "SCALAR"), view(1, "VEC3")],
        "animations": [{ "name": name, "channels": [channel], "samplers": [{ "input": 0, "output": 1 }] }],
    })
    .to_string()
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let (desk, name) = (Desk::new(), format!("{SLY}{SLIER}"));
    let file = format!("in/{}", name.replace('/', ""));
    desk.write("in/m.gltf", model_with(&name)).write(format!("{file}.xml"), "<Graph>\u{9b}2J</Graph>");
    desk.write("in/m.material", format!("material \"{SLIER}\u{9b}\"\n{{\n{SLIER}\u{9b} 1\n}}"));
    for line in [
        "check --each in",
        "check --each in --json",
        "info in/m.gltf",
        "info in/m.gltf --json",
        "info in/m.material",
        "info in/m.gltf --clip other",
        "convert in/m.gltf -o m.kmodel --clip other",
        "render in/m.gltf -o m.png --clip other",
    ] {
        // Without this, colours and all that looks like them are stripped on their way into a pipe.
        let run = Run::from(desk.command(line).env("CLICOLOR_FORCE", "1").output().unwrap());
        let is_color = |rest: &&str| rest.trim_start_matches(|it| "[;0123456789".contains(it)).starts_with('m');
        let stderr: Vec<_> = run.stderr.split('\u{1b}').collect();
        assert!(stderr[1..].iter().all(is_color), "{line}: {:?}", run.stderr);
        let both = run.stdout + &stderr.concat();
        assert!(both.contains("title"), "{line} names nothing: {both}");
        assert_is_text(&both);
    }
}

#[test]
fn json_gives_each_name_back_as_it_was() {
    let (desk, name) = (Desk::new(), format!("{SLY}{SLIER}"));
    let info = desk.write("m.gltf", model_with(&name)).run("info m.gltf --json").exits(0).json();
    assert!(info["nodes"].as_array().unwrap().iter().any(|it| it["name"] == name && it["extras"][&name] == name));
    assert_eq!(info["clips"][0]["name"], name);
    assert_eq!(desk.run_on("check --json", &name).json()[0]["path"], name);
}

/// What another parser finds at a place in a file.
fn xpath(desk: &Desk, file: &str, place: &str) -> String {
    let output = desk.command_of("xmllint").args(["--xpath", &format!("string({place})"), file]).output();
    Run::from(output.unwrap()).exits(0).stdout.trim_end_matches('\n').to_owned()
}

#[test]
fn a_saved_scene_keeps_a_text_or_is_refused() {
    let (desk, mut scene) = (Desk::new(), kulisse::Scene::new());
    let label = scene.spawn(scene.root(), &NodeBuilder::new("TextGeometry").with("id", "label")).unwrap();
    scene.set_attribute(label, "text", SLY).unwrap();
    kulisse::save_scene(&scene, desk.path("g.xml")).unwrap();
    let saved = std::fs::read_to_string(desk.path("g.xml")).unwrap();
    assert_is_text(&saved);
    assert_eq!(xpath(&desk, "g.xml", "//TextGeometry/@text"), SLY.replace("{p}", "{(}p{)}"));
    let again = kulisse::load([desk.path("g.xml")]).unwrap().scene;
    assert_eq!(again.attribute(again.find("label").unwrap(), "text").unwrap(), SLY.into());

    scene.set_attribute(label, "text", SLIER).unwrap();
    assert_is_text(&kulisse::save_scene(&scene, desk.path("g.xml")).unwrap_err().to_string());
    assert_eq!(std::fs::read_to_string(desk.path("g.xml")).unwrap(), saved);
}

#[test]
fn a_saved_config_keeps_a_text_or_is_refused() {
    use kulisse::resource::config::{Config, ConfigNode};

    let desk = Desk::new();
    let config = |name: &str| Config::new(ConfigNode::group("Game", "1").with_child(ConfigNode::new(name, true)));
    kulisse::save_config(&config(SLY), desk.path("c.xml")).unwrap();
    assert!(kulisse::save_config(&config(SLIER), desk.path("c.xml")).is_err());
    assert_eq!(xpath(&desk, "c.xml", "//config/@name"), SLY);
}

#[test]
fn the_schema_keeps_the_words_of_a_node_type_as_text() {
    let attribute = Attribute::new("mood", Syntax::Keyword(&[SLY, SLIER]), SLIER);
    let (desk, schema) = (Desk::new(), xsd([Element::new("Sly", SLY, [attribute])]));
    assert_is_text(&schema);
    assert_eq!(xpath(desk.write("s.xsd", schema), "s.xsd", "//*[@name='Sly']/*[1]/*"), SLY);
}

#[test]
fn a_name_that_a_manifest_cannot_hold_is_not_packed() {
    let desk = Desk::new();
    desk.write(format!("mod/{SLIER}.wgsl"), "const ONE = 1.0;");
    let main = "@fragment fn main() -> @location(0) vec4f { return vec4f(ONE); }";
    desk.write("mod/s.wgsl", format!("#include \"{SLIER}.wgsl\"\n{main}"));
    desk.write("mod/package.xml", package_of("<Resource id='s' fileName='s.wgsl'/>"));
    assert_is_text(&desk.run("pack mod -o out.kpkg").exits(1).says(&["cannot hold the name"]).stderr);
}
