//! Faults as data: where, what, and what to try.

mod code;
mod list;
mod location;
mod snippet;
mod suggestion;

use std::fmt::{self, Write};

pub use code::Code;
pub use list::Diagnostics;
pub use location::{Location, Source, Span};
pub use suggestion::suggest;

/// How bad a fault is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The content plays, though probably not as it was meant to.
    Warning,
    /// The content cannot be used.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One fault in some content.
///
/// ```
/// # use kulisse_resource::{Code, Diagnostic, Source, Span};
/// let source = Source::new("menu.xml", "<Graph>\n  <Transform posx=\"1\"/>");
/// let warning = Diagnostic::warning(Code::UNKNOWN_ATTRIBUTE, "<Transform> has no attribute `posx`")
///     .at(source.at(Span::new(21, 25)))
///     .suggesting("posx", ["posX", "posY"]);
/// assert_eq!(
///     warning.to_string(),
///     "menu.xml:2:14: warning[unknown-attribute]: <Transform> has no attribute `posx`\n  help: did you mean `posX`?"
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<Details>);

// Boxed, so that a `Result` with a diagnostic stays small.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Details {
    severity: Severity,
    code: Code,
    message: String,
    location: Option<Location>,
    help: Option<String>,
    notes: Vec<(Location, String)>,
}

impl Diagnostic {
    /// A fault that makes the content unusable.
    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message.into())
    }

    /// A fault that the content survives.
    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message.into())
    }

    fn new(severity: Severity, code: Code, message: String) -> Self {
        let message = abridged(message);
        Self(Box::new(Details { severity, code, message, location: None, help: None, notes: Vec::new() }))
    }

    /// Says where the fault is. `None` changes nothing.
    #[must_use]
    pub fn at(mut self, location: impl Into<Option<Location>>) -> Self {
        self.0.location = location.into().or(self.0.location);
        self
    }

    /// Says where the fault is, unless it has a place already.
    #[must_use]
    pub fn or_at(self, location: impl Into<Option<Location>>) -> Self {
        if self.location().is_some() { self } else { self.at(location) }
    }

    /// The same fault, as one that the content survives.
    #[must_use]
    pub fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    /// Says what to try. `None` changes nothing.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<Option<String>>) -> Self {
        self.0.help = help.into().map(abridged).or(self.0.help);
        self
    }

    /// Adds "did you mean" as help, if one of `candidates` is close to `written`.
    #[must_use]
    pub fn suggesting<'a>(self, written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        self.with_help(suggest(written, candidates).map(|name| format!("did you mean `{name}`?")))
    }

    /// Points at a second place that is involved. `None` changes nothing.
    #[must_use]
    pub fn with_note(mut self, location: impl Into<Option<Location>>, note: impl Into<String>) -> Self {
        self.0.notes.extend(location.into().map(|location| (location, abridged(note.into()))));
        self
    }

    /// Whether this is a warning or an error.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The kind of fault.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong. Content that was built in code has no location.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// What to try.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Other places that are involved, each with its part in the fault.
    pub fn notes(&self) -> impl Iterator<Item = (&Location, &str)> {
        self.0.notes.iter().map(|(location, note)| (location, note.as_str()))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        write!(f, "{}[{}]: {}", self.severity(), self.code(), Printable(self.message()))?;
        for (location, note) in self.notes() {
            write!(f, "\n  note: {location}: {}", Printable(note))?;
        }
        self.help().map_or(Ok(()), |help| write!(f, "\n  help: {}", Printable(help)))
    }
}

impl std::error::Error for Diagnostic {}

/// Drops the middle of a text of over 4 KiB. Many faults can quote one huge name, and each would keep a copy.
fn abridged(text: String) -> String {
    const END_BYTES: usize = 2048;
    if text.len() <= 2 * END_BYTES {
        return text;
    }
    let (head, tail) = (text.floor_char_boundary(END_BYTES), text.ceil_char_boundary(text.len() - END_BYTES));
    [&text[..head], "…", &text[tail..]].concat()
}

/// Escapes control characters, so that content cannot steer a terminal.
struct Printable<'a>(&'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .chars()
            .try_for_each(|c| if c.is_control() { write!(f, "{}", c.escape_debug()) } else { f.write_char(c) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_place_stays_unless_it_is_replaced() {
        let error = Diagnostic::error(Code::BAD_VALUE, "m").or_at(Location::file("a")).or_at(Location::file("b"));
        assert_eq!(error.location(), Some(&Location::file("a")));
        assert_eq!(error.at(Location::file("c")).location(), Some(&Location::file("c")));
    }

    #[test]
    fn a_huge_name_loses_its_middle_and_the_cause_stays() {
        let error = Diagnostic::error(Code::BAD_VALUE, format!("`{}` is no number", "ä".repeat(100_000)));
        // Each end keeps what fits into 2,048 bytes.
        assert_eq!(error.message(), format!("`{}…{}` is no number", "ä".repeat(1023), "ä".repeat(1017)));
    }

    #[test]
    fn control_characters_do_not_reach_the_terminal() {
        let error = Diagnostic::error(Code::BAD_VALUE, "`\u{1b}[2J`").at(Location::file("a\nb"));
        assert_eq!(error.to_string(), "a\\nb: error[bad-value]: `\\u{1b}[2J`");
        assert!(!error.render(false).contains('\u{1b}'));
    }
}
