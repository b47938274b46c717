//! The names of keys, buttons and axes.

/// `renamed` are the keys that winit calls otherwise.
macro_rules! keys {
    (renamed: $($short:ident = $long:ident)*; $($name:ident)*) => {
        /// A place on the keyboard, named after what a US layout has there.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("What winit calls `", stringify!($long), "`.")] $short,)*
            $(#[doc = concat!("What winit calls `", stringify!($name), "`.")] $name,)*
        }

        #[cfg(feature = "window")]
        impl Key {
            pub(crate) fn at(code: winit::keyboard::KeyCode) -> Option<Self> {
                use winit::keyboard::KeyCode;
                match code {
                    $(KeyCode::$long => Some(Self::$short),)*
                    $(KeyCode::$name => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    renamed:
    A = KeyA B = KeyB C = KeyC D = KeyD E = KeyE F = KeyF G = KeyG H = KeyH I = KeyI J = KeyJ K = KeyK L = KeyL M = KeyM
    N = KeyN O = KeyO P = KeyP Q = KeyQ R = KeyR S = KeyS T = KeyT U = KeyU V = KeyV W = KeyW X = KeyX Y = KeyY Z = KeyZ
    Left = ArrowLeft Right = ArrowRight Up = ArrowUp Down = ArrowDown;
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
    IntlBackslash IntlRo IntlYen
    Escape Tab CapsLock Space Enter Backspace Insert Delete Home End PageUp PageDown
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight ContextMenu
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause
    NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main one.
    Left,
    /// The one for context menus.
    Right,
    /// Mostly the wheel.
    Middle,
    /// The side button that goes back in a browser.
    Back,
    /// The one that goes forward.
    Forward,
}

/// A button of a gamepad. The four on the right are named by where they lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// A on an Xbox pad, the cross on a PlayStation pad.
    South,
    /// B, or the circle.
    East,
    /// Y, or the triangle.
    North,
    /// X, or the square.
    West,
    /// Left on the directional pad.
    Left,
    /// Right on it.
    Right,
    /// Up on it.
    Up,
    /// Down on it.
    Down,
    /// Above the left trigger.
    LeftShoulder,
    /// Above the right trigger.
    RightShoulder,
    /// The left trigger, pulled.
    LeftTrigger,
    /// The right trigger, pulled.
    RightTrigger,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// Left of the middle.
    Select,
    /// Right of the middle.
    Start,
    /// The one with the maker's logo.
    Home,
}

/// What a gamepad measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadAxis {
    /// The left stick, from -1 at the left to 1 at the right.
    LeftX,
    /// The left stick, from -1 at the bottom to 1 at the top.
    LeftY,
    /// The right stick, across.
    RightX,
    /// The right stick, up.
    RightY,
    /// The left trigger, from 0 to 1.
    LeftTrigger,
    /// The right trigger, from 0 to 1.
    RightTrigger,
}
