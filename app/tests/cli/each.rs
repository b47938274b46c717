//! `check --each` and `render --each`.

use serde_json::Value;

use crate::support::*;

fn square(color: &str) -> String {
    flat_graph(&format!(
        r#"<FixedParameters diffuseColor="{color}"><PlaneGeometry scaleFactor="8"/></FixedParameters>"#
    ))
}

/// `path status`, and the code of each diagnostic.
fn outline(run: &Run) -> Vec<String> {
    let line = |record: &Value| {
        let codes = record["diagnostics"].as_array().unwrap().iter().map(|fault| &fault["code"]);
        let words = [&record["path"], &record["status"]].into_iter().chain(codes);
        words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ").replace('\\', "/")
    };
    run.json().as_array().unwrap().iter().map(line).collect()
}

fn mixed_tree() -> Desk {
    let desk = Desk::new();
    desk.write("in/README.md", "Hello").write("in/.git/hidden.xml", "<").write("in/broken.png", "no picture");
    desk.write("in/a/slip.xml", square("00FF00h").replace("scaleFactor", "posx='1' scaleFactor"));
    desk.write("in/a/keys.xml", "<Animation/>").write("in/icon.svg", "<svg/>").write("in/z.xml", square("FF0000h"));
    let listing =
        r#"<Package id="p"><Resource id="g" fileName="deep/g.xml"/><Instance graphResourceId="g"/></Package>"#;
    desk.write("in/p/package.xml", listing).write("in/p/deep/g.xml", square("0000FFh"));
    desk
}

#[test]
fn each_file_has_a_record_and_a_package_is_one() {
    let desk = mixed_tree();
    let expected = [
        "in/README.md skipped",
        "in/a/keys.xml ok",
        "in/a/slip.xml warning unknown-attribute",
        "in/broken.png error unknown-format",
        "in/icon.svg skipped",
        "in/p ok",
        "in/z.xml ok",
    ];
    for jobs in [1, 5] {
        let run = desk.run(&format!("check --each in --json --jobs {jobs}"));
        assert_eq!((outline(run.exits(1)), &*run.stderr), (expected.map(String::from).to_vec(), ""));
    }
    let run = desk.run("check --each in");
    assert!(
        run.says(&["did you mean `posX`"]).stdout.ends_with("7 files: 3 ok, 1 with warnings, 1 failed, 2 skipped\n")
    );
    desk.run("check --each in/a").exits(0);
    desk.run("check --each in/a --deny-warnings").exits(1);
    assert_eq!(outline(&desk.run("check --each absent in/p --json")), ["absent error unreadable-file", "in/p ok"]);
    desk.run("check --each in --mount media=absent").exits(1).says(&["cannot mount `media`"]);
}

#[test]
fn pictures_mirror_the_tree_and_are_no_inputs_next_time() {
    let desk = mixed_tree();
    desk.write("in/z.xml.png/inner.xml", square("FFFFFFh"));
    let runs = [(); 2].map(|()| desk.run("render --each in -o in/out --size 4x4 --json --clip Walk"));
    assert_eq!((&runs[0].exits(1).stdout, &*runs[0].stderr), (&runs[1].stdout, ""));

    let records = runs[0].json();
    let outputs: Vec<_> = records.as_array().unwrap().iter().filter_map(|record| record["output"].as_str()).collect();
    let expected =
        [("a/slip.xml.png", GREEN), ("p.png", BLUE), ("z.xml.png", RED), ("z.xml.png_/inner.xml.png", WHITE)];
    assert_eq!(outputs, expected.map(|(name, _)| format!("in/out/{name}")));
    for (output, (_, color)) in outputs.iter().zip(expected) {
        assert_eq!(Picture::read(&desk.path(output)).pixels, [color; 16]);
    }
    assert_eq!(records[1]["reason"], "nothing to show in a file of type animation");
    assert_eq!(desk.path("in/out").read_dir().unwrap().count(), 4);
}

