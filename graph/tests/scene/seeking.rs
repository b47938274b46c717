//! Going to a time gives the picture that playing up to it does.

use kulisse_graph::node::{Declaration, Drawable, Effects, Node, Shape};
use kulisse_graph::{NodeBuilder, Registry, SceneOptions, field, glam::Vec3};

use crate::support::*;

/// X is ten times the time.
const SLIDE: &str = r#"<Animation><PositionXKey time="0" value="0"/><PositionXKey time="9" value="90"/></Animation>"#;
const RUNNING: &str = r#"Timeline endTime="9" startOnActivate="yes""#;

/// Draws a square for each whole second that it has run, and adds a child when the first has passed.
#[derive(Default)]
struct Tally {
    spacing: f32,
    /// An attribute that the hook changes.
    height: f32,
    seconds: f64,
}

impl Node for Tally {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.attribute("spacing", field!(spacing), "From one square to the next.");
        node.attribute("height", field!(height), "Where the squares are.");
        node.on_control(|tally, tick| {
            let before = tally.seconds;
            (tally.seconds, tally.height) = (before + tick.seconds(), tally.height + tick.seconds() as f32);
            if before < 1.01 && tally.seconds >= 1.01 {
                tick.spawn(tick.node(), NodeBuilder::new("PlaneGeometry").with("posX", -7));
                tick.set_attribute(tick.node(), "posZ", 3);
            }
            tick.resolve_again();
        });
    }

    fn resolve(&self, effects: &mut Effects) {
        for second in 0..self.seconds as u8 {
            let mut square = Drawable::new(Shape::Plane);
            square.offset = Vec3::new(f32::from(second) * self.spacing, self.height, 0.0);
            effects.draw(square);
        }
    }
}

