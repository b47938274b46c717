//! No-break spaces, which text has wherever a web page kept its layout.

use std::borrow::Cow;

pub(crate) const NO_BREAK: char = '\u{a0}';
pub(crate) const NO_BREAK_BYTES: &[u8] = "\u{a0}".as_bytes();

/// Puts two plain spaces for each no-break one, so that no offset moves.
///
/// `keeps` hears the offset of each, in order, and says whether it is part of a value.
pub(crate) fn with_plain_spaces(text: &str, mut keeps: impl FnMut(usize) -> bool) -> Cow<'_, str> {
    let mut plain = Cow::Borrowed(text);
    for (at, space) in text.match_indices(NO_BREAK).filter(|&(at, _)| !keeps(at)) {
        plain.to_mut().replace_range(at..at + space.len(), "  ");
    }
    plain
}

/// Without the white space at its start, which may be of either kind.
pub(crate) fn trim_start(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = text.trim_ascii_start().strip_prefix(NO_BREAK_BYTES) {
        text = rest;
    }
    text.trim_ascii_start()
}
