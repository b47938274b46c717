//! The test models of Khronos, each held against what its authors call a pass.

use std::f32::consts::{FRAC_PI_2, PI};

use kulisse::glam::{Quat, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use kulisse::graph::{NodeBuilder, NodeId, Scene, Value};
use kulisse::render_vk::VulkanRenderer;
use kulisse::resource::Image;

use crate::files;
use crate::pictures::with_renderer;

const SIDE: u32 = 240;

/// A model before an orthographic camera that looks along -Z, in the studio or under a directional light.
struct Stage {
    scene: Scene,
    model: NodeId,
    center: Vec2,
    width: f32,
}

impl Stage {
    fn new(path: &str, center: [f32; 2], width: f32) -> Self {
        let (mut scene, node, center) = (Scene::new(), NodeBuilder::new, Vec2::from(center));
        let content = kulisse::Files::new().read(files::path(&format!("gltf/{path}")));
        let model = Value::Resource(scene.library_mut().insert_resource("it", content.resource().unwrap().clone()));
        let view = scene.spawn(scene.root(), &node("View")).unwrap();
        let camera = node("OrthographicCamera").with("viewId", view).with("fieldOfViewX", width).with("nearPlane", -9);
        let camera = scene.spawn(view, &camera.with("farPlane", 9)).unwrap();
        let placement = node("CameraTransform").with("cameraId", camera).with("posX", center.x).with("posY", center.y);
        scene.spawn(view, &placement).unwrap();
        let model = scene.spawn(camera, &node("Model").with("modelResourceId", model)).unwrap();
        Self { scene, model, center, width }
    }

    /// Returns the node that places the light, which shines along -Z.
    fn add_sun(&mut self) -> NodeId {
        let root = self.scene.root();
        let sun = self.scene.spawn(root, &NodeBuilder::new("Light").with("type", "DIRECTIONAL")).unwrap();
        self.scene.spawn(root, &NodeBuilder::new("LightTransform").with("lightId", sun)).unwrap()
    }

    fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.scene.set_attribute(self.model, name, value).unwrap();
    }

    fn draw(&mut self, renderer: &mut VulkanRenderer) -> Picture {
        renderer.resize(UVec2::splat(SIDE)).unwrap();
        self.scene.update(0.0);
        let image = kulisse::render_image(&mut self.scene, renderer).unwrap();
        Picture { image, center: self.center, step: self.width / SIDE as f32 }
    }
}

/// It is read by places in the world.
struct Picture {
    image: Image,
    center: Vec2,
    /// The side of a pixel.
    step: f32,
}

impl Picture {
    /// From 0 to 255.
    fn at(&self, place: Vec2) -> Vec3 {
        let pixel = ((place - self.center) * Vec2::new(1.0, -1.0) / self.step + SIDE as f32 / 2.0).as_uvec2();
        Vec4::from(self.image.data().as_chunks::<4>().0[(pixel.y * SIDE + pixel.x) as usize].map(f32::from)).truncate()
    }

