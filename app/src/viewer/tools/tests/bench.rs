//! The tools in a window that is not there: a layout like the viewer's, made-up input, and what is painted.

use std::fs;

use egui::{
    CentralPanel, Color32, Event, Frame, Key, Modifiers, MouseWheelSource, MouseWheelUnit, Panel, PointerButton, Pos2,
    RawInput, Rect, Sense, Shape, TouchPhase, pos2, vec2,
};
use kulisse_graph::{NodeId, Scene, Value};
use kulisse_resource::audio::AudioOutput;
use kulisse_resource::glam::{UVec2, Vec3};

use super::super::{ToolSettings, Tools};
use crate::audio::Silence;
use crate::ui::Interface;
use crate::viewer::preferences::{self, Preferences};
use crate::{Reload, Reloader};

pub(super) const TICK: f64 = 1.0 / 60.0;
pub(super) const TREE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(300.0, 800.0));
pub(super) const PICTURE: Rect = Rect::from_min_max(pos2(300.0, 0.0), pos2(1100.0, 800.0));

/// A camera at Z = 10 with a right angle of view, so that a unit at Z = 0 is 40 points.
pub(super) const SETTING: &str = r#"<View id="view"/>
    <Camera id="camera" viewId="view" verticalAngle="90deg"/><CameraTransform cameraId="camera" posZ="10"/>
    <CameraState cameraId="camera"/><FixedProgram id="program"/><Material id="plain" programId="program"/>
    <MaterialState materialId="plain"/>"#;

pub(super) struct Bench {
    pub(super) scene: Scene,
    pub(super) tools: Tools,
    pub(super) settings: ToolSettings,
    pub(super) audio: Box<dyn AudioOutput>,
    files: Option<(tempfile::TempDir, Reloader)>,
    context: egui::Context,
    time: f64,
    /// Those that can be seen.
    shapes: Vec<Shape>,
    /// The number of all.
    pub(super) painted: usize,
}

impl Bench {
    /// The [`SETTING`], followed by `nodes` from line 5 of `main.xml` on.
    pub(super) fn new(nodes: &str) -> Self {
        Self::with_files(nodes, &[])
    }

