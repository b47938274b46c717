//! Named ranges of a model's clip: defining, previewing and exporting them.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use egui::{Button, DragValue, RangeSlider, ScrollArea, TextEdit, Ui};
use kulisse_formats::{Cut, ExportError, ExportOptions, export_model};
use kulisse_graph::{NodeId, Scene};
use kulisse_resource::Model;

use super::clips::Clips;
use super::clock::Clock;
use crate::Output;

/// The ranges of one clip.
struct Sheet {
    cuts: Vec<Cut>,
    frame_rate: f32,
}

enum Outcome {
    Written(String),
    Failed(String),
    /// The file is there already, and the user has to say that it may go.
    Taken,
}

pub(super) struct Ranges {
    pub(super) is_open: bool,
    /// By the id of the model and the index of the clip, which outlast a reload.
    sheets: HashMap<(String, usize), Sheet>,
    file: String,
    outcome: Option<Outcome>,
}

impl Default for Ranges {
    fn default() -> Self {
        Self { is_open: false, sheets: HashMap::new(), file: "clips.kmodel".to_owned(), outcome: None }
    }
}

/// What a row asks for.
enum Wish {
    /// To loop these seconds, or with `None` the whole clip again.
    Preview(Option<[f32; 2]>),
    /// To stand still at this second of the whole clip.
    Show(f32),
    Remove(usize),
}

impl Ranges {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, node: NodeId, clips: &mut Clips, clock: &mut Clock) {
        let Some(((index, clip), model)) = clips.source(scene, node).zip(scene.model(node).ok()) else { return };
        let (model, playing) = (model.resource().clone(), clips.chosen_span(scene, node));
        let id = scene.attribute(node, "modelResourceId").map(|id| scene.spell(&id)).unwrap_or_default();
        let fresh = || Sheet { cuts: Vec::new(), frame_rate: model.frame_rate };
        let mut sheet = self.sheets.remove(&(id.clone(), index)).unwrap_or_else(fresh);

        let last = (clip.duration() * sheet.frame_rate).round();
        ui.horizontal_wrapped(|ui| {
            if ui.button("Add range").clicked() {
                sheet.add(last);
            }
            ui.label(format!("of frames 0 to {last}, at"));
            sheet.edit_frame_rate(ui);
            if !sheet.cuts.is_empty() {
                self.offer_export(ui, &model, index, &sheet);
            }
        });
        let wish = ScrollArea::both().id_salt("ranges").max_height(150.0).min_scrolled_height(150.0).show(ui, |ui| {
            (0..sheet.cuts.len())
                .fold(None, |wish, row| ui.push_id(row, |ui| sheet.row(ui, row, last, playing)).inner.or(wish))
        });
        match &self.outcome {
            Some(Outcome::Written(what)) => _ = ui.weak(what),
            Some(Outcome::Failed(why)) => _ = ui.colored_label(ui.visuals().error_fg_color, why),
            Some(Outcome::Taken) => _ = ui.colored_label(ui.visuals().warn_fg_color, "That file is there already."),
            None if sheet.cuts.is_empty() => {}
            None => _ = ui.weak(format!("For kulisse convert: {}", command_line(&sheet.options(&model, index)))),
        }

        match wish.inner {
            Some(Wish::Preview(range)) => {
                clips.play(scene, node, index, range);
                clock.is_paused = false;
                scene.seek(0.0);
            }
            Some(Wish::Show(second)) => {
                clips.play(scene, node, index, None);
                clock.is_paused = true;
                // At its very end a loop is back at its start.
                scene.seek(second.min(clip.duration().next_down()).into());
            }
            Some(Wish::Remove(row)) => {
                if playing == Some(sheet.seconds(row)) {
                    clips.play(scene, node, index, None);
                }
                sheet.cuts.remove(row);
            }
            None => {}
        }
        self.sheets.insert((id, index), sheet);
    }

    fn offer_export(&mut self, ui: &mut Ui, model: &Model, clip: usize, sheet: &Sheet) {
        let is_asked = ui.button("Export to").clicked();
        // A button of its own, which a double click on the other cannot reach.
        let may_replace = matches!(self.outcome, Some(Outcome::Taken)) && ui.button("Replace").clicked();
        if is_asked || may_replace {
            self.outcome = Some(export(model, &sheet.options(model, clip), Path::new(self.file.trim()), may_replace));
        }
        let size = [ui.available_size_before_wrap().x.max(120.0) - 1.0, ui.spacing().interact_size.y];
        if ui.add_sized(size, TextEdit::singleline(&mut self.file)).changed() {
            self.outcome = None;
        }
    }
}

impl Sheet {
    /// From where the last one ends to the end of the clip.
    fn add(&mut self, last: f32) {
        let first = self.cuts.last().map(|cut| *cut.frames.end()).filter(|&end| end < last).unwrap_or(0.0);
        let mut names = (self.cuts.len() + 1..).map(|number| format!("range{number}"));
        let name = names.find(|name| self.cuts.iter().all(|cut| cut.name != *name)).unwrap_or_default();
        self.cuts.push(Cut::new(name, first..=last));
    }

