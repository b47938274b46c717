//! The source inside an element, at the lines and columns that it has in the XML.

use std::iter::repeat_n;

use kulisse_resource::{Diagnostic, File, Location};

use crate::xml::Element;

const CDATA: [&str; 2] = ["<![CDATA[", "]]>"];

/// The file up to the end of the element, with all that is no source blanked out.
pub(super) fn of(element: Element<'_>, file: &File) -> File {
    let (xml, end) = (file.source().text(), element.range().end);
    let start = xml[element.end_of_attributes()..end].find('>').map_or(end, |at| element.end_of_attributes() + at + 1);
    let mut rest = xml[start..end].rsplit_once("</").map_or("", |(inside, _)| inside);
    let mut text = Text::default();
    text.blank(&xml[..start]);
    while let Some(first) = rest.chars().next() {
        let up_to = |closing: &str| rest.find(closing).map_or(rest, |at| &rest[..at + closing.len()]);
        let piece = match first {
            '<' if rest.starts_with(CDATA[0]) => up_to(CDATA[1]),
            '<' if rest.starts_with("<!--") => up_to("-->"),
            '<' => up_to(">"),
            '&' => up_to(";"),
            _ => &rest[..first.len_utf8()],
        };
        match (first, piece.strip_prefix(CDATA[0]).and_then(|it| it.strip_suffix(CDATA[1]))) {
            (_, Some(inside)) => {
                text.blank(CDATA[0]);
                text.whole += inside;
                text.blank(CDATA[1]);
            }
            ('<', None) => text.blank(piece),
            ('&', None) => text.push(unescaped(piece).unwrap_or(' '), piece.len()),
            _ => text.push(first, piece.len()),
        }
        rest = &rest[piece.len()..];
    }
    file.with_contents(text.whole)
}

/// The same error, showing the lines of the XML as they are.
pub(super) fn shown_in(file: &File, error: &Diagnostic) -> Diagnostic {
    let moved = |place: &Location| match place.span().filter(|_| place.file_name() == file.name()) {
        Some(span) => file.source().at(span),
        None => place.clone(),
    };
    let bare = Diagnostic::error(error.code(), error.message()).with_help(error.help().map(str::to_owned));
    error.notes().fold(bare.at(error.location().map(moved)), |it, (place, note)| it.with_note(moved(place), note))
}

#[derive(Default)]
struct Text {
    whole: String,
    /// The bytes that escapes have saved. They are made up for at the next gap, where that splits nothing.
    owed: usize,
}

impl Text {
    fn blank(&mut self, part: &str) {
        part.bytes().for_each(|byte| self.push(if matches!(byte, b'\n' | b'\r') { byte.into() } else { ' ' }, 1));
    }

    fn push(&mut self, character: char, written_bytes: usize) {
        if character.is_ascii_whitespace() {
            self.whole.extend(repeat_n(' ', std::mem::take(&mut self.owed)));
        }
        self.whole.push(character);
        self.owed += written_bytes.saturating_sub(character.len_utf8());
    }
}

fn unescaped(escape: &str) -> Option<char> {
    let name = escape.trim_matches(['&', ';']);
    let named = [("lt", '<'), ("gt", '>'), ("amp", '&'), ("quot", '"'), ("apos", '\'')];
    named.into_iter().find(|it| it.0 == name).map(|it| it.1).or_else(|| {
        let (digits, radix) = name.strip_prefix("#x").map_or((name.get(1..)?, 10), |digits| (digits, 16));
        char::from_u32(u32::from_str_radix(digits, radix).ok()?)
    })
}
