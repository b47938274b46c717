//! Every way to name a file, against every way out of a folder.
//!
//! The content lies in `mod`, and the decoys above it in the working directory. Each would load if it were reached,
//! which the same content shows once the user adds that folder.

use std::fs;
use std::os::unix::fs::symlink;

use super::*;

const TRIANGLE: &str = "3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;";

/// A file that names another where it has `@`, and the ending of that other one.
fn namers() -> Vec<(&'static str, String, &'static str)> {
    let material = r#"Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "@"; } }"#;
    let gltf = |rest: &str| {
        format!(
            r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
                "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
                "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
                "bufferViews": [{{"buffer": 0, "byteLength": 36}}], {rest}}}"#
        )
    };
    let textured = r#""buffers": [{"uri": "own.bin", "byteLength": 36}], "images": [{"uri": "@"}],
        "textures": [{"source": 0}], "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]"#;
    vec![
        ("package.xml", package_of("<Resource id='it' fileName='@' type='BINARY'/>"), "png"),
        ("package.xml", package_of("<Package id='it' fileName='@'/>"), "xml"),
        ("m.x", format!("xof 0303txt 0032\nMesh {{ {TRIANGLE} MeshMaterialList {{ 1; 1; 0;; {material} }} }}"), "png"),
        ("m.gltf", gltf(textured), "png"),
        ("m.gltf", gltf(r#""buffers": [{"uri": "@", "byteLength": 36}], "materials": [{}]"#), "bin"),
        ("level.xml", "<level><Mesh name='it' xFileName='@'/></level>".to_owned(), "x"),
        ("m.material", "material m { technique { pass { texture_unit {\ntexture @\n} } } }".to_owned(), "png"),
        ("m.material", script_with("glsl", "@"), "glsl"),
        (
            "s.wgsl",
            "#include \"@\"\n@fragment fn main() -> @location(0) vec4f { return vec4f(ONE); }".to_owned(),
            "wgsl",
        ),
        ("s.frag", "#version 450\n#include \"@\"\nvoid main() { color = vec4(1); }".to_owned(), "h"),
    ]
}

fn desk_with_decoys() -> Desk {
    let desk = Desk::new();
    let corners = [0_f32, 0., 0., 1., 0., 0., 0., 1., 0.].map(f32::to_le_bytes).concat();
    desk.write("decoy.png", quadrants_png())
        .write("decoy.xml", "<Package id='decoy'/>")
        .write("decoy.bin", &corners)
        .write("decoy.x", format!("xof 0303txt 0032\nMesh {{ {TRIANGLE} }}"))
        .write("decoy.glsl", "void main() { gl_FragColor = vec4(1); }")
        .write("decoy.wgsl", "const ONE = 1.0;")
        .write("decoy.h", "layout(location = 0) out vec4 color;")
        .write("mod/own.bin", &corners);
    symlink("..", desk.path("mod/up")).unwrap();
    for ending in ["png", "xml", "bin", "x", "glsl", "wgsl", "h"] {
        symlink(format!("../decoy.{ending}"), desk.path(format!("mod/link.{ending}"))).unwrap();
    }
    desk
}

fn ways_out(desk: &Desk, ending: &str) -> Vec<String> {
    let absolute = desk.path("decoy").display().to_string();
    let stems =
        ["../decoy", "..\\decoy", "a/../../decoy", "decoy", "link", "LINK", "up/decoy", "cwd:/decoy", "media:decoy"];
    stems.into_iter().chain([&*absolute]).map(|stem| format!("{stem}.{ending}")).collect()
}

fn write_naming(desk: &Desk, name: &str, text: &str, named: &str) {
    let named = if name.ends_with(".gltf") { named.replace('\\', "%5C") } else { named.to_owned() };
    desk.write(format!("mod/{name}"), text.replacen('@', &named, 1));
}

#[test]
fn no_name_in_any_format_leads_out_of_its_folder() {
    for (name, text, ending) in namers() {
        let desk = desk_with_decoys();
        write_naming(&desk, name, &text, &format!("added:/decoy.{ending}"));
        desk.run(&format!("check mod/{name} --mount added=. --deny-warnings")).succeeds_quietly();

        let mut line = "check --json --deny-warnings".to_owned();
        for (number, way) in ways_out(&desk, ending).iter().enumerate() {
            write_naming(&desk, &format!("{number}{name}"), &text, way);
            line += &format!(" mod/{number}{name}");
        }
        for (record, way) in desk.run(&line).json().as_array().unwrap().iter().zip(ways_out(&desk, ending)) {
            assert_eq!(record["status"], "error", "{name} has read {way}");
        }
    }
}

#[test]
fn nothing_from_outside_is_packed() {
    let desk = desk_with_decoys();
    let [raw, _, model, ..] = &namers()[..] else { unreachable!() };
    // Through a mount, the decoys lie in the same file system as the package.
    for way in ways_out(&desk, "png") {
        for line in ["pack mod -o out.kpkg", "pack cwd:/mod -o out.kpkg"] {
            write_naming(&desk, raw.0, &raw.1, &way);
            desk.run(line).exits(1).says(&["package.xml:1:"]);
            write_naming(&desk, model.0, &model.1, &way);
            write_naming(&desk, raw.0, &package_of("<Resource id='it' fileName='@'/>"), model.0);
            desk.run(line).exits(0).says(&["missing-texture"]);
        }
    }
}

#[test]
fn content_does_not_see_the_folder_of_the_program() {
    let desk = Desk::new();
    fs::create_dir(desk.path("bin")).unwrap();
    let program = desk.path("bin/kulisse");
    // A link would be seen through, and a copy that is still open in a fork of this process could not be run.
    assert!(desk.command_of("cp").arg(env!("CARGO_BIN_EXE_kulisse")).arg(&program).status().unwrap().success());
    desk.write("bin/decoy.png", quadrants_png());
    desk.write("mod/package.xml", package_of("<Resource id='it' fileName='app:/decoy.png'/>"));
    let check = |path| Run::from(desk.command_of(&program).args(["check", path]).output().unwrap());
    check("app:/decoy.png").succeeds_quietly();
    check("mod").exits(1).says(&["bad-path", "app:/decoy.png"]);
}

#[test]
fn a_manifest_cannot_be_a_link_to_somewhere_else() {
    let desk = desk_with_decoys();
    symlink("../decoy.xml", desk.path("mod/package.xml")).unwrap();
    for line in ["check mod", "pack mod -o out.kpkg"] {
        desk.run(line).exits(1).says(&["links to a file outside"]);
    }
}

#[test]
fn a_list_that_comes_with_a_package_stays_inside_it() {
    let (desk, (name, model, _)) = (desk_with_decoys(), namers().swap_remove(2));
    write_naming(&desk, name, &model, "decoy.png");
    desk.write("mod/package.xml", package_of("<Resource id='it' fileName='m.x'/>"));
    desk.write("mod/resources.cfg", "FileSystem=..\nFileSystem=up");
    for line in ["check mod", "pack mod -o out.kpkg"] {
        desk.run(line).says(&["missing-texture"]);
        desk.run(&format!("{line} --search mod/resources.cfg")).succeeds_quietly();
    }
}
