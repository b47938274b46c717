//! A widget for each kind of value. Each gives the new value in the frame in which the user sets one.
//!
//! Text goes to the scene as it is, which parses it as it would an attribute in a file.

use std::ops::RangeInclusive;

use egui::{Button, ComboBox, DragValue, Key, ScrollArea, TextEdit, Ui, vec2};
use kulisse_graph::node::{Attribute, ValueKind};
use kulisse_graph::{Scene, Value};
use kulisse_resource::Color;
use kulisse_resource::glam::Vec4;

use crate::viewer::tools::title;

/// How graph XML spells no node, no resource and an empty list.
const NOTHING: &str = "(none)";
const NOT_SET: &str = "not set";

/// It takes the available width.
pub(super) fn edit(ui: &mut Ui, scene: &Scene, attribute: &Attribute, value: &Value) -> Option<Value> {
    match (attribute.kind(), value) {
        (ValueKind::Bool, &Value::Bool(mut is_on)) => ui.checkbox(&mut is_on, "").changed().then_some(is_on.into()),
        (ValueKind::Bool, _) => choose(ui, scene, value, || vec![true.into(), false.into()]),
        (&ValueKind::Int(least, most), &Value::Int(mut whole)) => {
            drag(ui, DragValue::new(&mut whole).range(least..=most).speed(0.1)).then_some(Value::Int(whole))
        }
        (ValueKind::BitMask, &Value::Int(bits)) => text(ui, &format!("0x{bits:08X}")),
        (&ValueKind::Real(least), &Value::Real(mut real)) => {
            let speed = (real.abs() * 0.005).max(0.01);
            drag(ui, DragValue::new(&mut real).range(least..=f32::MAX).speed(speed).custom_formatter(briefest))
                .then_some(real.into())
        }
        (ValueKind::Angle, &Value::Real(radians)) => {
            let mut degrees = radians.to_degrees();
            drag(ui, DragValue::new(&mut degrees).speed(0.5).custom_formatter(briefest).suffix("°"))
                .then(|| degrees.to_radians().into())
        }
        (ValueKind::Color, &Value::Color(own)) => color(ui, own),
        (ValueKind::Keyword(words), _) => {
            choose(ui, scene, value, || words.iter().copied().map(Value::Keyword).collect())
        }
        (ValueKind::Node(_) | ValueKind::Resource(_), _) => choose(ui, scene, value, || {
            let nothing = (!attribute.is_required()).then(|| NOTHING.into());
            nothing.into_iter().chain(scene.candidates(attribute)).collect()
        }),
        (ValueKind::List(_), Value::List(items)) if items.is_empty() => text(ui, ""),
        (_, Value::Unset) => text(ui, ""),
        _ => text(ui, &scene.spell(value)),
    }
}

/// A value as the inspector writes it.
pub(super) fn label(scene: &Scene, value: &Value) -> String {
    match *value {
        Value::Unset => NOT_SET.to_owned(),
        Value::Node(node) => title(scene, node),
        Value::Color(color) => briefly(color),
        _ => scene.spell(value),
    }
}

fn drag(ui: &mut Ui, field: DragValue<'_>) -> bool {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.add_sized(size, field.clamp_existing_to_range(false).update_while_editing(false).clip_text(true)).changed()
}

/// With no more decimals than it has.
fn briefest(number: f64, _: RangeInclusive<usize>) -> String {
    egui::emath::format_with_decimals_in_range(number, 0..=6)
}

/// What is typed counts when the field is left, unless by Escape.
fn text(ui: &mut Ui, current: &str) -> Option<Value> {
    let id = ui.make_persistent_id("text");
    let mut draft = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let response = ui.add(TextEdit::singleline(&mut draft).id(id).hint_text(NOT_SET).desired_width(f32::INFINITY));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    (response.lost_focus() && draft != current && !ui.input(|input| input.key_pressed(Key::Escape)))
        .then(|| draft.into())
}

/// A picker, and text for what that cannot reach.
fn color(ui: &mut Ui, own: Color) -> Option<Value> {
    let mut bytes = Vec4::from(own).to_array().map(|part| (part * 255.0).round() as u8);
    ui.spacing_mut().interact_size.x = 26.0;
    let is_picked = ui.color_edit_button_srgba_unmultiplied(&mut bytes).changed();
    let picked = is_picked.then(|| Color::from(Vec4::from(bytes.map(f32::from)) / 255.0).into());
    text(ui, &briefly(own)).or(picked)
}

fn briefly(color: Color) -> String {
    Vec4::from(color).to_array().map(|part| format!("{}f", (part * 1e3).round() / 1e3)).join(", ")
}

/// A list, whose entries are only found while it is open.
fn choose(ui: &mut Ui, scene: &Scene, current: &Value, entries: impl FnOnce() -> Vec<Value>) -> Option<Value> {
    let list = ComboBox::from_id_salt("list").width(ui.available_width()).height(f32::INFINITY).truncate();
    let shown = list.selected_text(label(scene, current)).show_ui(ui, |ui| {
        let (entries, mut chosen) = (entries(), None);
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().max_height(14.0 * height).show_rows(ui, height, entries.len(), |ui, range| {
            for entry in &entries[range] {
                if ui.add(Button::selectable(entry == current, label(scene, entry))).clicked() {
                    chosen = Some(entry.clone());
                }
            }
        });
        chosen
    });
    shown.inner.flatten()
}
