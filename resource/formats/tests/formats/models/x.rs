use std::io::Write;

use kulisse_resource::glam::{Affine3A, Vec2, Vec3};
use kulisse_resource::{AlphaMode, Code, Color, Model, XRotation};

use super::{assert_near, facing, sample, triangles};
use crate::support::*;

const IDENTITY: &str = "1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 0.0,0.0,0.0,1.0;;";
/// Clockwise for a viewer at -Z.
const TRIANGLE: &str = "3; 0.0;0.0;0.0;, 0.0;1.0;0.0;, 1.0;0.0;0.0;; 1; 3;0,1,2;;";

/// Its body begins on line 2.
fn text(body: &str) -> String {
    format!("xof 0303txt 0032\n{}", body.replace("TRIANGLE", TRIANGLE).replace("IDENTITY", IDENTITY))
}

/// Whatever has a point is a float.
const WHOLE: &str = r#"AnimTicksPerSecond { 30; }
Material Red { 1.0;0.0;0.0;0.5;; 8.0; 1.0;1.0;1.0;; 0.0;0.0;0.25;; }
Frame Root { FrameTransformMatrix { 2.0,0.0,0.0,0.0, 0.0,2.0,0.0,0.0, 0.0,0.0,2.0,0.0, 1.0,2.0,3.0,1.0;; }
  Frame Idle { }
  Mesh Kite { 5; 0.0;0.0;0.0;, 0.0;1.0;0.0;, 1.0;1.0;0.0;, 1.0;0.0;0.0;, 2.0;0.0;0.0;; 2; 4;0,1,2,3;, 3;3,2,4;;
    MeshNormals { 2; 0.0;0.0;-2.0;, 1.0;0.0;0.0;; 2; 4;0,0,0,0;, 3;1,1,1;; }
    MeshTextureCoords { 5; 0.0;1.0;, 0.0;0.0;, 1.0;0.0;, 1.0;1.0;, 2.0;1.0;; }
    MeshVertexColors { 1; 4; 0.0;1.0;0.0;1.0;;; }
    MeshMaterialList { 2; 2; 0, 1;; { Red } Material { 0.0;0.0;1.0;1.0;; 0.0; 1.0;1.0;1.0;; 0.0;0.0;0.0;; } }
    Private { 1; Nested { "}" } }
    SkinWeights { "Root"; 5; 0,1,2,3,4; 1.0,1.0,1.0,1.0,0.5; IDENTITY }
    SkinWeights { "Idle"; 0; ; ; 1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 7.0,8.0,9.0,1.0; }
  }
}
AnimationSet Rise { Animation { AnimationKey { 2; 2; 0; 3; 0.0,0.0,0.0;;, 60; 3; 0.0,4.0,2.0;;; } { Root } } }"#;

fn binary(body: &str, is_wide: bool) -> Vec<u8> {
    let mut bytes = format!("xof 0303bin 00{}", if is_wide { 64 } else { 32 }).into_bytes();
    let source = text(body);
    for word in source[16..].split([' ', '\n', ';', ',']).filter(|word| !word.is_empty()) {
        let counted = |count: usize, payload: &[u8]| [&(count as u32).to_le_bytes()[..], payload].concat();
        let (token, payload): (u16, _) = match (word, word.parse::<u32>(), word.parse::<f64>()) {
            ("{", ..) => (10, Vec::new()),
            ("}", ..) => (11, Vec::new()),
            (_, Ok(number), _) => (6, counted(1, &number.to_le_bytes())),
            (_, _, Ok(number)) if is_wide => (7, counted(1, &number.to_le_bytes())),
            (_, _, Ok(number)) => (7, counted(1, &(number as f32).to_le_bytes())),
            _ if word.starts_with('"') => {
                (2, [counted(word.len() - 2, word.trim_matches('"').as_bytes()), vec![20, 0]].concat())
            }
            _ => (1, counted(word.len(), word.as_bytes())),
        };
        bytes.extend(token.to_le_bytes().into_iter().chain(payload));
    }
    bytes
}

