//! What the text and the binary encoding have in common.

use std::cell::OnceCell;

use kulisse_resource::{Diagnostic, Location, Source, Span};

use super::{Result, corrupt};

/// What lies between objects.
pub(super) enum Token<'a> {
    Word(&'a [u8]),
    /// A number or a string.
    Value,
    Open,
    Close,
    End,
}

pub(super) trait Tokens<'a> {
    fn places(&self) -> &'a Places<'a>;

    /// Where the last token or value began.
    fn start(&self) -> usize;

    /// No fewer than the values that are left.
    fn most_values(&self) -> usize;

    fn integer(&mut self) -> Result<u32>;

    /// It may be NaN or infinite.
    fn real(&mut self) -> Result<f32>;

    fn string(&mut self) -> Result<&'a [u8]>;

    /// The GUID that comes next, if one does.
    fn guid(&mut self) -> Option<&'a [u8]>;

    fn token(&mut self) -> Result<Token<'a>>;

    /// Passes over values, where that is quicker than token by token.
    fn skip_values(&mut self) {}

    /// The error for a decimal comma among the reals since the last brace, if they seem to have one.
    fn decimal_comma(&mut self) -> Option<Diagnostic> {
        None
    }

    #[cold]
    fn expected(&self, what: &str, found: &str) -> Diagnostic {
        corrupt(format_args!("{what} should come here, but there is {found}")).at(self.places().at(self.start()))
    }
}

/// Turns offsets into locations. Those of a compressed file count in its inflated form.
pub(super) struct Places<'a> {
    name: &'a str,
    pub(super) bytes: &'a [u8],
    source: Option<OnceCell<Source>>,
}

impl<'a> Places<'a> {
    pub(super) fn new(name: &'a str, bytes: &'a [u8], is_text: bool) -> Self {
        Self { name, bytes, source: is_text.then(OnceCell::new) }
    }

    pub(super) fn at(&self, offset: usize) -> Location {
        let Some(source) = &self.source else { return Location::byte(self.name, offset as u64) };
        // One mark for each foreign byte keeps the offsets right.
        let pieces = || self.bytes.utf8_chunks().flat_map(|chunk| [chunk.valid(), &"???"[..chunk.invalid().len()]]);
        let text = || str::from_utf8(self.bytes).map_or_else(|_| pieces().collect(), str::to_owned);
        source.get_or_init(|| Source::new(self.name, text())).at(Span::new(offset, offset + 1))
    }
}
