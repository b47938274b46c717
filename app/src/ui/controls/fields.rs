//! The control for each hint.

use egui::color_picker::{Alpha, color_edit_button_hsva};
use egui::ecolor::Hsva;
use egui::{ComboBox, DragValue, Slider, SliderClamping, TextEdit, Ui};
use kulisse_resource::Color;
use kulisse_resource::config::{ConfigError, ConfigNode, ConfigValue, Hint};

use super::{Controls, drop_down, labels, paths};

const TEXT_WIDTH: f32 = 180.0;

impl Controls<'_> {
    pub(super) fn field(&mut self, ui: &mut Ui, path: &[&str], node: &ConfigNode) -> Result<(), ConfigError> {
        let mut text = node.value().to_owned();
        match node.hint() {
            Hint::None => return Ok(()),
            Hint::Labels(_) | Hint::Index(_) => return self.list(ui, path, labels(node.hint())),
            Hint::CheckBox => edit(&mut text, false, |is_on| ui.checkbox(is_on, "").changed()),
            Hint::Number { limits, is_whole } => edit(&mut text, 0.0, |number: &mut f64| {
                let field = DragValue::new(number).range(limits.clone()).clamp_existing_to_range(false);
                let step = ((limits.end() - limits.start()) / 400.0).min(0.25);
                let has_changed = ui.add(field.speed(step).max_decimals_opt(is_whole.then_some(0))).changed();
                // Adding 0 turns -0 into 0.
                *number = if *is_whole { number.round() + 0.0 } else { *number };
                has_changed
            }),
            Hint::Range(limits) => edit(&mut text, *limits.start(), |number| {
                let spans_decades = *limits.start() > 0.0 && limits.end() / limits.start() >= 100.0;
                let slider = Slider::new(number, limits.clone()).clamping(SliderClamping::Edits);
                ui.add(slider.logarithmic(spans_decades)).changed()
            }),
            Hint::Color => edit(&mut text, Color::BLACK, |color| color_button(ui, color)),
            hint @ (Hint::File | Hint::Folder | Hint::Image) => {
                text_field(ui, &mut text);
                self.files.into_iter().for_each(|files| paths::browser(ui, files, hint, &mut text));
            }
            Hint::Custom(name) if let Some((_, control)) = self.custom.iter_mut().find(|(known, _)| known == name) => {
                control(ui, &mut text);
            }
            _ => text_field(ui, &mut text),
        }

        // A refusal stays in view until the next edit.
        let id = ui.make_persistent_id("refusal");
        if text != node.value() {
            let refusal = node.hint().admit(&text).err().map(|cause| cause.to_string());
            refusal.is_none().then(|| self.config.set_text(path, &text)).transpose()?;
            ui.data_mut(|data| data.insert_temp(id, refusal));
        }
        if let Some(refusal) = ui.data(|data| data.get_temp::<Option<String>>(id)).flatten() {
            ui.colored_label(ui.visuals().error_fg_color, refusal);
        }
        Ok(())
    }

    fn list(&mut self, ui: &mut Ui, path: &[&str], labels: &[String]) -> Result<(), ConfigError> {
        let current = self.config.choice(path).unwrap_or(usize::MAX);
        let list = ComboBox::from_id_salt("list").selected_text(labels.get(current).map_or("", String::as_str));
        let chosen = list.show_ui(ui, |ui| drop_down::entries(ui, labels, current)).inner.flatten();
        chosen.map_or(Ok(()), |label| self.choose(path, label))
    }
}

/// Leaves the text as it is written unless `control` says that it has changed the value.
fn edit<T: ConfigValue>(text: &mut String, fallback: T, control: impl FnOnce(&mut T) -> bool) {
    let mut value = T::from_text(text).unwrap_or(fallback);
    if control(&mut value) {
        *text = value.to_text();
    }
}

/// egui's own buttons premultiply, which loses the colour of what is nearly transparent.
fn color_button(ui: &mut Ui, color: &mut Color) -> bool {
    // A grey does not tell its hue, so the picker's last state is kept with the text that it gave.
    let id = ui.make_persistent_id("picker");
    let kept = ui.data(|data| data.get_temp::<(String, Hsva)>(id)).filter(|(text, _)| *text == color.to_text());
    let [r, g, b] = [color.r, color.g, color.b].map(Color::decode_srgb);
    let mut picked = kept.map_or(Hsva::from_rgba_unmultiplied(r, g, b, color.a), |(_, picked)| picked);
    let has_changed = color_edit_button_hsva(ui, &mut picked, Alpha::OnlyBlend).changed();
    if has_changed {
        let [r, g, b] = picked.to_rgb().map(Color::encode_srgb);
        *color = Color::rgba(r, g, b, picked.a);
        ui.data_mut(|data| data.insert_temp(id, (color.to_text(), picked)));
    }
    has_changed
}

fn text_field(ui: &mut Ui, text: &mut String) {
    ui.add_sized([TEXT_WIDTH, ui.spacing().interact_size.y], TextEdit::singleline(text));
}
