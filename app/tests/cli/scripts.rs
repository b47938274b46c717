//! Material scripts and shaders on the command line: previews, `info`, searching and the cache.

use serde_json::json;

use crate::support::*;

const COLORS: &str = "
    abstract material Base { technique { pass {
      ambient 0 0 0
      diffuse 0 0 0 } } }
    material Red : Base { technique { pass { emissive 1 0 0 } } }
    material Matt { technique { pass {
      ambient 0 1 0
      diffuse 0.5 0 0 } } }
    fragment_program Old asm { source old.asm }
    material Many {
      technique Assembled { pass { fragment_program_ref Old {} } }
      technique { scheme night
        pass { ambient 0 0 0
          diffuse 0 0 0
          emissive 0 0 1 } }
      technique { pass { lighting off } }
      technique { pass {} } }";

const MESH: &str = r#"<mesh><submeshes><submesh material="Hull" usesharedvertices="false">
    <faces><face v1="0" v2="1" v3="2"/></faces>
    <geometry vertexcount="3"><vertexbuffer positions="true" texture_coords="1">
      <vertex><position x="-1" y="-1" z="0"/><texcoord u="0.75" v="0.25"/></vertex>
      <vertex><position x="1" y="-1" z="0"/><texcoord u="0.75" v="0.25"/></vertex>
      <vertex><position x="0" y="1" z="0"/><texcoord u="0.75" v="0.25"/></vertex>
    </vertexbuffer></geometry></submesh></submeshes></mesh>"#;
const HULL: &str = "material Hull { technique { pass {\n lighting off\n texture_unit { texture hull.png } } } }";

const SHADER: &str = "
    @group(0) @binding(0) var<uniform> worldviewproj_matrix: mat4x4f;
    @group(0) @binding(1) var<uniform> tints: array<vec4f, 2>;
    @group(1) @binding(0) var sky: texture_cube<f32>;
    @group(1) @binding(1) var how: sampler;
    @vertex fn vertex(@location(0) at: vec4f) -> @builtin(position) vec4f { return worldviewproj_matrix * at; }
    @fragment fn fragment() -> @location(0) vec4f { return tints[1] + textureSample(sky, how, vec3f(1)); }";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("colors.material", COLORS).write("old.asm", "!!ARBfp1.0\nEND");
    desk
}

/// The pixel in the middle. There may be warnings.
#[track_caller]
fn middle(desk: &Desk, arguments: &str) -> Rgb {
    desk.run(&format!("render {arguments} --size 33x33 -o out.png --validate")).exits(0);
    Picture::read(&desk.path("out.png")).at(16, 16)
}

#[test]
fn a_material_is_shown_on_a_lit_sphere() {
    let desk = desk();
    assert_eq!(middle(&desk, "colors.material"), RED);
    assert_eq!(Picture::read(&desk.path("out.png")).at(0, 0), BLACK);
    // The light comes from the camera, and adds 0.2 from all sides.
    middle(&desk, "colors.material --material Matt");
    Picture::read(&desk.path("out.png")).assert_near(16, 16, [0.5, 0.2, 0.0]);
    assert_eq!(middle(&desk, "colors.material --material Many"), WHITE);
    assert_eq!(middle(&desk, "colors.material --material Many --role night"), BLUE);

    desk.run("render colors.material -o out.png --material Mat").exits(1).says(&["did you mean `Matt`?"]);
    desk.write("empty.xml", "<Graph/>").run("render empty.xml -o out.png --material Red").exits(2);
}

#[test]
fn info_says_why_each_technique_is_passed_over() {
    let desk = desk();
    let info = desk.run("info colors.material --json").exits(0).json();
    let materials = info["materials"].as_array().unwrap();
    assert_eq!(info["kind"], "materials");
    let chosen = Vec::from_iter(materials.iter().map(|it| json!([it["name"], it["technique"]])));
    assert_eq!(chosen, [json!(["Red", 0]), json!(["Matt", 0]), json!(["Many", 2])]);
    let reasons =
        Vec::from_iter(materials[2]["techniques"].as_array().unwrap().iter().map(|it| it["passedOver"].as_str()));
    assert!(reasons[0].unwrap().contains("asm"), "{reasons:?}");
    assert_eq!(reasons[1..], [Some("it is for the role `night`"), None, Some("technique 2 comes first")]);
    assert_eq!(desk.run("info colors.material --json --role night").json()["materials"][2]["technique"], 1);

    let text = desk.run("info colors.material").stdout;
    assert!(text.contains("  name Many, technique 2\n    technique 0 `Assembled`: passed over: "), "{text}");
    assert!(text.contains("    technique 2: chosen, with 1 pass\n"), "{text}");
}