#[test]
fn no_output_meets_another_or_an_input() {
    let desk = Desk::new();
    desk.write("one/g.xml", square("FF0000h")).write("two/g.xml", square("0000FFh"));
    desk.run("render --each one two ./one/g.xml -o out --size 4x4 --format gif").succeeds_quietly();
    assert!(["out/one/g.xml.gif", "out/two/g.xml.gif"].iter().all(|name| desk.path(name).is_file()));

    desk.write("one/g.xml.png", quadrants_png()).write("blocked/g.xml.png/file", "");
    let run = desk.run("render --each one/g.xml one/g.xml.png -o one --size 4x4 --json");
    assert_eq!(outline(&run), ["one/g.xml error unwritable-file", "one/g.xml.png ok"]);
    assert_eq!(std::fs::read(desk.path("one/g.xml.png")).unwrap(), quadrants_png());
    let run = desk.run("render --each one -o blocked --size 4x4 --json");
    assert_eq!(outline(&run)[..2], ["one/g.xml error unwritable-file", "one/g.xml.png ok"]);
}

#[test]
fn a_shard_goes_by_the_hash_of_the_name_alone() {
    let desk = Desk::new();
    for name in ["a", "b", "c", "sub/d", "sub/e", "sub/f"] {
        desk.write(format!("in/{name}.xml"), "<Graph/>");
    }
    let shard = |folder: &str, number| {
        let records = outline(desk.run(&format!("check --each {folder} --json --shard {number}")).exits(0));
        records.iter().map(|line| &line[line.len() - 8..][..1]).collect::<String>()
    };
    // By Python's blake3.
    assert_eq!(["1/3", "2/3", "3/3"].map(|number| shard("in", number)), ["d", "af", "bce"]);
    std::fs::rename(desk.path("in"), desk.path("moved")).unwrap();
    assert_eq!(["1/3", "2/3", "3/3"].map(|number| shard("./moved/", number)), ["d", "af", "bce"]);
    assert_eq!(shard("moved", "1/4000000"), "");
}

#[cfg(unix)]
#[test]
fn links_that_loop_odd_names_and_sockets_stop_nothing() {
    use std::os::unix::ffi::OsStrExt;

    let desk = Desk::new();
    desk.write(std::ffi::OsStr::from_bytes(b"in/\xff\n.xml"), "<Graph/>").write("real.xml", "<Graph/>");
    for (link, target) in [("file.xml", "../real.xml"), ("lost", "absent"), ("self", "self"), ("up", "..")] {
        std::os::unix::fs::symlink(target, desk.path("in").join(link)).unwrap();
    }
    let _socket = std::os::unix::net::UnixListener::bind(desk.path("in/socket")).unwrap();
    let expected = [
        "in/file.xml ok",
        "in/lost error unreadable-file",
        "in/self error unreadable-file",
        "in/socket skipped",
        "in/up skipped",
        "in/\u{fffd}\n.xml ok",
    ];
    assert_eq!(outline(&desk.run("check --each in --json")), expected);
}

#[test]
fn an_abort_in_the_shader_compiler_costs_one_file() {
    let desk = Desk::new();
    let script = "fragment_program p hlsl\n{\nsource .p.hlsl\nentry_point main\ntarget ps_3_0\n}\n\
                  material m\n{\ntechnique\n{\npass\n{\nfragment_program_ref p\n{\n}\n}\n}\n}\n";
    desk.write("in/.p.hlsl", "float4 main(float2 uv : TEXCOORD0) : COLOR { return transpose(uv.x * 2); }");
    desk.write("in/b.material", script).write("in/e.material", script);
    ["a", "c", "d", "f"].into_iter().for_each(|name| _ = desk.write(format!("in/{name}.xml"), square("FF0000h")));
    for command in ["check", "render -o out --size 4x4"] {
        let run = desk.run(&format!("{command} --each in --json --jobs 3"));
        let expected =
            ["a.xml ok", "b.material error crash", "c.xml ok", "d.xml ok", "e.material error crash", "f.xml ok"];
        assert_eq!(outline(run.exits(1)), expected.map(|line| format!("in/{line}")));
    }
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 4);

    let plain = desk.run("check in/a.xml in/b.material in/c.xml");
    assert_eq!(plain.exits(1).says(&["error[crash]"]).stdout, "in/a.xml: ok\nin/b.material: 1 error\nin/c.xml: ok\n");
}
