//! A diagnostic as a widget.

use egui::text::LayoutJob;
use egui::{RichText, Stroke, TextFormat, TextStyle, Ui};
use kulisse_resource::{Diagnostic, Location, Severity};

use super::theme;

/// The bytes of a line that are quoted on either side of a fault, and of the fault itself.
const REACH: usize = 80;

/// Shows a diagnostic with the line that it points at.
pub fn show_diagnostic(ui: &mut Ui, diagnostic: &Diagnostic) {
    let visuals = ui.visuals();
    let color = if diagnostic.severity() == Severity::Error { visuals.error_fg_color } else { visuals.warn_fg_color };
    ui.horizontal_wrapped(|ui| {
        let kind = format!("{}[{}]", diagnostic.severity(), diagnostic.code());
        ui.label(RichText::new(kind).font(theme::bold(TextStyle::Body.resolve(ui.style()).size)).color(color));
        ui.strong(diagnostic.message());
    });
    diagnostic.location().into_iter().for_each(|location| quote(ui, location, color));
    if let Some(help) = diagnostic.help() {
        ui.label(format!("help: {help}"));
    }
    for (location, note) in diagnostic.notes() {
        ui.label(format!("note: {note}"));
        quote(ui, location, color);
    }
}

fn quote(ui: &mut Ui, location: &Location, color: egui::Color32) {
    ui.weak(location.to_string());
    let Some((line, marked)) = location.excerpt().filter(|(line, _)| !line.trim().is_empty()) else { return };
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), ui.visuals().text_color());
    let underlined = TextFormat { color, underline: Stroke::new(1.0, color), ..plain.clone() };
    let onward = |from: usize| line.floor_char_boundary(from + REACH);
    let (start, end) =
        (line.ceil_char_boundary(marked.start.saturating_sub(REACH)), marked.end.min(onward(marked.start)));

    let mut text = LayoutJob::default();
    let ellipsis = |omitted: &str| if omitted.trim().is_empty() { "" } else { "…" };
    text.append(ellipsis(&line[..start]), 0.0, plain.clone());
    text.append(line[start..marked.start].trim_start(), 0.0, plain.clone());
    text.append(&line[marked.start..end], 0.0, underlined);
    text.append(&line[end..onward(end)], 0.0, plain.clone());
    text.append(ellipsis(&line[onward(end)..]), 0.0, plain);
    egui::Frame::new().fill(theme::WELL).corner_radius(4).inner_margin(6).show(ui, |ui| {
        ui.take_available_width();
        ui.label(text);
    });
}
