//! Pictures whose pixels follow from the rules of the graph dialect by arithmetic.

use crate::support::*;

/// `nodes` at 10 pixels a unit, with the origin at (40, 40).
fn flat(nodes: &str) -> Picture {
    Desk::new().write("g.xml", flat_graph(nodes)).render("g.xml --size 80x80")
}

fn white_scene(camera: &str, nodes: &str) -> String {
    format!(
        r#"<Graph><View id="v"/><FixedProgram id="p"/>
             <Camera viewId="v" {camera}><Material programId="p">{nodes}</Material></Camera>
           </Graph>"#
    )
}

fn plane(color: &str, attributes: &str) -> String {
    format!(r#"<FixedParameters diffuseColor="{color}"><PlaneGeometry {attributes}/></FixedParameters>"#)
}

/// A package in which `nodes` follow `keys` for two seconds.
fn animated(keys: &str, nodes: &str) -> Desk {
    let graph = flat_graph(&format!(r#"<Timeline endTime="2" startOnActivate="yes">{nodes}</Timeline>"#));
    let (desk, keys) = (Desk::new(), format!("<Animation>{keys}</Animation>"));
    desk.package("play", &[("main.xml", graph.as_bytes()), ("keys.xml", keys.as_bytes())]);
    desk
}

#[test]
fn the_smallest_scene_fills_the_middle_half() {
    let graph = white_scene(r#"fieldOfViewX="2""#, r#"<PlaneGeometry posZ="-1"/>"#);
    let picture = Desk::new().write("g.xml", graph).render("g.xml --size 64x64");
    for (index, &pixel) in picture.pixels.iter().enumerate() {
        let is_inside = [index % 64, index / 64].iter().all(|place| (16..48).contains(place));
        assert_eq!(pixel, if is_inside { WHITE } else { BLACK }, "pixel {index}");
    }
}

#[test]
fn a_field_of_view_is_the_full_width_at_the_near_plane() {
    // 1920 by 1080 units fit 2880 by 1800 pixels at 1.5 pixels a unit, times 2000/2001 for the depth.
    // The centre is at (1440 - 1304.3, 900 - 809.6), and the sides lie 37.5 pixels from it.
    let camera = r#"fieldOfViewX="1920" fieldOfViewY="1080" nearPlane="2000" farPlane="3000""#;
    let graph = white_scene(camera, r#"<PlaneGeometry posX="-870" posY="540" posZ="-2001" scaleFactor="50"/>"#);
    let picture = Desk::new().write("g.xml", graph).render("g.xml --size 2880x1800");
    assert_eq!(picture.extent_of(WHITE), (98..173, 53..128));
}

#[test]
fn geometry_on_the_near_plane_is_drawn_and_nearer_geometry_is_not() {
    let planes = r#"<PlaneGeometry posZ="-0.3" posX="-1"/> <PlaneGeometry posZ="-0.29" posX="1"/>"#;
    let graph = white_scene(r#"fieldOfViewX="4" nearPlane="0.3""#, planes);
    let picture = Desk::new().write("g.xml", graph).render("g.xml --size 40x40");
    assert_eq!(picture.extent_of(WHITE), (5..15, 15..25));
}

#[test]
fn blending_works_on_stored_values_from_back_to_front() {
    let (near, far) = (plane("1, 0, 0, 0.5", r#"posZ="2""#), plane("0, 1, 0, 0.25", r#"posZ="1""#));
    let picture = flat(&format!(
        r#"<SubState><MaterialState materialId="glass"/>{near}{far}</SubState>{}"#,
        plane("0, 0, 1", "")
    ));
    picture.assert_near(40, 40, [0.5, 0.25 * 0.5, 0.75 * 0.5]);
}

#[test]
fn layers_come_before_depth_and_depth_order_breaks_ties() {
    let nodes = [
        r#"<MaterialState materialId="glass"/>"#,
        &plane("1, 0, 0", r#"posX="-2" depthOrder="1""#),
        &plane("0, 1, 0", r#"posX="-2""#),
        &plane("1, 0, 0", ""),
        &plane("0, 1, 0", ""),
        r#"<LayerState index="1"/>"#,
        &plane("0, 0, 1", r#"posX="2" posZ="-5""#),
        r#"<LayerState index="0"/>"#,
        &plane("1, 0, 0", r#"posX="2" depthOrder="9""#),
    ];
    let picture = flat(&nodes.concat());
    assert_eq!([20, 40, 60].map(|x| picture.at(x, 40)), [RED, GREEN, BLUE]);
}

#[test]
fn textures_are_upright_and_regions_count_from_the_top_left() {
    let graph = flat_graph(
        r#"<FixedProgram id="textured" textureUnit0Enabled="yes"/>
           <Material programId="textured"><FlatTexture imageResourceId="image" magFilter="NEAREST">
             <PlaneGeometry posX="-2" scaleFactor="4"/>
             <PlaneGeometry posX="2" texCoordX1="0.5" texCoordY2="0.5"/>
           </FlatTexture></Material>"#,
    );
    let files = [("main.xml", graph.as_bytes()), ("image.png", &quadrants_png())];
    let picture = Desk::new().package("art", &files).render("art --size 80x80");
    let places = [(10, 30), (30, 30), (10, 50), (30, 50), (56, 36), (63, 43)];
    assert_eq!(places.map(|(x, y)| picture.at(x, y)), [RED, GREEN, BLUE, WHITE, GREEN, GREEN]);
}

#[test]
fn fixed_lighting_adds_emissive_ambient_diffuse_and_specular() {
    let picture = flat(
        r#"<FixedProgram id="lit" coloringEnabled="yes" lightingEnabled="yes"/>
           <LightTransform lightId="sun" angleY="60deg"/>
           <Light id="sun" type="DIRECTIONAL" ambientColor="0.5, 0.5, 0.5" diffuseColor="0.8, 0.8, 0.8">
             <Material programId="lit">
               <FixedParameters emissiveColor="0.1, 0, 0" ambientColor="0.4, 0, 0" diffuseColor="0, 1, 0"
                                specularColor="0, 0, 1" shininess="2">
                 <PlaneGeometry hasNormal="yes"/>
               </FixedParameters>
             </Material>
           </Light>"#,
    );
    // The light is 60 degrees from the normal, and the halfway vector 30.
    picture.assert_near(40, 40, [0.1 + 0.4 * 0.5, 0.8 * 0.5, 0.75]);
}

#[test]
fn mirrored_front_faces_stay_visible_and_back_faces_do_not() {
    let picture = flat(
        r#"<PlaneGeometry posX="-3"/>
           <Scale scaleFactorX="-1">
             <PlaneGeometry posX="1"/>
             <Scale scaleFactorY="-1"><PlaneGeometry posX="-1"/></Scale>
             <PlaneGeometry posX="-3" angleY="180deg"/>
           </Scale>"#,
    );
    assert_eq!([10, 30, 50, 70].map(|x| picture.at(x, 40)), [WHITE, WHITE, WHITE, BLACK]);
}

#[test]
fn a_mirror_may_come_about_while_running() {
    let desk = animated(
        r#"<ScalingKey time="0" scaleX="1"/><ScalingKey time="1" scaleX="-1"/><ScalingKey time="2" scaleX="1"/>"#,
        r#"<Scale controller.animationResourceId="keys"><PlaneGeometry posX="2"/></Scale>"#,
    );
    desk.render("play --size 80x80 --duration 3 --fps 1");
    let columns: Vec<_> = Picture::frames(&desk.path("out.png")).iter().map(|frame| frame.extent_of(WHITE).0).collect();
    assert_eq!(columns, [55..65, 15..25, 55..65]);
}

#[test]
fn a_partial_tick_reaches_the_time_exactly() {
    let desk = animated(
        r#"<PositionKey time="0" posX="-2"/><PositionKey time="2" posX="2"/>
           <RotationKey time="0" angleZ="0"/><RotationKey time="1.35" angleZ="90deg"/>"#,
        r#"<Transform controller.animationResourceId="keys"><PlaneGeometry posX="2"/></Transform>"#,
    );
    // The arm has moved to X = 0.7, and has turned from +X to +Y.
    for fps in [1, 60] {
        let picture = desk.render(&format!("play --size 80x80 --time 1.35 --fps {fps}"));
        assert_eq!(picture.extent_of(WHITE), (42..52, 15..25));
    }
}

#[test]
fn an_animated_png_begins_at_the_time() {
    let desk = animated(
        r#"<DiffuseColorKey time="0" color="0, 0, 1"/><DiffuseColorKey time="2" color="1, 0, 1"/>"#,
        r#"<FixedParameters controller.animationResourceId="keys"><PlaneGeometry/></FixedParameters>"#,
    );
    desk.render("play --size 80x80 --time 0.3 --duration 1 --fps 4");
    let frames = Picture::frames(&desk.path("out.png"));
    assert_eq!(frames.len(), 4);
    for (frame, time) in frames.iter().zip([0.3, 0.55, 0.8, 1.05]) {
        frame.assert_near(40, 40, [time / 2.0, 0.0, 1.0]);
    }
}
