//! The buttons of a toolbar, and what drops down from them.

use egui::{Button, Id, Popup, PopupCloseBehavior, Response, Shape, Stroke, Ui, Vec2, vec2};

use crate::ui::theme;

/// Gives the label that was clicked.
pub(super) fn menu<'a>(ui: &mut Ui, name: &str, labels: &'a [String], current: usize) -> (Response, Option<&'a str>) {
    let title = labels.get(current).map_or_else(|| name.to_owned(), |label| format!("{name}: {label}"));
    let button = button(ui, &title, Popup::is_id_open(ui.ctx(), popup_id(ui, name)));
    let popup = Popup::menu(&button).id(popup_id(ui, name)).gap(4.0);
    let chosen = popup.show(|ui| entries(ui, labels, current)).and_then(|shown| shown.inner);
    (button, chosen)
}

pub(super) fn entries<'a>(ui: &mut Ui, labels: &'a [String], current: usize) -> Option<&'a str> {
    let mut chosen = None;
    for (index, label) in labels.iter().enumerate() {
        let entry = ui.add(Button::new((room(16.0), label.as_str(), room(8.0))).frame_when_inactive(false));
        if index == current {
            let tick = [vec2(7.0, 0.0), vec2(10.0, 3.5), vec2(16.0, -4.0)].map(|it| entry.rect.left_center() + it);
            ui.painter().add(Shape::line(tick.to_vec(), Stroke::new(1.8, theme::ACCENT)));
        }
        chosen = chosen.or(entry.clicked().then_some(label.as_str()));
    }
    chosen
}

/// egui knows one open popup at a time, and the fields of a sheet have their own. So a sheet keeps count itself.
#[derive(Clone, Copy)]
struct OpenSheet {
    id: Id,
    /// Whether the next click or Escape is for such a popup.
    has_popup: bool,
}

pub(super) fn sheet<T>(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui) -> T) -> (Response, Option<T>) {
    let id = popup_id(ui, name);
    let open = ui.data(|data| data.get_temp::<OpenSheet>(Id::NULL)).filter(|sheet| sheet.id == id);
    let button = button(ui, name, open.is_some());
    let popup = Popup::from_response(&button).id(id).gap(4.0).close_behavior(PopupCloseBehavior::IgnoreClicks);
    let had_popup = Popup::is_any_open(ui.ctx());
    let shown = popup.open(open.is_some() != button.clicked()).show(content);

    let stays = shown.as_ref().is_some_and(|shown| {
        let is_dismissed = shown.response.should_close() || shown.response.clicked_elsewhere();
        open.is_none_or(|sheet| sheet.has_popup && had_popup || !is_dismissed)
    });
    let has_popup = Popup::is_any_open(ui.ctx());
    ui.data_mut(|data| match stays {
        true => _ = data.insert_temp(Id::NULL, OpenSheet { id, has_popup }),
        false if open.is_some() => data.remove::<OpenSheet>(Id::NULL),
        false => {}
    });
    (button, shown.map(|shown| shown.inner))
}

fn popup_id(ui: &Ui, name: &str) -> Id {
    ui.make_persistent_id(("drop-down", name))
}

fn room(width: f32) -> egui::Atom<'static> {
    egui::AtomExt::atom_size(egui::Atom::default(), vec2(width, 0.0))
}

/// The font has no arrowhead.
fn button(ui: &mut Ui, title: &str, is_open: bool) -> Response {
    let button = Button::new((title, room(8.0))).frame_when_inactive(is_open).wrap_mode(egui::TextWrapMode::Extend);
    let response = ui.add(button);
    let tip = response.rect.right_center() + vec2(-ui.spacing().button_padding.x - 3.5, 3.0);
    let corners = [vec2(-3.5, -3.5), Vec2::ZERO, vec2(3.5, -3.5)].map(|corner| tip + corner);
    ui.painter().add(Shape::line(corners.to_vec(), Stroke::new(1.3, ui.visuals().weak_text_color())));
    response
}
