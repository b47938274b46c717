//! What is said of one input: a line for people, and a record for programs.

use serde_json::{Value, json};

use crate::cli::failure::Result;
use crate::cli::terminal;
use crate::resource::{Diagnostic, Location, Severity};

/// How an input has fared.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Ok,
    Warning,
    Error,
    Skipped,
}

impl Status {
    pub(super) const ALL: [Self; 4] = [Self::Ok, Self::Warning, Self::Error, Self::Skipped];

    pub(super) fn name(self) -> &'static str {
        ["ok", "warning", "error", "skipped"][self as usize]
    }
}

#[derive(Clone)]
pub(super) struct Record {
    pub(super) status: Status,
    /// `2 warnings`, or why it was skipped.
    pub(super) summary: String,
    /// The diagnostics as a terminal shows them.
    pub(super) shown: Vec<String>,
    pub(super) diagnostics: Value,
}

impl Record {
    pub(super) fn new(faults: &[Diagnostic], denies_warnings: bool) -> Self {
        let (errors, warnings) = tally(faults);
        let status = match (errors, warnings) {
            (0, 0) => Status::Ok,
            (0, _) if !denies_warnings => Status::Warning,
            _ => Status::Error,
        };
        let found = [(errors, "error"), (warnings, "warning")].into_iter().filter(|&(count, _)| count > 0);
        let parts: Vec<_> = found.map(|(count, noun)| terminal::counted(count, noun)).collect();
        let summary = if parts.is_empty() { "ok".to_owned() } else { parts.join(", ") };
        let faults = terminal::abridged(faults);
        let shown = faults.iter().map(|fault| fault.render(true)).collect();
        Self { status, summary, shown, diagnostics: faults.iter().map(describe).collect() }
    }

    pub(super) fn skipped(reason: &str) -> Self {
        Self { status: Status::Skipped, summary: reason.to_owned(), shown: Vec::new(), diagnostics: json!([]) }
    }

    pub(super) fn has_succeeded(&self) -> bool {
        matches!(self.status, Status::Ok | Status::Warning)
    }

    /// Prints its diagnostics, and then its line.
    pub(super) fn print(&self, path: &str) -> Result {
        self.shown.iter().for_each(|shown| terminal::note_rendered(shown));
        let skipped = if self.status == Status::Skipped { "skipped: " } else { "" };
        terminal::print(format_args!("{}: {skipped}{}", terminal::one_line(path), self.summary))
    }

    pub(super) fn to_json(&self, path: &str) -> Value {
        json!({ "path": path, "status": self.status.name(), "diagnostics": self.diagnostics })
    }
}

/// The numbers of errors and of warnings.
pub(super) fn tally(faults: &[Diagnostic]) -> (usize, usize) {
    let errors = faults.iter().filter(|fault| fault.severity() == Severity::Error).count();
    (errors, faults.len() - errors)
}

fn describe(fault: &Diagnostic) -> Value {
    let mut described = located(fault.location(), fault.message());
    described["severity"] = fault.severity().to_string().into();
    described["code"] = fault.code().name().into();
    described["help"] = fault.help().into();
    described["notes"] = fault.notes().map(|(location, note)| located(Some(location), note)).collect();
    described
}

fn located(location: Option<&Location>, message: &str) -> Value {
    let (line, column) = location.and_then(Location::line_and_column).unzip();
    let (file, offset) = (location.map(Location::file_name), location.and_then(Location::byte_offset));
    json!({ "message": message, "file": file, "line": line, "column": column, "offset": offset })
}
