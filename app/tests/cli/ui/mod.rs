//! `kulisse::ui`, without a window.

mod controls;
mod painting;
mod settings;

use kulisse::ui::egui::{Event, Pos2, RawInput, Rect, Vec2};

fn input(size: Vec2, events: Vec<Event>) -> RawInput {
    RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)), events, ..RawInput::default() }
}
