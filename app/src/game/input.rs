//! The state of keys, mouse and gamepads, tick by tick.

use kulisse_resource::glam::{Vec2, vec2};

use super::{Key, MouseButton, PadAxis, PadButton};

/// One thing that the player has done. A `bool` says whether something has gone down, or else up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key. Repeats count for nothing.
    Key(Key, bool),
    /// A character was typed, or repeated.
    Text(char),
    /// A button of the mouse.
    Mouse(MouseButton, bool),
    /// See [`Input::cursor`].
    Cursor(Option<Vec2>),
    /// See [`Input::motion`].
    Motion(Vec2),
    /// See [`Input::wheel`].
    Wheel(Vec2),
    /// The window will not hear of releases now, so the keys and the mouse are released.
    FocusLost,
    /// A gamepad has been connected, or else taken away.
    PadConnected(GamepadId, bool),
    /// A button of a gamepad.
    PadButton(GamepadId, PadButton, bool),
    /// An axis of a gamepad has this value now.
    PadAxis(GamepadId, PadAxis, f32),
}

/// Keys or buttons. One that goes down and up within a tick is both pressed and released in it.
#[derive(Clone, Debug)]
pub struct Switches<T> {
    pressed: Vec<T>,
    held: Vec<T>,
    released: Vec<T>,
}

impl<T> Default for Switches<T> {
    fn default() -> Self {
        Self { pressed: Vec::new(), held: Vec::new(), released: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Switches<T> {
    /// Whether it has gone down since the last tick.
    pub fn pressed(&self, switch: T) -> bool {
        self.pressed.contains(&switch)
    }

    /// Whether it is down.
    pub fn held(&self, switch: T) -> bool {
        self.held.contains(&switch)
    }

    /// Whether it has come up since the last tick.
    pub fn released(&self, switch: T) -> bool {
        self.released.contains(&switch)
    }

    /// All that have gone down since the last tick, in order.
    pub fn all_pressed(&self) -> &[T] {
        &self.pressed
    }

    /// -1, 0 or 1, by which of the two is held.
    pub fn axis(&self, negative: T, positive: T) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    fn set(&mut self, switch: T, is_down: bool) {
        match (self.held(switch), is_down) {
            (false, true) => {
                self.held.push(switch);
                self.pressed.push(switch);
            }
            (true, false) => self.released.extend(self.held.extract_if(.., |held| *held == switch)),
            _ => {}
        }
    }

    fn release_all(&mut self) {
        self.released.append(&mut self.held);
    }

    fn end_tick(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}

/// Tells gamepads apart for as long as they are connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::exhaustive_structs, reason = "it is a number")]
pub struct GamepadId(pub usize);

/// One gamepad.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gamepad {
    /// Which one it is.
    pub id: GamepadId,
    /// Its buttons.
    pub buttons: Switches<PadButton>,
    /// One that was taken away stays for a tick, with all its buttons released.
    pub is_connected: bool,
    axes: [f32; 6],
}

impl Gamepad {
    /// From -1 to 1 for a stick, with right and up positive; from 0 to 1 for a trigger.
    pub fn axis(&self, axis: PadAxis) -> f32 {
        self.axes[axis as usize]
    }
}

/// What the player is doing, and has done since the last tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Input {
    /// The keys, by their place on a US keyboard.
    pub keys: Switches<Key>,
    /// What was typed, by the player's own layout.
    pub text: String,
    /// The buttons of the mouse, less the clicks that buttons of the scene have caught.
    pub mouse: Switches<MouseButton>,
    /// Where the cursor is, in physical pixels from the top left; `None` outside the window.
    pub cursor: Option<Vec2>,
    /// How far the mouse itself has moved, right and down. It goes on at the screen's edge and while captured.
    pub motion: Vec2,
    /// How far the wheel has turned, in notches; away from the player is up.
    pub wheel: Vec2,
    /// In the order in which they were connected. A window only reports them with the cargo feature `gamepad`.
    pub gamepads: Vec<Gamepad>,
    /// Whether the player has left for another window since the last tick, which is a time to pause.
    pub has_lost_focus: bool,
}

impl Input {
    /// Where the player steers, by the arrows, WASD, or any gamepad's cross or left stick.
    ///
    /// Right and up are positive. It is at most 1 long, so a diagonal is no faster.
    pub fn direction(&self) -> Vec2 {
        let keys = |[left, right, down, up]: [Key; 4]| vec2(self.keys.axis(left, right), self.keys.axis(down, up));
        let pads = self.gamepads.iter().map(|pad| {
            let (across, along) =
                (pad.buttons.axis(PadButton::Left, PadButton::Right), pad.buttons.axis(PadButton::Down, PadButton::Up));
            vec2(across + pad.axis(PadAxis::LeftX), along + pad.axis(PadAxis::LeftY))
        });
        let (arrows, letters) = ([Key::Left, Key::Right, Key::Down, Key::Up], [Key::A, Key::D, Key::S, Key::W]);
        (keys(arrows) + keys(letters) + pads.sum::<Vec2>()).clamp_length_max(1.0)
    }

    /// Whether this button of any gamepad has gone down since the last tick.
    pub fn pad_pressed(&self, button: PadButton) -> bool {
        self.gamepads.iter().any(|pad| pad.buttons.pressed(button))
    }

    pub(super) fn apply(&mut self, event: InputEvent) {
        match event {
            InputEvent::Key(key, is_down) => self.keys.set(key, is_down),
            InputEvent::Text(character) => self.text.push(character),
            InputEvent::Mouse(button, is_down) => self.mouse.set(button, is_down),
            InputEvent::Cursor(position) => self.cursor = position,
            InputEvent::Motion(way) => self.motion += way,
            InputEvent::Wheel(notches) => self.wheel += notches,
            InputEvent::FocusLost => {
                self.has_lost_focus = true;
                self.keys.release_all();
                self.mouse.release_all();
            }
            InputEvent::PadConnected(id, true) => self.gamepad(id).is_connected = true,
            InputEvent::PadConnected(id, false) => {
                let pad = self.gamepad(id);
                pad.buttons.release_all();
                (pad.is_connected, pad.axes) = Default::default();
            }
            InputEvent::PadButton(id, button, is_down) => self.gamepad(id).buttons.set(button, is_down),
            InputEvent::PadAxis(id, axis, value) => self.gamepad(id).axes[axis as usize] = value,
        }
    }

    pub(super) fn end_tick(&mut self) {
        self.keys.end_tick();
        self.mouse.end_tick();
        self.text.clear();
        (self.motion, self.wheel, self.has_lost_focus) = Default::default();
        self.gamepads.retain(|pad| pad.is_connected);
        self.gamepads.iter_mut().for_each(|pad| pad.buttons.end_tick());
    }

    fn gamepad(&mut self, id: GamepadId) -> &mut Gamepad {
        match self.gamepads.iter().position(|pad| pad.id == id) {
            Some(known) => &mut self.gamepads[known],
            None => {
                self.gamepads.push_mut(Gamepad { id, buttons: Switches::default(), is_connected: true, axes: [0.0; 6] })
            }
        }
    }
}
