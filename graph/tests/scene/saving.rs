//! Scenes as graph XML. The oracle holds the pictures of saved scenes against the originals.

use kulisse_graph::glam::{Quat, Vec3};
use kulisse_graph::node::{Declaration, Effects, Node, Pattern};
use kulisse_graph::{NodeBuilder, NodeId, Registry, SceneOptions, field};
use kulisse_resource::GraphDescription;

use crate::support::*;

/// The nodes of the saved scene, without indentation.
fn saved(stage: &Stage) -> Vec<String> {
    let text = xml_of(&stage.scene.describe());
    text.lines().skip(2).map(|line| line.trim().to_owned()).filter(|line| line != "</Graph>").collect()
}

fn load_into(mut stage: Stage, original: &Stage) -> Stage {
    stage.try_add(&saved(original).concat()).unwrap();
    assert_eq!(saved(&stage), saved(original));
    stage
}

#[test]
fn only_what_differs_is_written_and_nothing_that_was_written_is_lost() {
    let mut stage = Stage::empty();
    stage
        .try_add(
            r#"<Graph::Transform posY="0" xw="2" angleY="30deg" angleZ="0.1" activeAndVisible="no" active="yes"/>
            <TextGeometry text="{(}a} &lt;&amp;&#10;&quot;" controller.animationKeys="NONE" hasNormal="yes" colour="red"/>
            <Bone length="{1 + 2}" posY="1"><Gizmo size="3"/></Bone>"#,
        )
        .unwrap();
    let expected = [
        r#"<Transform visible="no" posX="2" angleY="30deg" angleZ="0.1"/>"#,
        r#"<TextGeometry controller.animationKeys="(none)" text="{(}a{)} &lt;&amp;&#10;&quot;" hasNormal="yes" colour="red"/>"#,
        r#"<Bone posY="1" length="3">"#,
        r#"<Gizmo size="3"/>"#,
        "</Bone>",
    ];
    assert_eq!(saved(&stage), expected);
    load_into(Stage::empty(), &stage);
}

#[test]
fn nodes_that_code_has_linked_get_the_ids_that_their_paths_need() {
    let mut stage = Stage::new(r#"<Namespace id="near"><Node id="node1"/></Namespace><Node id="node1"/>"#);
    let (near, node) = (stage.node("near"), NodeBuilder::new);
    let far = stage.scene.spawn(stage.scene.root(), &node("Namespace")).unwrap();
    let red = stage.scene.spawn(far, &node("FixedParameters").with("diffuseColor", "0.25, 0, 0")).unwrap();
    stage.scene.spawn(near, &node("ParametersState").with("parametersId", red).child(node("CubeGeometry"))).unwrap();
    assert!(
        saved(&stage).contains(&r#"<ParametersState parametersId="../node2/node3">"#.to_owned()),
        "{:?}",
        saved(&stage)
    );
    assert_eq!(load_into(Stage::empty(), &stage).reds(), [0.25]);

    stage.scene.remove(far).unwrap();
    assert_eq!(load_into(Stage::empty(), &stage).reds(), [1.0]);
}

#[test]
fn transforms_that_only_code_can_give_are_kept() {
    let mut stage = Stage::new(
        r#"<Scale id="s" scaleFactor="2"><CubeGeometry id="c"><PlaneGeometry posX="1"/></CubeGeometry></Scale>"#,
    );
    stage.scene.set_translation(stage.node("s"), Vec3::Y).unwrap();
    stage.scene.set_rotation(stage.node("c"), Quat::from_rotation_y(std::f32::consts::FRAC_PI_2)).unwrap();
    stage.scene.set_scale(stage.node("c"), Vec3::splat(3.0)).unwrap();
    assert_near(load_into(Stage::empty(), &stage).draw()[1].world.translation, [0.0, 1.0, -6.0]);
}

#[test]
fn edits_inside_an_instance_are_kept_and_its_template_still_finds_its_resources() {
    let graph = r#"<Graph><Template id="t" x="4" image="dot">
        <FlatTexture imageResourceId="{image}"><PlaneGeometry posX="{x + replication}"/></FlatTexture>
    </Template><Instance id="made" templateId="t" replications="2"/></Graph>"#;
    let with_library = || {
        let mut stage = Stage::empty().with("pack:graph", graph);
        stage.scene.library_mut().insert("pack:dot", image(7));
        stage
    };
    let mut stage = with_library().showing(r#"<Instance graphResourceId="pack:graph"/>"#);
    let first = stage.scene.children(stage.node("made")).unwrap().next().unwrap();
    stage.scene.remove(first).unwrap();

    let mut copy = load_into(with_library(), &stage);
    copy.scene.spawn(copy.node("made"), &NodeBuilder::instance_of(copy.node("t")).with("x", 9)).unwrap();
    assert!(
        copy.draw()
            .iter()
            .map(|drawn| (drawn.world.translation.x, drawn.textures[0].unwrap().0))
            .eq([(5.0, 7), (9.0, 7)])
    );
}

#[derive(Default)]
struct Twice(Option<NodeId>);

impl Node for Twice {
    fn declare(node: &mut Declaration<Self>) {
        node.takes_parameters();
        node.attribute("of", field!(0), "A template.");
    }

    fn resolve(&self, effects: &mut Effects) {
        self.0.into_iter().for_each(|template| effects.instantiate(Pattern::Template(template), 2));
    }
}

#[test]
fn a_type_of_ones_own_does_not_make_its_children_again() {
    let fresh = || {
        let mut registry = Registry::with_built_in_nodes();
        registry.register::<Twice>("Test::Twice");
        Stage::with_options(SceneOptions::new(registry))
    };
    let stage = fresh().showing(r#"<Template id="t"><CubeGeometry posX="{replication}"/></Template><Twice of="t"/>"#);
    assert_eq!(load_into(fresh(), &stage).xs(), [0.0, 1.0]);
}

#[test]
fn what_xml_cannot_hold_is_refused() {
    for (name, value) in [("text", "\u{7}"), ("two words", "")] {
        let mut graph = GraphDescription::builder();
        graph.open("Node").attribute(name, value);
        assert!(kulisse_formats::write_graph(&graph.finish(), Vec::new()).unwrap_err().to_string().contains(name));
    }
}
