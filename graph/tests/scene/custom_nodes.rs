//! Node types from outside the crate.

use std::cell::Cell;

use kulisse_animation::{Channel, Transform};
use kulisse_graph::glam::Vec3;
use kulisse_graph::node::{Declaration, Drawable, Effects, Node, Shape, Tick};
use kulisse_graph::{NodeBuilder, NodeId, Registry, SceneError, SceneOptions, field};
use kulisse_resource::{Code, Handle, Mesh};

use crate::support::*;

/// Draws a mesh several times, and once more in each second.
#[derive(Default)]
struct Row {
    mesh: Option<Handle<Mesh>>,
    count: i32,
    grows: bool,
}

impl Node for Row {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.attribute("meshResourceId", field!(mesh), "What stands in the row.");
        node.attribute("count", field!(count), "How many.").driven_by(Channel::Index);
        node.attribute("grows", field!(grows), "Whether it gets longer.");
        node.on_control(|row, tick| {
            if row.grows {
                row.count += tick.seconds() as i32;
                tick.resolve_again();
            }
        });
    }

    fn resolve(&self, effects: &mut Effects) {
        for place in 0..self.count {
            let mut drawable = Drawable::new(self.mesh.map_or(Shape::Cube, Shape::Mesh));
            drawable.offset.x = place as f32;
            effects.draw(drawable);
        }
    }
}

/// Stands where another node does, and gives way to a cube when that is gone.
#[derive(Default)]
struct Shadow {
    of: Option<NodeId>,
}

impl Node for Shadow {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.attribute("ofId", field!(of), "The node to follow.").required();
        node.on_animate(Self::follow);
    }
}

impl Shadow {
    fn follow(&mut self, tick: &mut Tick<'_>) {
        if let Ok(world) = tick.scene().world_transform(self.of.unwrap()) {
            return tick.set_transform(tick.node(), Transform::from_translation(world.translation.into()));
        }
        tick.spawn(tick.scene().root(), NodeBuilder::new("CubeGeometry").with("posX", 7));
        tick.set_attribute(tick.node(), "posx", 1);
        tick.remove(tick.node());
        tick.remove(tick.node());
    }
}

thread_local! {
    static RESOLVED: Cell<usize> = const { Cell::new(0) };
}

/// Counts how often any of its kind is resolved.
#[derive(Default)]
struct Probe;

impl Node for Probe {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
    }

    fn resolve(&self, effects: &mut Effects) {
        RESOLVED.set(RESOLVED.get() + 1);
        effects.draw(Drawable::new(Shape::Cube));
    }
}

fn stage() -> Stage {
    let mut registry = Registry::with_built_in_nodes();
    registry.register::<Row>("Test::Row").register::<Shadow>("Test::Shadow").register::<Probe>("Test::Probe");
    let keys = r#"<Animation><PositionKey/><PositionKey time="4" posX="4"/><IndexKey value="2"/></Animation>"#;
    Stage::with_options(SceneOptions::new(registry)).with("keys", keys)
}

