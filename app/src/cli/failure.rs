//! How a command fails, and the exit status that follows.

use std::process::ExitCode;

use crate::cli::terminal;

pub(super) type Result<T = ()> = std::result::Result<T, Failure>;

pub(super) enum Failure {
    /// The arguments make no sense together.
    Usage(String),
    /// Something is wrong with the content or the machine.
    Fault(String),
    /// The same, and the user has been told.
    Reported,
}

impl Failure {
    pub(super) fn report(self) -> ExitCode {
        if let Self::Usage(message) | Self::Fault(message) = &self {
            terminal::note(format_args!("error: {message}"));
        }
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Fault(error.to_string())
    }
}
