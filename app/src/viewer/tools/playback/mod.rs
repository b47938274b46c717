//! The transport: play, pause, scrub, speed and the choice of clip.

mod clips;
mod clock;
mod ranges;

use egui::{Align, Align2, ComboBox, DragValue, FontId, Key, Layout, Rect, Sense, Stroke, Ui, pos2, vec2};
use kulisse_graph::{NodeId, Scene};

use super::icons::Icon;

const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// What `,` and `.` go by.
const STEP: f64 = 1.0 / 60.0;
/// The length of the bar for a scene without timelines and clips, whose hooks may still move it.
const USUAL_LENGTH: f64 = 10.0;
/// A timeline that is longer only means "for ever".
const LONGEST: f64 = 3600.0;
/// In a narrower panel the ruler gets a row of its own.
const LEAST_WIDTH_OF_ONE_ROW: f32 = 600.0;
const CLIPS_WIDTH: f32 = 110.0;
const SPEED_WIDTH: f32 = 68.0;

#[derive(Default)]
pub(super) struct Playback {
    pub(super) clock: clock::Clock,
    pub(super) clips: clips::Clips,
    ranges: ranges::Ranges,
}

/// The stretch of time that the bar stands for, from 0.
#[derive(Clone, Copy)]
struct Span {
    seconds: f64,
    /// Whether the mark starts over at the end, or stays there.
    repeats: bool,
}

