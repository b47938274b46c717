use std::f32::consts::FRAC_PI_2;

use base64::prelude::*;
use kulisse_formats::ImageFile;
use kulisse_resource::glam::{Quat, Vec2, Vec3};
use kulisse_resource::render::{Filter, Wrap};
use kulisse_resource::{AlphaMode, Code, Lens, Model, Shading, Topology};
use serde_json::{Value, json};

use super::{assert_near, facing, sample, triangles};
use crate::support::*;

/// Collects accessors, each with a view of its own.
#[derive(Default)]
pub(super) struct Gltf {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Gltf {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }));
        self.bytes.extend(bytes);
        self.views.len() - 1
    }

    pub(super) fn accessor<T: bytemuck::Pod>(&mut self, component: u32, width: usize, values: &[T]) -> usize {
        let (view, kind) = (
            self.view(bytemuck::cast_slice(values)),
            ["SCALAR", "VEC2", "VEC3", "VEC4"].get(width - 1).unwrap_or(&"MAT4"),
        );
        self.accessors.push(
            json!({ "bufferView": view, "componentType": component, "type": kind, "count": values.len() / width }),
        );
        self.accessors.len() - 1
    }

    pub(super) fn floats(&mut self, width: usize, values: &[f32]) -> usize {
        self.accessor(5126, width, values)
    }

    /// A zigzag, whose first triangle faces +Z.
    pub(super) fn strip(&mut self) -> usize {
        self.floats(3, &[0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 0.0])
    }

    /// Without nodes of its own, one shows the first mesh.
    pub(super) fn json(&self, mut root: Value) -> Value {
        let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&self.bytes));
        (root["asset"], root["buffers"]) =
            (json!({ "version": "2.0" }), json!([{ "uri": uri, "byteLength": self.bytes.len() }]));
        (root["bufferViews"], root["accessors"]) = (self.views.clone().into(), self.accessors.clone().into());
        root.as_object_mut().unwrap().entry("nodes").or_insert(json!([{ "mesh": 0 }]));
        root
    }

    fn with_primitive(&self, primitive: Value) -> Value {
        self.json(json!({ "meshes": [{ "primitives": [primitive] }] }))
    }

    fn glb(&self, mut root: Value) -> Vec<u8> {
        root["buffers"][0]["uri"] = Value::Null;
        let chunk = |kind: &[u8], payload: &[u8]| [&words(&[payload.len() as u32])[..], kind, payload].concat();
        let chunks = [chunk(b"JSON", root.to_string().as_bytes()), chunk(b"BIN\0", &self.bytes)].concat();
        [&b"glTF"[..], &words(&[2, 12 + chunks.len() as u32]), &chunks].concat()
    }
}

