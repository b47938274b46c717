//! Signs that the font has no glyphs for.

use egui::{Button, Color32, Painter, Pos2, Rect, Response, Shape, Stroke, Ui, Vec2, vec2};

#[derive(Clone, Copy)]
pub(super) enum Icon {
    Play,
    Pause,
    Start,
    Closed,
    Open,
}

impl Icon {
    /// A button that shows it, and `purpose` when the pointer rests there.
    pub(super) fn button(self, ui: &mut Ui, purpose: &str) -> Response {
        let height = ui.spacing().interact_size.y;
        let response = ui.add(Button::new("").min_size(vec2(height * 1.4, height)));
        self.paint(ui.painter(), response.rect.center(), 5.0, ui.style().interact(&response).text_color());
        response.on_hover_text(purpose)
    }

    pub(super) fn paint(self, painter: &Painter, center: Pos2, radius: f32, color: Color32) {
        let triangle = |corners: [Vec2; 3]| {
            let corners = corners.map(|corner| center + corner * radius);
            painter.add(Shape::convex_polygon(corners.to_vec(), color, Stroke::NONE));
        };
        let bar = |x: f32, width: f32| {
            let rect = Rect::from_center_size(center + vec2(x * radius, 0.0), vec2(width, 2.0) * radius);
            painter.rect_filled(rect, 0.0, color);
        };
        match self {
            Self::Play | Self::Closed => triangle([vec2(-0.7, -1.0), vec2(1.0, 0.0), vec2(-0.7, 1.0)]),
            Self::Open => triangle([vec2(-1.0, -0.7), vec2(1.0, -0.7), vec2(0.0, 1.0)]),
            Self::Pause => [-0.5, 0.5].into_iter().for_each(|x| bar(x, 0.6)),
            Self::Start => {
                bar(-0.8, 0.4);
                triangle([vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-0.6, 0.0)]);
            }
        }
    }
}
