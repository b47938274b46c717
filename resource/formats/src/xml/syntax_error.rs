//! The parser's errors in plain words, under the names that the file uses.

use kulisse_resource::{Code, Diagnostic, Limit, Source, Span};
use roxmltree::Error;

use super::tags::{self, Kind, Tag};

/// `offset` is where in `source` the parser stopped, if `error` has a position.
pub(super) fn explain(error: &Error, source: &Source, offset: usize) -> Diagnostic {
    let (before, after) = source.text().split_at(offset);
    let found = match after.chars().next() {
        Some(character) if character.is_whitespace() => "white space".to_owned(),
        Some(character) => format!("`{character}`"),
        None => "the end of the file".to_owned(),
    };
    let here = |message: &str| Diagnostic::error(Code::BAD_XML, message).at(source.at(Span::new(offset, offset + 1)));
    let advised = |message: &str, help: &str| here(message).with_help(help.to_owned());
    match error {
        Error::UnexpectedCloseTag(..) => wrong_close(source, offset).unwrap_or_else(|| here("this closes no open tag")),
        Error::UnclosedRootNode | Error::NoRootNode | Error::UnexpectedEndOfStream => early_end(source),
        Error::DuplicatedAttribute(name, _) => here(&format!("the attribute `{name}` is given twice")),
        Error::DuplicatedNamespace(..) => here("this `xmlns` attribute is given twice"),
        Error::UnknownNamespace(prefix, _) => {
            advised(&format!("`{prefix}:` is not a declared XML prefix"), "the namespace of a tag is written with `::`")
        }
        Error::UnknownEntityReference(name, _) => advised(
            &format!("`&{name};` is not defined"),
            "XML has `&amp;`, `&lt;`, `&gt;`, `&quot;`, `&apos;` and numbers such as `&#10;`",
        ),
        Error::MalformedEntityReference(_) => advised("`&` starts no valid reference", "write a plain `&` as `&amp;`"),
        Error::InvalidAttributeValue(_) | Error::InvalidChar(b'"' | b'\'', b'<', _) => {
            advised("an attribute value runs into `<`", "add the closing quote, or write a plain `<` as `&lt;`")
        }
        Error::InvalidChar(expected, ..) => here(&format!("expected `{}`, found {found}", char::from(*expected))),
        Error::InvalidChar2("a whitespace", ..) => advised(
            &format!("expected a space, `>` or `/>`, found {found}"),
            "a quote or a space may be missing before this",
        ),
        Error::InvalidChar2(expected, ..) => here(&format!("expected {expected}, found {found}")),
        Error::InvalidString(expected, _) => here(&format!("expected `{expected}`, found {found}")),
        Error::InvalidName(_) if after.starts_with('<') => here("the tag before this one lacks its `>`"),
        Error::InvalidName(_) => here("expected the name of a tag or an attribute"),
        Error::NonXmlChar(character, _) => here(&format!("XML cannot hold the character U+{:04X}", *character as u32)),
        Error::InvalidComment(_) => here("a comment cannot hold `--`, or end in `--->`"),
        Error::InvalidCharacterData(_) => here("the text before this holds a `]]>` that ends no CDATA section"),
        Error::UnexpectedDeclaration(_) => here("the `<?xml` declaration must come first, and only once"),
        Error::UnknownToken(_) if open_tags(before).is_empty() => {
            here("a file has one root element, and only comments may stand outside it")
        }
        Error::UnknownToken(_) => here("this starts neither a tag nor a comment"),
        Error::DtdDetected => {
            let start = source.text().find("<!DOCTYPE").unwrap_or_default();
            advised("`<!DOCTYPE` is not supported", "remove it").at(source.at(Span::new(start, start + 9)))
        }
        Error::NodesLimitReached => Limit::Nodes.refusal("the file has more elements than the limit"),
        Error::AttributesLimitReached | Error::NamespacesLimitReached => {
            Diagnostic::error(Code::LIMIT, "the file has more attributes or namespaces than can be read")
        }
        other => here(other.to_string().replace(&format!(" at {}", other.pos()), "").as_str()),
    }
}

fn wrong_close(source: &Source, offset: usize) -> Option<Diagnostic> {
    let open = open_tags(&source.text()[..offset]).pop()?;
    let close = tags::scan(&source.text()[offset..]).next()?;
    let error = Diagnostic::error(Code::BAD_XML, format!("expected </{}>, found </{}>", open.name, close.name));
    let name = close.range();
    Some(with_opening(error.at(source.at(Span::new(offset + name.start, offset + name.end))), source, open))
}

fn early_end(source: &Source) -> Diagnostic {
    let end = source.text().trim_end().len();
    let at_end = |message| Diagnostic::error(Code::BAD_XML, message).at(source.at(Span::new(end, end)));
    match open_tags(source.text()).pop() {
        Some(open) => with_opening(at_end(format!("the file ends before <{}> is closed", open.name)), source, open),
        None => at_end("the file ends in the middle of a tag".to_owned()),
    }
}

fn with_opening(error: Diagnostic, source: &Source, open: Tag<'_>) -> Diagnostic {
    error.with_note(source.at(open.range().into()), format!("<{}> is opened here", open.name))
}

/// The tags that are still open at the end of `text`, outermost first.
fn open_tags(text: &str) -> Vec<Tag<'_>> {
    let mut open = Vec::new();
    for tag in tags::scan(text) {
        match tag.kind {
            Kind::Open => open.push(tag),
            Kind::Close => _ = open.pop(),
            Kind::Empty => {}
        }
    }
    open
}