#[test]
fn the_built_in_nodes_work_from_outside_the_crate() {
    let mut registry = Registry::empty();
    crate::nodes::register(&mut registry);
    let mut stage = Stage::with_options(SceneOptions::new(registry)).showing(r#"<CubeGeometry posX="1"/>"#);
    assert_eq!(stage.xs(), [1.0]);
    assert!(stage.scene.typed::<crate::nodes::Group>(stage.scene.root()).is_err(), "these are types of their own");
}

#[test]
fn a_control_hook_changes_its_node_while_that_is_active() {
    let mut stage = stage().showing(r#"<Test::Row id="row" posX="10" grows="yes"/>"#);
    let row = stage.scene.find_typed::<Row>("row").unwrap();
    stage.scene.update(2.0);
    stage.scene.set_active(*row, false).unwrap();
    stage.scene.update(2.0);
    assert_eq!((stage.xs(), stage.scene.get(row).unwrap().count), (vec![10.0, 11.0], 2));

    stage.scene.modify(row, |row| row.count = 1).unwrap();
    assert_eq!(stage.xs(), [10.0]);
    assert!(matches!(stage.scene.typed::<Shadow>(*row), Err(SceneError::WrongType(_))));
}

#[test]
fn keys_drive_an_attribute_of_ones_own_and_win_over_a_change() {
    let mut stage = stage().showing(r#"<Timeline><Row id="row" controller.animationResourceId="keys"/></Timeline>"#);
    stage.scene.update(0.0);
    assert_eq!(stage.xs(), [0.0, 1.0]);
    stage.scene.modify(stage.scene.find_typed::<Row>("row").unwrap(), |row| row.count = 9).unwrap();
    assert_eq!(stage.xs(), [0.0, 1.0]);
}

#[test]
fn an_animate_hook_sees_this_ticks_pose_and_its_edits_count_at_once() {
    let mut stage = stage().showing(
        r#"<Shadow id="shadow" ofId="n"/>
        <Timeline endTime="4" startOnActivate="yes"><Transform id="n" controller.animationResourceId="keys"/></Timeline>"#,
    );
    assert_near(stage.position_after(3.0, "shadow"), [3.0, 0.0, 0.0]);
    stage.scene.remove(stage.node("n")).unwrap();
    stage.scene.update(1.0);
    assert!(stage.xs() == [7.0] && stage.scene.find("shadow").is_err());
    assert_eq!(
        stage.scene.take_diagnostics().iter().map(|one| one.code()).collect::<Vec<_>>(),
        [Code::UNKNOWN_ATTRIBUTE]
    );
}

#[test]
fn a_replaced_mesh_is_culled_by_its_own_bounds() {
    let triangles = |count, x| {
        Mesh::new([Vec3::X, Vec3::Y, Vec3::Z].map(|v| v + Vec3::X * x).into(), [0, 1, 2].repeat(count)).unwrap()
    };
    let mut stage = stage();
    stage.scene.library_mut().insert("mesh", triangles(1, 500.0));
    let mut stage = stage.showing(r#"<Row count="1" meshResourceId="mesh"/>"#);
    assert_eq!(stage.draw(), []);
    stage.scene.library_mut().insert("mesh", triangles(5, 0.0));
    assert_eq!((stage.draw()[0].triangles, stage.renderer.meshes.len()), (5, 1));
}

#[test]
fn an_edit_resolves_only_what_it_affects() {
    let crowd = "<Probe/>".repeat(1000);
    let mut stage = stage().showing(&format!(
        r#"<FixedParameters id="colors"/><Timeline id="clock">{crowd}</Timeline>
        <Node id="trio"><Probe id="one"/><Probe/><Probe/></Node>
        <Switch id="switch" index="0">{crowd}</Switch>
        <SubState><LayerState id="fenced"/><Probe/></SubState>
        <LayerState id="leaking"/><Probe/><Probe/><LayerState index="9"/>{crowd}"#
    ));
    stage.draw();
    let mut cost = |edit: fn(&mut Stage)| {
        RESOLVED.set(0);
        edit(&mut stage);
        stage.scene.update(0.1);
        stage.draw();
        RESOLVED.get()
    };
    assert_eq!(cost(|_| {}), 0);
    assert_eq!(cost(|stage| stage.scene.set_translation(stage.node("one"), Vec3::X).unwrap()), 0);
    assert_eq!(cost(|stage| stage.set("colors", "diffuseColor", "0, 0, 1")), 0);
    assert_eq!(cost(|stage| stage.set("glass", "visibleFaces", "NONE")), 0);
    assert_eq!(cost(|stage| stage.set("clock", "clipIndex", "1")), 0);
    assert_eq!(cost(|stage| stage.set("trio", "visible", "no")), 3);
    assert_eq!(cost(|stage| stage.set("switch", "index", "700")), 2);
    assert_eq!(cost(|stage| stage.set("fenced", "index", "1")), 1);
    assert_eq!(cost(|stage| stage.set("leaking", "index", "1")), 2);
    assert!(cost(|stage| _ = stage.scene.spawn(stage.node("clock"), &NodeBuilder::new("Probe")).unwrap()) <= 3);
    assert!(cost(|stage| stage.scene.reparent(stage.node("trio"), stage.node("clock")).unwrap()) <= 4);
    assert!(cost(|stage| stage.scene.remove(stage.node("trio")).unwrap()) <= 1);
}

#[test]
fn removing_a_subtree_does_not_walk_it_again_for_each_reference_inside() {
    let references = (0..50).rev().map(|n| format!(r#"<Reference targetId="layer{n}"/>"#)).collect::<String>();
    let targets = (0..50).map(|n| format!(r#"<LayerState id="layer{n}" index="{n}"/>"#)).collect::<String>();
    let mut stage = stage().showing(&format!(r#"<Node id="all">{references}<Probe/>{targets}</Node>"#));
    RESOLVED.set(0);
    stage.scene.remove(stage.node("all")).unwrap();
    assert_eq!(RESOLVED.get(), 0);
}
