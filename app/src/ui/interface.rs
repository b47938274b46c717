//! egui around and over a scene, with or without a window.

use egui::{Context, Order, PlatformOutput, RawInput, Ui};
use kulisse_graph::{DrawReport, Scene};
use kulisse_resource::glam::Vec2;
use kulisse_resource::render::{Rect, RenderError, Renderer};

use super::paint::{self, Painter};
use super::theme;

/// In seconds.
const LONGEST_CLICK: f64 = 60.0;

/// egui in Kulisse's theme, drawn as the last pass of a scene's frame.
///
/// ```no_run
/// # use kulisse::{glam::UVec2, render_vk::VulkanRenderer, ui::{Interface, egui}};
/// # let mut scene = kulisse::Scene::new();
/// let mut renderer = VulkanRenderer::offscreen(UVec2::new(640, 360), &Default::default())?;
/// let screen_rect = Some(egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(640.0, 360.0)));
///
/// let mut interface = Interface::new();
/// interface.run(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
///     egui::Panel::left("notes").show(ui, |ui| ui.label("Act one"));
/// });
/// interface.draw(&mut scene, &mut renderer)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Interface {
    context: Context,
    pub(super) painter: Painter,
    has_popup: bool,
}

impl Default for Interface {
    fn default() -> Self {
        Self::new()
    }
}

impl Interface {
    /// One that shows nothing yet.
    pub fn new() -> Self {
        let context = Context::default();
        theme::apply(&context);
        // egui times a click by its frames, and those of a heavy scene may be far apart.
        context.options_mut(|options| options.input_options.max_click_duration = LONGEST_CLICK);
        Self { context, painter: Painter::default(), has_popup: false }
    }

    /// egui's state, for styles, fonts and textures.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Takes input and lays out what the following frames show. `show` may be called twice, as by [`Context::run_ui`].
    ///
    /// The scene gets the room that the panels leave. Paint callbacks are ignored.
    pub fn run(&mut self, input: RawInput, mut show: impl FnMut(&mut Ui)) -> PlatformOutput {
        let (mut room, mut has_popup) = (egui::Rect::ZERO, false);
        let output = self.context.run_ui(input, |ui| {
            show(ui);
            (room, has_popup) = (ui.available_rect_before_wrap(), ui.ctx().any_popup_open());
        });
        self.has_popup = has_popup;
        let scale = output.pixels_per_point;
        let primitives = self.context.tessellate(output.shapes, scale);
        self.painter.take(primitives, output.textures_delta, scale, paint::pixels(room, scale));
        output.platform_output
    }

    /// The pixels that the scene is drawn in. `None` before the first [run](Self::run), when it gets them all.
    pub fn picture(&self) -> Option<Rect> {
        self.painter.picture()
    }

    /// Where a pixel of the target lies in the scene's viewport; `None` if the interface covers it or has a popup open.
    pub fn to_scene(&self, pixel: Vec2) -> Option<Vec2> {
        let Some(Rect { origin, size }) = self.picture() else { return Some(pixel) };
        let point = egui::pos2(pixel.x, pixel.y) / self.context.pixels_per_point();
        let is_covered = self.context.layer_id_at(point).is_some_and(|layer| layer.order != Order::Background);
        let place = pixel - origin.as_vec2();
        let is_inside = (place.cmpge(Vec2::ZERO) & place.cmplt(size.as_vec2())).all();
        (is_inside && !is_covered && !self.has_popup).then_some(place)
    }

    /// Whether a widget has the focus or a popup is open, so that keys are not meant for the scene.
    pub fn takes_keys(&self) -> bool {
        self.has_popup || self.context.egui_wants_keyboard_input()
    }

    /// [`Scene::draw`] into the [picture](Self::picture), with the interface in the same frame.
    pub fn draw(&mut self, scene: &mut Scene, renderer: &mut dyn Renderer) -> Result<DrawReport, RenderError> {
        self.painter.draw(scene, renderer, true)
    }
}
