//! Shows a diagnostic with the line that it points at, as rustc does.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Location, Printable, Severity};

/// Of a line of more bytes, only a piece is quoted. The renderer would go through all of it for each fault.
const LONGEST_LINE: usize = 1000;
const QUOTED_BYTES: usize = 60;

impl Diagnostic {
    /// The diagnostic for a terminal, with the offending source line, in colour if `styled`.
    pub fn render(&self, styled: bool) -> String {
        let level = match self.severity() {
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let title = level.primary_title(Printable(self.message()).to_string()).id(self.code().name());
        let mut first = Group::with_title(title);
        if let Some(location) = self.location() {
            first = quote(first, location, AnnotationKind::Primary);
        }
        if let Some(help) = self.help() {
            first = first.element(Level::HELP.message(Printable(help).to_string()));
        }
        let notes = self.notes().map(|(location, note)| {
            let title = Level::NOTE.secondary_title(Printable(note).to_string());
            quote(Group::with_title(title), location, AnnotationKind::Context)
        });
        let report: Vec<_> = std::iter::once(first).chain(notes).collect();
        if styled { Renderer::styled() } else { Renderer::plain() }.render(&report)
    }
}

fn quote<'a>(group: Group<'a>, location: &'a Location, kind: AnnotationKind) -> Group<'a> {
    // Only the first line of the span is handed over: the renderer would scan the whole file.
    let Some(((line, marked), (number, _))) = location.excerpt().zip(location.line_and_column()) else {
        return group.element(Origin::path(location.to_string()));
    };
    if line.len() > LONGEST_LINE {
        let start = &line[marked.start..line.ceil_char_boundary(marked.start + QUOTED_BYTES)];
        let quoted = Level::NOTE.message(format!("the line goes on there with `{}`", Printable(start)));
        return group.element(Origin::path(location.to_string())).element(quoted);
    }
    // The renderer replaces the control characters of ASCII. The others have two bytes, as has their stand-in.
    let line = line.replace(|sign: char| sign.is_control() && !sign.is_ascii(), "¿");
    let snippet: Snippet<'_, Annotation<'_>> = Snippet::source(line)
        .line_start(number)
        .path(Printable(location.file_name()).to_string())
        .annotation(kind.span(marked));
    group.element(snippet)
}

#[cfg(test)]
mod tests {
    use crate::{Code, Diagnostic, Source, Span};

    #[test]
    fn shows_the_place_the_line_and_the_help() {
        let source = Source::new("menu.xml", "<Graph>\n  <Transform posx=\"1\"/>\n</Graph>");
        let shown = Diagnostic::warning(Code::UNKNOWN_ATTRIBUTE, "no such attribute")
            .at(source.at(Span::new(21, 25)))
            .suggesting("posx", ["posX"])
            .render(false);
        for part in ["warning[unknown-attribute]", "menu.xml:2:14", "<Transform posx=\"1\"/>", "^^^^", "`posX`"] {
            assert!(shown.contains(part), "{part} is missing from\n{shown}");
        }
    }

    #[test]
    fn a_long_line_is_quoted_from_the_fault_on_under_its_true_column() {
        let source = Source::new("f", format!("\n{0}wrong{0}", "ö".repeat(5000)));
        let shown = Diagnostic::error(Code::BAD_XML, "m").at(source.at(Span::new(10_001, 10_006))).render(false);
        assert!(["f:2:5001", "`wrongöö"].iter().all(|part| shown.contains(part)) && shown.len() < 400, "{shown}");
    }

    #[test]
    fn every_span_of_an_awkward_text_can_be_shown() {
        let text = "a\r\n\n\tö漢\r\u{1b}x\u{9b}\n";
        let source = Source::new("f", text);
        for start in 0..=text.len() {
            for end in start..=text.len() + 1 {
                let shown = Diagnostic::error(Code::BAD_XML, "m").at(source.at(Span::new(start, end))).render(false);
                assert!(shown.starts_with("error[bad-xml]: m") && !shown.contains(['\u{1b}', '\u{9b}']));
            }
        }
    }
}
