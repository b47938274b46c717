//! `kulisse info`.

use serde_json::json;

use crate::support::*;

fn desk() -> Desk {
    let keys = br#"<Animation><AlphaKey time="0.1" value="0"/><AlphaKey time="2.1" value="1"/></Animation>"#;
    let graph = b"<Graph><Node><Transform/></Node><Node/></Graph>";
    let desk = Desk::new();
    desk.package(
        "ui",
        &[("a.png", &quadrants_png()), ("b.wav", &wav([0; 12_000])), ("c.xml", keys), ("main.xml", graph)],
    );
    desk
}

#[test]
fn each_kind_of_file_has_its_fields() {
    let desk = desk();
    let info = |file| desk.run(&format!("info ui.murlres/{file} --json")).succeeds_quietly().json();
    assert_eq!(
        info("a.png"),
        json!({ "kind": "image", "width": 8, "height": 8, "depth": 1, "levels": 1, "layers": 1, "faces": 1, "format": "RGBA8", "loadedAs": "RGBA8" })
    );
    assert_eq!(
        info("b.wav"),
        json!({ "kind": "sound", "frames": 12_000, "rate": 48_000, "channels": 1, "duration": 0.25 })
    );
    assert_eq!(
        info("c.xml"),
        json!({ "kind": "animation", "clips": [{ "name": "0", "start": 0.1, "duration": 2.0 }] })
    );
    assert_eq!(info("main.xml"), json!({ "kind": "graph", "nodes": 3, "tags": { "Node": 2, "Transform": 1 } }));

    let resources =
        [("a", "image", "a.png"), ("b", "sound", "b.wav"), ("c", "animation", "c.xml"), ("main", "graph", "main.xml")];
    let resources = resources.map(|(id, kind, file)| json!({ "id": id, "type": kind, "file": file }));
    assert_eq!(info(""), json!({ "kind": "package", "id": "ui", "resources": resources, "instances": ["main"] }));
}

#[test]
fn the_text_has_a_line_for_each_field() {
    let run = desk().run("info ui.murlres/b.wav");
    assert_eq!(run.succeeds_quietly().stdout, "kind: sound\nframes: 12000\nrate: 48000\nchannels: 1\nduration: 0.25\n");
}

#[test]
fn a_broken_file_gives_no_result() {
    let run = Desk::new().write("cut.png", &quadrants_png()[..40]).run("info cut.png --json");
    assert_eq!(run.exits(1).says(&["corrupt-file", "cut.png"]).stdout, "");
}