fn stage(nodes: &str) -> Stage {
    let mut registry = Registry::with_built_in_nodes();
    registry.register::<Tally>("Test::Tally");
    let mut stage = Stage::with_options(SceneOptions::new(registry))
        .with("slide", SLIDE)
        .with("puppet", include_str!("puppet.x"))
        .with("wake", r#"<Animation><ActiveKey time="0" value="no"/><ActiveKey time="1" value="yes"/></Animation>"#)
        .with("flip", r#"<Animation><IndexKey time="0" value="0"/><IndexKey time="1" value="1"/></Animation>"#)
        .with("fade", r#"<Animation><AlphaKey time="0" value="0.5"/><AlphaKey time="9" value="0"/></Animation>"#)
        .showing(nodes);
    stage.scene.lint();
    stage.scene.keep_history();
    stage
}

fn play(stage: &mut Stage, ticks: u32) {
    (1..=ticks).for_each(|tick| stage.scene.update(f64::from(tick) / 60.0 - stage.scene.time()));
}

fn picture(stage: &mut Stage) -> Vec<f32> {
    let numbers = |drawn: Drawn| {
        let pose = drawn.pose.iter().take(3).flat_map(|row| row.to_array());
        let world = drawn.world.to_cols_array().into_iter().chain(drawn.camera.world.to_cols_array());
        Vec::from_iter(world.chain(pose).chain([drawn.parameters.diffuse.a]))
    };
    stage.draw().into_iter().flat_map(numbers).collect()
}

#[test]
fn seeking_forward_and_back_shows_what_playing_does() {
    const SLIDER: &str = r#"<PlaneGeometry id="slider" posX="-5" posY="2" controller.animationResourceId="slide"/>"#;
    const FADER: &str = r#"<FixedParameters controller.animationResourceId="fade"><PlaneGeometry/></FixedParameters>"#;
    for nodes in [
        format!(r#"<Timeline endTime="0.7" numberOfLoops="3" startOnActivate="yes">{SLIDER}{FADER}</Timeline>"#),
        format!(
            r#"<{RUNNING}><Node controller.animationResourceId="wake"><{RUNNING}>{SLIDER}{FADER}</Timeline></Node></Timeline>"#
        ),
        format!(
            r#"<{RUNNING}><Switch controller.animationResourceId="flip"><CubeGeometry/><{RUNNING}>{SLIDER}</Timeline></Switch></Timeline>"#
        ),
        format!(
            r#"<Timeline id="lead" endTime="1" startOnActivate="yes"/><Timeline endTime="9" parentTimelineId="lead">{SLIDER}</Timeline>"#
        ),
        format!(
            r#"<{RUNNING}>{SLIDER}</Timeline><CameraTransform cameraId="camera" followId="slider" damping="0.5"/>"#
        ),
        r#"<Model modelResourceId="puppet" autoplay="yes" timeScale="0.7" timeOffset="0.2"/>"#.to_owned(),
        r#"<Model modelResourceId="puppet" clip="Walk" autoplay="yes" rootMotionJoint="Hips" posX="1"/>"#.to_owned(),
        format!(r#"<{RUNNING}><Model modelResourceId="puppet" clip="Lift"/></Timeline>"#),
        r#"<Tally spacing="2" height="5"/>"#.to_owned(),
    ] {
        let mut sought = stage(&nodes);
        play(&mut sought, 170);
        let late = picture(&mut sought);
        for ticks in [33, 147, 0, 93, 93] {
            let mut played = stage(&nodes);
            play(&mut played, ticks);
            sought.scene.seek(f64::from(ticks) / 60.0);
            let (actual, expected) = (picture(&mut sought), picture(&mut played));
            let is_same =
                actual.len() == expected.len() && actual.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-3);
            assert!(is_same, "after {ticks} ticks of {nodes}:\n{actual:?}\n{expected:?}");
            assert!(ticks != 33 || actual != late, "nothing moves in {nodes}");
        }
    }
}

#[test]
fn edits_outlast_a_seek() {
    let mut stage = stage(&format!(
        r#"<Tally id="tally" spacing="2"/><{RUNNING}><Node controller.animationResourceId="wake">
            <PlaneGeometry id="late" posX="-5" controller.animationResourceId="slide"/>
        </Node></Timeline>"#
    ));
    play(&mut stage, 120);
    for (node, name, value) in [("tally", "spacing", "30"), ("late", "posY", "4"), ("late", "posX", "-6")] {
        stage.set(node, name, value);
    }
    stage.scene.seek(0.5);
    assert_near(stage.position_after(0.0, "late"), [-6.0, 4.0, 0.0]);
    stage.scene.seek(2.5);
    let mut xs = stage.xs();
    xs.sort_by(f32::total_cmp);
    assert_eq!(xs.iter().map(|x| x.round()).collect::<Vec<_>>(), [-7.0, 0.0, 25.0, 30.0]);
}

#[test]
fn any_time_is_safe_to_seek() {
    let mut stage =
        stage(&format!(r#"<{RUNNING}><Transform id="n" controller.animationResourceId="slide"/></Timeline>"#));
    for (time, reached, x) in [(1e300, 1e300, 90.0), (-1.0, 0.0, 0.0), (2.0, 2.0, 20.0), (f64::NAN, 0.0, 0.0)] {
        stage.scene.seek(time);
        assert_eq!((stage.scene.time(), stage.scene.take_events().count()), (reached, 0));
        assert_near(stage.position_after(0.0, "n"), [x, 0.0, 0.0]);
    }
}

#[test]
fn the_playtime_is_that_of_the_longest_timeline_or_clip() {
    for (nodes, expected) in [
        ("<Timeline/>", None),
        (r#"<Timeline startTime="1" endTime="4" timeScale="2"/><Timeline endTime="1"/>"#, Some((1.5, false))),
        (r#"<Timeline endTime="5" loopStartTime="1" loopEndTime="3" numberOfLoops="3"/>"#, Some((9.0, false))),
        (r#"<Timeline endTime="5" loopStartTime="1" loopEndTime="3" numberOfLoops="-1"/>"#, Some((3.0, true))),
        (r#"<Model modelResourceId="puppet" autoplay="yes" timeScale="0.25"/>"#, Some((4.0, true))),
    ] {
        assert_eq!(stage(nodes).scene.playtime().map(|it| (it.seconds, it.is_endless)), expected, "{nodes}");
    }
}
