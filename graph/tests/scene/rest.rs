//! What is at rest costs nothing, and is found again when it moves or is looked at.

use kulisse_graph::glam::Vec3;
use kulisse_graph::{NodeBuilder, NodeId};
use kulisse_resource::Sound;

use crate::support::*;

/// 3,000 cubes along X, one to a unit. The camera sees 100 units each way.
fn row() -> (Stage, NodeId, Vec<NodeId>) {
    let mut stage = Stage::new(r#"<CameraTransform id="eye" cameraId="camera"/>"#);
    let cube = |x| NodeBuilder::new("CubeGeometry").with("posX", x).with("scaleFactor", 0.1);
    let cubes = (0..3000).map(|x| stage.scene.spawn(stage.scene.root(), &cube(x)).unwrap()).collect();
    let eye = stage.node("eye");
    (stage, eye, cubes)
}

fn seen_from(x: i32) -> Vec<f32> {
    (x - 100..=x + 100).filter(|x| (0..3000).contains(x)).map(|x| x as f32).collect()
}

#[test]
fn a_travelling_camera_finds_what_has_rested_out_of_sight() {
    let (mut stage, eye, _) = row();
    for x in [0, 0, 0, 155, 156, 157, 1500, 1500, 0, 2999, 3099, 3101, 612] {
        stage.scene.set_translation(eye, Vec3::X * x as f32).unwrap();
        assert_eq!(stage.xs(), seen_from(x), "from {x}");
    }
}

#[test]
fn what_has_rested_out_of_sight_can_move_or_grow_into_it() {
    let (mut stage, _, cubes) = row();
    (0..3).for_each(|_| _ = stage.draw());
    stage.scene.set_translation(cubes[2000], Vec3::NEG_X).unwrap();
    stage.scene.set_attribute(cubes[2900], "scaleFactor", 6000).unwrap();
    for _ in 0..3 {
        assert_eq!(stage.xs(), [seen_from(0), vec![-1.0, 2900.0]].concat());
    }
}

#[test]
fn rows_that_a_skipped_frame_has_written_arrive_even_if_they_leave_the_view() {
    let (mut stage, eye, cubes) = row();
    stage.draw();
    stage.scene.set_translation(cubes[1500], Vec3::new(1500.0, 7.0, 0.0)).unwrap();
    for (x, skips) in [(1500.0, true), (0.0, true), (0.0, true), (0.0, false), (0.0, false), (1500.0, false)] {
        stage.renderer.skips = skips;
        stage.scene.set_translation(eye, Vec3::X * x).unwrap();
        stage.draw();
    }
    assert_near(stage.renderer.drawn()[100].world.translation, [1500.0, 7.0, 0.0]);
}

#[test]
fn a_frame_uploads_the_instances_that_have_moved_in_view() {
    let (mut stage, _, cubes) = row();
    let uploads = |stage: &mut Stage| stage.scene.draw(&mut stage.renderer).unwrap().uploaded_instances;
    assert_eq!([uploads(&mut stage), uploads(&mut stage)], [101, 0]);
    stage.scene.set_scales([5, 6, 2000].map(|index| (cubes[index], Vec3::splat(2.0)))).unwrap();
    assert_eq!([uploads(&mut stage), uploads(&mut stage)], [2, 0]);
}

/// Whether it is at rest after each of four frames of half a second.
fn rests(mut stage: Stage) -> [bool; 4] {
    [(); 4].map(|()| {
        stage.scene.update(0.5);
        stage.draw();
        stage.scene.is_at_rest()
    })
}

#[test]
fn a_scene_is_at_rest_once_nothing_can_change_by_itself() {
    assert_eq!(rests(Stage::new("<CubeGeometry/>")), [true; 4]);
    let timeline = r#"<Timeline id="t" endTime="1.2" startOnActivate="yes"/>"#;
    assert!(!Stage::new(timeline).scene.is_at_rest(), "it is about to start");
    assert_eq!(rests(Stage::new(timeline)), [false, false, true, true]);
    assert_eq!(rests(Stage::new(&format!(r#"<Node paused="yes">{timeline}</Node>"#))), [true; 4]);

    let puppet = |attributes| {
        let model = format!(r#"<Model modelResourceId="puppet" {attributes}/>"#);
        Stage::empty().with("puppet", include_str!("puppet.x")).showing(&model)
    };
    assert_eq!([rests(puppet("")), rests(puppet(r#"autoplay="yes""#))], [[true; 4], [false; 4]]);

    let mut stage =
        Stage::new(r#"<CubeGeometry id="hero"/><CameraTransform cameraId="camera" followId="hero" damping="0.1"/>"#);
    stage.scene.update(0.0);
    stage.scene.set_translation(stage.node("hero"), Vec3::X).unwrap();
    assert_eq!(rests(stage), [false, true, true, true]);

    let mut stage = Stage::new("");
    stage.scene.library_mut().insert("boom", Sound::mono("boom", 1, [0.0]).unwrap());
    stage.scene.play_sound("boom").unwrap();
    assert!(!stage.scene.is_at_rest());
}

#[test]
fn a_shader_that_reads_the_time_keeps_the_scene_awake_while_it_is_in_view() {
    for (x, is_at_rest) in [(0, false), (500, true)] {
        let stage = Stage::empty().with("probe", include_str!("probe.wgsl")).showing(&format!(
            r#"<Shader id="shader" shaderResourceId="probe"/><ShaderProgram id="own" shaderId="shader"/>
            <Material programId="own"><CubeGeometry posX="{x}"/></Material>"#
        ));
        assert_eq!(rests(stage), [is_at_rest; 4]);
    }
}
