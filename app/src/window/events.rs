//! From the events of winit to input.

use kulisse_resource::glam::Vec2;
use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{NamedKey, PhysicalKey};

use crate::game::{InputEvent, Key, MouseButton};

/// The logical pixels of a touchpad that count as one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 40.0;

pub(crate) fn translate(event: &WindowEvent, scale_factor: f32, mut feed: impl FnMut(InputEvent)) {
    match *event {
        // Keys that are down when the focus comes were pressed for another window.
        WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
            key(event).into_iter().for_each(|key| feed(InputEvent::Key(key, event.state.is_pressed())));
            let typed = event.text.iter().flat_map(|text| text.chars()).filter(|_| event.state.is_pressed());
            typed.filter(|character| !character.is_control()).map(InputEvent::Text).for_each(feed);
        }
        WindowEvent::MouseInput { state, button, .. } => {
            mouse_button(button).into_iter().for_each(|button| feed(InputEvent::Mouse(button, state.is_pressed())));
        }
        WindowEvent::CursorMoved { position, .. } => {
            feed(InputEvent::Cursor(Some(Vec2::new(position.x as f32, position.y as f32))));
        }
        WindowEvent::CursorLeft { .. } => feed(InputEvent::Cursor(None)),
        WindowEvent::MouseWheel { delta, .. } => feed(InputEvent::Wheel(match delta {
            MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
            MouseScrollDelta::PixelDelta(way) => Vec2::new(way.x as f32, way.y as f32) / scale_factor / PIXELS_A_NOTCH,
        })),
        WindowEvent::Focused(false) => feed(InputEvent::FocusLost),
        _ => {}
    }
}

fn key(event: &KeyEvent) -> Option<Key> {
    match event.physical_key {
        // Many put it elsewhere, and would have no way out.
        _ if event.logical_key == NamedKey::Escape => Some(Key::Escape),
        PhysicalKey::Code(code) => Key::at(code),
        PhysicalKey::Unidentified(_) => None,
    }
}

fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    use winit::event::MouseButton as Theirs;
    Some(match button {
        Theirs::Left => MouseButton::Left,
        Theirs::Right => MouseButton::Right,
        Theirs::Middle => MouseButton::Middle,
        Theirs::Back => MouseButton::Back,
        Theirs::Forward => MouseButton::Forward,
        Theirs::Other(_) => return None,
    })
}
