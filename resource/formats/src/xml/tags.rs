//! Finds the names of tags in text that need not be well-formed. Judging the text is the parser's job.

use std::ops::Range;

/// Markup in which a `<` starts no tag.
const OPAQUE: [(&str, &str); 4] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// `<A>`
    Open,
    /// `</A>`
    Close,
    /// `<A/>`
    Empty,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag<'a> {
    pub(crate) kind: Kind,
    pub(crate) name: &'a str,
    start: usize,
}

impl Tag<'_> {
    /// Where the name stands.
    pub(crate) fn range(&self) -> Range<usize> {
        self.start..self.start + self.name.len()
    }
}

/// The tags of `text`, in order.
pub(crate) fn scan(text: &str) -> impl Iterator<Item = Tag<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            (_, rest) = rest.split_once('<')?;
            if let Some((opener, closer)) = OPAQUE.iter().find(|(opener, _)| rest.starts_with(opener)) {
                (_, rest) = rest[opener.len()..].split_once(closer)?;
                continue;
            }
            let closes = rest.starts_with('/');
            rest = &rest[usize::from(closes)..];
            let (name, start) = (name_at(rest), text.len() - rest.len());
            let inside;
            (inside, rest) = rest.split_at(tag_length(rest));
            let kind = match (closes, inside.ends_with('/')) {
                (true, _) => Kind::Close,
                (false, true) => Kind::Empty,
                (false, false) => Kind::Open,
            };
            return Some(Tag { kind, name, start });
        }
    })
}

/// The name with which `text` starts.
pub(super) fn name_at(text: &str) -> &str {
    let end = text.bytes().position(|byte| byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>' | b'<'));
    &text[..end.unwrap_or(text.len())]
}

/// The bytes up to the `>` that is in no quotes. A `<` ends a tag anywhere, which contains the harm of a lost quote.
fn tag_length(text: &str) -> usize {
    let mut quote = None;
    let end = text.bytes().position(|byte| {
        match quote {
            Some(open) if byte == open => quote = None,
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            _ => {}
        }
        byte == b'<' || byte == b'>' && quote.is_none()
    });
    end.unwrap_or(text.len())
}
