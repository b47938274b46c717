//! An interface and a scene in one frame.

use kulisse::glam::{UVec2, Vec2};
use kulisse::graph::NodeBuilder;
use kulisse::render_vk::{CacheLocation, Options, ValidationLog, VulkanRenderer};
use kulisse::resource::shader::ShaderCache;
use kulisse::ui::Interface;
use kulisse::ui::egui::{self, Color32, ColorImage, Frame, Panel, Rect, TextureOptions, Ui, pos2, vec2};
use kulisse::{Files, Scene};

use super::input;
use crate::support::*;

const SIZE: UVec2 = UVec2::new(96, 80);

struct Easel {
    interface: Interface,
    renderer: VulkanRenderer,
    log: ValidationLog,
}

impl Easel {
    fn new(size: UVec2) -> Self {
        let (log, mut options) = (ValidationLog::new(), Options::default());
        (options.cache, options.validation) = (CacheLocation::Off, Some(log.clone()));
        Self { interface: Interface::new(), renderer: VulkanRenderer::offscreen(size, &options).unwrap(), log }
    }

    /// Blue panels leave the scene 64 pixels each way, in the bottom right corner.
    fn paint(&mut self, scene: &mut Scene, mut more: impl FnMut(&mut Ui)) -> Picture {
        self.interface.run(input(vec2(96.0, 80.0), Vec::new()), |ui| {
            for panel in [Panel::top("top").exact_size(16.0), Panel::left("left").exact_size(32.0)] {
                let panel = panel.frame(Frame::new().fill(Color32::BLUE)).show_separator_line(false).resizable(false);
                panel.show(ui, |ui| ui.take_available_space());
            }
            more(ui);
        });
        self.interface.draw(scene, &mut self.renderer).unwrap();
        self.picture()
    }

    fn picture(&mut self) -> Picture {
        let image = self.renderer.read_pixels().unwrap();
        assert_eq!(self.log.take(), [""; 0]);
        let pixels = image.data().as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        Picture { size: (image.layout().width as usize, image.layout().height as usize), pixels }
    }
}

fn load(path: impl AsRef<std::path::Path>) -> Scene {
    let mut files = Files::new();
    files.shaders = ShaderCache::default();
    files.load([path]).unwrap().scene
}

fn red_plane() -> Scene {
    let plane =
        r#"<FixedParameters diffuseColor="1, 0, 0"><PlaneGeometry id="plane" scaleFactor="4"/></FixedParameters>"#;
    load(Desk::new().write("g.xml", flat_graph(plane)).path("g.xml"))
}

#[test]
fn the_scene_is_framed_in_the_room_that_the_panels_leave() {
    let (mut easel, mut scene) = (Easel::new(SIZE), red_plane());
    let picture = easel.paint(&mut scene, |_| ());
    assert_eq!((picture.extent_of(RED), picture.extent_of(BLACK)), ((48..80, 32..64), (32..96, 16..80)));
    assert_eq!((picture.at(16, 48), picture.at(64, 8), scene.viewport()), (BLUE, BLUE, UVec2::splat(64)));

    let places = [Vec2::new(40.0, 20.0), Vec2::new(31.0, 20.0)].map(|pixel| easel.interface.to_scene(pixel));
    assert_eq!(places, [Some(Vec2::new(8.0, 4.0)), None]);
}

#[test]
fn the_interface_stays_in_place_while_nodes_come_move_and_go() {
    let (mut easel, mut scene) = (Easel::new(SIZE), red_plane());
    let (plane, first) = (scene.find("/plane").unwrap(), easel.paint(&mut scene, |_| ()));
    let dot = NodeBuilder::new("PlaneGeometry").with("posX", 3);
    let dots: Vec<_> = (0..100).map(|_| scene.spawn(scene.parent(plane).unwrap().unwrap(), &dot).unwrap()).collect();
    scene.set_attribute(plane, "posY", 1).unwrap();
    let picture = easel.paint(&mut scene, |_| ());
    assert_eq!((picture.extent_of(RED), picture.at(16, 48)), ((48..92, 24..56), BLUE));

    dots.into_iter().for_each(|dot| scene.remove(dot).unwrap());
    scene.set_attribute(plane, "posY", 0).unwrap();
    assert!(easel.paint(&mut scene, |_| ()) == first);
    assert_eq!(easel.paint(&mut Scene::new(), |_| ()).at(16, 48), BLUE);
}

#[test]
fn shapes_blend_and_are_clipped_and_textures_follow_their_changes() {
    let (mut easel, mut scene) = (Easel::new(SIZE), red_plane());
    let green = ColorImage::filled([2, 1], Color32::GREEN);
    let mut texture = easel.interface.context().load_texture("two", green, TextureOptions::NEAREST);
    let id = texture.id();
    let shapes = |ui: &mut Ui| {
        let rect = |left, top, right, bottom| Rect::from_min_max(pos2(left, top), pos2(right, bottom));
        let veil = Color32::from_rgba_premultiplied(0, 102, 0, 102);
        ui.painter_at(rect(60.0, 40.0, 70.0, 50.0)).rect_filled(rect(0.0, 0.0, 96.0, 80.0), 0, veil);
        ui.painter().image(id, rect(0.0, 20.0, 20.0, 30.0), rect(0.0, 0.0, 1.0, 1.0), Color32::WHITE);
    };
    let picture = easel.paint(&mut scene, shapes);
    assert_eq!(picture.extent_of([153, 102, 0]), (60..70, 40..50));
    assert_eq!(picture.extent_of(GREEN), (0..20, 20..30));

    texture.set_partial([1, 0], ColorImage::filled([1, 1], Color32::WHITE), TextureOptions::NEAREST);
    let picture = easel.paint(&mut scene, shapes);
    assert_eq!((picture.extent_of(GREEN), picture.extent_of(WHITE)), ((0..10, 20..30), (10..20, 20..30)));
}

#[test]
fn text_is_set_in_the_embedded_font() {
    let write = |ui: &mut Ui| {
        let font = egui::FontId::proportional(50.0);
        ui.painter().text(pos2(10.0, 0.0), egui::Align2::LEFT_TOP, "H", font, Color32::GREEN);
    };
    let (_, rows) = Easel::new(SIZE).paint(&mut red_plane(), write).extent_of(GREEN);
    // The capitals of Noto Sans are 0.714 em high.
    assert!((34..=37).contains(&rows.len()), "{rows:?}");
}

#[test]
fn a_shader_that_reads_its_pixel_does_not_notice_the_panels() {
    let mut scene = load(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/deferred.murlres"));
    let mut alone = Easel::new(UVec2::splat(64));
    scene.draw(&mut alone.renderer).unwrap();
    let (expected, framed) = (alone.picture(), Easel::new(SIZE).paint(&mut scene, |_| ()));
    // The panels' soft edges touch the first row and column.
    let mut inner = (1..64).flat_map(|y| (1..64).map(move |x| (x, y)));
    assert!(inner.clone().any(|(x, y)| expected.at(x, y) != expected.at(1, 1)));
    assert!(inner.all(|(x, y)| framed.at(x + 32, y + 16) == expected.at(x, y)));
}
