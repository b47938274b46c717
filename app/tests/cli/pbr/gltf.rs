//! A glTF file with no set-up.

use std::f32::consts::PI;

use serde_json::{Value, json};

use super::*;

/// Two squares that fill the left and the right half of what the camera `0` sees. The right one has its image mirrored.
fn desk(material: Value, light: Option<Value>) -> Desk {
    let corners = [[-1.0_f32, -1.0], [0.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [0.0, 1.0], [1.0, 1.0]];
    let corners = [0, 1, 4, 4, 3, 0, 1, 2, 5, 5, 4, 1].map(|vertex| corners[vertex]);
    let floats = corners.iter().flat_map(|&[x, y]| [x, y, 0.0, 0.0, 0.0, 1.0, 1.0 - x.abs(), 0.5 - y / 2.0]);
    let accessor =
        |kind, at| json!({ "bufferView": 0, "byteOffset": at, "componentType": 5126, "type": kind, "count": 12 });
    let lens = json!({ "xmag": 1, "ymag": 1, "znear": 1, "zfar": 9 });
    let mut gltf = json!({
        "asset": { "version": "2.0" },
        // The last stands in front, and its -Z is turned by 45° about Y.
        "nodes": [{ "mesh": 0 }, { "camera": 0, "translation": [0, 0, 5] }, { "translation": [0, 0, 2], "rotation": [0, 0.382_683, 0, 0.923_880] }],
        "cameras": [{ "type": "orthographic", "orthographic": lens }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2 }, "material": 0 }] }],
        "materials": [material],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "lean.png" }],
        "accessors": [accessor("VEC3", 0), accessor("VEC3", 12), accessor("VEC2", 24)],
        "bufferViews": [{ "buffer": 0, "byteLength": 384, "byteStride": 32 }],
        "buffers": [{ "uri": "it.bin", "byteLength": 384 }],
    });
    if let Some(light) = light {
        gltf["extensions"] = json!({ "KHR_lights_punctual": { "lights": [light] } });
        gltf["nodes"][2]["extensions"] = json!({ "KHR_lights_punctual": { "light": 0 } });
    }
    let desk = Desk::new();
    desk.write("it.gltf", gltf.to_string()).write("it.bin", Vec::from_iter(floats.flat_map(f32::to_le_bytes)));
    desk.write("lean.png", row(&[LEANING])).write("night.png", row(&[[0, 0, 0, 255]; 2]));
    desk
}

/// Khronos PBR Neutral, for a grey.
fn neutral(light: f32) -> f32 {
    let lowered = if light < 0.08 { 6.25 * light * light } else { light - 0.04 };
    if lowered < 0.76 { lowered } else { 1.0 - 0.24 * 0.24 / (lowered - 0.52) }
}

#[test]
fn emission_beyond_white_is_exposed_and_tone_mapped() {
    let strength = json!({ "KHR_materials_emissive_strength": { "emissiveStrength": 4 } });
    let desk = desk(json!({ "emissiveFactor": [0.5, 0.5, 0.5], "extensions": strength }), None);
    for (options, light) in [("", 2.0), ("--exposure 0.25", 0.5)] {
        let picture = desk.render(&format!("it.gltf --size 16x16 --environment night.png {options}"));
        picture.assert_near(8, 8, [encoded(neutral(light)); 3]);
    }
    let beside = |options: &str| desk.render(&format!("it.gltf --size 96x32 {options}")).at(29, 16);
    assert!(beside("") == BLACK && beside("--bloom 1")[1] > 20);
}

#[test]
fn a_metal_is_lit_by_the_studio_and_an_unlit_model_keeps_its_colour() {
    let mirror = desk(json!({ "pbrMetallicRoughness": { "roughnessFactor": 0 } }), None);
    for camera in ["", "--camera 0"] {
        assert!(mirror.render(&format!("it.gltf --size 16x16 {camera}")).at(6, 6)[1] > 80, "{camera}");
    }
    let surface = json!({ "baseColorTexture": { "index": 0 } });
    let unlit = desk(json!({ "pbrMetallicRoughness": surface, "extensions": { "KHR_materials_unlit": {} } }), None);
    assert_eq!(unlit.render("it.gltf --size 16x16").at(6, 6), LEANING[..3]);
}

#[test]
fn the_light_from_the_camera_is_left_out_for_a_model_with_lights() {
    let grey = json!({ "pbrMetallicRoughness": { "metallicFactor": 0, "baseColorFactor": [0.4, 0.4, 0.4, 1] } });
    let brightness = |light| light_of(desk(grey.clone(), light).render("it.gltf --size 8x8 --camera 0").at(2, 4)[1]);
    let (with, without) = (brightness(None), brightness(Some(json!({ "type": "point", "intensity": 0 }))));
    assert!(without > 0.2 && (1.05..1.35).contains(&(with / without)), "{with} {without}");
}

#[test]
fn a_mirrored_normal_map_leans_the_other_way() {
    let bumpy = json!({ "pbrMetallicRoughness": { "metallicFactor": 0 }, "normalTexture": { "index": 0 } });
    let desk = desk(bumpy, Some(json!({ "name": "sun", "type": "directional", "intensity": 1.6 })));
    desk.run("convert it.gltf -o it.kmodel").succeeds_quietly();
    for file in ["it.gltf", "it.kmodel"] {
        let picture = desk.render(&format!("{file} --size 16x16 --camera 0 --environment night.png"));
        for (x, lean) in [(4, 0.5), (12, -0.5)] {
            // The light comes from (1, 0, 1) / √2.
            let expected = neutral(1.6 / PI * (lean + 0.5_f32.sqrt()) * 0.5_f32.sqrt());
            let found = light_of(picture.at(x, 8)[1]);
            assert!((found - expected).abs() < 0.02, "{file} has {found} at {x}, not {expected}");
        }
        let lights = &desk.run(&format!("info {file} --json")).json()["lights"];
        let sun = json!({ "name": "sun", "node": "node2", "type": "directional", "intensity": [1.6, 1.6, 1.6], "range": null });
        assert_eq!(*lights, json!([sun]));
    }
}
