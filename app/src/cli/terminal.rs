//! Results go to standard output and all else to standard error. Nobody has to be listening.
//!
//! Names from content may be in any line, so control characters are escaped here, for all commands.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::failure::{Failure, Result};
use crate::resource::{Code, Diagnostic, Severity};

/// A damaged file can have millions of faults, and showing one takes far longer than finding it.
const MOST_SHOWN: usize = 1000;

thread_local! {
    /// Where [`show`] puts diagnostics during [`collect`].
    static COLLECTED: RefCell<Option<Vec<Diagnostic>>> = const { RefCell::new(None) };
}

/// Prints a line of results. A reader that has seen enough, such as `head`, is no fault.
pub(super) fn print(line: impl Display) -> Result {
    match writeln!(io::stdout(), "{}", escaped(line, &['\n'])) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Fault(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a line to standard error.
pub(super) fn note(line: impl Display) {
    _ = writeln!(io::stderr(), "{}", escaped(line, &['\n']));
}

/// Prints what [`Diagnostic::render`] gave, which has escaped the content. Its colours only reach a terminal.
pub(super) fn note_rendered(diagnostic: &str) {
    _ = writeln!(anstream::stderr(), "{diagnostic}\n");
}

/// A name that cannot pass for the end of its line.
pub(super) fn one_line(name: impl Display) -> String {
    escaped(name, &[])
}

/// The escapes are those of JSON, so that it still means the same.
fn escaped(text: impl Display, kept: &[char]) -> String {
    text.to_string().chars().fold(String::new(), |mut text, sign| {
        match sign.is_control() && !kept.contains(&sign) {
            true => text += &format!("\\u{:04x}", u32::from(sign)),
            false => text.push(sign),
        }
        text
    })
}

/// Prints diagnostics with the source lines that they point at.
pub(super) fn show(diagnostics: &[Diagnostic]) {
    COLLECTED.with_borrow_mut(|collected| match collected {
        Some(collected) => collected.extend_from_slice(diagnostics),
        None => abridged(diagnostics).iter().for_each(|diagnostic| note_rendered(&diagnostic.render(true))),
    });
}

/// All of them; or of too many the first errors, then warnings, and a count of the rest.
pub(super) fn abridged(diagnostics: &[Diagnostic]) -> Cow<'_, [Diagnostic]> {
    if diagnostics.len() <= MOST_SHOWN {
        return diagnostics.into();
    }
    let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|it| it.severity() == Severity::Error);
    let rest = Diagnostic::warning(
        Code::LIMIT,
        format!("not shown: {}", counted(diagnostics.len() - MOST_SHOWN, "further fault")),
    );
    errors.into_iter().chain(warnings).take(MOST_SHOWN).cloned().chain([rest]).collect()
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
