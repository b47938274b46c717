//! Timelines, and the controllers that follow them.

use kulisse_animation::TimelineState;
use kulisse_graph::Value;
use kulisse_graph::glam::Vec3;
use kulisse_resource::Color;

use crate::support::*;

/// A node whose X is ten times its controller's time, from -10 to 10 seconds.
const SLIDER: &str = r#"Transform id="n" posX="-1" controller.animationResourceId="slide""#;
const RUNNING: &str = r#"Timeline endTime="4" startOnActivate="yes""#;

fn stage(keys: &str, nodes: &str) -> Stage {
    Stage::empty()
        .with(
            "slide",
            r#"<Animation><PositionKey time="-10" posX="-100"/><PositionKey time="10" posX="100"/></Animation>"#,
        )
        .with("keys", &format!("<Animation>{keys}</Animation>"))
        .showing(nodes)
}

#[track_caller]
fn assert_x_after(stage: &mut Stage, seconds: f64, x: f32) {
    assert_near(stage.position_after(seconds, "n"), [x, 0.0, 0.0]);
}

#[test]
fn nothing_moves_by_itself_but_a_stopped_timeline_shows_its_start() {
    assert_x_after(&mut stage("", &format!("<{SLIDER}/>")), 1.0, -1.0);
    let mut stage = stage("", &format!(r#"<Timeline id="t" startTime="2" endTime="4"><{SLIDER}/></Timeline>"#));
    assert_x_after(&mut stage, 1.0, 20.0);
    stage.scene.timeline_mut(stage.node("t")).unwrap().start();
    assert_x_after(&mut stage, 1.0, 30.0);
    assert_x_after(&mut stage, 7.0, 40.0);
}

#[test]
fn timeline_and_controller_settings_give_the_sample_time() {
    for (timeline, controller, x) in [
        (r#"endTime="1" numberOfLoops="3""#, "", 5.0),
        (r#"endTime="1" numberOfLoops="2""#, "", 10.0),
        (r#"endTime="1" autoRewind="yes""#, "", 0.0),
        (r#"endTime="9" loopStartTime="1" loopEndTime="2" numberOfLoops="-1""#, "", 15.0),
        (r#"endTime="9" loopStartTime="3" numberOfLoops="1" startLoop="1""#, "", 55.0),
        (r#"startTime="4""#, "", 15.0),
        (r#"endTime="9" timeScale="2" timeOffset="1" timeShift="0.5""#, "", 65.0),
        (r#"endTime="9""#, r#"controller.timeShift="1" controller.timeScale="2" controller.timeOffset="-3""#, 40.0),
        (r#"endTime="9""#, r#"controller.timeScale="6""#, 100.0),
        (r#"endTime="9""#, r#"controller.timeScale="6" controller.looping="yes""#, -50.0),
        (r#"endTime="9" triggerGroupMask="0x0F""#, r#"controller.responseGroupMask="0xF0""#, -1.0),
        (r#"endTime="9" unit="3""#, "", -1.0),
        (r#"endTime="9" unit="3""#, r#"controller.timelineUnits="1, 3""#, 25.0),
        (r#"endTime="9""#, r#"controller.animationKeys="ROTATION, SCALE""#, -1.0),
        (r#"animationResourceId="slide""#, "", -75.0),
    ] {
        let nodes = format!(r#"<Timeline startOnActivate="yes" {timeline}><{SLIDER} {controller}/></Timeline>"#);
        let position = stage("", &nodes).position_after(2.5, "n");
        assert!(position.abs_diff_eq(Vec3::X * x, 1e-3), "{position} for {nodes}");
    }
}

#[test]
fn an_invisible_timeline_runs_and_an_inactive_one_stands_still_or_stops() {
    for (stops, state) in [("no", TimelineState::RunningForward), ("yes", TimelineState::Stopped)] {
        let nodes = format!(
            r#"<Node id="g" visible="no"><{RUNNING} id="t" stopOnDeactivate="{stops}"><{SLIDER}/></Timeline></Node>"#
        );
        let mut stage = stage("", &nodes);
        assert_x_after(&mut stage, 1.0, 10.0);
        stage.set("g", "active", "no");
        assert_x_after(&mut stage, 1.0, 10.0);
        assert_eq!(stage.scene.timeline(stage.node("t")).unwrap().state(), state);
        stage.set("g", "active", "yes");
        assert_x_after(&mut stage, 1.0, 20.0);
    }
}

#[test]
fn a_timeline_advances_once_however_often_it_is_reached() {
    let nodes =
        format!(r#"<{RUNNING} id="t"><{SLIDER}><CubeGeometry/></Transform></Timeline><Reference targetId="t"/>"#);
    let mut stage = stage("", &nodes);
    stage.scene.update(1.25);
    assert_eq!(stage.xs().iter().map(|x| (x * 100.0).round()).collect::<Vec<_>>(), [1250.0; 2]);
}

#[test]
fn a_parent_starts_pauses_and_stops_a_whole_chain_in_one_tick() {
    let mut stage = stage(
        "",
        &format!(
            r#"<Timeline endTime="9" parentTimelineId="middle"><{SLIDER}/></Timeline>
            <Timeline id="middle" endTime="9" parentTimelineId="top"/><Timeline id="top" endTime="2"/>"#
        ),
    );
    let top = stage.node("top");
    assert_x_after(&mut stage, 1.0, 0.0);
    stage.scene.timeline_mut(top).unwrap().start();
    assert_x_after(&mut stage, 1.0, 10.0);
    stage.scene.timeline_mut(top).unwrap().pause();
    assert_x_after(&mut stage, 1.0, 10.0);
    stage.scene.timeline_mut(top).unwrap().start();
    assert_x_after(&mut stage, 1.0, 20.0);
    assert_x_after(&mut stage, 1.0, 20.0);
}

#[test]
fn timelines_that_are_each_others_parents_come_to_rest() {
    let nodes = format!(
        r#"<{RUNNING} id="a" parentTimelineId="b"/><Timeline id="b" endTime="9" parentTimelineId="a"><{SLIDER}/></Timeline>"#
    );
    assert_x_after(&mut stage("", &nodes), 1.0, 10.0);
}

#[test]
fn the_timeline_chooses_the_clip() {
    let keys = r#"<Clip name="a"><PositionKey posX="1"/></Clip><Clip name="b"><PositionKey posX="2"/></Clip>"#;
    let mut stage = stage(
        keys,
        r#"<Timeline id="t" clipIndex="1"><Transform id="n" controller.animationResourceId="keys"/></Timeline>"#,
    );
    assert_x_after(&mut stage, 0.0, 2.0);
    stage.set("t", "clipName", "a");
    assert_x_after(&mut stage, 0.0, 1.0);
}

#[test]
fn a_removed_timeline_lets_go_of_the_controllers_after_its_state_node() {
    let mut stage = stage("", &format!(r#"<{RUNNING} id="t"/><TimelineState timelineId="t"/><{SLIDER}/>"#));
    assert_x_after(&mut stage, 1.0, 10.0);
    stage.scene.remove(stage.node("t")).unwrap();
    stage.set("n", "posX", "3");
    assert_x_after(&mut stage, 1.0, 3.0);
}

#[test]
fn an_active_key_turns_its_own_node_on_and_its_subtree_runs_at_once() {
    let keys = r#"<ActiveKey time="0" value="no"/><ActiveKey time="1" value="yes"/>"#;
    let nodes =
        format!(r#"<{RUNNING}><Node active="no" controller.animationResourceId="keys"><{SLIDER}/></Node></Timeline>"#);
    let mut stage = stage(keys, &nodes);
    assert_x_after(&mut stage, 0.5, -1.0);
    assert_x_after(&mut stage, 0.5, 10.0);
}

#[test]
fn each_node_takes_the_keys_that_it_understands() {
    let keys =
        r#"<ScalingKey scaleX="3"/><DiffuseColorKey color="0.5, 0, 0"/><AlphaKey value="0.25"/><IndexKey value="1"/>"#;
    let nodes = r#"<Timeline><Transform @><Scale @><FixedParameters @><Light @><Switch @>
            <CubeGeometry/><PlaneGeometry scaleFactor="50" @/>
        </Switch></Light></FixedParameters></Scale></Transform></Timeline>"#;
    let [plane] =
        stage(keys, &nodes.replace('@', r#"controller.animationResourceId="keys""#)).draw().try_into().unwrap();
    assert_near(plane.world.transform_point3(Vec3::ONE), [9.0, 1.0, 1.0]);
    assert_eq!((plane.triangles, plane.light.diffuse), (2, Color::rgb(0.5, 0.0, 0.0)));
    assert_eq!(plane.parameters.diffuse, Color::rgba(0.5, 0.0, 0.0, 0.25));
}

#[test]
fn keys_replace_what_is_set_and_leave_the_rest() {
    let keys = r#"<RotationKey angleZ="90deg"/><DepthOrderKey value="4"/>"#;
    let nodes = r#"<Timeline><Transform id="t" posZ="5" controller.animationResourceId="keys"><Transform id="n" posX="1"/></Transform></Timeline>"#;
    let mut stage = stage(keys, nodes);
    for (name, value) in [("xx", "7"), ("angleY", "1"), ("depthOrder", "1")] {
        stage.set("t", name, value);
        assert_near(stage.position_after(1.0, "n"), [0.0, 1.0, 5.0]);
        assert_eq!(stage.scene.attribute(stage.node("t"), "depthOrder").unwrap(), Value::Int(4));
    }
}

#[test]
fn a_replaced_animation_plays_from_the_next_tick() {
    let mut stage = stage("", &format!("<{RUNNING}><{SLIDER}/></Timeline>"));
    assert_x_after(&mut stage, 1.0, 10.0);
    let mut stage = stage.with("slide", r#"<Animation><PositionKey/><PositionKey time="4" posX="4"/></Animation>"#);
    assert_x_after(&mut stage, 1.0, 2.0);
}

#[test]
fn a_tick_that_is_negative_or_not_finite_takes_no_time() {
    let mut stage = stage("", &format!("<{RUNNING}><{SLIDER}/></Timeline>"));
    [-1.0, f64::NAN, f64::INFINITY].into_iter().for_each(|seconds| assert_x_after(&mut stage, seconds, 0.0));
    assert_eq!(stage.scene.time(), 0.0);
}
