//! Finds the names of tags in text that need not be well-formed. Judging the text is the parser's job.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use crate::spaces::{self, NO_BREAK_BYTES};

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

/// The text with no-break spaces only in the values of attributes. No offset moves.
pub(crate) fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    let mut values = scan(text).flat_map(|tag| values_after(text, tag.range().end)).peekable();
    spaces::with_plain_spaces(text, |at| {
        while values.next_if(|value| value.end <= at).is_some() {}
        values.peek().is_some_and(|value| value.contains(&at))
    })
}

/// The first tag that has more than `most` attributes.
pub(super) fn first_crowded(text: &str, most: usize) -> Option<Tag<'_>> {
    // Few files have any stretch without a `<` that is long enough, and that is quick to see.
    text.split('<').find(|stretch| stretch.len() > most * r#" a="""#.len())?;
    scan(text).find(|tag| values_after(text, tag.range().end).nth(most).is_some())
}

/// Where each prefix of a namespace is first declared.
pub(super) fn new_prefixes(text: &str) -> impl Iterator<Item = Range<usize>> {
    const DECLARING: &str = "xmlns:";
    // `contains` is much the faster search, and few files have any.
    let searched = if text.contains(DECLARING) { text } else { "" };
    let mut seen = HashSet::new();
    searched.match_indices(DECLARING).filter_map(move |(at, _)| {
        let start = at + DECLARING.len();
        let prefix = text[start..].split(['=', ':']).next()?;
        seen.insert(prefix).then(|| start..start + prefix.len())
    })
}

/// What stands in quotes in the tag whose name ends at `at`.
fn values_after(text: &str, mut at: usize) -> impl Iterator<Item = Range<usize>> {
    let tag = &text[..at + tag_length(&text[at..])];
    std::iter::from_fn(move || {
        let open = at + tag[at..].find(['"', '\''])?;
        at = open + 1 + tag[open + 1..].find(char::from(tag.as_bytes()[open]))? + 1;
        Some(open..at)
    })
}

/// The name with which `text` starts.
pub(super) fn name_at(text: &str) -> &str {
    let bytes = text.as_bytes();
    let is_space = |at: usize| bytes[at].is_ascii_whitespace() || bytes[at..].starts_with(NO_BREAK_BYTES);
    let end = (0..bytes.len()).find(|&at| is_space(at) || matches!(bytes[at], b'/' | b'>' | b'<'));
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
