//! The errors that many formats give.

use std::fmt::Display;
use std::io;

use kulisse_resource::{Code, Diagnostic, Location};

pub(crate) const CUT_SHORT: &str = "it ends too early";

pub(crate) fn damaged(format: &str, cause: impl Display) -> Diagnostic {
    Diagnostic::error(Code::CORRUPT_FILE, format!("the {format} file is damaged: {}", cause.to_string().trim_end()))
}

pub(crate) fn unsupported(what: impl Display) -> Diagnostic {
    Diagnostic::error(Code::UNSUPPORTED, format!("{what} is not supported"))
}

/// Places an error about a file where that is named, or notes that place if the error has its own.
pub(crate) fn traced(error: Diagnostic, named_at: Location, note: &str) -> Diagnostic {
    if error.location().is_some() { error.with_note(named_at, note) } else { error.at(named_at) }
}

/// A writer's error for what its format cannot hold.
pub(crate) fn invalid(message: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message)
}

#[cfg(not(feature = "all"))]
pub(crate) fn needs_feature(what: &str, feature: &str) -> Diagnostic {
    Diagnostic::error(Code::UNSUPPORTED, format!("{what} needs the cargo feature `{feature}` of kulisse-formats"))
}

/// Refuses a format of our own in a version that a later release introduced.
pub(crate) fn check_version(what: &str, found: u32, newest: u32) -> Result<(), Diagnostic> {
    if (1..=newest).contains(&found) {
        return Ok(());
    }
    let message = format!("the {what} has the format version {found}, and this Kulisse reads up to version {newest}");
    Err(Diagnostic::error(Code::UNSUPPORTED, message).with_help("use a newer Kulisse".to_owned()))
}