    /// The offsets of the pixels in a square from its middle.
    fn square(&self, half_side: f32) -> impl Iterator<Item = Vec2> + Clone + use<> {
        let (count, step) = ((half_side / self.step) as i32, self.step);
        (-count..count).flat_map(move |y| (-count..count).map(move |x| (Vec2::new(x as f32, y as f32) + 0.5) * step))
    }
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn difference(a: Vec3, b: Vec3) -> f32 {
    (a - b).abs().element_sum() / 3.0
}

/// Which of red, green and blue are strong.
fn hue(color: Vec3) -> [bool; 3] {
    color.cmpgt(Vec3::splat(110.0)).into()
}

/// The numbers of an accessor of `InterpolationTest`, read without the engine.
fn floats(root: &serde_json::Value, accessor: &serde_json::Value) -> Vec<f32> {
    let index = |value: &serde_json::Value| value.as_u64().unwrap_or(0) as usize;
    let view = &root["bufferViews"][index(&root["accessors"][index(accessor)]["bufferView"])];
    let bytes = files::bytes("gltf/InterpolationTest/interpolation_test.bin");
    let (words, _) = bytes[index(&view["byteOffset"])..][..index(&view["byteLength"])].as_chunks();
    words.iter().copied().map(f32::from_le_bytes).collect()
}

/// A sampler's value, by appendix C of the specification.
fn interpolated(root: &serde_json::Value, sampler: &serde_json::Value, is_rotation: bool, time: f32) -> Vec4 {
    let (times, numbers) = (floats(root, &sampler["input"]), floats(root, &sampler["output"]));
    let padded = |key: &[f32]| Vec4::from(std::array::from_fn(|at| key.get(at).copied().unwrap_or(0.0)));
    let values = Vec::from_iter(numbers.chunks(if is_rotation { 4 } else { 3 }).map(padded));
    let key = times.iter().rposition(|&start| start <= time).unwrap();
    let length = times[key + 1] - times[key];
    let t = (time - times[key]) / length;
    match sampler["interpolation"].as_str().unwrap() {
        "STEP" => values[key],
        "LINEAR" if is_rotation => Quat::from_vec4(values[key]).slerp(Quat::from_vec4(values[key + 1]), t).into(),
        "LINEAR" => values[key].lerp(values[key + 1], t),
        _ => {
            let [from, leaving, arriving, to] = [1, 2, 3, 4].map(|offset| values[3 * key + offset]);
            from + (to - from) * (3.0 * t * t - 2.0 * t.powi(3))
                + (leaving * (t.powi(3) - 2.0 * t * t + t) + arriving * (t.powi(3) - t * t)) * length
        }
    }
}

corpus_tests! {
    /// Each real bump has a mapped one 0.32 to its right, whose image lies at another angle in each row.
    fn the_mapped_bumps_of_normal_tangent_test_shade_as_the_real_ones_from_both_sides() {
        let mut stage = Stage::new("NormalTangentTest/NormalTangentTest.glb", [0.0; 2], 2.4);
        let sun = stage.add_sun();
        stage.scene.set_attribute(sun, "angleY", "50deg").unwrap();
        stage.scene.spawn(sun, &NodeBuilder::new("Environment")).unwrap();
        let [front, back] = with_renderer(&[], |renderer| {
            [0.0, PI].map(|angle| {
                stage.set("angleY", angle);
                stage.draw(renderer)
            })
        });
        for (picture, side) in [(front, Vec2::ONE), (back, Vec2::new(-1.0, 1.0))] {
            for (x, y) in [-0.96, -0.16, 0.64].into_iter().flat_map(|x| [-0.8, -0.4, 0.0, 0.4, 0.8].map(|y| (x, y))) {
                let [real, mapped] = [x, x + 0.32].map(|x| Vec2::new(x, y) * side);
                let disc = picture.square(0.07).filter(|offset| offset.length() < 0.07);
                let off_by = |flip: [f32; 2]| {
                    let pair = |offset: Vec2| (picture.at(real + offset), picture.at(mapped + offset * Vec2::from(flip)));
                    mean(disc.clone().map(pair).map(|(a, b)| difference(a, b)))
                };
                // The others are what a wrong sign of the tangent or the bitangent would give.
                let [right, across, upturned] = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0]].map(off_by);
                assert!(right < 9.0 && right < across.min(upturned) / 2.0, "at {real}: {right}, {across}, {upturned}");
            }
        }
    }

    /// The first square of each row is the test, and the second a sample of a pass.
    fn every_row_of_texture_settings_test_shows_its_sample_of_a_pass() {
        let mut stage = Stage::new("TextureSettingsTest/TextureSettingsTest.glb", [1.5, -1.1], 8.4);
        stage.add_sun();
        let picture = with_renderer(&[], |renderer| stage.draw(renderer));
        for y in [-4.715, -3.678, -2.641, -1.604, -0.57, 0.467, 1.52, 2.545] {
            let hues = |x: f32| Vec::from_iter(picture.square(0.4).map(|at| hue(picture.at(Vec2::new(x, y) + at))));
            let (test, sample) = (hues(0.455), hues(2.601));
            let alike = mean(test.iter().zip(&sample).map(|(a, b)| f32::from(a == b)));
            assert!(alike > 0.85 && test.contains(&[false, true, false]), "the row at {y} is {alike} alike");
            assert!(!test.contains(&[true, false, false]), "the row at {y} has red");
        }
    }

    fn texture_transform_test_shows_its_ticks_and_each_arrow_points_at_the_green_marker() {
        let mut stage = Stage::new("TextureTransformTest/TextureTransformTest.gltf", [0.0; 2], 3.3);
        stage.add_sun();
        let picture = with_renderer(&[], |renderer| stage.draw(renderer));
        // Green for U, blue for V and both for both. Without an offset they would be yellow.
        let grounds = [-1.1, 0.0, 1.1].map(|x| hue(picture.at(Vec2::new(x - 0.35, 0.9))));
        assert_eq!(grounds, [[false, true, false], [false, false, true], [false, true, true]]);
        for middle in [-1.1, 0.0, 1.1].map(|x| Vec2::new(x, -0.55)) {
            let having = |wanted| {
                let picture = &picture;
                picture.square(0.49).filter(move |&at| hue(picture.at(middle + at)) == wanted)
            };
            let along = |at: &Vec2| at.distance(Vec2::new(-0.5, 0.5));
            let tip = having([false; 3]).max_by(|a, b| along(a).total_cmp(&along(b))).unwrap();
            let gap = having([false, true, false]).map(|at| at.distance(tip)).fold(f32::INFINITY, f32::min);
            assert!(gap < 0.1, "the arrow at {middle} ends at {tip}, {gap} from the marker");
        }
    }

    /// Its grooves are ridges on the back, which so has the picture of the front, upside down, when lit from the other side.
    fn two_sided_plane_is_lit_on_either_side_as_that_side_faces() {
        let mut stage = Stage::new("TwoSidedPlane/TwoSidedPlane.gltf", [0.0; 2], 2.0);
        let sun = stage.add_sun();
        let views = [(1.0, 1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, PI), (-1.0, PI)];
        let [front, back, contrary, dark_front, dark_back] = with_renderer(&[], |renderer| {
            views.map(|(side, light)| {
                stage.set("angleX", side * FRAC_PI_2);
                stage.scene.set_attribute(sun, "angleY", light).unwrap();
                stage.draw(renderer)
            })
        });
        let brightness = |picture: &Picture| mean(picture.square(0.95).map(|at| picture.at(at).x));
        let off_by = |other: &Picture| {
            mean(front.square(0.95).map(|at| difference(front.at(at), other.at(at * Vec2::new(1.0, -1.0)))))
        };
        let (right, wrong) = (off_by(&back), off_by(&contrary));
        assert!(brightness(&front) > 80.0 && right < 0.1 && wrong > 0.5, "{right} {wrong}");
        assert_eq!([&dark_front, &dark_back].map(brightness), [0.0; 2]);
    }

    /// The outline of each cube is held against the square that the keys make of its face.
    fn each_cube_of_interpolation_test_moves_by_its_own_curve() {
        const PATH: &str = "InterpolationTest/interpolation_test.gltf";
        let root: serde_json::Value = serde_json::from_slice(&files::bytes(&format!("gltf/{PATH}"))).unwrap();
        let content = kulisse::Files::new().read(files::path(&format!("gltf/{PATH}")));
        let mut stage = Stage::new(PATH, [0.0, 5.0], 14.0);
        // With no set-up, as on the command line, all nine clips play.
        let mut playing = kulisse::assemble([&content], <_>::default()).unwrap().scene;
        let camera = playing.camera().unwrap();
        playing.set_attribute(camera, "projectionType", "ORTHOGRAPHIC").unwrap();
        for side in ["fieldOfViewX", "fieldOfViewY"] {
            playing.set_attribute(camera, side, stage.width).unwrap();
        }
        let placement = NodeBuilder::new("CameraTransform").with("cameraId", camera).with("posY", 5).with("posZ", 20);
        playing.spawn(playing.root(), &placement).unwrap();
        stage.scene = playing;

        let times = [0.12, 0.75, 1.0];
        let pictures = with_renderer(&[], |renderer| {
            times.map(|time| {
                stage.scene.update(f64::from(time) - stage.scene.time());
                stage.draw(renderer)
            })
        });
        let clips = root["animations"].as_array().unwrap();
        assert_eq!(clips.len(), 9);
        for (clip, (picture, time)) in clips.iter().flat_map(|clip| pictures.iter().zip(times).map(move |it| (clip, it))) {
            let (target, sampler) = (&clip["channels"][0]["target"], &clip["samplers"][0]);
            let rest = &root["nodes"][target["node"].as_u64().unwrap() as usize]["translation"];
            let rest = Vec2::from([0, 1].map(|axis| rest[axis].as_f64().unwrap_or(0.0) as f32));
            let value = interpolated(&root, sampler, target["path"] == "rotation", time);
            let (middle, turn, half_side) = match target["path"].as_str().unwrap() {
                "translation" => (value.truncate().xy(), Quat::IDENTITY, 1.0),
                "rotation" => (rest, Quat::from_vec4(value.normalize()), 1.0),
                _ => (rest, Quat::IDENTITY, value.x),
            };
            for offset in picture.square(half_side + 0.2) {
                let outside = (turn.inverse() * offset.extend(0.0)).abs().max_element() - half_side;
                let is_covered = picture.at(middle + offset) != Vec3::ZERO;
                let is_on_edge = outside.abs() < picture.step;
                assert!(is_on_edge || is_covered == (outside < 0.0), "{} at {time} s, at {offset}", clip["name"]);
            }
        }
    }
}
