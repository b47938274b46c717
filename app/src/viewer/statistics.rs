//! What frames cost, on a card in the picture's corner.

use std::time::{Duration, Instant};

use egui::{Align2, Area, Id, Rect, Sides, Ui, vec2};
use kulisse_render_vk::{PassStatistics, VulkanRenderer};

use super::notices;
use crate::ui::{Monitor, PASS_LABEL};

/// Numbers that change more often cannot be read.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Statistics {
    start: Option<Instant>,
    /// Those since the start in which the scene moved, and the time spent on preparing them.
    frames: u32,
    preparation: Duration,
    rows: Vec<(String, String)>,
}

impl Statistics {
    pub(super) fn show(&mut self, ui: &Ui, picture: Rect, monitor: &Monitor<'_>) {
        if let Some(report) = monitor.motion {
            (self.frames, self.preparation) = (self.frames + 1, self.preparation + report.preparation);
        }
        let passed = self.start.map(|start| start.elapsed());
        if passed.is_none_or(|passed| passed >= PERIOD) {
            let rows = self.rows(passed.unwrap_or(PERIOD), monitor.renderer);
            *self = Self { start: Some(Instant::now()), rows, ..Self::default() };
        }
        ui.ctx().request_repaint_after(PERIOD);

        let card = Area::new(Id::unique("statistics")).pivot(Align2::RIGHT_TOP).interactable(false).fade_in(false);
        card.fixed_pos(picture.right_top() + vec2(-10.0, 10.0)).show(ui.ctx(), |ui| {
            notices::card(ui).show(ui, |ui| {
                ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
                ui.spacing_mut().interact_size.y = 15.0;
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.set_width(170.0);
                for (name, figure) in &self.rows {
                    Sides::new().show(ui, |ui| ui.label(name), |ui| ui.strong(figure));
                }
            });
        });
    }

    fn rows(&self, passed: Duration, renderer: &VulkanRenderer) -> Vec<(String, String)> {
        let milliseconds = |time: Duration| format!("{:.2} ms", time.as_secs_f64() * 1e3);
        let mean = |total: Duration| total.checked_div(self.frames).map_or("–".to_owned(), milliseconds);
        let rate = f64::from(self.frames) / passed.as_secs_f64();
        let (frame, passes) = (renderer.statistics(), renderer.pass_statistics());
        let of_scene = || passes.iter().filter(|pass| pass.label != PASS_LABEL);
        let totals = [
            ("Frames a second", if self.frames == 0 { "at rest".to_owned() } else { format!("{rate:.0}") }),
            ("Frame", mean(passed)),
            ("Preparing", mean(self.preparation)),
            ("Recording", milliseconds(frame.record_time)),
            ("Draws", of_scene().map(|pass| pass.draws).sum::<u32>().to_string()),
            ("Triangles", of_scene().map(|pass| pass.triangles).sum::<u64>().to_string()),
            ("Uploaded", format!("{:.1} kB", frame.uploaded_bytes as f64 / 1e3)),
            ("GPU memory", format!("{:.1} MB", frame.allocated_bytes as f64 / 1e6)),
        ];
        let times = gpu_times(passes).into_iter().map(|(label, time)| (format!("GPU: {label}"), milliseconds(time)));
        totals.into_iter().map(|(name, figure)| (name.to_owned(), figure)).chain(times).collect()
    }
}

/// Summed by label.
fn gpu_times(passes: &[PassStatistics]) -> Vec<(&'static str, Duration)> {
    let mut sums: Vec<(_, Duration)> = Vec::new();
    for (label, time) in passes.iter().filter_map(|pass| Some((pass.label, pass.gpu_time?))) {
        match sums.iter_mut().find(|(known, _)| *known == label) {
            Some((_, sum)) => *sum += time,
            None => sums.push((label, time)),
        }
    }
    sums
}
