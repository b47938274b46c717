//! Generated controls, worked by what they show.

use std::sync::mpsc;

use kulisse::Files;
use kulisse::glam::Vec4;
use kulisse::resource::Color;
use kulisse::resource::config::{Config, ConfigNode, Hint};
use kulisse::resource::vfs::EmbeddedFiles;
use kulisse::ui::egui::{Event, Key, Modifiers, PointerButton, Pos2, Shape, vec2};
use kulisse::ui::{Controls, Interface};

use super::input;
use crate::support::quadrants_png;

struct Bench {
    interface: Interface,
    config: Config,
    files: Files,
    shapes: Vec<Shape>,
}

impl Bench {
    fn new() -> Self {
        let node = |name, default, hint| ConfigNode::text(name, default).with_hint(hint);
        let tip = ConfigNode::group("Tip", "0.01 ").with_child(node("Sides", "3", Hint::index(&["1", "0", "8", "6"])));
        let brush = [
            node("Size", "12", Hint::whole_number(1.0..=64.0)),
            node("Flow", "0.25", Hint::Range(0.0..=1.0)),
            ConfigNode::new("Soft", false),
            ConfigNode::new("Ink", Color::rgb(0.25, 0.5, 1.0)),
            node("Name", "round", Hint::Text),
            node("Seed", "7", Hint::Custom("dice".to_owned())),
            node("Rebuild", "unseen", Hint::None),
            tip,
        ];
        let paths = [("Script", Hint::File), ("Store", Hint::Folder), ("Stamp", Hint::Image)];
        let paths = paths.map(|(name, hint)| node(name, "art:/", hint));
        let root = ConfigNode::group("Editor", "0.01 ")
            .with_child(node("Space", "World", Hint::labels(&["World", "Local"])))
            .with_child(ConfigNode::new("Snap", false))
            .with_child(brush.into_iter().fold(ConfigNode::group("Brush", "0.01 "), ConfigNode::with_child))
            .with_child(paths.into_iter().fold(ConfigNode::group("Paths", "0.01 "), ConfigNode::with_child));

        let mut files = Files::new();
        files.vfs.mount("art", EmbeddedFiles::from_iter([("dry mud/a.png", &*quadrants_png().leak())]));
        let mut bench = Self { interface: Interface::new(), config: Config::new(root), files, shapes: Vec::new() };
        bench.feed([]);
        bench
    }

    /// One frame for each event, and some for popups to settle.
    fn feed(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        for event in events.into_iter().map(Some).chain([None, None, None]) {
            let mut output = self.interface.context().run_ui(input(vec2(800.0, 600.0), Vec::from_iter(event)), |ui| {
                let controls = Controls::new(&mut self.config).with_files(&self.files);
                let mut controls = controls.with_custom("dice", |ui, text| {
                    for (label, value) in [("Roll", "4"), ("Cheat", "\u{7}")] {
                        ui.button(label).clicked().then(|| value.clone_into(text));
                    }
                });
                controls.toolbar(ui, &[]).unwrap();
            });
            output.textures_delta.clear();
            let flat = |shape| if let Shape::Vec(shapes) = shape { shapes } else { vec![shape] };
            self.shapes = output.shapes.into_iter().flat_map(|clipped| flat(clipped.shape)).collect();
        }
        self
    }

    fn texts(&self) -> impl Iterator<Item = (&str, Pos2)> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(text) => Some((text.galley.text(), shape.visual_bounding_rect().center())),
            _ => None,
        })
    }

    /// The topmost.
    fn find(&self, text: &str) -> Option<Pos2> {
        self.texts().filter(|(shown, _)| *shown == text).last().map(|(_, place)| place)
    }

    fn click_at(&mut self, pos: Pos2) -> &mut Self {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.feed([Event::PointerMoved(pos), button(true), button(false)])
    }

    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        let place = self.find(text);
        assert!(place.is_some(), "`{text}` is not among {:?}", self.texts().collect::<Vec<_>>());
        self.click_at(place.unwrap())
    }

    /// The left end of a control in the brush's sheet.
    fn click_beside(&mut self, label: &str) -> &mut Self {
        let left = self.shapes.iter().find_map(|shape| match shape {
            Shape::Text(text) if text.galley.text() == "Roll" => Some(text.pos.x),
            _ => None,
        });
        self.click_at(Pos2::new(left.unwrap() - 2.0, self.find(label).unwrap().y))
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) -> &mut Self {
        self.feed([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }))
    }

    fn replace_text(&mut self, text: &str) -> &mut Self {
        self.press(Key::A, Modifiers::COMMAND).feed([Event::Text(text.to_owned())]).press(Key::Enter, Modifiers::NONE)
    }

    fn value(&self, path: &[&str]) -> &str {
        self.config.node(path).unwrap().value()
    }
}