    /// Each file is a resource that is called as its stem.
    pub(super) fn with_files(nodes: &str, files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (graph, mut listed) = (format!("<Graph>{SETTING}\n{nodes}</Graph>"), String::new());
        for (name, text) in files.iter().chain([&("main.xml", &*graph)]) {
            fs::write(folder.path().join(name), text).unwrap();
            listed += &format!(r#"<Resource id="{}" fileName="{name}"/>"#, name.split('.').next().unwrap());
        }
        let package = format!(r#"<Package id="test">{listed}<Instance graphResourceId="main"/></Package>"#);
        fs::write(folder.path().join("package.xml"), package).unwrap();
        let (loaded, reloader) = crate::load_live([folder.path()]).unwrap_or_else(|faults| panic!("{faults}"));
        Self { files: Some((folder, reloader)), ..Self::of(loaded.scene) }
    }

    /// Replaces some text of a file, and reloads.
    #[track_caller]
    pub(super) fn edit_file(&mut self, name: &str, old: &str, new: &str) {
        let (folder, reloader) = self.files.as_mut().unwrap();
        let file = folder.path().join(name);
        fs::write(&file, fs::read_to_string(&file).unwrap().replace(old, new)).unwrap();
        assert!(matches!(reloader.apply(&mut self.scene, [file]), Reload::Applied(_)), "{}", reloader.faults());
        self.tools.reloaded(&mut self.scene);
        self.wait(1);
    }

    pub(super) fn demo() -> Self {
        Self::of(crate::load([concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/demo.murlres")]).unwrap().scene)
    }

    pub(super) fn of(mut scene: Scene) -> Self {
        // Two pixels a point, so that mixing the two up shows.
        scene.set_viewport(UVec2::splat(1600), 2.0);
        let (tools, time, shapes, painted) = Default::default();
        let settings = Preferences::of(&preferences::declare()).unwrap().tools;
        let (audio, context) = (Box::new(Silence::new()), Interface::new().context().clone());
        context.all_styles_mut(|style| style.animation_time = 0.0);
        let mut bench = Self { scene, tools, settings, audio, files: None, context, time, shapes, painted };
        bench.wait(2);
        bench
    }

    pub(super) fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        let Self { scene, tools, settings, .. } = self;
        self.time += TICK;
        tools.advance(scene, TICK, &mut *self.audio).unwrap();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1500.0, 1100.0)));
        let input =
            RawInput { screen_rect, time: Some(self.time), events: Vec::from_iter(events), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| {
            Panel::bottom("transport").exact_size(300.0).show(ui, |ui| tools.transport(ui, scene));
            Panel::left("tree").exact_size(300.0).show(ui, |ui| tools.tree(ui, scene));
            Panel::right("inspector").exact_size(400.0).show(ui, |ui| tools.inspector(ui, scene));
            CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
                let response = ui.allocate_rect(PICTURE, Sense::click_and_drag());
                tools.picture(ui, &response, scene, settings);
            });
        });
        // As drawing would.
        scene.bounds();
        output.textures_delta.clear();
        self.painted = output.shapes.len();
        let is_seen = |it: &egui::epaint::ClippedShape| it.clip_rect.intersects(it.shape.visual_bounding_rect());
        self.shapes = output.shapes.into_iter().filter(is_seen).map(|clipped| clipped.shape).collect();
    }

    pub(super) fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame([]));
    }

    pub(super) fn click(&mut self, place: Pos2) {
        // Long after the last, so that the two are no double click.
        self.time += 1.0;
        self.click_again(place);
    }

    pub(super) fn click_again(&mut self, place: Pos2) {
        self.frame([Event::PointerMoved(place)]);
        [true, false].into_iter().for_each(|is_down| self.frame([button(place, PointerButton::Primary, is_down)]));
        self.wait(2);
    }

    #[track_caller]
    pub(super) fn click_on(&mut self, text: &str) {
        self.click(self.find(text).center());
    }

    pub(super) fn drag(&mut self, which: PointerButton, from: Pos2, to: Pos2) {
        self.frame([Event::PointerMoved(from)]);
        self.frame([button(from, which, true)]);
        self.frame([Event::PointerMoved(to)]);
        self.frame([button(to, which, false)]);
    }

    pub(super) fn scroll(&mut self, place: Pos2, points: f32) {
        let (unit, phase, source) = (MouseWheelUnit::Point, TouchPhase::Move, MouseWheelSource::Wheel);
        self.frame([Event::PointerMoved(place)]);
        self.frame([Event::MouseWheel { unit, delta: vec2(0.0, points), phase, source, modifiers: Modifiers::NONE }]);
        self.wait(60);
    }

    /// Holds a key for so many frames.
    pub(super) fn hold(&mut self, which: Key, frames: u32) {
        self.frame([key(which, Modifiers::NONE, true)]);
        self.wait(frames - 1);
        self.frame([key(which, Modifiers::NONE, false)]);
    }

    pub(super) fn press(&mut self, which: Key) {
        self.hold(which, 1);
    }

    /// Clicks into a field and replaces its text.
    pub(super) fn enter(&mut self, place: Pos2, text: &str) {
        self.click(place);
        self.frame([true, false].map(|is_down| key(Key::A, Modifiers::COMMAND, is_down)));
        self.frame([Event::Text(text.to_owned())]);
        self.press(Key::Enter);
        self.wait(1);
    }

    /// Every text that was painted, with its place.
    pub(super) fn texts(&self) -> Vec<(&str, Rect)> {
        let texts =
            self.shapes.iter().filter_map(|shape| if let Shape::Text(text) = shape { Some(text) } else { None });
        texts.map(|text| (text.galley.text(), text.galley.rect.translate(text.pos.to_vec2()))).collect()
    }

    pub(super) fn texts_in(&self, area: Rect) -> Vec<&str> {
        self.texts().into_iter().filter(|(_, rect)| area.contains(rect.center())).map(|(text, _)| text).collect()
    }

    pub(super) fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|(shown, _)| shown.contains(text))
    }

    /// The place of the last, and so the topmost, text that reads so.
    #[track_caller]
    pub(super) fn find(&self, text: &str) -> Rect {
        let texts = self.texts();
        texts.iter().rfind(|(shown, _)| *shown == text).unwrap_or_else(|| panic!("no `{text}` in {texts:#?}")).1
    }

    /// The ends of the lines of a colour.
    pub(super) fn lines(&self, color: Color32) -> Vec<[Pos2; 2]> {
        let ends = |shape: &Shape| match shape {
            Shape::LineSegment { points, stroke } if stroke.color == color => Some(*points),
            _ => None,
        };
        self.shapes.iter().filter_map(ends).collect()
    }

    #[track_caller]
    pub(super) fn node(&self, path: &str) -> NodeId {
        self.scene.find(path).unwrap()
    }

    pub(super) fn selected(&self) -> Option<NodeId> {
        self.tools.selection.get(&self.scene)
    }

    #[track_caller]
    pub(super) fn select(&mut self, path: &str) {
        self.tools.selection.set(&self.scene, Some(self.node(path)));
        self.wait(2);
    }

    #[track_caller]
    pub(super) fn value(&self, path: &str, name: &str) -> Value {
        self.scene.attribute(self.node(path), name).unwrap()
    }

    #[track_caller]
    pub(super) fn position(&self, path: &str) -> Vec3 {
        self.scene.world_transform(self.node(path)).unwrap().translation.into()
    }
}

fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

pub(super) fn key(key: Key, modifiers: Modifiers, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

#[track_caller]
pub(super) fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 2e-2), "{actual} is not {expected:?}");
}
