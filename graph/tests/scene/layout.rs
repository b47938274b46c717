//! Aligners and overlays. The oracle covers their edits; these are the figures of single cases.

use kulisse_graph::glam::{UVec2, Vec3};

use crate::support::*;

fn places(stage: &mut Stage) -> Vec<[f32; 2]> {
    stage.draw().iter().map(|drawn| [drawn.world.translation.x, drawn.world.translation.y]).collect()
}

#[test]
fn a_row_has_its_order_padding_pivot_and_limits() {
    for (attributes, expected) in [
        ("", [[-10.0, 3.0], [5.0, 0.0]]),
        (r#"spacing="4" order="DESCENDING""#, [[12.0, 3.0], [-7.0, 0.0]]),
        (r#"containerAlignmentX="LEFT" paddingX="2""#, [[7.0, 3.0], [22.0, 0.0]]),
        (r#"objectAlignmentY="BOTTOM" containerAlignmentY="TOP""#, [[-10.0, -15.0], [5.0, -10.0]]),
        (r#"minContainerSizeX="100" objectAlignmentX="RIGHT""#, [[25.0, 3.0], [40.0, 0.0]]),
        (r#"maxContainerSizeX="10" objectAlignmentX="NEGATIVE""#, [[0.0, 3.0], [15.0, 0.0]]),
        (r#"axis="Y""#, [[7.0, -10.0], [0.0, 5.0]]),
        (r#"axis="NONE" objectAlignmentX="LEFT""#, [[-5.0, 3.0], [0.0, 0.0]]),
    ] {
        let children =
            r#"<PlaneGeometry scaleFactor="10" posX="7" posY="3"/><LayerState/><PlaneGeometry scaleFactor="20"/>"#;
        assert_eq!(
            places(&mut Stage::new(&format!("<Aligner {attributes}>{children}</Aligner>"))),
            expected,
            "{attributes}"
        );
    }
}

#[test]
fn a_row_follows_keys_in_the_same_tick_unless_a_box_hides_them() {
    let keys = r#"<Animation><ScalingKey scaleX="10"/><ScalingKey time="1" scaleX="30"/></Animation>"#;
    let mut stage = Stage::empty().with("grow", keys).showing(
        r#"<Timeline endTime="1" startOnActivate="yes"><Aligner containerAlignmentX="LEFT">
            <BoundingBox id="box" sizeX="16"><Scale controller.animationResourceId="grow"><PlaneGeometry/></Scale></BoundingBox>
            <PlaneGeometry id="next" scaleFactor="2"/>
        </Aligner></Timeline>"#,
    );
    assert_eq!([0.0, 1.0].map(|seconds| stage.position_after(seconds, "next").x), [17.0, 31.0]);
    stage.set("box", "enableClamping", "yes");
    assert_eq!(stage.position_after(0.0, "next").x, 17.0);
    assert_eq!(stage.scene.transform(stage.node("next")).unwrap().translation, Vec3::ZERO);
}

#[test]
fn each_anchor_puts_a_box_inside_its_edges() {
    let names = "BOTTOM_LEFT BOTTOM BOTTOM_RIGHT LEFT CENTER RIGHT TOP_LEFT TOP TOP_RIGHT".split(' ');
    let planes: String = names
        .map(|name| format!(r#"<PlaneGeometry anchor="{name}" margin="4" marginY="6" scaleFactor="10" posX="1"/>"#))
        .collect();
    let mut stage = Stage::new(&format!(r#"<Transform posX="50" angleY="1"><Overlay>{planes}</Overlay></Transform>"#));
    for (size, factor, [x, y]) in [([200, 200], 1.0, [91.0, 89.0]), ([800, 200], 2.0, [191.0, 39.0])] {
        stage.renderer.size = size.into();
        stage.scene.set_viewport(UVec2::ZERO, factor);
        let expected: Vec<_> = [-y, 0.0, y].into_iter().flat_map(|y| [1.0 - x, 1.0, 1.0 + x].map(|x| [x, y])).collect();
        assert_eq!(places(&mut stage), expected);
    }
}

#[test]
fn an_overlay_is_drawn_last_and_neither_takes_nor_leaves_state() {
    let mut stage = Stage::new(
        r#"<FixedParameters diffuseColor="0.5, 0, 0">
            <Overlay depthOrder="1"><PlaneGeometry posX="1" scaleFactor="500"/></Overlay>
            <Overlay><PlaneGeometry posX="2"/></Overlay>
            <PlaneGeometry posX="3"/>
        </FixedParameters>"#,
    );
    stage.set("view", "depthOrder", "2147483647");
    let summary = |drawn: &Drawn| (drawn.world.translation.x, drawn.parameters.diffuse.r, drawn.state.blend.is_some());
    assert!(stage.draw().iter().map(summary).eq([(3.0, 0.5, false), (2.0, 1.0, true), (1.0, 1.0, true)]));
    assert_eq!(stage.scene.bounds().map(|bounds| bounds.max.x), Some(3.5));
    assert_eq!(stage.scene.camera(), Some(stage.node("camera")));
}

#[test]
fn an_instance_is_anchored_in_an_overlay_and_elsewhere_has_parameters_of_those_names() {
    let mut stage = Stage::new(
        r#"<Template id="t"><PlaneGeometry posX="{margin}" scaleFactor="10"/></Template>
        <Instance templateId="t" margin="7" anchor="a ship's"/>
        <Overlay><Instance templateId="t" anchor="RIGHT" margin="5"/></Overlay>"#,
    );
    assert_eq!(stage.xs(), [7.0, 90.0]);
}