#[test]
fn the_survivors_of_a_broken_script_are_listed_and_can_be_shown() {
    let desk = desk();
    desk.write("broken.material", format!("{COLORS}\nmaterial Orphan : Nobody {{}}"));
    desk.run("check broken.material").exits(1).says(&["broken.material:18:"]);
    assert_eq!(desk.run("info broken.material --json").exits(1).json()["materials"][0]["name"], "Red");
    desk.run("render broken.material -o out.png").exits(1);
    assert_eq!(middle(&desk, "broken.material --material Red"), RED);
}

#[test]
fn info_lists_what_a_shader_reads() {
    let info = Desk::new().write("sky.wgsl", SHADER).run("info sky.wgsl --json").succeeds_quietly().json();
    let expected = json!({
        "kind": "shader",
        "stages": [
            { "stage": "vertex", "inputs": [0], "outputs": [] },
            { "stage": "fragment", "inputs": [], "outputs": [0] },
        ],
        "uniforms": [
            { "name": "worldviewproj_matrix", "stage": "vertex", "type": "float4x4", "automatic": true },
            { "name": "tints", "stage": "fragment", "type": "float4[2]", "automatic": false },
        ],
        "textures": [{ "name": "sky", "stage": "fragment", "unit": 0, "type": "cube" }],
    });
    assert_eq!(info, expected);
}

#[test]
fn a_second_run_compiles_none_of_fifty_programs() {
    let desk = Desk::new();
    let shaders =
        Vec::from_iter((0..50).map(|it| (format!("s{it}.wgsl"), SHADER.replace("vec3f(1)", &format!("vec3f({it})")))));
    desk.package("many", &Vec::from_iter(shaders.iter().map(|(name, text)| (name.as_str(), text.as_bytes()))));
    let counts = || {
        let said = desk.run("render many -o out.png --size 8x8 --statistics").succeeds_quietly().stdout.clone();
        said.lines().take(2).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(counts(), "shaders compiled: 100, shaders reused: 0");
    assert_eq!(counts(), "shaders compiled: 0, shaders reused: 100");
    desk.write("many.murlres/s7.wgsl", SHADER.replace("vec3f(1)", "vec3f(0.5)"));
    assert_eq!(counts(), "shaders compiled: 2, shaders reused: 98");
}

fn scattered() -> Desk {
    let desk = Desk::new();
    desk.write("models/ship.mesh.xml", MESH).write("media/scripts/ship.material", HULL);
    desk.write("media/textures/deep/Hull.png", quadrants_png());
    desk
}

#[test]
fn bare_names_are_found_under_searched_folders_and_a_duplicate_warns_with_both_paths() {
    let desk = scattered();
    desk.run("check models/ship.mesh.xml --deny-warnings").exits(1).says(&["Hull"]);
    let overlapping = "models/ship.mesh.xml --search media --search . --size 33x33";
    assert_eq!(desk.render(overlapping).at(16, 16), GREEN);

    desk.write("more/hull.png", "not an image");
    let run = desk.run("check models/ship.mesh.xml --search media --search more");
    run.exits(0).says(&["`media/textures/deep/Hull.png` is used, and not `more/hull.png`"]);
    desk.run("check models/ship.mesh.xml --search absent").exits(1).says(&["cannot search `absent`"]);
}

#[test]
fn a_resources_cfg_lists_the_folders_to_search() {
    let desk = scattered();
    let list = "\u{feff}# Ours\r\n[General]\r\nFileSystem=..\\media\\scripts\r\nFileSystem = media/textures\r\n";
    desk.write("bin/resources.cfg", list);
    assert_eq!(desk.render("models/ship.mesh.xml --search bin/resources.cfg --size 33x33").at(16, 16), GREEN);

    // What Ogre would find goes before what lies deeper in an earlier folder.
    desk.write("media/hull.png", "not an image").write("art/hull.png", quadrants_png());
    desk.write("resources.cfg", "FileSystem=.\nFileSystem=art\nFileSystem=gone\nAPKZip=a.zip");
    let run = desk.run("check models/ship.mesh.xml --search resources.cfg");
    run.exits(0).says(&["`art/hull.png` is used", "resources.cfg:3:1", "`gone` is not searched", "resources.cfg:4:1"]);
}

#[test]
fn a_resources_cfg_beside_a_file_reaches_no_further_than_content() {
    let (desk, elsewhere) = (scattered(), Desk::new());
    desk.write("models/resources.cfg", "FileSystem=../media");
    assert_eq!(desk.render("models/ship.mesh.xml --size 33x33").at(16, 16), GREEN);
    let run = elsewhere.run_on("check", desk.path("models/ship.mesh.xml"));
    run.says(&["`../media` is not searched", "--search"]);
}
