//! The names of keys, buttons and axes.
#![allow(missing_docs, reason = "the names say it all")]

/// `renamed` are the keys that winit calls otherwise.
macro_rules! keys {
    (renamed: $($short:ident = $long:ident)*; $($name:ident)*) => {
        /// A place on the keyboard, named after what a US layout has there.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $($short,)*
            $($name,)*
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
    Left,
    Right,
    Middle,
    Back,
    Forward,
}

/// A button of a gamepad. The four on the right are named by where they lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadButton {
    South,
    East,
    North,
    West,
    Left,
    Right,
    Up,
    Down,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Select,
    Start,
    Home,
}

/// What a gamepad measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}