#[test]
fn a_menu_ticks_its_choice_announces_an_edit_and_follows_the_code() {
    let (mut bench, (sender, heard)) = (Bench::new(), mpsc::channel());
    bench.config.listen(&[], move |path, node| sender.send(format!("{} {}", path[0], node.value())).unwrap());
    let is_ticked = |bench: &Bench, label| {
        let is_beside =
            |tick: &Shape| (tick.visual_bounding_rect().center().y - bench.find(label).unwrap().y).abs() < 5.0;
        bench.shapes.iter().any(|shape| matches!(shape, Shape::Path(_)) && is_beside(shape))
    };
    bench.click("Space: World");
    assert_eq!(["World", "Local"].map(|label| is_ticked(&bench, label)), [true, false]);
    bench.click("Local").click("Snap");
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), ["Space Local", "Snap TRUE"]);
    assert_eq!(bench.find("World"), None);

    bench.click("Space: Local").config.set_text(&["Space"], "World").unwrap();
    assert!(is_ticked(bench.feed([]), "World") && bench.find("Space: World").is_some());
}

#[test]
fn a_sheet_has_a_control_for_each_hint() {
    let mut bench = Bench::new();
    bench.click("Brush");
    assert_eq!((bench.find("Rebuild").is_some(), bench.find("unseen")), (true, None));
    assert!(bench.find("Sides").unwrap().y > bench.find("Tip").unwrap().y);

    bench.click("12").replace_text("99.5").click("round").replace_text("flat & <wide>");
    bench.click_beside("Soft").click_beside("Flow").click("Roll");
    // A list and a colour picker are popups of their own, and the sheet stays open under them.
    bench.click("6").click("0").click_beside("Ink").click("255").replace_text("51");
    let values = ["Size", "Name", "Soft", "Flow", "Seed"].map(|name| bench.value(&["Brush", name]));
    assert_eq!(values, ["64", "flat & <wide>", "TRUE", "0", "4"]);
    // The picker counts in bytes.
    let ink = Vec4::from(bench.config.get::<Color>(&["Brush", "Ink"]).unwrap());
    assert!(ink.abs_diff_eq(Vec4::new(0.25, 0.5, 1.0, 0.2), 0.5 / 255.0 + 1e-3), "{ink}");
    assert_eq!(bench.value(&["Brush", "Tip", "Sides"]), "1");

    bench.press(Key::Escape, Modifiers::NONE).click("Reset");
    assert_eq!([bench.value(&["Brush", "Size"]), bench.value(&["Brush", "Tip", "Sides"])], ["12", "3"]);
    assert_eq!(bench.press(Key::Escape, Modifiers::NONE).find("Size"), None);
}

#[test]
fn a_refused_edit_says_why_and_one_drop_down_is_open_at_a_time() {
    let mut bench = Bench::new();
    assert_eq!(bench.click("Brush").click("Cheat").value(&["Brush", "Seed"]), "7");
    assert!(bench.texts().any(|(text, _)| text.contains("control characters")));

    let mut open_after = |button| {
        bench.click(button);
        ["Local", "Size", "Stamp"].into_iter().filter(|text| bench.find(text).is_some()).collect::<Vec<_>>().join(" ")
    };
    let buttons = ["Paths", "Brush", "Space: World", "Brush", "Brush"];
    assert_eq!(buttons.map(&mut open_after), ["Stamp", "Size", "Local", "Size", ""]);
    assert_eq!(bench.click("Brush").click_at(Pos2::new(700.0, 500.0)).find("Size"), None);
}

#[test]
fn paths_are_browsed_and_an_image_is_previewed() {
    let mut bench = Bench::new();
    let browse = |bench: &mut Bench, row| {
        let place = Pos2::new(bench.find("…").unwrap().x, bench.find(row).unwrap().y);
        bench.click_at(place).click("dry mud/");
    };
    let previews = |bench: &Bench| {
        let textures = bench.interface.context().tex_manager();
        textures.read().allocated().filter(|(_, texture)| texture.name == "art:/dry mud/a.png").count()
    };
    browse(bench.click("Paths"), "Script");
    browse(bench.click("a.png"), "Store");
    assert_eq!((bench.find("a.png"), previews(&bench)), (None, 0));
    browse(bench.click("Choose this folder"), "Stamp");
    assert_eq!(previews(bench.click("a.png")), 1);
    let values = ["Script", "Store", "Stamp"].map(|name| bench.value(&["Paths", name]));
    assert_eq!(values, ["art:/dry mud/a.png", "art:/dry mud", "art:/dry mud/a.png"]);
}