    /// The frames keep their numbers, as they do when `--fps` is changed.
    fn edit_frame_rate(&mut self, ui: &mut Ui) {
        let rate = DragValue::new(&mut self.frame_rate).range(1.0..=1e5).clamp_existing_to_range(false);
        ui.add(rate.update_while_editing(false).speed(0.2).fixed_decimals(0).max_decimals(3).suffix(" fps"));
    }

    fn seconds(&self, row: usize) -> [f32; 2] {
        let frames = &self.cuts[row].frames;
        [frames.start(), frames.end()].map(|frame| frame / self.frame_rate)
    }

    fn row(&mut self, ui: &mut Ui, row: usize, last_of_clip: f32, playing: Option<[f32; 2]>) -> Option<Wish> {
        let is_playing = playing == Some(self.seconds(row)) && self.cuts[row].frames != (0.0..=last_of_clip);
        let shown = ui.horizontal(|ui| {
            let mut wish = None;
            if ui.add(Button::new("Preview").selected(is_playing)).clicked() {
                wish = Some(Wish::Preview((!is_playing).then(|| self.seconds(row))));
            }
            ui.add(
                TextEdit::singleline(&mut self.cuts[row].name)
                    .hint_text("name")
                    .desired_width((ui.available_width() * 0.2).max(60.0)),
            );

            let old @ (mut first, mut last) = self.cuts[row].frames.clone().into_inner();
            ui.spacing_mut().interact_size.x = 52.0;
            ui.spacing_mut().slider_width = (ui.available_width() - 155.0).max(40.0);
            let slider = RangeSlider::new(&mut first, &mut last, 0.0..=last_of_clip).integer();
            ui.add(slider.clamping(egui::SliderClamping::Edits).update_while_editing(false));
            self.cuts[row].frames = first..=last;
            if (first, last) != old {
                let moved = if first == old.0 { last } else { first };
                wish = Some(if is_playing {
                    Wish::Preview(Some(self.seconds(row)))
                } else {
                    Wish::Show(moved / self.frame_rate)
                });
            }
            if ui.add(Button::new("×").frame(false)).on_hover_text("Remove this range").clicked() {
                wish = Some(Wish::Remove(row));
            }
            wish
        });
        shown.inner
    }

    fn options(&self, model: &Model, clip: usize) -> ExportOptions {
        // A name is looked for before an index, and gives the first clip that has it.
        let (clips, mut options) = (model.rig.clips(), ExportOptions::default());
        let name = clips[clip].name();
        let is_named = !name.is_empty() && clips.iter().position(|other| other.name() == name) == Some(clip);
        options.clip = Some(if is_named { name.to_owned() } else { clip.to_string() });
        (options.cuts, options.frame_rate) = (self.cuts.clone(), Some(self.frame_rate));
        options
    }
}

fn export(model: &Model, options: &ExportOptions, file: &Path, may_replace: bool) -> Outcome {
    let cuts = &options.cuts;
    if cuts.iter().any(|cut| cut.name.trim().is_empty()) {
        return Outcome::Failed("Each range needs a name.".to_owned());
    }
    if let Some((_, twice)) = (0..).zip(cuts).find(|&(at, cut)| cuts[..at].iter().any(|it| it.name == cut.name)) {
        return Outcome::Failed(format!("Two ranges are called `{}`.", twice.name));
    }
    if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("kmodel")) {
        return Outcome::Failed("The name of the file must end in .kmodel.".to_owned());
    }
    if file.exists() && !may_replace {
        return Outcome::Taken;
    }
    let loss = model.materials.iter().any(|material| material.script.is_some());
    let loss = if loss { ". Of its material scripts it keeps only the colours and the first texture." } else { "" };
    match write(model, options, file) {
        Ok(file) => Outcome::Written(format!("Wrote {}{loss}", file.display())),
        Err(error) => Outcome::Failed(error.to_string()),
    }
}

/// Gives the file's whole path.
fn write(model: &Model, options: &ExportOptions, file: &Path) -> io::Result<PathBuf> {
    let output = Output::create(file)?;
    export_model(model, options, output.writer()).map_err(|error| match error {
        ExportError::Io(error) => output.explain(error),
        other => io::Error::other(other),
    })?;
    output.keep()?;
    std::path::absolute(file)
}

fn command_line(options: &ExportOptions) -> String {
    let quoted = |word: &str| {
        let is_plain = word.chars().all(|c| c.is_alphanumeric() || "=._".contains(c));
        if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    let cut = |Cut { name, frames, .. }: &Cut| {
        format!("--cut {}", quoted(&format!("{name}={}..{}", frames.start(), frames.end())))
    };
    let clip = options.clip.iter().map(|clip| format!("--clip {}", quoted(clip)));
    let rate = options.frame_rate.iter().map(|rate| format!("--fps {rate}"));
    clip.chain(rate).chain(options.cuts.iter().map(cut)).collect::<Vec<_>>().join(" ")
}
