//! Picking, rays, overlaps, and meshes that change.

use kulisse_graph::glam::{Vec3, vec2, vec3};
use kulisse_graph::{NodeBuilder, Ray, SceneError};
use kulisse_resource::{Bounds, Mesh};

use crate::support::*;

fn stage(nodes: &str) -> Stage {
    let mut stage = Stage::new(nodes);
    stage.draw();
    stage
}

#[test]
fn a_ray_gives_node_distance_triangle_and_normal() {
    let stage = stage(
        r#"<PlaneGeometry id="far" posZ="-9" scaleFactor="4" scaleFactorZ="0"/>
        <CubeGeometry id="near" posZ="-5" scaleFactorX="-2" scaleFactorY="2" scaleFactorZ="2"/>
        <CubeGeometry posZ="-2" scaleFactor="2" visible="no"/>
        <Overlay><PlaneGeometry posZ="-1" scaleFactor="9"/></Overlay>"#,
    );
    let (scene, near, far) = (&stage.scene, stage.node("near"), stage.node("far"));
    let down = |x, y| Ray::new(vec3(x, y, 0.0), Vec3::NEG_Z * 3.0);
    let hits = scene.cast_ray_through(down(0.5, -0.25), |_| true);
    assert!(
        hits.iter().map(|hit| (hit.node, hit.distance, hit.normal)).eq([(near, 4.0, Vec3::Z), (far, 9.0, Vec3::Z)])
    );
    assert_eq!(hits[0].point, vec3(0.5, -0.25, -4.0));

    // A plane's first triangle is its lower right half.
    let triangles =
        [down(1.0, -1.0), down(-1.0, 1.0)].map(|ray| scene.cast_ray(ray, |node| node != near).unwrap().triangle);
    assert_eq!(triangles, [0, 1]);
    assert!(scene.cast_ray(down(1.5, 1.5), |_| true).is_some(), "no ray slips through the diagonal");
    for miss in [
        down(2.1, 0.0),
        Ray::between(Vec3::ZERO, Vec3::NEG_Z * 3.9),
        Ray::new(Vec3::ZERO, Vec3::Z),
        Ray::new(Vec3::NAN, Vec3::ZERO),
    ] {
        assert_eq!(scene.cast_ray(miss, |_| true), None, "{miss:?}");
    }
}

#[test]
fn picking_finds_what_the_pixel_shows() {
    let stage = stage(
        r#"<PlaneGeometry id="wall" posZ="1" frameSizeX="100"/>
        <PlaneGeometry id="behind" frameSizeX="120"/>
        <PlaneGeometry id="turned" posZ="9" frameSizeX="200" angleY="180deg"/>
        <Material programId="program" depthBufferMode="NONE">
            <PlaneGeometry id="upper" posZ="-5" frameSizeX="40" depthOrder="1"/>
            <PlaneGeometry id="lower" posZ="-5" frameSizeX="60"/>
        </Material>
        <Overlay><PlaneGeometry id="overlaid" posZ="-99" frameSizeX="20"/></Overlay>"#,
    );
    let at = |x| vec2(100.0 + x, 100.0);
    for (x, id) in [(9.0, "overlaid"), (19.0, "upper"), (29.0, "lower"), (49.0, "wall"), (59.0, "behind")] {
        assert_eq!(stage.scene.pick(at(x)).map(|hit| hit.node), Some(stage.node(id)), "{id}");
    }
    assert_eq!([at(61.0), at(f32::NAN)].map(|pixel| stage.scene.pick(pixel)), [None; 2]);
    assert_eq!(stage.scene.pick_among(at(49.0), |node| node != stage.node("wall")).unwrap().node, stage.node("behind"));
}

#[test]
fn a_pixel_and_a_point_lead_to_each_other_through_any_camera() {
    let stage = stage(
        r#"<Camera id="askew" viewId="view" fieldOfViewX="1" centerX="0.3" nearPlane="0.5"/>
        <CameraTransform cameraId="askew" posZ="9" angleY="0.2" angleZ="1"/>"#,
    );
    assert_eq!(
        stage.scene.world_to_screen(stage.node("camera"), vec3(50.0, 25.0, 0.0)).unwrap(),
        Some(vec2(150.0, 75.0))
    );
    for camera in ["camera", "askew"].map(|id| stage.node(id)) {
        let ray = stage.scene.screen_to_ray(camera, vec2(30.0, 170.0)).unwrap().unwrap();
        assert!(
            stage.scene.world_to_screen(camera, ray.at(7.0)).unwrap().unwrap().abs_diff_eq(vec2(30.0, 170.0), 1e-2)
        );
    }
    assert!(matches!(stage.scene.world_to_screen(stage.node("view"), Vec3::ZERO), Err(SceneError::WrongType(_))));
}

#[test]
fn overlaps_go_by_the_triangles_and_count_the_inside_of_a_closed_mesh() {
    let stage =
        stage(r#"<CubeGeometry id="diamond" scaleFactor="2" angleZ="45deg"/><PlaneGeometry posX="9" angleY="45deg"/>"#);
    let sphere = |center: [f32; 3], radius| stage.scene.overlap_sphere(center.into(), radius, |_| true).len();
    let cube = |center: Vec3, half: f32| {
        stage.scene.overlap_box(Bounds { min: center - half, max: center + half }, |_| true).len()
    };
    // The face lies 1 from the middle, and (1.2, 1.2) lies 1.697 from it. An edge reaches to X = 1.414.
    assert_eq!([0.69, 0.70].map(|radius| sphere([1.2, 1.2, 0.0], radius)), [0, 1]);
    assert_eq!([0.58, 0.59].map(|radius| sphere([2.0, 0.0, 0.0], radius)), [0, 1]);
    assert_eq!([0.49, 0.50].map(|half| cube(vec3(1.2, 1.2, 0.0), half)), [0, 1]);
    assert_eq!([sphere([0.1; 3], 0.1), cube(Vec3::ZERO, 0.1), sphere([0.0; 3], 20.0)], [1, 1, 2]);
    assert_eq!([sphere([9.01, 0.0, 0.01], 0.001), sphere([0.0; 3], -1.0), sphere([f32::NAN; 3], 1.0)], [0; 3]);
    assert_eq!(
        stage.scene.overlap_sphere(Vec3::ZERO, 20.0, |node| node == stage.node("diamond")),
        [stage.node("diamond")]
    );
}

#[test]
fn a_mesh_that_is_replaced_is_drawn_culled_and_hit_as_it_now_is() {
    let strip = |x: f32, triangles| {
        Mesh::new(vec![vec3(x, 0.0, 0.0), vec3(x + 9.0, 0.0, 0.0), vec3(x, 9.0, 0.0)], [0, 1, 2].repeat(triangles))
            .unwrap()
    };
    let mut stage = stage("");
    let mesh = stage.scene.library_mut().insert("strip", strip(500.0, 1));
    let parent = stage.scene.parent(stage.node("view")).unwrap().unwrap();
    let node =
        stage.scene.spawn(parent, &NodeBuilder::new("ResourceMeshGeometry").with("meshResourceId", mesh)).unwrap();
    assert!(stage.draw().is_empty());

    stage.scene.library_mut().replace(mesh, strip(20.0, 2));
    assert_eq!((stage.draw()[0].triangles, stage.renderer.meshes.len()), (2, 1));
    assert_eq!(stage.scene.pick(vec2(122.0, 98.0)).map(|hit| hit.node), Some(node));
    stage.scene.library_mut().remove(mesh);
    assert!(stage.draw().is_empty() && stage.renderer.meshes.is_empty());
}
