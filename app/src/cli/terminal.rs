//! Results go to standard output and all else to standard error. Nobody has to be listening.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::resource::Diagnostic;

use crate::cli::failure::{Failure, Result};

thread_local! {
    /// Where [`show`] puts diagnostics during [`collect`].
    static COLLECTED: RefCell<Option<Vec<Diagnostic>>> = const { RefCell::new(None) };
}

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
    COLLECTED.with_borrow_mut(|collected| match collected {
        Some(collected) => collected.extend_from_slice(diagnostics),
        None => diagnostics.iter().for_each(|diagnostic| note(format_args!("{}\n", diagnostic.render(true)))),
    });
}

/// Runs `work`, and returns the diagnostics that it would have shown.
pub(super) fn collect<T>(work: impl FnOnce() -> T) -> (T, Vec<Diagnostic>) {
    COLLECTED.set(Some(Vec::new()));
    (work(), COLLECTED.take().unwrap_or_default())
}

/// A progress bar on standard error, if that is a terminal. It goes when it is dropped.
pub(super) fn bar(doing: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{doing} {{wide_bar}} {{pos}}/{{len}}, {{eta}} left"));
    ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// `1 warning`, `2 warnings`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
