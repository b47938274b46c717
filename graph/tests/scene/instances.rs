//! Instances, templates, parameters and packages.

use kulisse_resource::{Code, GraphDescription, Package, PackageEntry};

use crate::support::*;

/// A package of XML files, and the `<Instance>` elements that it adds to a scene.
fn package(id: &str, files: &[(&str, &str)], instances: &str) -> Package {
    let entries = files.iter().map(|(id, xml)| PackageEntry::new(*id, Some(parse(id, xml)))).collect();
    let instances = parse("package.xml", &format!("<Graph>{instances}</Graph>"));
    Package::new(id, entries, instances.get::<GraphDescription>().unwrap().clone())
}

#[test]
fn a_template_is_copied_with_its_parameters_and_not_drawn_in_place() {
    let mut stage = Stage::new(
        r#"<Template id="tile" size="10">
            <Namespace id="{name}{replication}"><PlaneGeometry id="quad" posX="{x}" scaleFactor="{size}"/></Namespace>
        </Template>
        <Instance templateId="tile" replications="2" name="t" x="40"><PlaneGeometry posX="3"/></Instance>
        <Instance templateId="tile" name="u" size="2"/>
        <Instance templateId="tile" replications="0"/>"#,
    );
    let drawn: Vec<_> = stage.draw().iter().map(|one| (one.world.translation.x, one.world.x_axis.x)).collect();
    assert_eq!(drawn, [(40.0, 10.0), (40.0, 10.0), (3.0, 1.0), (0.0, 2.0)]);
    assert_ne!(stage.node("/t0/quad"), stage.node("/t1/quad"));
}

#[test]
fn a_nested_instance_sees_only_what_is_passed_to_it() {
    let mut stage = Stage::empty()
        .with("leaf", r#"<Graph x="1"><PlaneGeometry posX="{x}"/></Graph>"#)
        .with("twig", r#"<Graph><Instance graphResourceId="leaf"/><Instance graphResourceId="leaf" x="{x}0"/></Graph>"#)
        .showing(r#"<Instance graphResourceId="twig" x="2" posX="50"/>"#);
    assert_eq!(stage.xs(), [1.0, 20.0]);
}

#[test]
fn a_template_within_a_pattern_keeps_its_braces_and_can_be_named_from_before() {
    let mut stage = Stage::empty()
        .with("kit", r#"<Graph><Template id="part"><PlaneGeometry posX="{x}"/></Template></Graph>"#)
        .showing(r#"<Instance templateId="part" x="4"/><Instance graphResourceId="kit" x="9"/>"#);
    assert_eq!(stage.xs(), [4.0]);
}

#[test]
fn an_instance_may_contain_itself_if_that_ends() {
    let mut stage = Stage::new(
        r#"<Template id="fork"><Transform posX="1">
            <PlaneGeometry/><Instance templateId="fork" replications="{replication}"/>
        </Transform></Template>
        <Instance templateId="fork" replications="3"/>"#,
    );
    assert_eq!(stage.xs(), [1.0, 1.0, 2.0, 1.0, 2.0, 2.0, 3.0]);
}

#[test]
fn packages_share_one_scene_and_bare_resource_ids_stay_in_their_own() {
    let graph = |nodes: &str| format!("<Graph>{nodes}</Graph>");
    let base = graph(&format!(
        r#"{SETTING}<Transform id="hook" posX="10"/><Template id="t"><Instance graphResourceId="dot"/></Template>"#
    ));
    let (one, two) = (graph(r#"<PlaneGeometry posX="1"/>"#), graph(r#"<PlaneGeometry posX="2"/>"#));
    let first = package("base", &[("main", &base), ("dot", &one)], r#"<Instance graphResourceId="main"/>"#);
    let second = package(
        "more",
        &[("main", &graph(r#"<Instance templateId="/t"/>"#)), ("dot", &two)],
        r#"<Instance graphResourceId="dot"/><Instance graphResourceId="main" parentNodeId="/hook"/>"#,
    );
    let mut stage = Stage::empty();
    stage.scene.add_package(&first).unwrap();
    assert_eq!(stage.scene.add_package(&second).unwrap().len(), 2);
    assert_eq!(stage.xs(), [11.0, 2.0]);
}

#[test]
fn a_package_with_a_missing_parent_adds_no_node() {
    let instances = "<Instance graphResourceId=\"main\"/>\n<Instance graphResourceId=\"main\" parentNodeId=\"hok\"/>";
    let package = package("p", &[("main", r#"<Graph><Node id="hook"/></Graph>"#)], instances);
    let mut stage = Stage::empty();
    let faults = faults(stage.scene.add_package(&package));
    assert_eq!(summary(&faults), ["2:48 error missing-node"]);
    assert_eq!(faults[0].help(), Some("did you mean `hook`?"));
    assert_eq!(stage.scene.children(stage.scene.root()).unwrap().count(), 0);
}

#[test]
fn copies_that_share_an_id_are_told_to_use_a_namespace() {
    let nodes = r#"<Template id="t"><Node id="x"/></Template><Instance templateId="t" replications="500"/>"#;
    let faults = faults(Stage::empty().try_add(nodes));
    assert_eq!((faults.len(), faults[0].code()), (1, Code::DUPLICATE_ID));
    assert!(faults[0].help().unwrap().contains("<Namespace>"));
}
