//! What an editor asks of a scene, and how it looks at it.

use kulisse_graph::Value;
use kulisse_graph::glam::{Affine3A, Vec2, Vec3};
use kulisse_resource::Color;
use kulisse_resource::render::PolygonMode;

use crate::support::*;

#[test]
fn a_node_has_an_id_a_path_and_a_place() {
    let mut stage = Stage::empty();
    let top = stage.add("<Namespace id=\"a\">\n  <Node id=\"b\" visible=\"no\"><Node/></Node></Namespace>");
    let scene = &mut stage.scene;
    let [_, a, b, nameless] = Vec::from_iter(scene.subtree(top).unwrap()).try_into().unwrap();
    assert_eq!((scene.id_of(b), scene.path_of(b).as_deref(), scene.path_of(nameless)), (Some("b"), Some("/a/b"), None));
    assert_eq!(scene.location_of(b).unwrap().line_and_column().unwrap().0, 3);
    assert_eq!([a, b, nameless].map(|node| scene.is_shown(node)), [true, false, false]);

    let revision = scene.tree_revision();
    scene.set_visible(b, true).unwrap();
    assert_eq!(scene.tree_revision(), revision);
    scene.remove(b).unwrap();
    assert!(scene.tree_revision() != revision && scene.id_of(b).is_none() && scene.location_of(b).is_none());
}

#[test]
fn the_candidates_of_an_attribute_are_of_its_kind() {
    let mut stage = Stage::new("");
    let picture = stage.scene.library_mut().insert("ui:picture", image(1));
    let candidates = |tag, name| {
        let attributes = stage.scene.registry().find(tag).unwrap().attributes();
        stage.scene.candidates(attributes.iter().find(|attribute| attribute.name() == name).unwrap())
    };
    assert_eq!(candidates("MaterialState", "materialId"), ["opaque", "glass"].map(|id| Value::Node(stage.node(id))));
    assert_eq!(candidates("FlatTexture", "imageResourceId"), [Value::from(picture)]);
}

#[test]
fn the_boxes_of_a_subtree_are_those_of_all_its_occurrences() {
    let mut stage = Stage::new(
        r#"<Transform id="pair" posX="1"><CubeGeometry scaleFactor="4"/><CubeGeometry visible="no"/></Transform>
        <Transform posX="10"><Reference targetId="pair"/></Transform><CubeGeometry/>"#,
    );
    stage.scene.update(0.0);
    let boxes = stage.scene.drawn_boxes(stage.node("pair")).unwrap();
    let rights: Vec<_> = boxes.map(|it| (it.camera, it.bounds.transformed(&it.world).max.x)).collect();
    assert_eq!(rights, [3.0, 13.0].map(|x| (stage.node("camera"), x)));
}

#[test]
fn a_viewpoint_counts_for_drawing_and_picking_but_is_no_content() {
    let mut stage = Stage::new(
        r#"<CubeGeometry id="far" posX="500"/><CubeGeometry posX="-500"/>
        <OrthographicCamera id="inset" viewId="view" depthOrder="-1"><CubeGeometry/></OrthographicCamera>"#,
    );
    stage.draw();
    let (camera, saved) = (stage.scene.main_camera().unwrap(), xml_of(&stage.scene.describe()));
    assert_eq!((camera, stage.scene.camera()), (stage.node("camera"), Some(stage.node("inset"))));

    let mut viewpoint = stage.scene.viewpoint(camera).unwrap();
    assert_eq!(viewpoint.height, 200.0);
    (viewpoint.placement, viewpoint.height) = (Affine3A::from_translation(Vec3::X * 499.0), 4.0);
    stage.scene.set_viewpoint(Some(viewpoint));
    assert!(stage.xs().contains(&500.0));
    // One unit is 50 pixels.
    assert_eq!(stage.scene.pick(Vec2::new(150.0, 100.0)).map(|hit| hit.node), Some(stage.node("far")));
    assert_eq!(xml_of(&stage.scene.describe()), saved);

    stage.scene.set_viewpoint(None);
    assert!(!stage.xs().contains(&500.0));
}

#[test]
fn a_wireframe_repeats_the_world_but_no_overlay() {
    let mut stage = Stage::new(r#"<CubeGeometry posX="3"/><Overlay><PlaneGeometry posX="5"/></Overlay>"#);
    stage.scene.set_wireframe(Some(Color::WHITE));
    let drawn: Vec<_> = stage.draw().iter().map(|it| (it.world.translation.x, it.state.polygon_mode)).collect();
    assert_eq!(drawn, [(3.0, PolygonMode::Solid), (3.0, PolygonMode::Wireframe), (5.0, PolygonMode::Solid)]);
    stage.scene.set_wireframe(None);
    assert_eq!(stage.xs(), [3.0, 5.0]);
}