impl Playback {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, selected: Option<NodeId>) {
        let subject = self.clips.subject(scene, selected);
        let model = subject.filter(|&node| scene.model(node).is_ok());
        let span = self.span(scene, model);
        if ui.available_width() < LEAST_WIDTH_OF_ONE_ROW {
            ui.horizontal_wrapped(|ui| {
                self.buttons(ui, scene);
                self.choices(ui, scene, subject);
            });
            self.scrub(ui, scene, span);
        } else {
            ui.horizontal(|ui| {
                self.buttons(ui, scene);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.choices(ui, scene, subject);
                    self.scrub(ui, scene, span);
                });
            });
        }
        if let Some(node) = model.filter(|_| self.ranges.is_open) {
            ui.separator();
            self.ranges.show(ui, scene, node, &mut self.clips, &mut self.clock);
        }
    }

    pub(super) fn follow_key(&mut self, key: Key, scene: &mut Scene) {
        match key {
            Key::Space => self.clock.is_paused ^= true,
            Key::Home => scene.seek(0.0),
            Key::Comma => scene.seek(scene.time() - STEP),
            Key::Period => scene.update(STEP),
            _ => {}
        }
        self.clock.is_paused |= matches!(key, Key::Comma | Key::Period);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &mut Scene) {
        if Icon::Start.button(ui, "Back to the start (Home)").clicked() {
            scene.seek(0.0);
        }
        let (icon, purpose) =
            if self.clock.is_paused { (Icon::Play, "Play (Space)") } else { (Icon::Pause, "Pause (Space)") };
        self.clock.is_paused ^= icon.button(ui, purpose).clicked();
        self.edit_time(ui, scene);
    }

    fn choices(&mut self, ui: &mut Ui, scene: &mut Scene, subject: Option<NodeId>) {
        if subject.is_some_and(|node| scene.model(node).is_ok()) {
            ui.toggle_value(&mut self.ranges.is_open, "Ranges").on_hover_text("Cut the clip into named ranges");
        }
        subject.into_iter().for_each(|node| make_room(ui, CLIPS_WIDTH, |ui| self.clips.show(ui, scene, node)));
        make_room(ui, SPEED_WIDTH, |ui| self.choose_speed(ui));
    }

    /// The clip that was chosen for the model, or else the scene's longest animation.
    fn span(&self, scene: &Scene, model: Option<NodeId>) -> Span {
        let chosen = model.and_then(|node| self.clips.chosen_span(scene, node));
        let chosen = chosen.map(|[start, end]| Span { seconds: f64::from(end - start), repeats: true });
        let longest = || scene.playtime().map(|it| Span { seconds: it.seconds, repeats: it.is_endless });
        let is_usable = |span: &Span| span.seconds > 0.0 && span.seconds <= LONGEST;
        chosen.or_else(longest).filter(is_usable).unwrap_or(Span { seconds: USUAL_LENGTH, repeats: true })
    }

    fn edit_time(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let mut time = scene.time();
        let field = DragValue::new(&mut time).range(0.0..=LONGEST).clamp_existing_to_range(false);
        let field = field.update_while_editing(false).speed(0.01).fixed_decimals(2).suffix(" s");
        let response = ui.add_sized([72.0, ui.spacing().interact_size.y], field).on_hover_text("The scene's time");
        self.clock.is_held |= response.dragged() || response.has_focus();
        if response.changed() {
            scene.seek(time);
        }
    }

    fn choose_speed(&mut self, ui: &mut Ui) {
        let label = |speed| format!("{speed}×");
        let list = ComboBox::from_id_salt("speed").width(ui.available_width()).selected_text(label(self.clock.speed));
        let shown = list.show_ui(ui, |ui| {
            SPEEDS.into_iter().for_each(|speed| _ = ui.selectable_value(&mut self.clock.speed, speed, label(speed)));
        });
        shown.response.on_hover_text("The speed. There is only sound at 1×.");
    }

    /// A ruler over the available width, with a mark that can be dragged.
    fn scrub(&mut self, ui: &mut Ui, scene: &mut Scene, Span { seconds, repeats }: Span) {
        let size = vec2(ui.available_width().max(20.0), ui.spacing().interact_size.y);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        if let Some(pointer) = response.interact_pointer_pos() {
            // The very end of a loop would show its start.
            let end = if repeats { seconds * (1.0 - 1e-6) } else { seconds };
            let time = (f64::from((pointer.x - rect.left()) / rect.width()) * seconds).clamp(0.0, end);
            self.clock.is_held = true;
            if time != scene.time() {
                scene.seek(time);
            }
        }

        let (painter, visuals) = (ui.painter_at(rect), ui.visuals());
        let x_of = |time: f64| rect.left() + (time / seconds) as f32 * rect.width();
        let mark = x_of(if repeats { scene.time() % seconds } else { scene.time().min(seconds) });
        painter.rect_filled(rect, 2.0, visuals.extreme_bg_color);
        let played = Rect::from_min_max(rect.min, pos2(mark, rect.bottom()));
        painter.rect_filled(played, 2.0, visuals.selection.bg_fill.gamma_multiply(0.55));
        let (step, decimals) = ruling(seconds * 56.0 / f64::from(rect.width()));
        for time in (0..).map(|line| f64::from(line) * step).take_while(|&time| time < seconds) {
            let (x, color) = (x_of(time), visuals.weak_text_color());
            painter.vline(x, rect.bottom() - 5.0..=rect.bottom(), Stroke::new(1.0, color));
            let (place, font) = (pos2(x + 3.0, rect.center().y), FontId::proportional(10.0));
            painter.text(place, Align2::LEFT_CENTER, format!("{time:.decimals$}"), font, color);
        }
        let mark = mark.max(rect.left() + 1.0).min(rect.right() - 1.0);
        painter.vline(mark, rect.y_range(), Stroke::new(2.0, visuals.strong_text_color()));
    }
}

/// A list does not go on to the next row by itself, nor keep to its width under a long name.
fn make_room(ui: &mut Ui, width: f32, show: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, ui.spacing().interact_size.y), Layout::left_to_right(Align::Center), show);
}

/// The smallest step of 1, 2 or 5 times a power of ten that is at least `least`, and the decimals that it needs.
fn ruling(least: f64) -> (f64, usize) {
    let power = 10_f64.powf(least.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power);
    (step, (-step.log10() - 1e-9).ceil().max(0.0) as usize)
}
