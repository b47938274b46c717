//! `kulisse check`, and the diagnostics that all commands share.

use serde_json::json;

use crate::support::*;

const MISSPELT: &str = "<Graph>\n  <Transform posx=\"1\"/>\n</Graph>";

#[test]
fn a_misspelt_attribute_is_a_located_warning_with_a_suggestion() {
    let desk = Desk::new();
    desk.write("g.xml", MISSPELT);
    for line in ["check g.xml", "render g.xml -o out.png --size 8x8 --validate"] {
        let run = desk.run(line);
        run.exits(0).says(&["warning[unknown-attribute]", "g.xml:2:14", r#"<Transform posx="1"/>"#, "`posX`"]);
        assert!(!run.stderr.contains('\u{1b}'), "colour went into a pipe");
    }
    assert_eq!(desk.run("check g.xml --deny-warnings").exits(1).stdout, "g.xml: 1 warning\n");
}

#[test]
fn allow_silences_warnings_but_no_errors() {
    let desk = Desk::new();
    desk.write("g.xml", MISSPELT).write("bad.xml", r#"<Graph><Transform posX="far"/></Graph>"#);
    assert_eq!(
        desk.run("check g.xml --deny-warnings --allow unknown-attribute").succeeds_quietly().stdout,
        "g.xml: ok\n"
    );
    desk.run("check g.xml --deny-warnings --allow unknown-tag").exits(1);
    desk.run("check bad.xml --allow bad-value").exits(1).says(&["error[bad-value]"]);
}

#[test]
fn broken_xml_and_bad_numbers_are_located_errors() {
    let number = |text| (format!("<Graph>\n<Transform posX=\"{text}\"/></Graph>"), "error[bad-value]", "g.xml:2:18");
    let unclosed = ("<Graph>\n<Node>\n</Graph>".to_owned(), "error[bad-xml]", "g.xml:3:");
    for (graph, kind, place) in ["1,5", "NaN", "inf", "-infinity", "1e99"].map(number).into_iter().chain([unclosed]) {
        let desk = Desk::new();
        for line in ["check g.xml", "render g.xml -o out.png", "view g.xml"] {
            desk.write("g.xml", &graph).run(line).exits(1).says(&[kind, place]);
        }
    }
}

#[test]
fn one_run_finds_the_faults_of_every_stage() {
    let graph = b"<Graph>\n<FlatTexture imageResourceId=\"logo\"/>\n<Transform posY=\"up\"/>\n<Reference targetId=\"x\"/></Graph>";
    let desk = Desk::new();
    desk.package("ui", &[("logo.png", b""), ("keys.xml", b"<Animation>"), ("main.xml", graph)]);
    std::fs::remove_file(desk.path("ui.murlres/logo.png")).unwrap();
    let run = desk.run("check ui");
    run.exits(1).says(&["ui.murlres/package.xml:2:", "logo.png", "keys.xml:1:", "main.xml:3:", "main.xml:4:"]);
    assert_eq!(run.stdout, "ui: 4 errors\n");
}

#[test]
fn the_json_has_a_record_for_each_input() {
    let desk = Desk::new();
    desk.write("fine.xml", "<Graph/>").write("g.xml", MISSPELT);
    let report = desk.run("check fine.xml g.xml absent --json").exits(1).json();
    assert_eq!(report.as_array().unwrap().len(), 3);
    assert_eq!(report[0], json!({ "path": "fine.xml", "status": "ok", "diagnostics": [] }));
    let warning = json!({
        "severity": "warning", "code": "unknown-attribute", "message": "<Transform> has no attribute `posx`",
        "file": "g.xml", "line": 2, "column": 14, "offset": null, "help": "did you mean `posX`?", "notes": [],
    });
    assert_eq!(report[1], json!({ "path": "g.xml", "status": "warning", "diagnostics": [warning] }));
    assert_eq!(
        (&report[2]["status"], &report[2]["diagnostics"][0]["code"]),
        (&json!("error"), &json!("unreadable-file"))
    );
}

#[test]
fn unrelated_inputs_do_not_clash() {
    let (desk, graph) = (Desk::new(), flat_graph("<PlaneGeometry/>"));
    desk.write("a.xml", &graph)
        .write("b.xml", &graph)
        .write("keys.xml", r#"<Animation><AlphaKey value="1"/></Animation>"#);
    desk.package("ui", &[("main.xml", graph.as_bytes())]).write("copy/package.xml", r#"<Package id="ui"/>"#);
    desk.run("check a.xml b.xml keys.xml ui copy ui --deny-warnings").succeeds_quietly();
}

#[test]
fn later_inputs_may_use_earlier_ones() {
    let level =
        br#"<Graph><FlatTexture id="same" imageResourceId="base:image"/><MaterialState materialId="glass"/></Graph>"#;
    let desk = Desk::new();
    desk.package(
        "base",
        &[("main.xml", flat_graph(r#"<Node colour="red"/>"#).as_bytes()), ("image.png", &quadrants_png())],
    );
    desk.package("one", &[("main.xml", level)]).package("two", &[("main.xml", level)]);
    desk.package("mod", &[("main.xml", br#"<Graph><TextureState textureId="same"/></Graph>"#)]);
    assert_eq!(desk.run("check base one two").exits(0).stdout, "base: 1 warning\none: ok\ntwo: ok\n");
    assert_eq!(desk.run("check base one mod").exits(0).stdout, "base: 1 warning\none: ok\nmod: ok\n");
    assert_eq!(desk.run("check one base").exits(1).stdout, "one: 2 errors\nbase: 1 warning\n");
}
