use serde_json::json;

use crate::support::*;

/// A glowing red square at the origin. One clip lifts it by 4 and the other turns it, in keys of an axis and an angle.
const FLAG: &str = "xof 0303txt 0032
Frame Pole { Mesh { 4; -1;-1;0;, -1;1;0;, 1;1;0;, 1;-1;0;; 1; 4;0,1,2,3;;
  MeshMaterialList { 1; 1; 0;; Material { 0;0;0;1;; 0; 0;0;0;; 1;0;0;; } } } }
AnimationSet Hoist { Animation { {Pole} AnimationKey { 2; 2; 0;3;0,0,0;;, 9600;3;0,4,0;;; } } }
AnimationSet Turn { Animation { {Pole} AnimationKey { 0; 2; 0;4;0,1,0,0;;, 4800;4;0,1,0,3.1;;; } } }";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("flag.x", FLAG);
    desk
}

#[test]
fn a_model_is_framed_for_its_whole_clip() {
    let desk = desk();
    let rows = |options: &str| {
        desk.render(&format!("flag.x --size 100x100 --x-rotation axis-angle {options}")).extent_of(RED).1
    };
    let (low, high) = (rows(""), rows("--time 1.99"));
    assert!(0 < high.start && high.end < 50 && 50 < low.start && low.end < 100, "{low:?} {high:?}");
    assert_eq!(rows("--time 0.5 --ticks-per-second 9600"), rows("--time 1"));
    assert!(rows("--clip Turn").len() > 2 * low.len());
    assert_eq!(desk.render("flag.x --size 9x9 --x-rotation axis-angle --clip 1 --time 0.9").at(4, 4), BLACK);

    desk.run("render flag.x -o out.png").exits(0).says(&["flag.x:5:", "--x-rotation axis-angle"]);
    desk.run("render flag.x -o out.png --clip Wave").exits(1).says(&["flag.x", "no clip `Wave`, only `Hoist`, `Turn`"]);
    desk.write("empty.xml", "<Graph/>").run("render empty.xml -o out.png --clip Wave").exits(2);
}

#[test]
fn a_model_is_seen_through_its_own_camera() {
    // Three floats for each of the corners (0, 0), (1, 0) and (0, 1).
    let data = "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    let lens = json!({ "xmag": 1, "ymag": 1, "znear": 1, "zfar": 9 });
    let gltf = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }, { "camera": 0, "translation": [0, 0, 5] }],
        "cameras": [{ "name": "front", "type": "orthographic", "orthographic": lens }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "extensions": { "KHR_materials_unlit": {} } }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": data, "byteLength": 36 }],
    });
    let desk = Desk::new();
    let picture = desk.write("shot.gltf", gltf.to_string()).render("shot.gltf --size 20x20 --camera front");
    assert_eq!(
        [picture.at(10, 9), picture.at(9, 9), picture.at(10, 10), picture.at(17, 2)],
        [WHITE, BLACK, BLACK, BLACK]
    );
    desk.run("render shot.gltf -o out.png --camera frnt").exits(1).says(&["did you mean `front`?"]);
}

#[test]
fn info_and_convert_agree_on_a_model_and_its_cuts() {
    let desk = desk();
    desk.run("convert flag.x -o flag.kmodel --x-rotation axis-angle --fps 10 --cut up=0..5 --cut top=5..20")
        .succeeds_quietly();
    let info = desk.run("info flag.kmodel --json").succeeds_quietly().json();
    assert_eq!([&info["kind"], &info["triangles"], &info["joints"]], [&json!("model"), &json!(2), &json!(0)]);
    assert_eq!(info["clips"], json!([{ "name": "up", "duration": 0.5 }, { "name": "top", "duration": 1.5 }]));
    assert_eq!(info["bounds"], json!({ "min": [-1.0, -1.0, 0.0], "max": [1.0, 1.0, 0.0] }));
    assert_eq!(
        desk.run("info flag.x --json --clip Turn").json()["clips"],
        json!([{ "name": "Turn", "duration": 1.0 }])
    );

    desk.run("convert flag.x -o far.kmodel --cut far=0..9601").exits(1).says(&["0..9600 at 4800 frames a second"]);
    for wrong in [
        "--cut walk",
        "--cut a=3..1",
        "--cut a=0..1 --cut a=1..2",
        "--bone-limit 11",
        "--mipmaps",
        "--lossless --key-error 0",
    ] {
        desk.run(&format!("convert flag.x -o far.kmodel {wrong}")).exits(2);
    }
    desk.run("convert flag.x -o flag.png --lossless").exits(2);
    assert_eq!(desk.names(), ["flag.kmodel", "flag.x"]);
}

#[test]
fn a_packed_character_looks_as_its_folder_does() {
    let (desk, folder) = (Desk::new(), format!("{EXAMPLES}/character.murlres"));
    desk.run_on("pack -o game.kpkg", &folder).exits(0);
    desk.run_on("render --size 320x180 --time 0.5 --validate -o folder.png", &folder).succeeds_quietly();
    let (loose, packed) = (Picture::read(&desk.path("folder.png")), desk.render("game.kpkg --size 320x180 --time 0.5"));
    assert!(packed.mean_difference(&loose) < 0.05 && loose.pixels.iter().any(|&[red, _, blue]| blue > 120 && red < 70));
}

#[test]
fn an_export_says_which_scripts_it_cannot_keep() {
    let desk = Desk::new();
    desk.write("twice.material", "material Twice { technique { pass { } pass { scene_blend add } } }");
    let corners =
        ["x='0' y='0'", "x='1' y='0'", "x='0' y='1'"].map(|it| format!("<vertex><position {it} z='0'/></vertex>"));
    let mesh = format!(
        "<mesh><submeshes><submesh material='Twice' usesharedvertices='false'><faces><face v1='0' v2='1' v3='2'/></faces>
        <geometry><vertexbuffer positions='true'>{}</vertexbuffer></geometry></submesh></submeshes></mesh>",
        corners.concat()
    );
    desk.write("shard.mesh.xml", &mesh);
    desk.run("convert shard.mesh.xml -o shard.kmodel").exits(0).says(&["first texture of the material `Twice`"]);
}
