//! Each fault, with its place. Nodes begin on line 2 of `main.xml`.

use kulisse_graph::NodeBuilder;
use kulisse_resource::{Code, Diagnostics};

use crate::support::*;

fn report(nodes: &str) -> Diagnostics {
    let mut stage = Stage::empty().with("pulse", "<Animation/>");
    match stage.try_add(nodes) {
        Ok(_) => stage.scene.take_diagnostics(),
        error => faults(error),
    }
}

#[test]
fn a_misspelt_attribute_is_a_warning_with_a_suggestion() {
    assert_eq!(
        report(r#"  <Transform posx="1"/>"#).to_string(),
        "main.xml:2:14: warning[unknown-attribute]: <Transform> has no attribute `posx`\n  help: did you mean `posX`?"
    );
}

#[test]
fn each_fault_points_at_its_tag_name_or_value() {
    for (nodes, at, expected) in [
        (r#"<Transform posX="NaN"/>"#, "NaN", "error bad-value"),
        (r#"<Transform angleX="inf"/>"#, "inf", "error bad-value"),
        (r#"<Transform posX="1e39"/>"#, "1e39", "error bad-value"),
        (r#"<Transform rotationOrder="XXY"/>"#, "XXY", "error bad-value"),
        (r#"<LayerState index="256"/>"#, "256", "error bad-value"),
        (r#"<Light unit="8"/>"#, "8", "error bad-value"),
        (r#"<Light diffuseColor="red"/>"#, "red", "error bad-value"),
        (r#"<Node id="1st"/>"#, "1st", "warning bad-value"),
        (r#"<Transform scaleFactor="2"/>"#, "scaleFactor", "warning unknown-attribute"),
        (r#"<Transform wx="2" ww="1"/>"#, "wx", "warning unsupported"),
        (r#"<Node controller="ScriptController"/>"#, "controller", "warning unsupported"),
        (r#"<Node includeForCondition="maybe"/>"#, "maybe", "error bad-value"),
        (r#"<Transform posX="{x + 1}"/>"#, "{", "error bad-value"),
        (r#"<Tranform posX="1"/>"#, "Tranform", "warning unknown-tag"),
        (r#"<Material/>"#, "Material", "error missing-attribute"),
        (r#"<Instance/>"#, "Instance", "error missing-attribute"),
        (r#"<Reference targetId="nowhere"/>"#, "nowhere", "error missing-node"),
        (r#"<FlatTexture imageResourceId="nothing"/>"#, "nothing", "error missing-resource"),
        (r#"<FlatTexture imageResourceId="pulse"/>"#, "pulse", "error wrong-kind"),
        (r#"<View id="v"/><Material programId="/v"/>"#, "/v", "error wrong-kind"),
        (r#"<View id="v"/><Camera viewId="v" nearPlane="0"/>"#, "Camera", "error bad-value"),
        (r#"<View id="v"/><Camera viewId="v" nearPlane="2000"/>"#, "Camera", "error bad-value"),
        (r#"<Node id="x"/><Namespace><Reference targetId="./x"/></Namespace>"#, "./x", "warning outer-namespace"),
        (r#"<Node id="a"><Reference targetId="a"/></Node>"#, "Reference", "error cycle"),
        (r#"<Node><Instance graphResourceId="main"/></Node>"#, "Instance", "error cycle"),
        (r#"<Node/><CubeGeometry/><PlaneGeometry/>"#, "Cube", "warning not-drawn"),
        (r#"<FixedProgram id="p"/><Material programId="p"><CubeGeometry/></Material>"#, "Cube", "warning not-drawn"),
    ] {
        assert_eq!(summary(&report(nodes)), [format!("2:{} {expected}", nodes.find(at).unwrap() + 1)], "{nodes}");
    }
}

#[test]
fn near_misses_get_suggestions() {
    for (nodes, meant) in [
        (r#"<Tranform/>"#, "Transform"),
        (r#"<View id="screen"/><Camera viewId="sreen"/>"#, "screen"),
        (r#"<Node controller.animationResourceId="puls"/>"#, "pulse"),
        (r#"<Light type="SPOTT"/>"#, "SPOT"),
    ] {
        assert_eq!(report(nodes)[0].help(), Some(&*format!("did you mean `{meant}`?")));
    }
}

#[test]
fn a_duplicate_id_names_both_places() {
    let faults = report("<Node id=\"a\"/>\n<Container>\n  <View id=\"a\"/></Container>");
    assert_eq!(summary(&faults), ["4:13 error duplicate-id"]);
    assert_eq!(faults[0].notes().map(|(place, _)| place.to_string()).collect::<Vec<_>>(), ["main.xml:2:2"]);
}

#[test]
fn one_run_finds_every_fault_and_reports_each_once() {
    let faults = report(
        r#"<Template id="t"><Transform posx="1" posY="y"/><Reference targetId="tt"/></Template>
        <Instance templateId="t" replications="1000"/><Light unit="9"/>"#,
    );
    let mut codes: Vec<_> = faults.iter().map(|fault| fault.code().name()).collect();
    codes.sort_unstable();
    assert_eq!(codes, ["bad-value", "bad-value", "missing-node", "unknown-attribute"]);
}

#[test]
fn an_unknown_tag_is_a_group_in_a_file_and_an_error_in_code() {
    let mut stage = Stage::new("");
    stage.try_add(r#"<Gadget id="g" size="3"><CubeGeometry posX="2"/></Gadget><Material programId="g"/>"#).unwrap();
    assert_eq!(summary(&stage.scene.take_diagnostics()), ["2:2 warning unknown-tag"]);
    assert_eq!(stage.xs(), [2.0]);
    assert_eq!(faults(stage.scene.spawn(stage.scene.root(), &NodeBuilder::new("Gadget")))[0].code(), Code::UNKNOWN_TAG);
}
