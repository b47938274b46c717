//! Results go to standard output and all else to standard error. Nobody has to be listening.

use std::fmt::Display;
use std::io::{self, Write};

use crate::resource::Diagnostic;

use crate::cli::failure::{Failure, Result};

/// Prints a line of results. A reader that has seen enough, such as `head`, is no fault.
pub(super) fn print(line: impl Display) -> Result {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Fault(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a line to standard error. Its colours only reach a terminal.
pub(super) fn note(line: impl Display) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// Prints diagnostics with the source lines that they point at.
pub(super) fn show(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        note(format_args!("{}\n", diagnostic.render(true)));
    }
}

/// `1 warning`, `2 warnings`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
