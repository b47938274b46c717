//! XML as the Murl dialect writes it: names may hold `::`, namespaces mean nothing, and everything has a span.

#[cfg(feature = "xml")]
mod document;
#[cfg(feature = "xml")]
mod element;
#[cfg(feature = "xml")]
mod syntax_error;
mod tags;
mod write;

use kulisse_resource::{Code, Diagnostic, File};
pub(crate) use tags::{Kind as TagKind, scan as scan_tags, with_plain_spaces};
pub(crate) use write::{Edits, can_hold, escaped, start_tag};
#[cfg(feature = "xml")]
pub(crate) use {
    document::{Step, read},
    element::{Attribute, Element},
};

/// Whether the first thing in the file, after any byte order mark and white space, is `<`.
pub(crate) fn is_xml(file: &File) -> bool {
    crate::format::text_of(file).starts_with(b"<")
}

pub(crate) const SAVE_AS_UTF_8: &str =
    r#"save the file as UTF-8, or begin it with its encoding, as in `<?xml version="1.0" encoding="ISO-8859-2"?>`"#;

/// The warning for a value that holds a stand-in for bytes that are no character.
pub(crate) fn malformed_value(attribute: &str) -> Diagnostic {
    Diagnostic::warning(Code::BAD_XML, format!("the value of `{attribute}` is not UTF-8"))
        .with_help(SAVE_AS_UTF_8.to_owned())
}

/// Where the text has its first stand-in for bytes that are no character.
pub(crate) fn first_malformed(file: &File) -> Option<usize> {
    file.source().text().find(char::REPLACEMENT_CHARACTER).filter(|_| str::from_utf8(file.bytes()).is_err())
}

/// The first opening tag, found without parsing the rest.
pub(crate) fn root_tag(text: &str) -> Option<tags::Tag<'_>> {
    tags::scan(text).find(|tag| tag.kind != tags::Kind::Close)
}

/// Whether it has the usual root of a level, or a tag that only levels have. Case does not count.
pub(crate) fn is_level(text: &str) -> bool {
    const TAGS: [&str; 6] = ["Mesh", "ShadedMesh", "Entity", "FreeCamera", "Spotlight", "Background"];
    let mut tags = tags::scan(text);
    let is_among = |tag: tags::Tag<'_>, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(tag.name));
    tags.next().is_some_and(|root| is_among(root, &["level", "Scene"])) || tags.any(|tag| is_among(tag, &TAGS))
}

/// The tags of the nodes of a config.
pub(crate) const CONFIG_TAGS: [&str; 2] = ["config", "configentry"];

/// Whether the root begins with a config node, or has none and looks like one itself.
pub(crate) fn is_config(text: &str) -> bool {
    let mut opening = tags::scan(text).filter(|tag| tag.kind != tags::Kind::Close);
    match (opening.next(), opening.next()) {
        (_, Some(child)) => CONFIG_TAGS.contains(&child.name),
        (Some(root), None) => {
            root.name.to_lowercase().ends_with("config") || text[root.range().end..].contains("value=")
        }
        (None, None) => false,
    }
}
