//! Places in files. Content keeps byte ranges; lines are only counted once something is reported.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Printable;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The bytes from `start` up to `end`.
    pub fn new(start: usize, end: usize) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { start: narrow(start), end: narrow(end.max(start)) }
    }

    /// The same as a range.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// The text of a file and its name. Clones share the text.
#[derive(Clone)]
pub struct Source(Arc<SourceText>);

struct SourceText {
    name: Arc<str>,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// `name` is what diagnostics call the file.
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<String>) -> Self {
        Self(Arc::new(SourceText { name: name.into(), text: text.into(), line_starts: OnceLock::new() }))
    }

    /// What diagnostics call the file.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The location of `span`, which is cut to the text and to whole characters.
    pub fn at(&self, span: Span) -> Location {
        let (text, range) = (self.text(), span.range());
        let span = Span::new(text.floor_char_boundary(range.start), text.ceil_char_boundary(range.end));
        Location { file: self.0.name.clone(), place: Place::Text(self.clone(), span) }
    }

    /// The number of the line that holds `offset`, from 1, and its bytes with its line break.
    fn line_of(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.0.line_starts.get_or_init(|| {
            let text = self.text();
            let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
            std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1]..starts.get(line).copied().unwrap_or(self.text().len()))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).finish()
    }
}

/// A file, and perhaps a place in it. It displays as `file:line:column`.
#[derive(Clone, Debug)]
pub struct Location {
    file: Arc<str>,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Whole,
    Byte(u64),
    Text(Source, Span),
}

impl Location {
    /// A file as a whole.
    pub fn file(name: impl Into<Arc<str>>) -> Self {
        Self { file: name.into(), place: Place::Whole }
    }

    /// A byte in a binary file.
    pub fn byte(name: impl Into<Arc<str>>, offset: u64) -> Self {
        Self { file: name.into(), place: Place::Byte(offset) }
    }

    /// What the file is called.
    pub fn file_name(&self) -> &str {
        &self.file
    }

    /// Line and column in a text file. Both count characters from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let (source, span) = self.text()?;
        let offset = span.range().start;
        let (line, bytes) = source.line_of(offset);
        Some((line, source.text()[bytes.start..offset].chars().count() + 1))
    }

    /// The bytes in a text file.
    pub fn span(&self) -> Option<Span> {
        self.text().map(|(_, span)| span)
    }

    /// The line of a text file in which the place begins, and the bytes of that line which it covers.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        let (source, span) = self.text()?;
        let (span, (_, Range { start, end })) = (span.range(), source.line_of(span.range().start));
        let line = source.text()[start..end].trim_end_matches(['\n', '\r']);
        Some((line, (span.start - start).min(line.len())..(span.end - start).min(line.len())))
    }

    /// The offset in a binary file.
    pub fn byte_offset(&self) -> Option<u64> {
        match self.place {
            Place::Byte(offset) => Some(offset),
            _ => None,
        }
    }

    fn text(&self) -> Option<(&Source, Span)> {
        match &self.place {
            Place::Text(source, span) => Some((source, *span)),
            _ => None,
        }
    }

    fn key(&self) -> (&str, Option<u64>, Option<Span>) {
        (&self.file, self.byte_offset(), self.text().map(|(_, span)| span))
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Location {}

impl std::hash::Hash for Location {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Printable(&self.file))?;
        match (self.line_and_column(), self.byte_offset()) {
            (Some((line, column)), _) => write!(f, ":{line}:{column}"),
            (_, Some(offset)) => write!(f, " (byte {offset})"),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_under_every_line_ending() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = format!("one{ending}{ending}größe=x");
            let offset = text.find('x').unwrap();
            let location = Source::new("f", text).at(Span::new(offset, offset + 1));
            assert_eq!(location.to_string(), "f:3:7");
        }
    }

    #[test]
    fn a_span_outside_the_text_or_inside_a_character_is_cut() {
        let source = Source::new("f", "ö");
        assert_eq!(source.at(Span::new(1, 1)).line_and_column(), Some((1, 1)));
        assert_eq!(source.at(Span::new(50, 60)).line_and_column(), Some((1, 2)));
    }
}
