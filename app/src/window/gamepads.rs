//! Gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::game::{GamepadId, InputEvent, PadAxis, PadButton};

/// Where the system offers none, there are none.
pub(super) struct Gamepads {
    system: Option<Gilrs>,
    /// Those that were there from the start, of which no event tells.
    unannounced: Vec<GamepadId>,
}

impl Gamepads {
    pub(super) fn open() -> Self {
        let system = Gilrs::new().ok();
        Self {
            unannounced: system.iter().flat_map(Gilrs::gamepads).map(|(id, _)| GamepadId(id.into())).collect(),
            system,
        }
    }

    pub(super) fn poll(&mut self, mut feed: impl FnMut(InputEvent)) {
        self.unannounced.drain(..).for_each(|id| feed(InputEvent::PadConnected(id, true)));
        while let Some(gilrs::Event { id, event, .. }) = self.system.as_mut().and_then(Gilrs::next_event) {
            translate(GamepadId(id.into()), event).into_iter().for_each(&mut feed);
        }
    }
}

fn translate(id: GamepadId, event: EventType) -> Option<InputEvent> {
    Some(match event {
        EventType::Connected => InputEvent::PadConnected(id, true),
        EventType::Disconnected => InputEvent::PadConnected(id, false),
        EventType::ButtonPressed(which, _) => InputEvent::PadButton(id, button(which)?, true),
        EventType::ButtonReleased(which, _) => InputEvent::PadButton(id, button(which)?, false),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            InputEvent::PadAxis(id, PadAxis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            InputEvent::PadAxis(id, PadAxis::RightTrigger, value)
        }
        EventType::AxisChanged(which, value, _) => InputEvent::PadAxis(id, axis(which)?, value),
        _ => return None,
    })
}

fn axis(axis: Axis) -> Option<PadAxis> {
    Some(match axis {
        Axis::LeftStickX => PadAxis::LeftX,
        Axis::LeftStickY => PadAxis::LeftY,
        Axis::RightStickX => PadAxis::RightX,
        Axis::RightStickY => PadAxis::RightY,
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::North => PadButton::North,
        Button::West => PadButton::West,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Home,
        _ => return None,
    })
}
