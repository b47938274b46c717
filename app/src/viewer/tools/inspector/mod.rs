//! The attributes of the selected node, generated from its type's table.

mod editors;

use egui::{Align, Button, CollapsingHeader, Label, Layout, RichText, ScrollArea, Ui, vec2};
use kulisse_graph::node::{Attribute, AttributeGroup, NodeType};
use kulisse_graph::{NodeId, Scene, SceneError, Value};

use super::Selection;

/// The share of a row that the name takes.
const NAME_WIDTH: f32 = 0.46;
const BUTTON_WIDTH: f32 = 16.0;
/// It floats over the rows, and would cover their buttons.
const SCROLL_BAR_WIDTH: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Section {
    Own,
    Transform,
    Node,
    Controller,
    Anchor,
    Matrix,
}

impl Section {
    const ALL: [Self; 6] = [Self::Own, Self::Transform, Self::Node, Self::Controller, Self::Anchor, Self::Matrix];

    fn of(attribute: &Attribute) -> Self {
        match attribute.group() {
            // `xx` to `zw`.
            AttributeGroup::Transform if attribute.name().len() == 2 => Self::Matrix,
            AttributeGroup::Transform => Self::Transform,
            AttributeGroup::Node => Self::Node,
            AttributeGroup::Controller => Self::Controller,
            AttributeGroup::Anchor => Self::Anchor,
            _ => Self::Own,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Own => "Attributes",
            Self::Transform => "Transform",
            Self::Node => "Node",
            Self::Controller => "Controller",
            Self::Anchor => "Anchor",
            Self::Matrix => "Raw matrix",
        }
    }
}

/// What a row asks for.
enum Wish {
    Set(Value),
    Select(NodeId),
}

#[derive(Default)]
pub(super) struct Inspector {
    /// Why the last edit was refused.
    refusal: Option<(NodeId, &'static str, String)>,
}

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, selection: &mut Selection) {
        // A panel shrinks to its content.
        ui.take_available_width();
        let Some((node, node_type)) = selection.get(scene).and_then(|node| Some((node, scene.node_type(node).ok()?)))
        else {
            ui.weak("Click a node in the picture or in the tree.");
            return;
        };
        heading(ui, scene, node, node_type);
        let mut wish = None;
        ScrollArea::vertical().id_salt("attributes").auto_shrink(false).show(ui, |ui| {
            ui.set_max_width((ui.available_width() - SCROLL_BAR_WIDTH).max(0.0));
            for section in Section::ALL {
                wish = self.section(ui, scene, node, node_type, section).or(wish.take());
            }
        });
        match wish {
            Some((name, Wish::Set(value))) => {
                self.refusal = scene.set_attribute(node, name, value).err().map(|error| (node, name, explain(&error)));
            }
            Some((_, Wish::Select(other))) => selection.set(scene, Some(other)),
            None => {}
        }
    }

    fn section(
        &self,
        ui: &mut Ui,
        scene: &Scene,
        node: NodeId,
        node_type: &NodeType,
        section: Section,
    ) -> Option<(&'static str, Wish)> {
        let attributes = node_type.attributes().iter().filter(|attribute| Section::of(attribute) == section);
        let rows: Vec<_> = attributes.filter_map(|it| Some((it, scene.attribute(node, it.name()).ok()?))).collect();
        if rows.is_empty() {
            return None;
        }
        // The rare sections are open where they are used, and each case remembers its own folding.
        let is_used = rows.iter().any(|(attribute, value)| !attribute.is_shorthand() && value != attribute.default());
        let is_open = is_used || matches!(section, Section::Own | Section::Transform | Section::Node);
        let header = CollapsingHeader::new(RichText::new(section.title()).strong()).id_salt((section, is_open));
        let shown = header.default_open(is_open).show_unindented(ui, |ui| {
            let mut wish = None;
            for (attribute, value) in rows {
                let name = attribute.name();
                let asked = ui.push_id((node, name), |ui| row(ui, scene, attribute, &value)).inner;
                wish = asked.map(|asked| (name, asked)).or(wish);
                if let Some((.., why)) = self.refusal.as_ref().filter(|it| (it.0, it.1) == (node, name)) {
                    ui.add(Label::new(RichText::new(why).color(ui.visuals().error_fg_color)).wrap());
                }
            }
            ui.add_space(4.0);
            wish
        });
        shown.body_returned.flatten()
    }
}