/// A skinned and morphed strip with clips, a camera and extras.
fn character() -> (Gltf, Value) {
    let mut file = Gltf::default();
    let (positions, joints) = (file.strip(), file.accessor(5121, 4, &[0_u8, 1, 0, 0].repeat(4)));
    let weights = file.accessor(5121, 4, &[100_u8, 100, 0, 0].repeat(4));
    file.accessors[weights]["normalized"] = true.into();
    let (bulge, times) = (file.floats(3, &[0.0, 0.0, 2.0].repeat(4)), file.floats(1, &[0.0, 2.0]));
    let moves =
        file.floats(3, &[9.0, 9.0, 9.0, 0.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 9.0, 9.0, 9.0]);
    let turns = file.accessor(5122, 4, &[0_i16, 0, 0, 32767, 0, 0, -32767, 0]);
    file.accessors[turns]["normalized"] = true.into();
    let shares = file.floats(1, &[0.0, 1.0, 1.0, 0.5]);
    let channel = |sampler: usize, node: usize, path: &str| json!({ "sampler": sampler, "target": { "node": node, "path": path } });
    let root = file.json(json!({
        "scene": 0,
        "scenes": [{ "nodes": [0, 2, 3], "extras": { "level": 3 } }],
        "nodes": [
            { "name": "body", "mesh": 0, "skin": 0, "translation": [50, 0, 0], "extras": { "health": 7 } },
            { "name": "bone", "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 4, 0, 1] },
            { "name": "bone", "children": [1] },
            { "camera": 0 },
            { "name": "unused", "mesh": 0 },
        ],
        "skins": [{ "joints": [2, 1] }],
        "cameras": [{ "name": "eye", "type": "perspective", "perspective": { "yfov": 0.5, "znear": 2 } }],
        "meshes": [{
            "weights": [0.25],
            "extras": { "targetNames": ["bulge", "none"] },
            "primitives": [{
                "mode": 5,
                "attributes": { "POSITION": positions, "JOINTS_0": joints, "WEIGHTS_0": weights },
                "targets": [{ "POSITION": bulge }, {}],
            }],
        }],
        "animations": [{
            "samplers": [
                { "input": times, "output": moves, "interpolation": "CUBICSPLINE" },
                { "input": times, "output": turns, "interpolation": "STEP" },
                { "input": times, "output": shares },
            ],
            "channels": [channel(0, 2, "translation"), channel(1, 2, "rotation"), channel(2, 0, "weights")],
        }],
    }));
    (file, root)
}

pub(super) fn character_file() -> String {
    character().1.to_string()
}

#[test]
fn a_character_has_its_skin_morphs_clip_camera_and_extras() {
    let model = faultless::<Model>(character_file());
    assert!(
        model.skeleton().joints().iter().map(|joint| &joint.name).eq(["body", "bone", "bone#2", "node3", "unused"])
    );
    // The node of a skinned mesh does not move it.
    let bounds = model.bounds().unwrap();
    assert_eq!((model.parts.len(), bounds.min, bounds.max), (1, Vec3::Y * 2.0, Vec3::new(1.0, 3.0, 0.0)));
    let (body, targets) = (model.parts[0].node, model.meshes[0].morph_targets());
    assert_eq!((&model.skeleton()[body].morph_weights, &*targets[0].name), (&vec![0.25, 0.0], "bulge"));
    assert_eq!(
        model.posed(&model.parts[0], model.skeleton().rest_matrices(), &[0.25, 0.0]).unwrap().bounds().min.z,
        0.5
    );

    let halfway = sample(&model, "bone", 1.0);
    assert_eq!((halfway.translation, halfway.rotation), (Vec3::X * 1.25, Quat::IDENTITY));
    assert_near(sample(&model, "bone", 2.0).rotation * Vec3::X, [-1.0, 0.0, 0.0]);
    let weights = model.rig.clips()[0].tracks()[0].morph_weights.iter().flatten();
    assert!(weights.map(|keys| keys.sample(1.0)).eq([0.5, 0.75]));

    let camera = &model.cameras[0];
    assert_eq!(
        (&*camera.name, camera.lens, camera.near, camera.far),
        ("eye", Lens::Perspective(0.5), 2.0, f32::INFINITY)
    );
    assert_eq!([model.extras_of(body), model.extras_of(None)], [Some(r#"{"health":7}"#), Some(r#"{"level":3}"#)]);
}

#[test]
fn every_container_gives_the_same_model() {
    let ((file, root), model) = (character(), faultless::<Model>(character_file()));
    let mut beside = root.clone();
    beside["buffers"][0]["uri"] = "my%20data.bin".into();
    assert_eq!(
        Setting::default().with("my data.bin", &file.bytes).faultless::<Model>(format!("\u{feff}{beside:#}")),
        model
    );
    assert_eq!(faultless::<Model>(file.glb(root)), model);
}

#[test]
fn every_primitive_mode_makes_its_faces() {
    let mut file = Gltf::default();
    let attributes = json!({ "POSITION": file.strip(), "NORMAL": file.floats(3, &[0.0, 0.0, 1.0].repeat(4)) });
    let expected: [(Topology, &[u32]); 7] = [
        (Topology::Points, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3]),
        (Topology::Triangles, &[0, 1, 2]),
        (Topology::Triangles, &[0, 1, 2, 1, 3, 2]),
        (Topology::Triangles, &[0, 1, 2, 0, 2, 3]),
    ];
    for (mode, expected) in expected.into_iter().enumerate() {
        let model =
            faultless::<Model>(file.with_primitive(json!({ "attributes": attributes, "mode": mode })).to_string());
        assert_eq!((model.meshes[0].topology(), model.meshes[0].indices()), expected);
    }
}

#[test]
fn quantised_interleaved_and_sparse_positions_are_read() {
    let mut file = Gltf::default();
    let positions = file.accessor(5120, 4, &[0_i8, 0, 0, 99, 127, 0, 0, 99, 0, 0, 0, 99]);
    let (places, values) = (file.view(&[2]), file.view(&[0, 128, 0]));
    file.views[0]["byteStride"] = 4.into();
    (file.accessors[0]["type"], file.accessors[0]["normalized"]) = ("VEC3".into(), true.into());
    file.accessors[0]["sparse"] = json!({ "count": 1, "indices": { "bufferView": places, "componentType": 5121 }, "values": { "bufferView": values } });
    let model = faultless::<Model>(file.with_primitive(json!({ "attributes": { "POSITION": positions } })).to_string());
    assert_eq!(triangles(&model), [[Vec3::ZERO, Vec3::X, Vec3::NEG_Y]]);
    assert_eq!(model.meshes[0].normals().unwrap(), [Vec3::NEG_Z; 3]);
}

#[test]
fn a_material_has_its_textures_samplers_and_transform() {
    let mut file = Gltf::default();
    let [first, second] = [0.0, 0.5].map(|value| file.floats(2, &[value; 8]));
    let primitive = json!({ "material": 0, "mode": 5, "attributes": { "POSITION": file.strip(), "TEXCOORD_0": first, "TEXCOORD_1": second } });
    let [webp, ktx2] = [(ImageFile::Webp, 7), (ImageFile::Ktx2, 9)]
        .map(|(kind, red)| written(&picture(1, 1, |_, _| [red, 0, 0, 255]), kind));
    let webp = file.view(&webp);
    let transform = json!({ "offset": [3, 0], "rotation": FRAC_PI_2, "scale": [2, 1], "texCoord": 1 });
    let root = file.json(json!({
        "extensionsRequired": ["EXT_texture_webp", "KHR_texture_basisu", "KHR_texture_transform"],
        "meshes": [{ "primitives": [primitive] }],
        "materials": [{
            "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0, 0],
            "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 3 }, "VENDOR_unknown": {} },
            "pbrMetallicRoughness": { "roughnessFactor": 0.5, "baseColorTexture": { "index": 0, "extensions": { "KHR_texture_transform": transform } } },
            "normalTexture": { "index": 1, "scale": 2 },
        }],
        "textures": [
            { "sampler": 0, "source": 1, "extensions": { "EXT_texture_webp": { "source": 0 } } },
            { "extensions": { "KHR_texture_basisu": { "source": 1 } } },
        ],
        "samplers": [{ "magFilter": 9728, "minFilter": 9729, "wrapS": 33648 }],
        "images": [{ "bufferView": webp }, { "uri": "art/bumps.ktx2" }],
    }));
    let model = Setting::default().with("art/bumps.ktx2", ktx2).faultless::<Model>(root.to_string());
    let (material, colors) = (&model.materials[0], model.materials[0].parameters);
    assert_eq!(
        (material.shading, material.alpha, material.alpha_cutoff),
        (Shading::MetallicRoughness, AlphaMode::Mask, 0.25)
    );
    assert_eq!((colors.metallic, colors.roughness, colors.emissive.r, material.normal_scale), (1.0, 0.5, 3.0, 2.0));
    assert!(
        material
            .textures()
            .map(|it| (it.image.image.data()[0], it.uses_second_coordinates))
            .eq([(7, false), (9, true)])
    );
    let base = material.base_texture.as_ref().unwrap();
    assert_eq!(
        (base.sampler.magnify, base.has_mipmaps, base.sampler.wrap_x, base.sampler.wrap_y),
        (Filter::Nearest, false, Wrap::MirroredRepeat, Wrap::Repeat)
    );
    assert_near(base.transform.transform_point2(Vec2::X).extend(0.0), [3.0, -2.0, 0.0]);
    assert_eq!(model.meshes[0].texture_coordinates().unwrap()[0], Vec2::splat(0.5));
}

#[test]
fn meshopt_streams_decode_to_what_was_packed() {
    let model = faultless::<Model>(include_bytes!("hills.glb"));
    let (all, height) = (triangles(&model), |at: Vec3| (at.x / 3.0).sin() * (at.z / 4.0).cos());
    assert!(all.len() == 800 && all.iter().flatten().all(|&corner| (corner.y - height(corner)).abs() < 0.005));
    // Seen from above, each is half of a cell, and they share no cell's half.
    let half_cell = |[a, b, c]: [Vec3; 3]| ((b - a).cross(c - a).y - 1.0).abs() < 0.01;
    let middles: std::collections::HashSet<_> =
        all.iter().map(|[a, b, c]| [(a + b + c).x, (a + b + c).z].map(|it| it.round() as u32)).collect();
    assert!(all.iter().copied().all(half_cell) && middles.len() == 800);
    for (mesh, triangle) in model.meshes.iter().flat_map(|mesh| mesh.triangles().iter().map(move |it| (mesh, it))) {
        let normal = mesh.normals().unwrap()[triangle[0] as usize];
        assert!(
            normal.dot(facing(triangle.map(|vertex| mesh.positions()[vertex as usize]))) > 0.99
                && normal.length() < 1.01
        );
    }
    let lines = model.meshes.iter().find(|mesh| mesh.topology() == Topology::Lines).unwrap();
    let steps = lines
        .indices()
        .chunks(2)
        .map(|line| lines.positions()[line[1] as usize].x - lines.positions()[line[0] as usize].x);
    assert!(lines.indices().len() == 40 && steps.into_iter().all(|step| (step / (16383.0 / 20.0) - 1.0).abs() < 0.01));
    for time in [0.0, 0.5, 1.5, 2.0] {
        let found = sample(&model, "hills", time);
        assert!(
            (found.translation.y - time * time).abs() < 1e-3
                && found.rotation.angle_between(Quat::from_rotation_y(time * time)) < 5e-3
        );
    }
}

#[test]
fn a_required_extension_that_we_lack_is_refused_by_name() {
    let error =
        only_fault("{\"asset\": {\"version\": \"2.0\"},\n\"extensionsRequired\": [\"KHR_draco_mesh_compression\"]}");
    assert!(error.message().contains("`KHR_draco_mesh_compression`"));
    assert_eq!(summary(&[error]), ["2:24 error unsupported"]);
    assert_eq!(
        summary(&[only_fault("{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [{\"scale\": [NaN]}]}")]),
        ["2:22 error corrupt-file"]
    );
}

#[test]
fn each_fault_names_its_value_and_its_line() {
    let (mut file, _) = character();
    let (nan, beyond) = (file.floats(3, &[f32::NAN; 12]), file.accessor(5121, 1, &[0_u8, 1, 4]));
    for (pointer, value, code, words) in [
        ("/meshes/0/primitives/0/attributes/POSITION", json!(nan), Code::CORRUPT_FILE, "element 0 is NaN"),
        (
            "/meshes/0/primitives/0",
            json!({ "attributes": { "POSITION": 0 }, "indices": beyond }),
            Code::CORRUPT_FILE,
            "the index 4 names no vertex",
        ),
        ("/accessors/0/count", json!(4_000_000_000_u32), Code::CORRUPT_FILE, "in `accessors[0]`: 4000000000 elements"),
        (
            "/accessors/0",
            json!({ "componentType": 5126, "type": "VEC3", "count": 4_000_000_000_u32 }),
            Code::LIMIT,
            "limit",
        ),
        ("/nodes/2/children/0", json!(2), Code::CYCLE, "node 2 is its own ancestor"),
        ("/skins/0/joints/1", json!(9), Code::CORRUPT_FILE, "in `skins[0].joints[1]`: the index 9"),
        ("/skins/0/joints", json!([2]), Code::CORRUPT_FILE, "names the joint 1"),
        ("/nodes/0/translation", json!([1e60, 0, 0]), Code::CORRUPT_FILE, "finite"),
        ("/buffers/0/uri", json!("absent.bin"), Code::UNREADABLE_FILE, "absent.bin"),
    ] {
        let mut root = file.json(character().1);
        *root.pointer_mut(pointer).unwrap() = value;
        let error = only_fault(format!("{root:#}"));
        assert!(error.code() == code && error.message().contains(words), "{error}");
        assert!(error.location().unwrap().line_and_column().is_some_and(|(line, _)| line > 1), "{error}");
    }
}

#[test]
fn damage_never_panics() {
    let (file, root) = character();
    survives_damage(&file.glb(root));
    survives_damage(include_bytes!("hills.glb"));
}
