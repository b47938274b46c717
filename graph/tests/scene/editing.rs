//! Ids, paths and handles, as nodes come, move and go.

use kulisse_graph::glam::Vec3;
use kulisse_graph::{NodeBuilder, SceneError, Value};
use kulisse_resource::Code;

use crate::support::*;

const NESTED: &str = r#"<Container id="box"><Node id="x"/></Container>
    <Namespace id="outer"><Node id="x"/><Namespace id="inner"><Node id="x"/></Namespace></Namespace>"#;

#[test]
fn only_a_namespace_adds_a_segment() {
    let stage = Stage::new(NESTED);
    for (path, parent) in
        [("/x", "box"), ("outer/x", "outer"), ("/outer/inner/x", "outer/inner"), ("outer/../x", "box")]
    {
        assert_eq!(stage.scene.parent(stage.node(path)).unwrap(), Some(stage.node(parent)), "{path}");
    }
    for path in ["box/x", "inner", "../x"] {
        assert_eq!(faults(stage.scene.find(path))[0].code(), Code::MISSING_NODE, "{path}");
    }
}

#[test]
fn paths_are_relative_to_the_namespace_around_the_node() {
    let mut stage = Stage::new(NESTED);
    for (written, meant) in
        [("x", "/outer/x"), ("./x", "/outer/x"), ("inner/x", "/outer/inner/x"), ("../x", "/x"), ("/x", "/x")]
    {
        let reference = NodeBuilder::new("Reference").with("targetId", written);
        let reference = stage.scene.spawn(stage.node("outer"), &reference).unwrap();
        assert_eq!(stage.scene.attribute(reference, "targetId").unwrap(), Value::Node(stage.node(meant)));
    }
    assert!(stage.scene.take_diagnostics().is_empty());
}

#[test]
fn an_id_moves_with_its_node_unless_it_is_taken_there() {
    let mut stage = Stage::new(NESTED);
    let (container, x, inner) = (stage.node("box"), stage.node("x"), stage.node("outer/inner"));
    assert_eq!(faults(stage.scene.reparent(container, inner))[0].code(), Code::DUPLICATE_ID);
    assert_eq!((stage.node("box"), stage.node("x")), (container, x));

    stage.scene.remove(stage.node("outer/inner/x")).unwrap();
    stage.scene.reparent(container, inner).unwrap();
    assert_eq!(stage.node("outer/inner/x"), x);
    assert!(stage.scene.find("x").is_err());
}

#[test]
fn a_stale_id_is_an_error_and_never_another_node() {
    let Stage { mut scene, .. } = Stage::empty();
    let (root, cube) = (scene.root(), NodeBuilder::new("CubeGeometry"));
    let stale = scene.spawn(root, &cube).unwrap();
    scene.remove(stale).unwrap();
    let fresh = scene.spawn(root, &cube).unwrap();
    let results = [
        scene.set_translation(stale, Vec3::X),
        scene.set_attribute(stale, "posX", 1),
        scene.set_visible(stale, false),
        scene.reparent(fresh, stale),
        scene.spawn(stale, &cube).map(drop),
        scene.world_transform(stale).map(drop),
        scene.timeline(stale).map(drop),
        scene.remove(stale),
    ];
    assert!(results.iter().all(|result| matches!(result, Err(SceneError::Stale(id)) if *id == stale)), "{results:?}");
    assert_eq!(scene.transform(fresh).unwrap().translation, Vec3::ZERO);
}

#[test]
fn a_request_that_does_not_fit_the_node_says_why() {
    let mut stage = Stage::new(r#"<Node id="group"/><Transform id="a"/><Transform id="b"/>"#);
    let ([group, a, b], root) = (["group", "a", "b"].map(|id| stage.node(id)), stage.scene.root());
    let scene = &mut stage.scene;
    assert!(matches!(scene.remove(root), Err(SceneError::Root)));
    assert!(matches!(scene.timeline(group), Err(SceneError::WrongType(_))));
    assert_eq!(faults(scene.set_attribute(a, "id", "c"))[0].code(), Code::UNSUPPORTED);
    assert_eq!(faults(scene.set_attribute(a, "posx", 1))[0].help(), Some("did you mean `posX`?"));
    assert_eq!(faults(scene.set_attribute(a, "posX", f32::NAN))[0].code(), Code::BAD_VALUE);

    let result = scene.set_translations([a, group, b].map(|node| (node, Vec3::X)));
    assert!(matches!(result, Err(SceneError::NoTransform(node)) if node == group));
    assert_eq!([a, b].map(|node| scene.transform(node).unwrap().translation.x), [1.0, 0.0]);
}

#[test]
fn a_failed_spawn_leaves_the_scene_as_it_was() {
    let mut stage = Stage::new(r#"<CubeGeometry id="cube" posX="1"/><Node id="last"/>"#);
    stage.draw();
    let (events, uploads) = (stage.renderer.events.clone(), stage.renderer.uploads);
    for fault in [r#"<Transform posX="nan"/>"#, r#"<Reference targetId="fresh"/>"#, r#"<Node id="last"/>"#] {
        let nodes = format!(
            r#"<Node id="fresh"><Camera viewId="view" clearColorBuffer="yes"/><CameraTransform cameraId="camera" posX="9"/>
            <Reference targetId="cube"/><CubeGeometry materialSlot="9"/>{fault}</Node>"#
        );
        assert!(faults(stage.try_add(&nodes)).has_errors());
        stage.draw();
        assert_eq!((&stage.renderer.events, stage.renderer.uploads), (&events, uploads));
        assert_eq!(stage.scene.children(stage.scene.root()).unwrap().count(), 1);
        assert!(stage.scene.find("fresh").is_err() && stage.scene.find("last").is_ok());
        assert!(stage.scene.take_diagnostics().is_empty());
    }
}

#[test]
fn the_bounds_hold_all_visible_geometry() {
    let mut stage = Stage::new(
        r#"<CubeGeometry posX="500" scaleFactor="2"/><PlaneGeometry/><CubeGeometry posY="9" visible="no"/>"#,
    );
    let bounds = stage.scene.bounds().unwrap();
    assert_near(bounds.min, [-0.5, -1.0, -1.0]);
    assert_near(bounds.max, [501.0, 1.0, 1.0]);
}
