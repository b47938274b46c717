//! Shadows against rays that are traced here, pixel by pixel.
//!
//! Each light shines twice: in red with shadows and in green without, so that red by green is the share that arrives.

use kulisse::glam::{Affine3A, Quat, UVec2, Vec2, Vec3, vec3};
use serde_json::json;

use crate::support::*;

#[derive(Clone, Copy)]
enum Solid {
    /// Its centre and its sides. One without height is a plane that faces up.
    Box(Vec3, Vec3),
    Ball(Vec3, f32),
}

impl Solid {
    /// Where a ray enters it, and the normal there.
    fn hit(self, from: Vec3, way: Vec3) -> Option<(f32, Vec3)> {
        let (distance, normal) = match self {
            Self::Box(center, sides) => {
                let [a, b] = [-0.5, 0.5].map(|half| (center + sides * half - from) / way);
                let (enters, axis) = (a.min(b).max_element(), Vec3::AXES[a.min(b).max_position()]);
                (enters <= a.max(b).min_element()).then(|| (enters, -axis * way.signum()))?
            }
            Self::Ball(center, radius) => {
                let along = (center - from).dot(way);
                let distance = along - (radius * radius - (from + way * along).distance_squared(center)).sqrt();
                (distance, (from + way * distance - center) / radius)
            }
        };
        (distance > 0.0).then_some((distance, normal))
    }

