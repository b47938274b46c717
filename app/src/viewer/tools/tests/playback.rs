use std::cell::RefCell;
use std::rc::Rc;

use egui::{Key, PointerButton, Pos2, pos2, vec2};
use kulisse_graph::{NodeBuilder, Scene};
use kulisse_resource::audio::{AudioError, AudioOutput, BusChange, Change, Fade, Voice, VoiceId};
use kulisse_resource::glam::Vec3;
use kulisse_resource::{Model, Sound};

use super::PUPPET;
use super::bench::*;
use crate::audio::Silence;

/// X is the time.
const SLIDE: (&str, &str) =
    ("slide.xml", r#"<Animation><PositionKey time="0" posX="0"/><PositionKey time="8" posX="8"/></Animation>"#);
const SLIDER: &str = r#"<Timeline endTime="8" numberOfLoops="-1" startOnActivate="yes">
    <Transform id="it" controller.animationResourceId="slide"/></Timeline>"#;
const MODEL: &str = r#"<Model id="it" modelResourceId="puppet" autoplay="yes"/>"#;

impl Bench {
    /// Where the ruler has the line for a time, which stands just before its number.
    #[track_caller]
    fn ruler(&self, number: &str) -> Pos2 {
        self.find(number).left_center() - vec2(3.0, 0.0)
    }

    fn hand(&self) -> Vec3 {
        let model = self.scene.model(self.node("it")).unwrap();
        model.world_transform(model.find("Hand").unwrap()).translation.into()
    }

    /// Pauses at a time.
    fn hand_at(&mut self, time: f64) -> Vec3 {
        self.press(Key::Comma);
        self.scene.seek(time);
        self.hand()
    }
}

#[test]
fn it_pauses_steps_and_changes_speed() {
    let mut bench = Bench::with_files(SLIDER, &[SLIDE]);
    bench.press(Key::Space);
    bench.press(Key::Home);
    [Key::Period, Key::Period, Key::Period, Key::Comma].into_iter().for_each(|key| bench.press(key));
    bench.wait(30);
    assert!((bench.scene.time() - 2.0 * TICK).abs() < 1e-9);

    bench.click_on("1×");
    bench.click_on("4×");
    bench.press(Key::Home);
    bench.hold(Key::Space, 30);
    assert_near(bench.position("it"), [2.0, 0.0, 0.0]);
}

#[test]
fn the_ruler_scrubs_both_ways_and_playing_goes_on_from_there() {
    let mut bench = Bench::with_files(SLIDER, &[SLIDE]);
    bench.drag(PointerButton::Primary, bench.ruler("1.0"), bench.ruler("6.0"));
    assert_near(bench.position("it"), [6.0, 0.0, 0.0]);
    bench.drag(PointerButton::Primary, bench.ruler("7.0"), bench.ruler("2.0"));
    bench.wait(61);
    assert_near(bench.position("it"), [3.0, 0.0, 0.0]);

    bench.press(Key::Space);
    bench.enter(pos2(bench.ruler("0.0").x - 40.0, bench.ruler("0.0").y), "21");
    assert_near(bench.position("it"), [5.0, 0.0, 0.0]);
}

#[test]
fn the_demo_looks_the_same_when_it_is_scrubbed_back() {
    let corners = |scene: &Scene| {
        let boxes = scene.drawn_boxes(scene.root()).unwrap();
        Vec::from_iter(boxes.map(|drawn| drawn.world.transform_point3(drawn.bounds.max)))
    };
    let Bench { mut scene, .. } = Bench::demo();
    crate::advance(&mut scene, 1.5, 60, &mut Silence::new()).unwrap();
    let played = corners(&scene);
    scene.update(30.0);
    assert_ne!(corners(&scene), played);
    scene.seek(1.5);
    assert_eq!(corners(&scene).len(), played.len());
    corners(&scene).into_iter().zip(played).for_each(|(sought, played)| assert_near(sought, played.into()));
}

/// Each start with its offset, and each stop.
#[derive(Clone, Default)]
struct Log(Rc<RefCell<(Vec<String>, f64)>>);

impl Log {
    fn note(&self, time: f64, command: Option<String>) {
        let (lines, latest) = &mut *self.0.borrow_mut();
        assert!(time > std::mem::replace(latest, time) - 1e-9, "the output's time runs back");
        lines.extend(command);
    }
}

impl AudioOutput for Log {
    fn start(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.note(time, Some(format!("from {:.1}", voice.offset)));
        Ok(VoiceId::new(1))
    }

    fn change(&mut self, time: f64, _: VoiceId, change: Change, _: Fade) -> Result<(), AudioError> {
        self.note(time, matches!(change, Change::Stop).then(|| "stop".to_owned()));
        Ok(())
    }

    fn change_bus(&mut self, _: f64, _: &str, _: BusChange, _: Fade) -> Result<(), AudioError> {
        Ok(())
    }

    fn is_playing(&self, _: VoiceId) -> bool {
        true
    }

    fn advance(&mut self, time: f64) -> Result<(), AudioError> {
        self.note(time, None);
        Ok(())
    }
}

#[test]
fn sound_stops_for_a_pause_and_comes_in_where_the_picture_is() {
    let (mut bench, log) = (Bench::new(r#"<Timeline id="clock" endTime="8" startOnActivate="yes"/>"#), Log::default());
    bench.audio = Box::new(log.clone());
    let (clock, scene) = (bench.node("clock"), &mut bench.scene);
    let sound = scene.library_mut().insert("hum", Sound::mono("hum", 1, [0.0; 8]).unwrap());
    let source = scene.spawn(clock, &NodeBuilder::new("AudioSource").with("audioResourceId", sound)).unwrap();
    scene.spawn(clock, &NodeBuilder::new("AudioSequence").with("audioSourceIds", source)).unwrap();

    bench.wait(57);
    bench.hold(Key::Space, 100);
    bench.hold(Key::Space, 100);
    bench.drag(PointerButton::Primary, bench.ruler("4.0"), bench.ruler("0.5"));
    bench.wait(5);
    bench.click_on("1×");
    bench.click_on("2×");
    assert_eq!(log.0.borrow().0, ["from 0.0", "stop", "from 1.0", "stop", "from 0.5", "stop"]);
}

#[test]
fn a_chosen_clip_outlasts_a_reload_and_can_be_given_up() {
    let mut bench = Bench::with_files(MODEL, &[PUPPET]);
    bench.click_on("Lift");
    bench.click_on("Walk");
    assert_near(bench.hand_at(1.0), [4.0, 0.0, 0.0]);

    bench.edit_file("puppet.x", "30;3;6,0,0", "30;3;9,0,0");
    assert_near(bench.hand(), [5.0, 0.0, 0.0]);

    bench.click_on("Walk");
    bench.click_on("As loaded");
    assert_near(bench.hand_at(1.0), [2.0, 1.0, 0.0]);
}

#[test]
fn the_clips_of_a_timeline_can_be_chosen() {
    let clip = |name, x| format!(r#"<Clip name="{name}"><PositionKey posX="{x}"/></Clip>"#);
    let clips = format!("<Animation>{}{}</Animation>", clip("left", -1), clip("right", 1));
    let nodes = r#"<Timeline animationResourceId="both" clipName="right">
        <Transform id="it" controller.animationResourceId="both"/></Timeline>"#;
    let mut bench = Bench::with_files(nodes, &[("both.xml", &clips)]);
    bench.click_on("right");
    bench.click_on("left");
    assert_near(bench.position("it"), [-1.0, 0.0, 0.0]);
}

#[test]
fn ranges_are_defined_previewed_and_exported() {
    let (mut bench, folder) = (Bench::with_files(MODEL, &[PUPPET]), tempfile::tempdir().unwrap());
    bench.click_on("Ranges");
    bench.click_on("Add range");
    bench.enter(bench.find("range1").center(), "high up");
    bench.enter(bench.find("0").center(), "10");
    bench.enter(bench.find("30").center(), "25");
    // It shows the frame that was set last.
    assert_near(bench.hand(), [2.0, 2.5, 0.0]);

    bench.click_on("Preview");
    assert_near(bench.hand_at(0.5), [2.0, 1.5, 0.0]);
    assert_near(bench.hand_at(1.75), [2.0, 1.25, 0.0]);

    bench.click_on("Add range");
    assert!(bench.shows("--clip Lift --fps 10 --cut 'high up=10..25' --cut range2=25..30"));

    let file = folder.path().join("cut.kmodel");
    std::fs::write(&file, "precious").unwrap();
    bench.enter(bench.find("clips.kmodel").center(), file.to_str().unwrap());
    (0..2).for_each(|_| bench.click_on("Export to"));
    assert_eq!(std::fs::read(&file).unwrap(), b"precious");
    bench.click_on("Replace");
    let written = crate::Files::new().read(&file);
    let clips = written.get::<Model>().unwrap().rig.clips().iter().map(|clip| (clip.name(), clip.duration()));
    assert_eq!(Vec::from_iter(clips), [("high up", 1.5), ("range2", 0.5)]);

    bench.enter(bench.find("range2").center(), "high up");
    bench.click_on("Export to");
    assert!(bench.shows("Two ranges are called `high up`."));
}