/// In blocks of 300 bytes, each with those before it as its dictionary.
fn compressed(plain: &[u8]) -> Vec<u8> {
    let mut bytes = [&plain[..9], b"zip", &plain[12..16], &(plain.len() as u32).to_le_bytes()].concat();
    for (number, block) in plain[16..].chunks(300).enumerate() {
        let mut deflater = flate2::Compress::new(flate2::Compression::best(), false);
        deflater.set_dictionary(&plain[16..16 + 300 * number]).unwrap();
        let mut encoder = flate2::write::ZlibEncoder::new_with_compress(b"CK".to_vec(), deflater);
        encoder.write_all(block).unwrap();
        let stream = encoder.finish().unwrap();
        bytes
            .extend([block.len(), stream.len()].into_iter().flat_map(|size| (size as u16).to_le_bytes()).chain(stream));
    }
    bytes
}

#[test]
fn a_whole_file_becomes_right_handed_and_counts_in_seconds() {
    let model = faultless::<Model>(text(WHOLE));
    assert_eq!((model.triangle_count(), model.bone_count(), model.parts.len()), (3, 2, 2));
    let bounds = model.bounds().unwrap();
    assert_eq!((bounds.min, bounds.max), (Vec3::new(1.0, 2.0, -3.0), Vec3::new(5.0, 4.0, -3.0)));
    assert!(triangles(&model).into_iter().all(|triangle| facing(triangle) == Vec3::Z));

    let [square, tip] = [0, 1].map(|part| &model.meshes[model.parts[part].mesh]);
    assert_eq!((square.normals().unwrap(), tip.normals().unwrap()), (&[Vec3::Z; 4][..], &[Vec3::X; 3][..]));
    let outer = tip.positions().iter().position(|position| position.x == 2.0).unwrap();
    assert_eq!(
        (tip.texture_coordinates().unwrap()[outer], tip.colors().unwrap()[outer]),
        (Vec2::new(2.0, 1.0), Color::rgb(0.0, 1.0, 0.0))
    );
    let [red, blue] = [0, 1].map(|part| &model.materials[model.parts[part].material]);
    assert_eq!(
        (&*red.name, red.alpha, red.parameters.shininess, red.parameters.emissive.b),
        ("Red", AlphaMode::Blend, 8.0, 0.25)
    );
    assert_eq!(
        (blue.alpha, blue.parameters.specular, blue.parameters.ambient.b),
        (AlphaMode::Opaque, Color::BLACK, 1.0)
    );

    assert_eq!(model.skins[0][1].inverse_bind, Affine3A::from_translation(Vec3::new(7.0, 8.0, -9.0)));
    assert_eq!((model.rig.clips()[0].name(), model.rig.clips()[0].duration()), ("Rise", 2.0));
    let halfway = sample(&model, "Root", 1.0);
    assert_eq!((halfway.translation, halfway.scale), (Vec3::new(0.0, 2.0, -1.0), Vec3::splat(2.0)));
}

