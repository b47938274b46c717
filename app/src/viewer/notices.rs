//! What the viewer has to say, on cards over the picture.

use std::io;
use std::time::{Duration, Instant};

use egui::{Align2, Area, Button, Color32, Frame, Id, Rect, RichText, ScrollArea, Stroke, StrokeKind, Ui, vec2};
use kulisse_resource::{Code, Diagnostic, Diagnostics};

use crate::ui::{Settings, show_diagnostic, theme};

const REMARK_LASTS: Duration = Duration::from_secs(2);
const WIDEST_CARD: f32 = 680.0;
const MARGIN: f32 = 12.0;
/// The rest are only printed.
const MOST_SHOWN: usize = 50;

pub(super) struct Notices {
    print: fn(&[Diagnostic]),
    /// Why something that the user asked for has failed.
    complaints: Diagnostics,
    /// With its end.
    remark: Option<(String, Instant)>,
    /// Those that have been printed.
    settings_warnings: Diagnostics,
    shows_settings_warnings: bool,
    shows_warnings: bool,
}

impl Notices {
    pub(super) fn new(print: fn(&[Diagnostic])) -> Self {
        let (complaints, remark, settings_warnings, shows_settings_warnings, shows_warnings) = Default::default();
        Self { print, complaints, remark, settings_warnings, shows_settings_warnings, shows_warnings }
    }

    pub(super) fn print(&self, diagnostics: &[Diagnostic]) {
        (self.print)(diagnostics);
    }

    pub(super) fn complain(&mut self, faults: Diagnostics) {
        self.print(&faults);
        self.complaints = faults;
    }

    pub(super) fn unless_written(&mut self, outcome: io::Result<()>) {
        if let Err(error) = outcome {
            self.complain(Diagnostic::warning(Code::UNWRITABLE_FILE, error.to_string()).into());
        }
    }

    pub(super) fn remark(&mut self, text: impl Into<String>) {
        self.remark = Some((text.into(), Instant::now() + REMARK_LASTS));
    }

    pub(super) fn follow_settings(&mut self, settings: &Settings) {
        if self.settings_warnings[..] != settings.warnings()[..] {
            self.settings_warnings = settings.warnings().clone();
            self.shows_settings_warnings = !self.settings_warnings.is_empty();
            self.print(&self.settings_warnings);
        }
    }

    pub(super) fn warnings_button(&mut self, ui: &mut Ui, warnings: &[Diagnostic]) {
        if !warnings.is_empty() {
            let text = RichText::new(format!("Warnings: {}", warnings.len())).color(ui.visuals().warn_fg_color);
            self.shows_warnings ^= ui.add(Button::new(text).frame_when_inactive(self.shows_warnings)).clicked();
        }
    }

    /// In the room that the panels of `ui` have left. `faults` are those of a broken edit.
    pub(super) fn show(&mut self, ui: &Ui, faults: &[Diagnostic], warnings: &[Diagnostic], settings: &mut Settings) {
        let picture = ui.available_rect_before_wrap();
        let (red, amber) = (ui.visuals().error_fg_color, ui.visuals().warn_fg_color);
        // One at a time, so that the picture stays in view.
        if !self.complaints.is_empty() {
            if list(ui, picture, red, "That did not work", &self.complaints, |ui| ui.button("Dismiss").clicked()) {
                self.complaints = Diagnostics::new();
            }
        } else if !faults.is_empty() {
            list(ui, picture, red, "This is the last good scene", faults, |_| false);
        } else if self.shows_settings_warnings {
            let mut overwrites = false;
            let title = "The settings file is damaged, so changes are not saved";
            self.shows_settings_warnings = !list(ui, picture, amber, title, &self.settings_warnings, |ui| {
                overwrites = ui.button("Replace it").on_hover_text("A copy is kept beside it").clicked();
                ui.button("Leave it").clicked() || overwrites
            });
            self.unless_written(if overwrites { settings.overwrite() } else { Ok(()) });
        } else if self.shows_warnings && !warnings.is_empty() {
            self.shows_warnings = !list(ui, picture, amber, "Warnings", warnings, |ui| ui.button("Close").clicked());
        }

        self.remark.take_if(|(_, end)| *end <= Instant::now());
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            ui.painter().rect_stroke(picture, 0, Stroke::new(3.0, theme::ACCENT), StrokeKind::Inside);
            line(ui, picture, "Drop to open");
        } else if let Some((text, end)) = &self.remark {
            line(ui, picture, text);
            ui.ctx().request_repaint_after(end.saturating_duration_since(Instant::now()));
        }
    }
}

pub(super) fn card(ui: &Ui) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill.gamma_multiply(0.93)).corner_radius(6).inner_margin(10)
}

fn line(ui: &Ui, picture: Rect, text: &str) {
    let area = Area::new(Id::unique("remark")).pivot(Align2::LEFT_TOP).interactable(false);
    area.fixed_pos(picture.left_top() + vec2(MARGIN, MARGIN)).show(ui.ctx(), |ui| {
        card(ui).inner_margin(vec2(10.0, 5.0)).show(ui, |ui| ui.add(egui::Label::new(text).extend()));
    });
}

/// At the foot of the picture. Gives what `buttons` gives.
fn list(
    ui: &Ui,
    picture: Rect,
    color: Color32,
    title: &str,
    diagnostics: &[Diagnostic],
    buttons: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let area = Area::new(Id::unique(("notice", title))).pivot(Align2::CENTER_BOTTOM).fade_in(false);
    let frame = card(ui).stroke(Stroke::new(1.0, color));
    let width = (picture.width() - 2.0 * MARGIN).min(WIDEST_CARD) - frame.total_margin().sum().x;
    let contents = |ui: &mut Ui| {
        ui.set_width(width.max(0.0));
        ui.heading(RichText::new(title).color(color));
        let height = picture.height() * 0.4;
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
            for diagnostic in diagnostics.iter().take(MOST_SHOWN) {
                show_diagnostic(ui, diagnostic);
                ui.add_space(4.0);
            }
            if diagnostics.len() > MOST_SHOWN {
                ui.weak(format!("The terminal has {} more.", diagnostics.len() - MOST_SHOWN));
            }
        });
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal(buttons).inner
    };
    area.fixed_pos(picture.center_bottom() - vec2(0.0, MARGIN))
        .show(ui.ctx(), |ui| frame.show(ui, contents).inner)
        .inner
}
