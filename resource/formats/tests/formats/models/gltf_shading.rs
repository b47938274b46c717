//! Tangents, flat normals and lights.

use std::f32::consts::{FRAC_PI_4, PI, TAU};
use std::sync::Arc;

use kulisse_resource::glam::{Vec3, Vec4};
use kulisse_resource::render::LightKind;
use kulisse_resource::{Mesh, Model};
use serde_json::{Value, json};

use super::assert_near;
use super::gltf::Gltf;
use crate::support::*;

/// Two unit squares that face +Z and share the edge at X = 0.
const WINGS: [[f32; 3]; 6] = [[-1., 0., 0.], [0., 0., 0.], [1., 0., 0.], [-1., 1., 0.], [0., 1., 0.], [1., 1., 0.]];
const WING_TRIANGLES: [u16; 12] = [0, 1, 4, 4, 3, 0, 1, 2, 5, 5, 4, 1];

fn imported(file: &Gltf, primitive: Value, material: Value) -> Arc<Mesh> {
    let root = file.json(json!({
        "meshes": [{ "primitives": [primitive] }],
        "materials": [material],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "flat.png" }],
    }));
    let setting = Setting::default().with("flat.png", png(&[[128, 128, 255, 255]]));
    setting.faultless::<Model>(root.to_string()).meshes[0].clone()
}

/// The wings, whose second coordinates have the image upright on the right one and mirrored on the left.
fn wings(material: Value, edit: impl FnOnce(&mut Gltf, &mut Value)) -> Arc<Mesh> {
    let mut file = Gltf::default();
    let mut attributes = json!({
        "POSITION": file.floats(3, WINGS.as_flattened()),
        "NORMAL": file.floats(3, &[0.0, 0.0, 1.0].repeat(6)),
        "TEXCOORD_0": file.floats(2, WINGS.map(|[x, y, _]| [y, x]).as_flattened()),
        "TEXCOORD_1": file.floats(2, WINGS.map(|[x, y, _]| [x.abs(), 1.0 - y]).as_flattened()),
    });
    edit(&mut file, &mut attributes);
    let indices = file.accessor(5123, 1, &WING_TRIANGLES);
    imported(&file, json!({ "attributes": attributes, "indices": indices, "material": 0 }), material)
}

fn corner_tangents(mesh: &Mesh) -> Vec<Vec4> {
    mesh.indices().iter().map(|&vertex| mesh.tangents().unwrap()[vertex as usize]).collect()
}

#[test]
fn tangents_follow_the_coordinates_of_the_normal_map_and_split_at_a_mirror() {
    let base = json!({ "baseColorTexture": { "index": 0 } });
    let mesh =
        wings(json!({ "pbrMetallicRoughness": base, "normalTexture": { "index": 0, "texCoord": 1 } }), |_, _| ());
    // On both sides the normal crossed with the tangent, times the sign, is +Y, where the top of the image lies.
    let [left, right] = [Vec4::new(-1.0, 0.0, 0.0, -1.0), Vec4::new(1.0, 0.0, 0.0, 1.0)];
    assert_eq!(corner_tangents(&mesh), [[left; 6], [right; 6]].concat());
    assert_eq!(mesh.positions().len(), 8);
    let corners = mesh.indices().iter().map(|&vertex| mesh.positions()[vertex as usize].to_array());
    assert!(corners.eq(WING_TRIANGLES.map(|vertex| WINGS[usize::from(vertex)])));

    let turned = wings(json!({ "normalTexture": { "index": 0 } }), |_, _| ());
    assert_eq!((corner_tangents(&turned), turned.positions().len()), (vec![Vec4::new(0.0, 1.0, 0.0, 1.0); 12], 6));
}

#[test]
fn tangents_are_made_only_where_they_are_needed_and_lacking() {
    let bumpy = || json!({ "normalTexture": { "index": 0 } });
    assert_eq!(wings(json!({}), |_, _| ()).tangents(), None);
    assert_eq!(wings(bumpy(), |_, attributes| attributes["TEXCOORD_0"] = Value::Null).tangents(), None);

    let give = |file: &mut Gltf, attributes: &mut Value| {
        attributes["TANGENT"] = file.floats(4, &[0.6, 0.8, 0.0, -1.0].repeat(6)).into();
    };
    assert_eq!(corner_tangents(&wings(bumpy(), give)), [Vec4::new(0.6, 0.8, 0.0, -1.0); 12]);
    // The specification has those of a mesh without normals ignored.
    let flat = wings(bumpy(), |file, attributes| {
        give(file, attributes);
        attributes["NORMAL"] = Value::Null;
    });
    assert_eq!(corner_tangents(&flat), [Vec4::new(0.0, 1.0, 0.0, 1.0); 12]);
}

