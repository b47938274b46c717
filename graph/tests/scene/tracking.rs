//! Cameras that aim and follow, and fields of view that are angles.

use std::f32::consts::E;

use kulisse_graph::glam::{Vec3, vec2};

use crate::support::*;

const WALK: &str = r#"<Animation><PositionKey/><PositionKey time="1" posX="10"/></Animation>"#;

fn stage(attributes: &str) -> Stage {
    Stage::empty().with("walk", WALK).showing(&format!(
        r#"<Transform posY="7" angleZ="90deg"><CameraTransform id="eye" cameraId="camera" {attributes}/></Transform>
        <Timeline endTime="1" startOnActivate="yes"><CubeGeometry id="hero" controller.animationResourceId="walk"/></Timeline>"#
    ))
}

#[test]
fn a_camera_follows_and_aims_in_the_tick_in_which_its_target_moves() {
    let mut stage = stage(r#"followId="hero" lookAtId="hero" posY="3" posZ="4""#);
    stage.scene.update(0.5);
    let world = stage.scene.placement(stage.node("camera")).unwrap();
    assert_near(world.translation, [5.0, 3.0, 4.0]);
    assert_near(world.transform_vector3(Vec3::NEG_Z), [0.0, -0.6, -0.8]);
    assert_near(world.transform_vector3(Vec3::X), [1.0, 0.0, 0.0]);
    assert_eq!(stage.scene.transform(stage.node("eye")).unwrap().translation, Vec3::new(0.0, 3.0, 4.0));

    stage.scene.remove(stage.node("hero")).unwrap();
    assert_near(stage.position_after(0.0, "eye"), [-3.0, 7.0, 4.0]);
}

#[test]
fn damping_depends_on_the_time_and_not_on_the_ticks() {
    for ticks in [1, 7] {
        let mut stage = stage(r#"followId="hero" damping="2""#);
        stage.scene.update(0.0);
        stage.scene.timeline_mut(stage.scene.parent(stage.node("hero")).unwrap().unwrap()).unwrap().seek(1.0);
        for _ in 0..ticks {
            stage.scene.update(2.0 / f64::from(ticks));
            stage.draw();
        }
        assert_near(stage.position_after(0.0, "eye"), [10.0 * (1.0 - 1.0 / E), 0.0, 0.0]);
    }
}

#[test]
fn a_target_straight_below_or_carried_along_gives_a_sound_camera() {
    let mut stage = stage(r#"lookAtId="hero""#);
    stage.scene.update(0.0);
    assert_near(stage.draw()[0].camera.world.transform_vector3(Vec3::NEG_Z), [0.0, -1.0, 0.0]);
    stage.set("eye", "followId", "eye");
    stage.set("eye", "posX", "1");
    (0..3).for_each(|_| assert_near(stage.position_after(0.0, "eye"), [0.0, 8.0, 0.0]));
}

#[test]
fn a_vertical_angle_spans_the_height_whatever_the_near_plane() {
    let mut stage = Stage::new(r#"<Camera id="wide" viewId="view" verticalAngle="90deg" nearPlane="0.3"/>"#);
    stage.scene.set_viewport([400, 200].into(), 1.0);
    let see = |point: [f32; 3]| stage.scene.world_to_screen(stage.node("wide"), point.into()).unwrap();
    assert!(see([5.0, 5.0, -5.0]).unwrap().abs_diff_eq(vec2(300.0, 0.0), 1e-3));
    assert_eq!(see([0.0, 0.0, 1.0]), None);
}
