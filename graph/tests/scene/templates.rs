//! Expressions, conditions, builders with children, and the tags that are not implemented.

use kulisse_graph::{NodeBuilder, SceneOptions};
use kulisse_resource::conditions::Language;

use crate::support::*;

#[test]
fn a_template_computes_with_its_parameters_and_ends_its_recursion_by_a_condition() {
    let mut stage = Stage::new(
        r#"<Template id="t" step="2">
            <PlaneGeometry posX="{n * step + replication / 2}"/>
            <Instance templateId="t" n="{n - 1}" includeForCondition="{n > 1 &amp;&amp; !replication}"/>
            <PlaneGeometry posX="{1 / (n - 1)}" excludeForCondition="{n != 3}"/>
        </Template>
        <Instance templateId="t" n="3" step="10" replications="2"/>"#,
    );
    assert_eq!(stage.xs(), [30.0, 4.0, 2.0, 0.5, 30.5, 0.5]);
}

#[test]
fn a_bad_expression_is_an_error_at_its_value() {
    let found = faults(Stage::empty().try_add(r#"<Transform posX="{2 * size}"/>"#));
    assert_eq!(summary(&found), ["2:18 error bad-value"]);
    assert!(found[0].message().contains("`size` has no value"), "{found}");
}

#[test]
fn variants_of_a_node_may_share_an_id() {
    let nodes = r#"<Node includeForLanguages="GERMAN, FRENCH"><PlaneGeometry id="sign" posX="1"/></Node>
        <PlaneGeometry id="sign" posX="2" excludeForLanguages="GERMAN" includeForCondition="{unset}"/>"#;
    let mut german = SceneOptions::default();
    german.profile.language = Language::German;
    assert_eq!([Stage::with_options(german).showing(nodes).xs(), Stage::new(nodes).xs()], [[1.0], [2.0]]);
}

#[test]
fn recursion_that_doubles_or_never_ends_is_refused_before_it_is_made() {
    let half = r#"<Instance templateId="t" n="{n - 1}" includeForCondition="{n > 0}"/>"#;
    let rising = r#"<Instance templateId="t" n="{n + 1}"/>"#;
    let skipped = r#"<Template id="u"><Node includeForCondition="no"/></Template><Instance templateId="u" replications="4000000000"/>"#;
    for pattern in [&half.repeat(2), rising, skipped] {
        let found = faults(
            Stage::empty()
                .try_add(&format!(r#"<Template id="t">{pattern}</Template><Instance templateId="t" n="60"/>"#)),
        );
        assert!(
            found.len() == 1 && summary(&found)[0].starts_with("2:") && summary(&found)[0].ends_with("error limit"),
            "{found}"
        );
    }
}

#[test]
fn builders_make_subtrees_templates_and_instances() {
    let mut stage = Stage::new(r#"<Node id="here"/>"#);
    let (here, node) = (stage.node("here"), NodeBuilder::new);
    let pattern =
        node("Transform").with("posX", "{x}").child(node("MaterialState").with("materialId", stage.node("opaque")));
    let template =
        stage.scene.spawn(here, &node("Template").with("x", 5).child(pattern.child(node("CubeGeometry")))).unwrap();
    let instances = [NodeBuilder::instance_of(template), NodeBuilder::instance_of(template).with("x", 7.5)];
    let [first, second] = instances;
    stage
        .scene
        .spawn(here, &node("Transform").with("posX", 10).child(first).child(node("PlaneGeometry")).child(second))
        .unwrap();
    assert_eq!(stage.xs(), [15.0, 10.0, 17.5]);

    let faulty = node("Node").child(node("PlaneGeometry")).child(node("PlaneGeometry").with("posX", "left"));
    assert!(stage.scene.spawn(here, &faulty).is_err());
    assert_eq!(stage.xs().len(), 3);
}

#[test]
fn a_rare_tag_is_a_group_with_a_transform_and_one_warning() {
    let mut stage = Stage::new("");
    stage
        .try_add(
            "<Bone posX=\"2\" length=\"3\">\n<Murl::Graph::Bone posX=\"1\"><PlaneGeometry/></Murl::Graph::Bone></Bone>",
        )
        .unwrap();
    let warnings = stage.scene.take_diagnostics();
    assert_eq!(summary(&warnings), ["2:2 warning unsupported"]);
    assert!(warnings[0].message().contains("<Bone> is a rare node"));
    assert_eq!(stage.xs(), [3.0]);
}

#[test]
fn a_listener_stands_where_it_is_placed() {
    let mut stage = Stage::new(
        r#"<Listener id="ear" viewId="view"/><ListenerState listenerId="ear"/><ListenerTransform listenerId="ear" posY="2"/>"#,
    );
    stage.scene.update(0.0);
    assert_near(stage.scene.placement(stage.node("ear")).unwrap().translation, [0.0, 2.0, 0.0]);
}