    fn xml(self, unit: f32) -> String {
        let (tag, center, sides) = match self {
            Self::Box(center, sides) if sides.y == 0.0 => {
                (r#"PlaneGeometry angleX="-90deg""#, center, sides.with_y(sides.z))
            }
            Self::Box(center, sides) => ("CubeGeometry", center, sides),
            Self::Ball(center, radius) => ("SphereGeometry", center, Vec3::splat(2.0 * radius)),
        };
        format!("<{tag} {} {}/>", spelled("pos", center * unit), spelled("scaleFactor", sides * unit))
    }
}

fn spelled(name: &str, Vec3 { x, y, z }: Vec3) -> String {
    format!(r#"{name}X="{x}" {name}Y="{y}" {name}Z="{z}""#)
}

/// A place that looks along -Z after two turns, in degrees.
#[derive(Clone, Copy)]
struct Stand(Vec3, [f32; 2]);

impl Stand {
    fn world(self) -> Affine3A {
        let [down, left] = self.1.map(f32::to_radians);
        Affine3A::from_rotation_translation(Quat::from_rotation_y(left) * Quat::from_rotation_x(-down), self.0)
    }

    fn xml(self, placer: &str, unit: f32) -> String {
        let (position, [down, left]) = (spelled("pos", self.0 * unit), self.1);
        format!(r#"<Transform {position} angleY="{left}deg"><{placer} angleX="{}deg"/></Transform>"#, -down)
    }
}

type File = (&'static str, Vec<u8>);

#[derive(Clone)]
struct Set {
    size: UVec2,
    solids: Vec<Solid>,
    /// What draws in place of all solids but the first, and the files that it needs.
    stand_in: Option<(String, Vec<File>)>,
    eye: Stand,
    /// The width of the view, at the depth 1 if there is perspective.
    width: f32,
    has_perspective: bool,
    /// Of the camera, in the scene's units.
    range: [f32; 2],
    /// What one unit here is in the scene.
    unit: f32,
    light: &'static str,
    lamp: Stand,
    is_physical: bool,
}

impl Set {
    /// A wide floor with a crate, a ball, a floating slab and a distant tower.
    fn new(light: &'static str) -> Self {
        let solids = vec![
            Solid::Box(Vec3::ZERO, vec3(2000.0, 0.0, 2000.0)),
            Solid::Box(vec3(-2.0, 0.75, 0.0), Vec3::splat(1.5)),
            Solid::Ball(vec3(1.2, 1.0, 0.5), 1.0),
            Solid::Box(vec3(-0.3, 2.6, 2.5), vec3(1.0, 0.1, 0.7)),
            Solid::Box(vec3(-14.0, 5.0, -40.0), vec3(4.0, 10.0, 4.0)),
        ];
        let (eye, lamp) = (Stand(vec3(0.3, 5.0, 8.0), [28.0, 4.0]), Stand(vec3(-3.5, 5.0, 3.5), [48.0, -52.0]));
        let (width, range) = (1.3, [0.1, 1000.0]);
        Self {
            size: UVec2::new(320, 240),
            solids,
            stand_in: None,
            eye,
            width,
            has_perspective: true,
            range,
            unit: 1.0,
            light,
            lamp,
            is_physical: false,
        }
    }

    fn flattened(self) -> Self {
        Self {
            has_perspective: false,
            width: 10.0,
            range: [1.0, 1000.0],
            eye: Stand(vec3(3.0, 30.0, 30.0), [45.0, 4.0]),
            ..self
        }
    }

    fn render(&self) -> Picture {
        let (unit, [near, far]) = (self.unit, self.range);
        let (projection, width) =
            if self.has_perspective { ("PERSPECTIVE", self.width * near) } else { ("ORTHOGRAPHIC", self.width * unit) };
        let own = |solids: &[Solid]| solids.iter().map(|solid| solid.xml(unit)).collect::<String>();
        let casters = self.stand_in.as_ref().map_or_else(|| own(&self.solids[1..]), |(nodes, _)| nodes.clone());
        let twin = |name: &str, color: &str, casts: &str, nodes: &str| {
            let lamp = self.lamp.xml(&format!(r#"LightTransform lightId="{name}""#), unit);
            format!(
                r#"<Light id="{name}" {} diffuseColor="{color}" specularColor="0, 0, 0" castShadows="{casts}">
                     <Material programId="program" colorBufferMask="{name}">{nodes}</Material>
                   </Light>{lamp}"#,
                self.light
            )
        };
        let graph = format!(
            r#"<Graph><View id="view"/>
                 <Camera id="camera" viewId="view" projectionType="{projection}" fieldOfViewX="{width}"
                         nearPlane="{near}" farPlane="{far}"/>
                 <CameraState cameraId="camera"/>{} <{} id="program"/> {} {}
               </Graph>"#,
            self.eye.xml(r#"CameraTransform cameraId="camera""#, unit),
            if self.is_physical { "PbrProgram" } else { r#"FixedProgram lightingEnabled="yes""# },
            twin("RED", "0.9, 0, 0", "yes", &format!(r#"<Node id="all">{}{casters}</Node>"#, own(&self.solids[..1]))),
            twin("GREEN", "0, 0.9, 0", "no", r#"<Reference targetId="all"/>"#),
        );
        let mut files = vec![("main.xml", graph.as_bytes())];
        let desk = Desk::new();
        for (name, bytes) in self.stand_in.iter().flat_map(|(_, files)| files) {
            desk.write(format!("set.murlres/{name}"), bytes);
            files.extend(name.ends_with(".gltf").then_some((*name, &bytes[..])));
        }
        desk.package("set", &files).render(&format!("set.murlres --size {}x{} --time 0.5", self.size.x, self.size.y))
    }

    /// The solid at a place of the picture, and whether the light gets there. `None` where it would hardly show.
    fn trace(&self, pixel: Vec2) -> Option<(usize, bool)> {
        let (eye, aside) = (
            self.eye.world(),
            (pixel - self.size.as_vec2() / 2.0) * Vec2::new(1.0, -1.0) * self.width / self.size.x as f32,
        );
        let (from, way) =
            if self.has_perspective { (Vec3::ZERO, aside.extend(-1.0)) } else { (aside.extend(0.0), Vec3::NEG_Z) };
        let (from, way) = (eye.transform_point3(from), eye.transform_vector3(way).normalize());
        let hits = self.solids.iter().enumerate().filter_map(|(number, solid)| Some((number, solid.hit(from, way)?)));
        let (number, (distance, normal)) = hits.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        let point = from + way * distance;
        let (to_light, reach) = match self.light == SUN {
            true => (self.lamp.world().z_axis.into(), f32::INFINITY),
            false => (self.lamp.0 - point).normalize_and_length(),
        };
        let mut others = self.solids.iter().enumerate().filter(|(other, _)| *other != number);
        let is_blocked = others.any(|(_, solid)| solid.hit(point, to_light).is_some_and(|(far, _)| far < reach));
        let is_shown = normal.dot(to_light) > 0.1 && (number == 0 || self.stand_in.is_none());
        is_shown.then_some((number, !is_blocked))
    }

    /// Two pixels from an edge a pixel is on the right side of it, and at five it is all lit or all dark.
    #[track_caller]
    fn check(&self) {
        let (picture, [width, height]) = (self.render(), self.size.to_array().map(u32::cast_signed));
        let places = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let traced: Vec<_> = places().map(|(x, y)| self.trace(Vec2::new(x as f32, y as f32) + 0.5)).collect();
        let at = |x: i32, y: i32| traced[(y * width + x) as usize];
        let is_even = |x: i32, y: i32, radius: i32| {
            let square = (-radius..=radius).flat_map(|down| (-radius..=radius).map(move |across| (across, down)));
            square.filter(|(a, b)| a * a + b * b <= radius * radius).all(|(a, b)| at(x + a, y + b) == at(x, y))
        };
        let linear = |value: u8| {
            let stored = f32::from(value) / 255.0;
            if self.is_physical && stored > 0.04045 {
                ((stored + 0.055) / 1.055).powf(2.4)
            } else {
                stored / if self.is_physical { 12.92 } else { 1.0 }
            }
        };
        let (mut counts, mut wrong) = ([0; 3], Vec::new());
        for (x, y) in places().filter(|(x, y)| (5..width - 5).contains(x) && (5..height - 5).contains(y)) {
            let [red, green, _] = picture.at(x as usize, y as usize);
            let Some((_, is_lit)) = at(x, y).filter(|_| green > 20) else { continue };
            let share = linear(red) / linear(green);
            let error = (share - f32::from(u8::from(is_lit))).abs();
            counts[usize::from(is_lit)] += 1;
            counts[2] += usize::from((0.2..0.8).contains(&share));
            if error >= 0.5 && is_even(x, y, 2) || error > 0.03 && is_even(x, y, 5) {
                wrong.push((x, y, share));
            }
        }
        let name = format!("{}, perspective {}, physical {}", self.light, self.has_perspective, self.is_physical);
        assert!(wrong.is_empty(), "{name}: {} pixels, such as {:?}", wrong.len(), &wrong[..wrong.len().min(9)]);
        assert!(counts[0] > 800 && counts[1] > 8000 && counts[2] > 10, "{name}: dark, lit and filtered: {counts:?}");
    }
}

const SUN: &str = r#"type="DIRECTIONAL""#;
const SPOT: &str = r#"type="SPOT" spotCutoffAngle="50deg""#;
const POINT: &str = r#"type="POINT""#;

fn check_both_projections_and_programs(light: &'static str) {
    for is_physical in [false, true] {
        Set { is_physical, ..Set::new(light) }.check();
        Set { is_physical, ..Set::new(light).flattened() }.check();
    }
}

#[test]
fn the_sun_throws_shadows_where_geometry_puts_them() {
    check_both_projections_and_programs(SUN);
}

#[test]
fn a_spot_throws_shadows_where_geometry_puts_them() {
    check_both_projections_and_programs(SPOT);
}

#[test]
fn a_point_throws_shadows_where_geometry_puts_them() {
    check_both_projections_and_programs(POINT);
    Set { lamp: Stand(vec3(-0.4, 1.9, 0.9), [1.0, 0.0]), ..Set::new(POINT) }.check();
}

#[test]
fn a_large_picture_is_sharp_from_the_feet_to_the_horizon() {
    let mut set = Set { size: UVec2::new(1280, 720), eye: Stand(vec3(0.3, 3.0, 8.0), [16.0, 4.0]), ..Set::new(SUN) };
    set.solids
        .extend([20.0, 70.0, 200.0, 700.0].map(|far| Solid::Box(vec3(0.3, 0.04, -1.0) * far, Vec3::splat(far * 0.08))));
    Set { lamp: Stand(Vec3::ZERO, [25.0, -60.0]), ..set }.check();
}

#[test]
fn the_units_of_a_scene_do_not_matter() {
    Set { unit: 100.0, range: [400.0, 2500.0], eye: Stand(vec3(0.3, 9.0, 6.0), [55.0, 4.0]), ..Set::new(SUN) }.check();
    Set { unit: 32.0, range: [-5000.0, 5000.0], ..Set::new(SUN).flattened() }.check();
    Set { unit: 0.01, range: [0.001, 100.0], ..Set::new(POINT) }.check();
}

#[test]
fn neither_grazing_light_nor_a_long_lens_nor_a_distant_lamp_blurs_an_edge() {
    Set { lamp: Stand(Vec3::ZERO, [9.0, -110.0]), ..Set::new(SUN).flattened() }.check();
    Set { eye: Stand(vec3(0.0, 100.0, 200.0), [26.5, 0.0]), width: 0.05, ..Set::new(SUN) }.check();
    Set { lamp: Stand(vec3(-200.0, 200.0, 90.0), [2.0, 0.0]), ..Set::new(POINT) }.check();
}

/// A square from -1 to 1 in X and Z. Its `extra` members go into the file, its `primitive` ones into its primitive.
fn square(extra: serde_json::Value, primitive: serde_json::Value, node: serde_json::Value) -> Vec<u8> {
    let merged = |mut base: serde_json::Value, more: serde_json::Value| {
        more.as_object().unwrap().iter().for_each(|(name, value)| base[name] = value.clone());
        base
    };
    let view = |offset: usize, length: usize| json!({ "buffer": 0, "byteOffset": offset, "byteLength": length });
    let accessor = |view: usize, kind: &str, component: u32| json!({ "bufferView": view, "componentType": component, "type": kind, "count": 4 });
    let base = json!({
        "asset": { "version": "2.0" },
        "nodes": [merged(json!({ "mesh": 0 }), node), { "translation": [2, 0, 0] }],
        "meshes": [{ "primitives": [merged(json!({ "attributes": { "POSITION": 0 }, "mode": 5 }), primitive)] }],
        "accessors": [accessor(0, "VEC3", 5126), accessor(1, "VEC2", 5126), accessor(2, "VEC4", 5126), accessor(3, "VEC4", 5121)],
        "bufferViews": [view(0, 48), view(48, 32), view(80, 64), view(144, 16)],
        "buffers": [{ "uri": "numbers.bin", "byteLength": 160 }],
    });
    merged(base, extra).to_string().into_bytes()
}

#[test]
fn skinned_morphed_masked_and_mirrored_planes_cast_from_out_of_view_and_glass_does_not() {
    let corners = [[-1.0_f32, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
    let (positions, uvs) = (corners.map(|[x, z]| [x, 0.0, z]), corners.map(|corner| corner.map(|it| it.midpoint(1.0))));
    let numbers = [positions.as_flattened(), uvs.as_flattened(), [[1.0, 0.0, 0.0, 0.0]; 4].as_flattened(), &[0.0; 4]];
    let numbers: Vec<u8> = numbers.concat().into_iter().flat_map(f32::to_le_bytes).collect();
    let mut half = Vec::new();
    let mut encoder = png::Encoder::new(&mut half, 2, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.write_header().unwrap().write_image_data(&[255, 255, 255, 0]).unwrap();
    let masking = json!({
        "materials": [{ "alphaMode": "MASK", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0, "sampler": 0 }],
        "samplers": [{ "wrapS": 33071 }],
        "images": [{ "uri": "half.png" }],
    });
    let skinning = json!({ "attributes": { "POSITION": 0, "WEIGHTS_0": 2, "JOINTS_0": 3 } });
    let files = vec![
        ("numbers.bin", numbers),
        ("half.png", half),
        ("skinned.gltf", square(json!({ "skins": [{ "joints": [1] }] }), skinning, json!({ "skin": 0 }))),
        ("morphed.gltf", square(json!({}), json!({ "targets": [{ "POSITION": 0 }] }), json!({ "weights": [-0.5] }))),
        (
            "masked.gltf",
            square(masking, json!({ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }), json!({})),
        ),
    ];
    // They hang above the camera, which looks down as the sun does.
    let nodes = r#"<Transform posY="20">
        <Model modelResourceId="skinned" posX="-5" posZ="-2"/><Model modelResourceId="morphed" posZ="-2"/>
        <Model modelResourceId="masked" posX="3" posZ="-2"/><PlaneGeometry angleX="90deg" posX="-3" posZ="2"/>
        <PlaneGeometry angleX="-90deg" scaleFactorX="-2" posZ="2"/>
        <Material programId="program" blendMode="ALPHA"><CubeGeometry posX="3" posZ="2"/></Material>
      </Transform>"#;
    let patch = |x: f32, z: f32, width: f32, depth: f32| Solid::Box(vec3(x, 20.0, z), vec3(width, 0.0, depth));
    let set = Set::new(SUN).flattened();
    let shadows = [patch(-3.0, -2.0, 2.0, 2.0), patch(0.0, -2.0, 1.0, 1.0), patch(2.5, -2.0, 1.0, 2.0)];
    let solids = [&set.solids[..1], &shadows, &[patch(-3.0, 2.0, 1.0, 1.0), patch(0.0, 2.0, 2.0, 1.0)]].concat();
    let (eye, lamp) = (Stand(Vec3::Y * 9.0, [90.0, 7.0]), Stand(Vec3::ZERO, [89.5, 30.0]));
    Set { solids, stand_in: Some((nodes.to_owned(), files)), eye, lamp, ..set }.check();
}
