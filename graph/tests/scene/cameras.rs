//! Projections, views, and where cameras and lights stand.

use kulisse_graph::glam::{UVec2, Vec2, Vec3};
use kulisse_resource::Color;
use kulisse_resource::render::{LightKind, Rect};

use crate::support::*;

/// `nodes` under a camera with these attributes, in a target of `size`.
fn seen_by(camera: &str, [width, height]: [u32; 2], nodes: &str) -> Stage {
    let mut stage = Stage::empty();
    stage.renderer.size = UVec2::new(width, height);
    stage.add(&format!(
        r#"<View id="v"/><FixedProgram id="p"/>
        <Camera id="c" viewId="v" {camera}><Material programId="p">{nodes}</Material></Camera>"#
    ));
    stage
}

/// The pixel, from the top left, at which a point of the only drawn shape appears.
fn pixel(stage: &mut Stage, point: Vec3) -> Vec3 {
    let [drawn] = &stage.draw()[..] else { panic!("one shape should be drawn") };
    let clip = drawn.camera.view_projection().project_point3(drawn.world.transform_point3(point));
    assert!((0.0..=1.0).contains(&clip.z), "depth {}", clip.z);
    ((clip.truncate() * Vec2::new(0.5, -0.5) + 0.5) * stage.renderer.size.as_vec2()).extend(0.0)
}

#[test]
fn the_field_of_view_is_the_full_width_at_the_near_plane() {
    let camera = r#"fieldOfViewX="1920" fieldOfViewY="1080" nearPlane="2000" farPlane="3000""#;
    let button = r#"<PlaneGeometry posX="-870" posY="540" posZ="-2001" scaleFactor="50"/>"#;
    let mut stage = seen_by(camera, [2880, 1800], button);
    // 1.5 pixels a unit, one unit behind the near plane: the centre is at about (135, 91), and it is 75 wide.
    let factor = 1.5 * 2000.0 / 2001.0;
    assert_near(pixel(&mut stage, Vec3::ZERO), [1440.0 - 870.0 * factor, 900.0 - 540.0 * factor, 0.0]);
    assert_near(pixel(&mut stage, Vec3::X / 2.0) - pixel(&mut stage, Vec3::NEG_X / 2.0), [50.0 * factor, 0.0, 0.0]);
}

#[test]
fn a_plane_on_the_near_plane_fills_the_middle_half() {
    let mut stage = seen_by(r#"fieldOfViewX="2""#, [100, 100], r#"<PlaneGeometry posZ="-1"/>"#);
    assert_near(pixel(&mut stage, Vec3::new(-0.5, 0.5, 0.0)), [25.0, 25.0, 0.0]);
    assert_near(pixel(&mut stage, Vec3::new(0.5, -0.5, 0.0)), [75.0, 75.0, 0.0]);
}

#[test]
fn each_way_to_size_a_view_puts_a_point_on_its_pixel() {
    for (size, expected) in [
        ("", [210.0, 90.0]),
        (r#"unitSizeX="0.5" unitSizeY="0.5""#, [220.0, 80.0]),
        (r#"fieldOfViewY="50""#, [240.0, 60.0]),
        (r#"fieldOfViewX="100" fieldOfViewY="100""#, [220.0, 80.0]),
        (r#"fieldOfViewX="100" fieldOfViewY="100" enableAspectClipping="yes""#, [240.0, 60.0]),
        (r#"fieldOfViewX="100" fieldOfViewY="100" aspectRatio="0""#, [240.0, 80.0]),
        (r#"centerX="-1" centerY="-1""#, [10.0, 190.0]),
    ] {
        let camera = format!(r#"projectionType="ORTHOGRAPHIC" {size}"#);
        let mut stage = seen_by(&camera, [400, 200], r#"<PlaneGeometry posX="10" posY="10" posZ="-70"/>"#);
        assert_near(pixel(&mut stage, Vec3::ZERO), [expected[0], expected[1], 0.0]);
    }
}

#[test]
fn masks_confine_drawing_and_clearing() {
    let camera =
        r#"fieldOfViewX="2" fieldOfViewY="2" enableBorderMask="yes" clearColorBuffer="yes" depthClearValue="0.5""#;
    let mut stage = seen_by(camera, [400, 200], r#"<PlaneGeometry posZ="-2"/>"#);
    stage.set("v", "topMaskAnchor", "CENTER");
    stage.set("v", "topMaskCoord", "-20");
    stage.set("v", "bottomMaskCoord", "-10");
    let scissor = Some(Rect { origin: UVec2::new(100, 80), size: UVec2::new(200, 110) });
    assert_eq!(stage.draw()[0].scissor, scissor);
    assert_eq!(stage.renderer.events[0], Event::Clear { scissor, color: Some(Color::BLACK), depth: Some(0.5) });
}

#[test]
fn only_a_camera_transform_moves_a_camera_even_from_after_the_geometry() {
    let mut stage = Stage::new(
        r#"<Transform posX="50"><Camera id="c" viewId="view"><PlaneGeometry posZ="-9"/></Camera></Transform>
        <Transform posY="2"><CameraTransform id="eye" cameraId="c" posZ="3"/></Transform>"#,
    );
    assert_near(stage.draw()[0].camera.world.translation, [0.0, 2.0, 3.0]);
    stage.set("eye", "visible", "no");
    assert_near(stage.draw()[0].camera.world.translation, [0.0; 3]);
}

#[test]
fn a_light_shines_along_the_negative_z_of_its_transform() {
    let mut stage = Stage::new(
        r#"<Light id="lamp" type="SPOT" diffuseColor="1f, 0.5f, 0f, 0.3f" intensity="2" linearAttenuation="4"
            spotCutoffAngle="180deg" spotExponent="3"><CubeGeometry/></Light>
        <LightTransform lightId="lamp" posY="7" angleY="90deg"/>
        <CubeGeometry/>"#,
    );
    let [lit, unlit] = stage.draw().try_into().unwrap();
    assert_near(lit.light.position, [0.0, 7.0, 0.0]);
    assert_near(lit.light.direction, [-1.0, 0.0, 0.0]);
    assert_near(lit.light.attenuation, [1.0, 4.0, 0.0]);
    assert_eq!((lit.light.kind, lit.light.diffuse), (LightKind::Spot, Color::rgba(2.0, 1.0, 0.0, 0.3)));
    assert_eq!((lit.light.spot_cutoff, lit.light.spot_exponent), (std::f32::consts::PI, 3.0));
    assert_eq!(unlit.light.diffuse, Color::BLACK);
}
