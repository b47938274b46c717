//! Freezing a subtree while the rest runs. Its sound is with the other tests of sound.

use crate::support::*;

#[test]
fn a_paused_subtree_goes_on_from_where_it_was() {
    let keys = r#"<Animation><PositionKey/><PositionKey time="10" posX="10"/></Animation>"#;
    let mut stage = Stage::empty().with("walk", keys).showing(
        r#"<Timeline endTime="10" startOnActivate="yes">
            <Node id="world">
                <Timeline endTime="10" startOnActivate="yes" stopOnDeactivate="yes" autoRewind="yes">
                    <PlaneGeometry controller.animationResourceId="walk"/>
                </Timeline>
                <PlaneGeometry controller.animationResourceId="walk"/>
            </Node>
            <PlaneGeometry controller.animationResourceId="walk"/>
        </Timeline>"#,
    );
    // With its own timeline, with one from outside, and outside itself.
    for (is_paused, expected) in
        [(false, [1.0, 1.0, 1.0]), (true, [1.0, 1.0, 2.0]), (true, [1.0, 1.0, 3.0]), (false, [2.0, 4.0, 4.0])]
    {
        stage.scene.set_paused(stage.node("world"), is_paused).unwrap();
        stage.scene.update(1.0);
        assert_eq!(stage.xs(), expected);
    }
}
