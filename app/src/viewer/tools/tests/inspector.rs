use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use egui::{Event, PointerButton, Pos2, pos2, vec2};
use kulisse_graph::node::{Declaration, Node};
use kulisse_graph::{NodeBuilder, Registry, Scene, SceneOptions, Value, field};
use kulisse_resource::Color;

use super::PUPPET;
use super::bench::*;

impl Bench {
    /// A place in the editor beside a name.
    #[track_caller]
    fn editor(&self, name: &str) -> Pos2 {
        pos2(1380.0, self.find(name).center().y)
    }

    #[track_caller]
    fn beside(&self, name: &str, text: &str) -> Pos2 {
        let row = self.find(name).y_range();
        let places = self.texts().into_iter().filter(|&(shown, _)| shown == text).map(|(_, rect)| rect.center());
        places.into_iter().find(|place| row.contains(place.y)).unwrap()
    }
}

#[test]
fn it_shows_the_place_of_a_node_and_edits_numbers_angles_and_flags() {
    let mut bench = Bench::new("\n  <Transform id=\"it\" posX=\"3\"/>");
    bench.select("it");
    assert!(bench.shows("main.xml:6:4") && bench.shows("/it"));

    bench.enter(bench.editor("posY"), "2.5");
    bench.enter(bench.editor("angleZ"), "90");
    bench.drag(PointerButton::Primary, bench.editor("posZ"), bench.editor("posZ") + vec2(50.0, 0.0));
    assert_near(bench.position("it"), [3.0, 2.5, 0.5]);
    assert_eq!(bench.value("it", "angleZ"), Value::Real(FRAC_PI_2));

    bench.click(bench.beside("posX", "×"));
    assert_eq!(bench.value("it", "posX"), Value::Real(0.0));
    bench.click(pos2(1290.0, bench.editor("visible").y));
    assert_eq!(bench.value("it", "visible"), Value::Bool(false));
}

#[test]
fn lists_offer_keywords_and_the_nodes_and_resources_that_fit() {
    let nodes = r#"<Material id="other" programId="program"/><MaterialState id="state" materialId="plain"/>
        <Model id="model" modelResourceId="puppet"/>"#;
    let mut bench = Bench::with_files(nodes, &[PUPPET]);
    bench.select("state");
    bench.click(bench.editor("materialId"));
    assert!(!bench.shows("/program"));
    bench.click_on("/other");
    assert_eq!(bench.value("state", "materialId"), Value::Node(bench.node("other")));

    bench.click(bench.beside("materialId", "»"));
    assert_eq!(bench.selected(), Some(bench.node("other")));
    bench.click(bench.editor("visibleFaces"));
    bench.click_on("BACK_ONLY");
    assert_eq!(bench.value("other", "visibleFaces"), Value::Keyword("BACK_ONLY"));

    bench.select("model");
    bench.click(bench.editor("clipResourceId"));
    assert!(!bench.shows("test:main"));
    bench.click_on("test:puppet");
    assert_eq!(bench.value("model", "clipResourceId"), bench.value("model", "modelResourceId"));
}

#[derive(Default)]
struct Lantern {
    flame: Option<Color>,
    wicks: Vec<u8>,
    maker: Option<Arc<str>>,
}

impl Node for Lantern {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("flame", field!(flame), "The colour that it burns in.");
        node.attribute("wicks", field!(wicks), "Their lengths.").range(1..=9);
        node.attribute("maker", field!(maker), "Who has made it.").fixed();
    }
}

#[test]
fn a_custom_node_has_editors_documentation_and_refusals() {
    let mut registry = Registry::with_built_in_nodes();
    registry.register::<Lantern>("Test::Lantern");
    let mut scene = Scene::with_options(SceneOptions::new(registry));
    scene.spawn(scene.root(), &NodeBuilder::new("Lantern").with("id", "it").with("maker", "tinker")).unwrap();
    let mut bench = Bench::of(scene);
    bench.select("it");
    assert!(bench.shows("Not from a file") && bench.shows("tinker"));

    bench.frame([Event::PointerMoved(bench.find("flame").center())]);
    bench.wait(60);
    assert!(bench.shows("The colour that it burns in."));
    bench.click(TREE.center());

    bench.enter(bench.editor("flame"), "1f, 0.5f, 0f");
    assert_eq!(bench.value("it", "flame"), Value::Color(Color::rgb(1.0, 0.5, 0.0)));
    assert!(bench.shows("1f, 0.5f, 0f, 1f"));

    bench.enter(bench.editor("wicks"), "3, 12");
    assert!(bench.shows("a whole number from 1 to 9"));
    assert_eq!(bench.value("it", "wicks"), Value::List(Vec::new()));
    bench.enter(bench.editor("wicks"), "3, 4");
    assert!(!bench.shows("a whole number from 1 to 9"));
    assert_eq!(bench.value("it", "wicks"), vec![3, 4].into());
}

#[test]
fn showing_a_node_of_any_type_changes_nothing() {
    let mut bench = Bench::demo();
    bench.press(egui::Key::Space);
    let mut nodes = Vec::from_iter(bench.scene.subtree(bench.scene.root()).unwrap());
    nodes.sort_by_key(|&node| bench.scene.node_type(node).unwrap().name());
    nodes.dedup_by_key(|node| bench.scene.node_type(*node).unwrap().name());
    assert!(nodes.len() > 10);
    for node in nodes {
        let values = |scene: &Scene| {
            let attributes = scene.node_type(node).unwrap().attributes().iter();
            Vec::from_iter(attributes.map(|it| scene.attribute(node, it.name()).unwrap()))
        };
        let before = values(&bench.scene);
        bench.tools.selection.set(&bench.scene, Some(node));
        bench.wait(2);
        assert_eq!(values(&bench.scene), before);
    }
}
