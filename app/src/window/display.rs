//! Connects to the window system, and says what is missing if that fails.

use std::fmt::Display;

use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

use crate::Error;

const INSTALL_LIBRARIES: &str = "on Debian and Ubuntu `sudo apt install libx11-xcb1 libxcursor1 libxi6 \
                                 libxkbcommon-x11-0 libwayland-client0`";

pub(super) fn connect() -> Result<EventLoop<()>, Error> {
    #[cfg(all(unix, not(target_vendor = "apple"), not(target_os = "android")))]
    require_keyboard_library()?;
    EventLoop::new().map_err(|error| match (&error, cause(&error)) {
        (EventLoopError::Os(_), cause) if cause.contains("librar") => {
            Error::NoDisplay(format!("{cause}; {INSTALL_LIBRARIES}"))
        }
        (EventLoopError::Os(_), cause) => Error::NoDisplay(cause),
        (_, cause) => Error::Window(cause),
    })
}

/// winit reports the other libraries that it misses, but panics over these.
#[cfg(all(unix, not(target_vendor = "apple"), not(target_os = "android")))]
fn require_keyboard_library() -> Result<(), Error> {
    let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let (name, is_present) = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        ("libxkbcommon", xkbcommon_dl::xkbcommon_option().is_some())
    } else if is_set("DISPLAY") {
        ("libxkbcommon-x11", xkbcommon_dl::x11::xkbcommon_x11_option().is_some())
    } else {
        return Err(Error::NoDisplay("neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned()));
    };
    is_present.then_some(()).ok_or_else(|| Error::NoDisplay(format!("cannot load {name}; {INSTALL_LIBRARIES}")))
}

/// An error of winit, without the place in winit's source that it begins with.
pub(super) fn cause(error: &impl Display) -> String {
    let text = error.to_string();
    let cause = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    cause.map_or(text.as_str(), |(_, cause)| cause).to_owned()
}
