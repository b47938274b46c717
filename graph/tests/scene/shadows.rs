use kulisse_graph::glam::{Quat, UVec2, Vec2, Vec3};
use kulisse_resource::render::{Faces, Program, ShadowView};

use crate::support::{Drawn, Random, ShadowMap, Shining, Stage};

/// Seen from above in `SETTING`, with a sun that throws a shadow one unit along X for each unit of height.
const FROM_ABOVE: &str = r#"<Light id="sun" type="DIRECTIONAL" castShadows="yes"/><LightState lightId="sun"/>
    <LightTransform lightId="sun" angleY="-45deg"/>
    <FixedProgram id="lit" lightingEnabled="yes"/><Material programId="lit"><PlaneGeometry posX="1" scaleFactor="198"/></Material>"#;

/// A camera at eye level on a wide floor, with crates as far as it sees.
fn landscape(camera: &str, light: &str) -> Stage {
    let place = |n: i32| Quat::from_rotation_y(n as f32 * 2.4) * Vec3::X * 1.04_f32.powi(n) * 2.0;
    let crates = (0..150).map(place).map(|it| format!(r#"<CubeGeometry posX="{}" posY="0.5" posZ="{}"/>"#, it.x, it.z));
    let mut stage = Stage::empty();
    stage.add(&format!(
        r#"<View id="view"/><Camera id="camera" viewId="view" {camera}/><CameraState cameraId="camera"/>
           <CameraTransform id="eye" cameraId="camera" posY="2" angleX="-20deg"/>
           <Light id="light" castShadows="yes" {light}/>
           <LightTransform id="lamp" lightId="light" posY="9" angleX="-50deg" angleY="20deg"/>
           <PbrProgram id="pbr"/>
           <Material programId="pbr"><PlaneGeometry angleX="-90deg" scaleFactor="3000"/>{}</Material>"#,
        crates.collect::<String>()
    ));
    stage
}

const DEEP: &str = r#"verticalAngle="60deg" nearPlane="0.1" farPlane="1000""#;
const FLAT: &str = r#"projectionType="ORTHOGRAPHIC" fieldOfViewX="10" nearPlane="1" farPlane="1000""#;
const SUN: &str = r#"type="DIRECTIONAL""#;

impl Stage {
    fn shining(&mut self) -> Vec<Shining> {
        self.draw();
        self.renderer.lit[0].1.clone()
    }

    /// Those of the first lamp that have an area.
    fn maps(&mut self) -> Vec<ShadowMap> {
        self.shining().remove(0).maps.into_iter().filter(|map| map.view.area.size != UVec2::ZERO).collect()
    }

    /// The X of the casters of each draw of the only map.
    fn casters(&mut self) -> Vec<Vec<f32>> {
        let [map] = &self.maps()[..] else { panic!() };
        let xs = |draw: &Vec<Drawn>| draw.iter().map(|it| it.world.translation.x).collect();
        let mut draws: Vec<Vec<f32>> = map.casters.iter().map(xs).collect();
        draws.sort_by(|a, b| a[0].total_cmp(&b[0]));
        draws
    }
}

/// Where a point falls in a view, in texels from a corner.
fn texel_of(view: &ShadowView, point: Vec3) -> Vec2 {
    (view.camera.view_projection().project_point3(point).truncate() + 1.0) / 2.0 * view.area.size.as_vec2()
}

/// The side of a texel of a cascade.
fn texel_side(view: &ShadowView) -> f32 {
    2.0 / (view.camera.projection.x_axis.x * view.area.size.x as f32)
}

#[test]
fn the_atlas_is_there_only_while_a_light_casts() {
    let mut stage =
        Stage::new(&format!(r#"{}<CubeGeometry posZ="9"/>"#, FROM_ABOVE.replace("castShadows=\"yes\"", "")));
    assert!(stage.shining().is_empty() && stage.renderer.target_sizes.is_empty());
    stage.set("sun", "castShadows", "yes");
    assert_eq!((stage.maps().len(), stage.maps().len()), (1, 1));
    // One small cube needs no large map.
    assert_eq!(stage.renderer.target_sizes, [UVec2::splat(256)]);
    stage.set("sun", "visible", "no");
    assert!(stage.shining().is_empty() && stage.renderer.textures.is_empty());

    stage.set("sun", "visible", "yes");
    stage.draw();
    assert_eq!(stage.renderer.textures.len(), 1);
    stage.scene.release(&mut stage.renderer);
    assert!(stage.renderer.textures.is_empty());
}

#[test]
fn what_is_solid_casts_in_view_or_not_and_shares_a_draw_for_each_mesh() {
    let mut stage = Stage::new(&format!(
        r#"{FROM_ABOVE}
           <CubeGeometry posX="2" posZ="9"/><CubeGeometry posX="3" posZ="9" scaleFactorX="-1"/>
           <Material programId="lit"><CubeGeometry posX="4" posZ="9"/></Material>
           <CubeGeometry id="aside" posX="-300" posZ="250"/>
           <CubeGeometry id="missing" posX="-150" posZ="9"/><CubeGeometry id="under" posX="150" posZ="-120"/>
           <CubeGeometry posX="5" posZ="9" castShadows="no"/><CubeGeometry posX="6" posZ="9" visible="no"/>
           <Material programId="lit" blendMode="ALPHA"><CubeGeometry posX="7" posZ="9"/></Material>
           <PlaneGeometry posX="8" posZ="9" angleY="180deg"/>
           <Overlay><CubeGeometry posX="9" posZ="9"/></Overlay>"#
    ));
    assert_eq!(stage.casters(), [vec![1.0, 8.0], vec![2.0, 3.0, 4.0, -300.0]]);
    assert!(stage.maps()[0].casters.iter().flatten().all(|it| it.state.faces == Faces::Both));
    assert!(!stage.xs().contains(&-300.0));
    stage.set("aside", "posX", "-310");
    assert_eq!(stage.casters()[1][3], -310.0);
}

#[test]
fn a_pose_out_of_view_is_sent_for_its_shadow_and_shaders_cast_their_geometry() {
    let stage = Stage::empty().with("puppet", include_str!("puppet.x")).with("probe", include_str!("probe.wgsl"));
    let mut stage = stage.showing(&format!(
        r#"{FROM_ABOVE}<Model id="it" modelResourceId="puppet" autoplay="yes" posX="-200" posZ="150"/>
           <Shader id="shader" shaderResourceId="probe"/><ShaderProgram id="own" shaderId="shader"/>
           <Material programId="own"><CubeGeometry posX="5" posZ="9"/></Material>"#
    ));
    for height in [10.0, 20.0] {
        stage.scene.update(0.25);
        let casters: Vec<Drawn> = stage.maps().remove(0).casters.concat();
        assert_eq!(casters.iter().find(|it| !it.pose.is_empty()).unwrap().pose[1].w, height);
        assert!(casters.iter().any(|it| it.world.translation.x == 5.0 && matches!(it.program, Program::Fixed(_))));
    }
    stage.set("it", "castShadows", "no");
    assert_eq!(stage.casters(), [[1.0], [5.0]]);
}

#[test]
fn texels_stay_where_they_are_while_the_camera_creeps_and_turns() {
    for (camera, cascades) in [(DEEP, 4), (FLAT, 1)] {
        let (mut stage, point) = (landscape(camera, SUN), Vec3::new(0.3, 0.0, -3.1));
        let grids = |stage: &mut Stage| {
            let views = stage.shining().remove(0).maps.into_iter().map(|map| map.view);
            views.map(|it| (it.end, texel_side(&it), texel_of(&it, point))).collect::<Vec<_>>()
        };
        let first = grids(&mut stage);
        assert_eq!(first.len(), cascades);
        for step in (1..60).map(|step| step as f32) {
            stage.scene.set_translation(stage.node("eye"), Vec3::new(step * 0.0013, 2.0, step * 0.0007)).unwrap();
            let turn = Quat::from_rotation_y(step * 0.1) * Quat::from_rotation_x(-0.35);
            stage.scene.set_rotation(stage.node("eye"), turn).unwrap();
            let now = grids(&mut stage);
            assert_eq!(now.len(), cascades);
            for ((end, side, place), first) in now.into_iter().zip(&first).filter(|(now, _)| now.1.is_finite()) {
                assert!(end == first.0 && (side / first.1 - 1.0).abs() < 1e-4, "step {step}: {side} for {first:?}");
                assert!((place - first.2).abs_diff_eq((place - first.2).round(), 0.01), "{place} for {first:?}");
            }
        }
    }
}

#[test]
fn a_texel_spans_under_two_pixels_at_any_depth_and_cascades_end_where_they_are_told() {
    let mut stage = landscape(DEEP, SUN);
    stage.renderer.size = UVec2::new(640, 360);
    let maps = stage.maps();
    for depth in [2.0, 5.0, 9.0, 20.0, 70.0, 300.0, 990.0] {
        let pixel = depth * 2.0 * 30_f32.to_radians().tan() / 360.0;
        let view = maps.iter().find(|map| map.view.end >= depth).unwrap().view;
        assert!(texel_side(&view) < 2.0 * pixel, "{} pixels at {depth}", texel_side(&view) / pixel);
    }
    stage.set("light", "shadowDistance", "30");
    stage.set("light", "shadowMapSize", "100");
    let maps = stage.maps();
    assert_eq!(maps.last().unwrap().view.end, 30.0);
    assert!(maps.iter().all(|map| map.view.area.size.max_element() <= 100));
}

#[test]
fn a_cone_takes_one_view_and_a_wide_one_or_a_point_six() {
    for (light, views) in
        [(r#"type="SPOT" spotCutoffAngle="40deg""#, 1), (r#"type="SPOT" spotCutoffAngle="80deg""#, 6), ("", 6)]
    {
        let maps = landscape(DEEP, light).shining().remove(0).maps;
        assert_eq!(maps.len(), views);
        for (map, axis) in maps.iter().zip([Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y, Vec3::Z, -Vec3::Z]) {
            assert!(views == 1 || map.view.camera.world.transform_vector3(Vec3::NEG_Z) == axis);
            // Nothing lies above the light.
            assert!(axis != Vec3::Y || map.casters.is_empty());
        }
    }
}

#[test]
fn of_too_many_lights_the_nearest_cast_and_no_two_maps_overlap() {
    let mut stage = landscape(DEEP, SUN);
    stage.renderer.size = UVec2::new(7680, 4320);
    let lamp =
        |n| format!(r#"<Light id="l{n}" castShadows="yes"/><LightTransform lightId="l{n}" posY="5" posZ="-{n}"/>"#);
    stage.add(&(0..70).rev().map(lamp).collect::<String>());
    let lamps = stage.shining();
    let without: Vec<_> = lamps.iter().filter(|it| it.maps.is_empty()).map(|it| it.light.position.z).collect();
    assert_eq!(without, [-69.0, -68.0, -67.0, -66.0, -65.0, -64.0, -63.0]);
    let [size] = stage.renderer.target_sizes[..] else { panic!() };
    assert!(size.max_element() == 8192, "{size}");
    let areas: Vec<_> = lamps.iter().flat_map(|it| &it.maps).map(|map| map.view.area).collect();
    for (index, area) in areas.iter().enumerate() {
        let end = area.origin + area.size;
        assert!(end.cmple(size).all());
        assert!(areas[..index].iter().all(|it| !it.origin.max(area.origin).cmplt(end.min(it.origin + it.size)).all()));
    }
}

#[test]
fn no_numbers_make_a_view_that_cannot_be_drawn() {
    let (mut random, numbers) = (Random(7), [0.0, 1e-30, 1e-6, -1.0, 0.3, 2.0, 50.0, 1e9, -1e20, 3e38]);
    let settings = [
        ("eye", ["posX", "posY", "angleX"]),
        ("lamp", ["posY", "posZ", "angleX"]),
        ("camera", ["nearPlane", "farPlane", "centerX"]),
        ("light", ["range", "spotCutoffAngle", "shadowDistance"]),
        ("odd", ["scaleFactor", "scaleFactorY", "posZ"]),
    ];
    let mut views = 0;
    for (camera, light) in [DEEP, FLAT].into_iter().flat_map(|it| [SUN, r#"type="SPOT""#, ""].map(|light| (it, light)))
    {
        let mut stage = landscape(camera, light);
        stage.add(r#"<Material programId="pbr"><CubeGeometry id="odd"/></Material>"#);
        for _ in 0..25 {
            let changes = [(); 3].map(|()| {
                let (node, names) = random.pick(&settings);
                let (node, name) = (stage.node(node), random.pick(&names));
                let old = stage.scene.attribute(node, name).unwrap();
                _ = stage.scene.set_attribute(node, name, random.pick(&numbers) as f32);
                (node, name, old)
            });
            stage.draw();
            for map in stage.renderer.lit.iter().flat_map(|(_, lamps)| lamps).flat_map(|lamp| &lamp.maps) {
                assert!(
                    map.view.camera.projection.is_finite() && map.view.area.size.max_element() <= 4096,
                    "{changes:?}"
                );
                views += 1;
            }
            changes.into_iter().rev().for_each(|(node, name, old)| _ = stage.scene.set_attribute(node, name, old));
        }
    }
    assert!(views > 100, "{views}");
}