#[test]
fn coordinates_without_area_or_bound_still_give_unit_tangents() {
    for spread in [0.0, 1e-30, 3e38] {
        let mesh = wings(json!({ "normalTexture": { "index": 0 } }), |file, attributes| {
            attributes["TEXCOORD_0"] =
                file.floats(2, WINGS.map(|[x, y, _]| [x * spread, y * spread]).as_flattened()).into();
        });
        assert!(corner_tangents(&mesh).iter().all(|it| it.truncate().is_normalized() && it.z == 0.0), "{spread}");
    }
}

#[test]
fn a_fan_that_would_take_too_long_is_left_without_tangents() {
    let fan = |spokes: u32| {
        let rim = (0..=spokes).map(|spoke| (spoke as f32 / spokes as f32 * TAU).sin_cos());
        let (points, mut file) = (Vec::from_iter([(0.0, 0.0)].into_iter().chain(rim)), Gltf::default());
        let attributes = json!({
            "POSITION": file.floats(3, &Vec::from_iter(points.iter().flat_map(|&(y, x)| [x, y, 0.0]))),
            "NORMAL": file.floats(3, &[0.0, 0.0, 1.0].repeat(points.len())),
            "TEXCOORD_0": file.floats(2, &Vec::from_iter(points.iter().flat_map(|&(y, x)| [x, -y]))),
        });
        let primitive = json!({ "attributes": attributes, "mode": 6, "material": 0 });
        imported(&file, primitive, json!({ "normalTexture": { "index": 0 } }))
    };
    assert_near(fan(256).tangents().unwrap()[0].truncate(), [1.0, 0.0, 0.0]);
    assert_eq!(fan(50_000).tangents(), None);
}

#[test]
fn flat_normals_follow_a_morph_target() {
    let mut file = Gltf::default();
    let tilt = file.floats(3, &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
    let primitive = json!({ "attributes": { "POSITION": file.strip() }, "mode": 5, "targets": [{ "POSITION": tilt }] });
    let posed = imported(&file, primitive, json!({})).posed(&[], &[1.0]).unwrap();
    let expected = Vec3::new(-1.0, 0.0, 1.0).normalize();
    posed.normals().unwrap().iter().for_each(|&normal| assert_near(normal, expected.into()));
}

fn lamps() -> Value {
    let at = |light: usize| json!({ "extensions": { "KHR_lights_punctual": { "light": light } } });
    json!({
        "asset": { "version": "2.0" },
        "extensionsRequired": ["KHR_lights_punctual"],
        "scenes": [{ "nodes": [0, 1, 2, 3] }],
        "nodes": [at(0), at(1), at(2), at(3), at(0)],
        "extensions": { "KHR_lights_punctual": { "lights": [
            { "name": "sun", "type": "directional", "color": [1, 0.5, 0], "intensity": 6, "range": 3 },
            { "type": "point", "range": 7 },
            { "type": "spot", "spot": { "innerConeAngle": 0.25, "outerConeAngle": 0.5 } },
            { "type": "spot", "spot": {} },
        ] } },
    })
}

pub(super) fn lamps_file() -> String {
    lamps().to_string()
}

#[test]
fn the_lights_of_the_scene_are_read_in_our_units() {
    let model = faultless::<Model>(lamps_file());
    assert!(model.lights.iter().map(|it| it.node.index()).eq(0..4));
    let [sun, bulb, spot, plain] = [0, 1, 2, 3].map(|index| model.lights[index].light);
    assert_eq!((&*model.lights[0].name, sun.kind, sun.reach()), ("sun", LightKind::Directional, f32::INFINITY));
    assert_near(Vec4::from(sun.diffuse).truncate(), [6.0 / PI, 3.0 / PI, 0.0]);
    assert_eq!((bulb.kind, bulb.attenuation, bulb.range, bulb.diffuse.g), (LightKind::Point, Vec3::Z, 7.0, 1.0 / PI));
    assert_eq!((spot.kind, spot.spot_inner, spot.spot_cutoff, spot.range), (LightKind::Spot, 0.25, 0.5, f32::INFINITY));
    assert_eq!((plain.spot_inner, plain.spot_cutoff), (0.0, FRAC_PI_4));

    for (pointer, value, words) in [
        ("/nodes/1/extensions/KHR_lights_punctual/light", json!(4), "there are 4 lights"),
        ("/extensions/KHR_lights_punctual/lights/1/type", json!("area"), "one of directional, point, spot"),
        ("/extensions", Value::Null, "the file has no lights"),
    ] {
        let mut root = lamps();
        *root.pointer_mut(pointer).unwrap() = value;
        assert!(only_fault(root.to_string()).message().contains(words), "{pointer}");
    }
}
