//! Small files that ask for endless time or memory. Each is checked with 2 GB and 10 seconds of processor time.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use super::*;

const DEEP: usize = 200_000;

/// Checks a path, and expects this status and these words. A worker that has hit a cap shows as a `crash`.
#[track_caller]
fn survives(desk: &Desk, path: &str, status: i32, words: &str) {
    let mut command = command_after(desk, "ulimit -v 1953125; ulimit -t 10", &format!("check {path}"));
    // Each thread sets aside addresses, which the cap counts whether they are used or not.
    let run = Run::from(command.env("RAYON_NUM_THREADS", "2").output().unwrap());
    assert!(!run.stderr.contains("[crash]"), "{path}: {}", run.stderr);
    run.exits(status).says(&[words]);
}

fn sixty(level: impl Fn(usize, usize) -> String) -> String {
    (0..60).map(|number| level(number, number + 1) + "\n").collect()
}

fn gltf_of(nodes: impl Iterator<Item = serde_json::Value>) -> String {
    let nodes: Vec<_> = nodes.chain([json!({})]).collect();
    json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": nodes }).to_string()
}

#[test]
fn two_hundred_thousand_nested_nodes() {
    let nested = |open: &str, close: &str| open.repeat(DEEP) + &close.repeat(DEEP);
    for (text, words) in [
        (format!("<Graph>{}</Graph>", nested("<Node>", "</Node>")), "nested more than"),
        (format!("<level>{}</level>", nested("<Group>", "</Group>")), "nested more than"),
        (package_of(&nested("<Package id='a'>", "</Package>")), "nested more than"),
        (format!("xof 0303txt 0032\n{}", nested("Frame {", "}")), "nested more than"),
        (format!(r#"{{"asset":{{"version":"2.0"}},"extras":{}}}"#, nested("[", "]")), "recursion"),
        (format!("material m {}", nested("{ technique ", "}")), "further faults"),
    ] {
        survives(Desk::new().write("deep", text), "deep", 1, words);
    }
    let chain = gltf_of((1..DEEP).map(|child| json!({ "children": [child] })));
    survives(Desk::new().write("deep.gltf", chain), "deep.gltf", 1, "nesting");
}

#[test]
fn sixty_levels_that_each_name_the_next_twice() {
    let desk = Desk::new();
    let nodes =
        sixty(|n, next| format!("<Node id='n{n}'>{0}{0}</Node>", format_args!("<Reference targetId='n{next}'/>")));
    survives(desk.write("g.xml", format!("<Graph>{nodes}<Node id='n60'/></Graph>")), "g.xml", 1, "[limit]");

    let templates = sixty(|n, next| {
        format!("<Template id='t{next}'>{0}{0}</Template>", format_args!("<Instance templateId='t{n}'/>"))
    });
    let graph = format!("<Graph><Template id='t0'><Node/></Template>{templates}<Instance templateId='t60'/></Graph>");
    survives(desk.write("g.xml", graph), "g.xml", 1, "[limit]");

    let frames = sixty(|n, next| format!("Frame f{next} {{ {{f{n}}} {{f{n}}} }}"));
    survives(desk.write("m.x", format!("xof 0303txt 0032\nFrame f0 {{}}\n{frames}")), "m.x", 1, "[limit]");

    let children = gltf_of((1..=60).map(|child| json!({ "children": [child, child] })));
    survives(desk.write("m.gltf", children), "m.gltf", 0, "");

    let macros = sixty(|n, next| format!("#define M{next} (M{n} + M{n})"));
    desk.write("p.cg", format!("#define M0 1\n{macros}float4 main() : COLOR {{ return M60; }}"));
    survives(desk.write("m.material", script_with("cg", "p.cg")), "m.material", 0, "[limit]");

    for number in 0..60 {
        let entry = |id| format!("<Package id='{id}' fileName='{}.xml'/>", number + 1);
        desk.write(format!("{number}.xml"), package_of(&(entry("a") + &entry("b"))));
    }
    survives(desk.write("60.xml", package_of("")), "0.xml", 1, "levels deep");
}

#[test]
fn half_a_million_frames_with_long_names() {
    let (name, units, passes) = ("a".repeat(4000), "texture_unit : U { } ".repeat(8), "pass : P { } ".repeat(256));
    let script = format!(
        "abstract texture_unit U {{ anim_texture {name}.png 256 1 }}\nabstract pass P {{ {units} }}
         material M {{ technique {{ {passes} }} }}"
    );
    survives(Desk::new().write("m.material", script), "m.material", 1, "[limit]");
}

#[test]
fn four_billion_replications() {
    let graph =
        "<Graph><Template id='t'><Node/></Template><Instance templateId='t' replications='4000000000'/></Graph>";
    survives(Desk::new().write("g.xml", graph), "g.xml", 1, "Limits::nodes");
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn zip_bombs() {
    let (desk, zeros) = (Desk::new(), vec![0; 20 << 20]);
    let listing = |count, entry: &str| {
        package_of(&(0..count).map(|n: u32| entry.replace('#', &n.to_string())).collect::<String>())
    };
    let (once, often) =
        [1, 500].map(|count| listing(count, "<Resource id='r#' fileName='zeros' type='BINARY'/>")).into();
    let harmless = zip_of(&[("package.xml", once.as_bytes()), ("zeros", &zeros)]);
    survives(desk.write("harmless.kpkg", &harmless), "harmless.kpkg", 0, "");

    // Each of these comes to 10 GB: by its files, by one that it names often, and by an archive in it.
    let mut zip = zip::ZipWriter::new_append(Cursor::new(harmless.clone())).unwrap();
    (1..500).for_each(|number| zip.shallow_copy_file("zeros", &format!("{number}")).unwrap());
    let outer = listing(500, "<Package id='p#' fileName='inner.kpkg'/>");
    for bomb in [
        zip.finish().unwrap().into_inner(),
        zip_of(&[("package.xml", often.as_bytes()), ("zeros", &zeros)]),
        zip_of(&[("package.xml", outer.as_bytes()), ("inner.kpkg", &harmless)]),
    ] {
        survives(desk.write("bomb.kpkg", bomb), "bomb.kpkg", 1, "Limits::unpacked_bytes");
    }
}

#[test]
fn more_tags_than_there_is_room_for() {
    survives(Desk::new().write("g.xml", format!("<Graph>{}", "<".repeat(30_000_000))), "g.xml", 1, "Limits::nodes");
}

#[test]
fn headers_that_claim_huge_images() {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    // The largest side that is allowed, for which the data is missing, and two beyond it.
    for (side, code) in [(16_384, "error["), (65_535, "[limit]"), (i32::MAX as u32, "error[")] {
        let mut png = Vec::new();
        let mut writer = png::Encoder::new(&mut png, side, side).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, b"\x78\x9c\x03\0\0\0\0\x01").unwrap();
        drop(writer);
        let ([low, high, ..], rgba) = (side.to_le_bytes(), [32, 0x41, 0, 32, 0xff, 0xff00, 0xff_0000, 0xff00_0000]);
        for header in [
            png,
            [&b"BM"[..], &words(&[0, 0, 54, 40, side, side, 1 | 24 << 16, 0, 0, 0, 0, 0, 0])].concat(),
            vec![0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, low, high, low, high, 32, 0],
            format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {side} +X {side}\n").into(),
            [
                &b"\xff\xd8\xff\xc0\0\x0b\x08"[..],
                &[high, low, high, low],
                b"\x01\x01\x11\0\xff\xda\0\x08\x01\x01\0\0\x3f\0",
            ]
            .concat(),
            [
                b"DDS ".to_vec(),
                words(&[124, 0x1007, side, side]),
                words(&[0; 14]),
                words(&rgba),
                words(&[0x1000, 0, 0, 0, 0]),
            ]
            .concat(),
            [&b"PVR\x03\0\0\0\0rgba\x08\x08\x08\x08"[..], &words(&[0, 0, side, side, 1, 1, 1, 1, 0])].concat(),
            [
                &b"\xabKTX 11\xbb\r\n\x1a\n"[..],
                &words(&[0x0403_0201, 0x1401, 1, 0x1908, 0x8058, 0x1908, side, side, 0, 0, 1, 1, 0]),
            ]
            .concat(),
            [
                &b"\xabKTX 20\xbb\r\n\x1a\n"[..],
                &words(&[
                    37,
                    1,
                    side,
                    side,
                    0,
                    0,
                    1,
                    1,
                    0,
                    104,
                    28,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    132,
                    0,
                    8,
                    0,
                    8,
                    0,
                    28,
                    0,
                    2 | 24 << 16,
                    1,
                    0,
                    4,
                    0,
                ]),
            ]
            .concat(),
        ] {
            survives(Desk::new().write("huge", [header, vec![0; 64]].concat()), "huge", 1, code);
        }
    }
}

#[test]
fn of_a_flood_of_faults_a_thousand_are_shown_with_the_errors_first() {
    let nodes: String = (0..30_000).map(|number| format!("<Node a{number}='1'/>")).collect();
    let desk = Desk::new();
    desk.write("g.xml", format!("<Graph>{nodes}<Transform posX='far'/></Graph>"));
    survives(&desk, "g.xml", 1, "not shown: 29001 further faults");
    let shown = desk.run("check g.xml --json").json()[0]["diagnostics"].take();
    assert_eq!((shown.as_array().unwrap().len(), &shown[0]["code"]), (1001, &json!("bad-value")));
}

#[test]
fn sixty_thousand_nodes_with_one_skin_of_as_many_joints() {
    const COUNT: usize = 60_000;
    let nodes = vec![json!({ "mesh": 0, "skin": 0 }); COUNT];
    let skins = json!([{ "joints": Vec::from_iter(0..COUNT) }]);
    let file =
        json!({ "asset": { "version": "2.0" }, "nodes": nodes, "skins": skins, "meshes": [{ "primitives": [] }] });
    survives(Desk::new().write("m.gltf", file.to_string()), "m.gltf", 0, "");
}
