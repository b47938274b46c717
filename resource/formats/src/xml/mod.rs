//! XML as the Murl dialect writes it: names may hold `::`, namespaces mean nothing, and everything has a span.

#[cfg(any(feature = "animation", feature = "graph", feature = "package"))]
mod document;
#[cfg(any(feature = "animation", feature = "graph", feature = "package"))]
mod element;
#[cfg(any(feature = "animation", feature = "graph", feature = "package"))]
mod syntax_error;
mod tags;

use kulisse_resource::File;
#[cfg(any(feature = "animation", feature = "graph", feature = "package"))]
pub(crate) use {
    document::{Step, read},
    element::{Attribute, Element},
};

/// Whether the first thing in the file, after any byte order mark and white space, is `<`.
pub(crate) fn is_xml(file: &File) -> bool {
    // Binary files are not turned into text just to look.
    let text = match &**file.bytes() {
        [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => file.source().text().as_bytes(),
        bytes => bytes,
    };
    text.trim_ascii_start().starts_with(b"<")
}

/// The first opening tag, found without parsing the rest.
pub(crate) fn root_tag(text: &str) -> Option<tags::Tag<'_>> {
    tags::scan(text).find(|tag| tag.kind != tags::Kind::Close)
}