/// The tag and what it is for, the path, and the file and line.
fn heading(ui: &mut Ui, scene: &Scene, node: NodeId, node_type: &NodeType) {
    ui.add(Label::new(RichText::new(node_type.tag()).heading().strong()).truncate());
    if !node_type.documentation().is_empty() {
        ui.add(Label::new(RichText::new(node_type.documentation()).weak()).wrap());
    }
    scene.path_of(node).into_iter().for_each(|path| _ = ui.add(Label::new(path).truncate()));
    match scene.location_of(node).map(|location| location.to_string()) {
        Some(place) => {
            // The folders would push the line out of sight.
            let label = Label::new(place.rsplit(['/', '\\']).next().unwrap_or_default());
            ui.add(label.truncate().show_tooltip_when_elided(false)).on_hover_text(&place)
        }
        None => ui.weak("Not from a file"),
    };
    ui.separator();
}

/// The name, the editor, and buttons that follow a link and bring back the default.
fn row(ui: &mut Ui, scene: &Scene, attribute: &Attribute, value: &Value) -> Option<Wish> {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let from_left = Layout::left_to_right(Align::Center);
    let is_given = value != attribute.default();
    let shown = ui.allocate_ui_with_layout(size, from_left, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let cell = |ui: &mut Ui, width: f32, fill: &mut dyn FnMut(&mut Ui)| {
            let (_, rect) = ui.allocate_space(vec2(width.max(0.0), size.y));
            fill(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(from_left)));
        };
        cell(ui, size.x * NAME_WIDTH, &mut |ui| name(ui, scene, attribute, is_given));

        let link = if let &Value::Node(target) = value { Some(target).filter(|&it| scene.contains(it)) } else { None };
        let buttons = (BUTTON_WIDTH + 3.0) * if link.is_some() { 2.0 } else { 1.0 };
        let mut wish = None;
        cell(ui, ui.available_width() - buttons, &mut |ui| {
            if attribute.is_fixed() {
                ui.add(Label::new(RichText::new(editors::label(scene, value)).weak()).truncate());
            } else {
                wish = editors::edit(ui, scene, attribute, value).map(Wish::Set);
            }
        });
        let mut button = |sign, purpose| {
            ui.add_sized([BUTTON_WIDTH, size.y], Button::new(sign).frame(false)).on_hover_text(purpose).clicked()
        };
        if let Some(target) = link.filter(|_| button("»", "Select that node")) {
            wish = Some(Wish::Select(target));
        }
        if is_given && !attribute.is_fixed() && !attribute.is_required() && button("×", "Back to the default") {
            wish = Some(Wish::Set(Value::Unset));
        }
        wish
    });
    shown.inner
}

/// It is bright if the value is not the default, and has the documentation as its tooltip.
fn name(ui: &mut Ui, scene: &Scene, attribute: &Attribute, is_given: bool) {
    let text = RichText::new(attribute.name().trim_start_matches("controller."));
    let label = Label::new(if is_given { text.strong() } else { text }).truncate().show_tooltip_when_elided(false);
    ui.add(label.selectable(false)).on_hover_ui(|ui| {
        ui.strong(attribute.name());
        ui.label(attribute.documentation());
        match attribute.is_required() {
            true => ui.weak("Required"),
            false => ui.weak(format!("Default: {}", editors::label(scene, attribute.default()))),
        };
        if attribute.is_fixed() {
            ui.weak("It can only be changed in the file.");
        }
    });
}

fn explain(error: &SceneError) -> String {
    let SceneError::Content(faults) = error else { return error.to_string() };
    let lines = faults.iter().flat_map(|fault| [Some(fault.message()), fault.help()]).flatten();
    lines.collect::<Vec<_>>().join("\n")
}