#[test]
fn every_encoding_and_float_size_gives_the_same_model() {
    let (plain, model) = (text(WHOLE), faultless::<Model>(text(WHOLE)));
    let utf_16: Vec<_> = [0xfeff].into_iter().chain(plain.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let loose = [
        plain.replace(';', " ;; ").replace('\n', " # 立方体 {\r\n").replacen(" # 立方体 {", "", 1).as_bytes(),
        b"// \xd1\xd5\xc9\xab",
    ]
    .concat();
    let (narrow, wide) = (binary(WHOLE, false), binary(WHOLE, true));
    let forms = [compressed(plain.as_bytes()), compressed(&narrow), compressed(&wide), narrow, wide, utf_16, loose];
    for form in forms.into_iter().chain([format!("\u{feff}{plain}").into_bytes()]) {
        assert_eq!(faultless::<Model>(form), model);
    }
}

#[test]
fn the_tick_rate_is_4800_unless_the_file_or_the_caller_says() {
    let mut setting = Setting::default();
    let duration = |setting: &Setting, body: &str| setting.faultless::<Model>(text(body)).rig.clips()[0].duration();
    assert_eq!(duration(&setting, &WHOLE.replace("AnimTicksPerSecond { 30; }", "")), 0.0125);
    setting.models.ticks_per_second = Some(15.0);
    assert_eq!(duration(&setting, WHOLE), 4.0);
}

#[test]
fn rotation_keys_turn_as_the_matrices_of_the_same_turn_do() {
    // Direct3D's quarter turn about Y takes X to -Z, which is our +Z.
    let keyed =
        |key: &str| text(&format!("Frame A {{ }} AnimationSet {{ Animation {{ {{A}}\nAnimationKey {{ {key} }} }} }}"));
    for key in ["0; 1; 0; 4; 0.707107, 0, -0.707107, 0;;;", "4; 1; 0; 16; 0,0,-1,0, 0,1,0,0, 1,0,0,0, 0,0,0,1;;;"] {
        let model = faultless::<Model>(keyed(key));
        assert_near(sample(&model, "A", 0.0).rotation * Vec3::X, [0.0, 0.0, 1.0]);
        assert_eq!(model.rig.clips()[0].name(), "0");
    }
    let (tutorial, mut setting) = (keyed("0; 2; 0; 4; 0,1,0,0;;, 4800; 4; 0,1,0,6.283185;;;"), Setting::default());
    let warning = only_fault(&tutorial);
    assert_eq!(summary(std::slice::from_ref(&warning)), ["3:54 warning looks-like-axis-angle"]);
    assert!(warning.help().unwrap().contains("--x-rotation axis-angle"));
    setting.models.x_rotation = XRotation::AxisAngle;
    assert_near(sample(&setting.faultless(&tutorial), "A", 0.25).rotation * Vec3::X, [0.0, 0.0, 1.0]);
}

#[test]
fn a_mirroring_frame_keeps_the_front_that_direct3d_shows() {
    let mirror = "FrameTransformMatrix { -1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }";
    let skin = r#"SkinWeights { "Mirror"; 3; 0,1,2; 1,1,1; IDENTITY }"#;
    let model = faultless::<Model>(text(&format!(
        "Mesh Shared {{ TRIANGLE }} Frame {{ {{Shared}} }} Frame Mirror {{ {mirror} {{Shared}} }} Mesh {{ TRIANGLE {skin} }}"
    )));
    assert_eq!(Vec::from_iter(triangles(&model).into_iter().map(facing)), [Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Z]);
    assert_eq!(model.meshes[model.parts[1].mesh].normals().unwrap(), [Vec3::NEG_Z; 3]);
}

#[test]
fn shear_and_a_scale_of_zero_survive() {
    for (rows, corner) in
        [("1,0,0,0, 2,1,0,0, 0,0,3,0", [2.0, 1.0, 0.0]), ("0,0,0,0, 0,0,2,0, 0,0,0,0", [0.0, 0.0, -2.0])]
    {
        let model = faultless::<Model>(text(&format!(
            "Frame {{ FrameTransformMatrix {{ {rows}, 0,0,0,1;; }} Mesh {{ TRIANGLE }} }}"
        )));
        assert_near(model.parts[0].matrix(model.skeleton().rest_matrices()).transform_point3(Vec3::Y), corner);
    }
}

#[test]
fn weights_are_the_four_heaviest_and_add_up() {
    let far = "FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 1000,0,0,1;; }";
    let frames: String =
        (0..5).map(|bone| format!("Frame B{bone} {{ {} }}", if bone > 0 { far } else { "" })).collect();
    let weights = [0.01, 0.3, 0.2, 0.2, 0.2].iter().enumerate();
    let skins: String =
        weights.map(|(bone, weight)| format!(r#"SkinWeights {{ "B{bone}"; 1; 0; {weight}; IDENTITY }}"#)).collect();
    let model = faultless::<Model>(text(&format!("{frames} Mesh {{ TRIANGLE {skins} }}")));
    let [weighted, unweighted, _] = triangles(&model)[0];
    assert!(weighted.abs_diff_eq(Vec3::X * 1000.0, 1e-3) && unweighted == Vec3::X, "{weighted} {unweighted}");
}

#[test]
fn declared_vertex_data_gives_normals_and_coordinates() {
    let one = 1_f32.to_bits();
    let data =
        format!("DeclData {{ 2; 2;0;3;0;, 15;0;5;0;; 12; {} }}", format!("0,{one},0,{};", 0x3800_3c00).repeat(3));
    let mesh = &faultless::<Model>(text(&format!("Mesh {{ TRIANGLE {data} }}"))).meshes[0];
    assert_eq!((mesh.normals().unwrap()[2], mesh.texture_coordinates().unwrap()[2]), (Vec3::Y, Vec2::new(1.0, 0.5)));
}

#[test]
fn textures_are_found_despite_backslashes_and_case_or_else_stood_in_for() {
    let setting =
        Setting::default().with("Art/Wood.png", png(&[[1, 2, 3, 255]])).with("stone.PNG", png(&[[4, 5, 6, 255]]));
    let textured = |name: &str| {
        let material = format!("Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFileName {{\n\"{name}\"; }} }}");
        text(&format!("Mesh {{ TRIANGLE MeshMaterialList {{ 1; 1; 0;; {material} }} }}"))
    };
    for (name, red) in
        [(r".\\art\\WOOD.png", 1), (r"art\wood.png", 1), (r"C:\\Documents\\Stone.png", 4), ("../up/stone.png", 4)]
    {
        let model = setting.faultless::<Model>(textured(name));
        assert_eq!(model.materials[0].base_texture.as_ref().unwrap().image.image.data()[0], red, "{name}");
    }
    for name in ["absent.png", "main"] {
        let (model, faults) = setting.load(textured(name));
        assert_eq!(summary(&faults), ["3:1 warning missing-texture"]);
        assert!(
            model.unwrap().get::<Model>().unwrap().materials[0].base_texture.as_ref().unwrap().image.is_placeholder
        );
    }
}

#[test]
fn each_fault_has_its_place() {
    for (body, fault) in [
        ("Mesh { 3; 0;0;0; 0;1;0; 1;0;0;\n1; 3;0,1,3; }", "3:10 error corrupt-file"),
        ("Mesh {\n4000000000; 0;0;0; }", "3:1 error corrupt-file"),
        ("Mesh { 1; 0;\nzero;0; 0; }", "3:1 error corrupt-file"),
        ("Frame A { {B} }\nFrame B { {A} }", "2:1 error cycle"),
        ("Frame A {\nFrame B {", "3:1 error corrupt-file"),
        ("Mesh { 3; 0;0;0; 0;1;0;\n1.#QNAN0;-1.#IND00;nan; 1; 3;0,1,2; }", "3:1 warning bad-value"),
        ("Mesh { TRIANGLE SkinWeights {\n\"Ghost\"; 1; 0; 1; IDENTITY } }", "3:1 warning missing-joint"),
        ("Mesh { TRIANGLE SkinWeights { \"A\"; 1;\n3; 1; IDENTITY } }", "3:1 error corrupt-file"),
        ("Mesh { TRIANGLE MeshMaterialList { 1; 1; 0;;\n{Paint} } }", "3:1 warning missing-resource"),
        ("AnimationSet { Animation {\n{Ghost} } }", "3:1 warning missing-joint"),
        ("Mesh { TRIANGLE\n3;0,1,2; }", "3:1 warning bad-value"),
    ] {
        assert_eq!(summary(&Setting::default().load(text(body)).1), [fault], "{body}");
    }
    assert!(
        only_fault(binary("Mesh { 1; 0.0;0.0;0.0; 1; 3;0,0,9; }", false)).location().unwrap().byte_offset().is_some()
    );
    let doubling: String = (0..60).map(|level| format!("Frame F{level} {{ {{F{0}}} {{F{0}}} }}", level + 1)).collect();
    assert_eq!(only_fault(text(&format!("{doubling} Frame F60 {{ }}"))).code(), Code::LIMIT);
    assert_eq!(only_fault(text(&"Frame {".repeat(100_000))).code(), Code::LIMIT);
}

#[test]
fn damage_never_panics() {
    for form in [text(WHOLE).into_bytes(), binary(WHOLE, true), compressed(&binary(WHOLE, false))] {
        survives_damage(&form);
        (4..form.len()).step_by(7).for_each(|length| _ = Setting::default().load(&form[..length]));
    }
}
