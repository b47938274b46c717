use std::f32::consts::FRAC_PI_2;

use egui::{Key, PointerButton, vec2};
use kulisse_resource::glam::{Vec2, Vec3};

use super::super::CameraMode;
use super::bench::*;

const CUBE: &str = r#"<CubeGeometry id="cube" scaleFactor="2"/>"#;

impl Bench {
    fn eye(&self) -> Vec3 {
        self.scene.viewpoint(self.scene.main_camera().unwrap()).unwrap().placement.translation.into()
    }

    /// In points from the middle of the picture, with Y down.
    fn seen(&self, point: Vec3) -> Vec3 {
        let pixel = self.scene.world_to_screen(self.scene.main_camera().unwrap(), point).unwrap().unwrap();
        (pixel / 2.0 - Vec2::splat(400.0)).extend(0.0)
    }

    fn swipe(&mut self, button: PointerButton, x: f32, y: f32) {
        self.drag(button, PICTURE.center(), PICTURE.center() + vec2(x, y));
    }
}

#[test]
fn dragging_orbits_and_pans_and_the_wheel_zooms() {
    let mut bench = Bench::new(CUBE);
    bench.swipe(PointerButton::Primary, -FRAC_PI_2 / 0.008, 0.0);
    assert_eq!((bench.settings.camera, bench.selected()), (CameraMode::Orbit, None));
    assert_near(bench.eye(), [10.0, 0.0, 0.0]);

    bench.scroll(PICTURE.center(), 2_f32.ln() / 0.003);
    assert_near(bench.eye(), [5.0, 0.0, 0.0]);
    bench.swipe(PointerButton::Secondary, 80.0, 40.0);
    assert_near(bench.seen(Vec3::ZERO), [80.0, 40.0, 0.0]);

    // It stops straight above the pivot, which the pan has moved by 80 points a unit.
    bench.swipe(PointerButton::Primary, 0.0, 390.0);
    assert_near(bench.eye(), [0.0, 5.5, 1.0]);

    bench.settings.camera = CameraMode::Scene;
    bench.wait(1);
    assert_near(bench.eye(), [0.0, 0.0, 10.0]);
}

#[test]
fn keys_fly_and_a_drag_then_turns_on_the_spot() {
    let mut bench = Bench::new(CUBE);
    // Half the distance to the pivot in a second.
    bench.hold(Key::W, 60);
    assert_eq!(bench.settings.camera, CameraMode::Fly);
    assert_near(bench.eye(), [0.0, 0.0, 5.0]);

    (bench.settings.move_speed, bench.settings.turn_speed) = (2.0, 2.0);
    bench.swipe(PointerButton::Primary, FRAC_PI_2 / 0.008, 0.0);
    bench.hold(Key::W, 30);
    bench.hold(Key::E, 6);
    assert_near(bench.eye(), [5.0, 1.0, 5.0]);
}

#[test]
fn taking_over_keeps_the_picture() {
    for camera in [
        r#"<Camera id="own" viewId="view" fieldOfViewX="0.5" nearPlane="0.7" centerX="0.2"/>"#,
        r#"<OrthographicCamera id="own" viewId="view" fieldOfViewX="30"/>"#,
    ] {
        for angles in [r#"angleX="-30deg" angleY="20deg""#, r#"angleX="-90deg" angleY="70deg""#] {
            let placing = format!(r#"<CameraTransform cameraId="own" posX="1" posY="9" posZ="8" {angles}/>"#);
            let mut bench = Bench::new(&format!(r#"{camera}{placing}<CameraState cameraId="own"/>{CUBE}"#));
            let before = bench.seen(Vec3::ONE);
            bench.swipe(PointerButton::Middle, 20.0, 0.0);
            bench.swipe(PointerButton::Middle, -20.0, 0.0);
            assert_eq!(bench.settings.camera, CameraMode::Orbit);
            assert!(bench.seen(Vec3::ONE).abs_diff_eq(before, 0.5), "{camera} {angles}: {}", bench.seen(Vec3::ONE));
        }
    }
}

#[test]
fn f_frames_the_selection_or_else_everything() {
    let mut bench = Bench::new(&format!(r#"{CUBE}<CubeGeometry id="far" posX="100" scaleFactor="2"/>"#));
    bench.select("far");
    bench.press(Key::F);
    // A sphere of radius √3, under a slope of 1 / 1.05.
    assert_near(bench.eye(), [100.0, 0.0, 3_f32.sqrt() * 1.05_f32.hypot(1.0)]);

    bench.click(PICTURE.min + vec2(5.0, 5.0));
    bench.press(Key::F);
    assert_near(bench.eye(), [50.0, 0.0, Vec3::new(51.0, 1.0, 1.0).length() * 1.05_f32.hypot(1.0)]);
}

#[test]
fn the_camera_is_no_content_and_outlasts_the_one_it_stands_in_for() {
    let mut bench = Bench::new(CUBE);
    let saved = |bench: &Bench| {
        let mut text = Vec::new();
        kulisse_formats::write_graph(&bench.scene.describe(), &mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    let before = saved(&bench);
    bench.swipe(PointerButton::Primary, -FRAC_PI_2 / 0.008, 0.0);
    assert_eq!(saved(&bench), before);

    let old = bench.node("camera");
    bench.edit_file("main.xml", r#""camera""#, r#""lens""#);
    assert!(!bench.scene.contains(old));
    assert_near(bench.eye(), [10.0, 0.0, 0.0]);
}

#[test]
fn a_drag_that_begins_on_a_button_of_the_scene_leaves_the_camera_alone() {
    let mut bench = Bench::new(&format!(r#"{CUBE}<Button frameSizeX="4" frameSizeY="4"/>"#));
    bench.swipe(PointerButton::Primary, 100.0, 0.0);
    assert_eq!(bench.settings.camera, CameraMode::Scene);
}
