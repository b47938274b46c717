//! Parses a file once, holds it to the limits, and walks it without recursion.

use std::borrow::Cow;
use std::ops::Range;

use kulisse_resource::{Code, Diagnostic, File, Limit, LoadContext, Location, Source, Span};

use super::{Element, syntax_error, tags};

/// Stands in for `::`, which roxmltree takes for a broken namespace prefix. It is legal in a name and also two bytes
/// long, so every range in the parsed copy is right for the file.
const SCOPE_STAND_IN: &str = "·";

/// The only elements of any dialect whose text means something.
const HOLDERS_OF_TEXT: [&str; 2] = ["VertexSource", "FragmentSource"];

/// The parser compares each attribute of an element with all before it.
const MOST_ATTRIBUTES: usize = 1024;
/// It also copies all prefixes in scope for each element that declares a namespace.
const MOST_PREFIXES: usize = 64;

/// A parsed file.
pub(super) struct Document<'a> {
    pub(super) source: &'a Source,
    tree: roxmltree::Document<'a>,
    /// The white space before the XML declaration, which the parser must not see.
    skipped: usize,
}

/// What a walk in document order meets.
pub(crate) enum Step<'a> {
    Enter(Element<'a>),
    Leave,
}

/// Gives the root element of `file` to `interpret`, once it is known to be well-formed and within the limits.
pub(crate) fn read<T>(
    file: &File,
    context: &mut LoadContext<'_>,
    interpret: impl FnOnce(Element<'_>, &mut LoadContext<'_>) -> T,
) -> Result<T, Diagnostic> {
    let source = file.source();
    let spaced = super::with_plain_spaces(source.text());
    let text = without_scopes(spaced.trim_ascii_start());
    let skipped = source.text().len() - text.len();
    // The parser also counts comments and white space, so this only bounds memory; `check` applies the true limit.
    let nodes_limit = context.limits().nodes.saturating_mul(4).saturating_add(1024);
    // It sets aside a node for each `<` before it has read any.
    let most_tags = nodes_limit as usize / 2;
    if text.len() > most_tags && text.bytes().filter(|&byte| byte == b'<').count() > most_tags {
        let cause = format!("the file has more tags than {} elements need", context.limits().nodes);
        return Err(Limit::Nodes.refusal(cause).at(file.location()));
    }
    refuse_slow_markup(source)?;
    let tree =
        roxmltree::Document::parse_with_options(&text, roxmltree::ParsingOptions { nodes_limit, ..<_>::default() })
            .map_err(|error| syntax_error::explain(&error, source, skipped + offset_of(error.pos(), &text)))?;
    let document = Document { source, tree, skipped };
    document.check(context)?;
    if super::first_malformed(file).is_some() {
        document.warn_of_malformed_values(context);
    }
    Ok(interpret(document.root(), context))
}

/// Refuses what would take the parser quadratic time.
fn refuse_slow_markup(source: &Source) -> Result<(), Diagnostic> {
    let refusal =
        |range: Range<usize>, message| Err(Diagnostic::error(Code::LIMIT, message).at(source.at(range.into())));
    if let Some(tag) = tags::first_crowded(source.text(), MOST_ATTRIBUTES) {
        return refusal(tag.range(), format!("<{}> has more than {MOST_ATTRIBUTES} attributes", tag.name));
    }
    match tags::new_prefixes(source.text()).nth(MOST_PREFIXES) {
        Some(prefix) => refusal(prefix, format!("the file declares more than {MOST_PREFIXES} prefixes of namespaces")),
        None => Ok(()),
    }
}

fn without_scopes(text: &str) -> Cow<'_, str> {
    if !text.contains("::") {
        return Cow::Borrowed(text);
    }
    let (mut copy, mut copied) = (String::with_capacity(text.len()), 0);
    for tag in tags::scan(text) {
        let mut rest = tag.range();
        while let Some(within) = text.as_bytes()[rest.clone()].windows(2).position(|pair| pair == b"::") {
            copy.extend([&text[copied..rest.start + within], SCOPE_STAND_IN]);
            rest.start += within + SCOPE_STAND_IN.len();
            copied = rest.start;
        }
    }
    Cow::Owned(copy + &text[copied..])
}

fn offset_of(position: roxmltree::TextPos, text: &str) -> usize {
    let [rows, columns] = [position.row, position.col].map(|count| count.saturating_sub(1) as usize);
    let line: usize = text.split_inclusive('\n').take(rows).map(str::len).sum();
    line + text[line..].chars().take(columns).map(char::len_utf8).sum::<usize>()
}

impl<'a> Document<'a> {
    /// The span in the file of a range that the parser gave.
    pub(super) fn span(&self, parsed: Range<usize>) -> Span {
        Span::new(parsed.start + self.skipped, parsed.end + self.skipped)
    }

    /// The text in the file of a range that the parser gave.
    pub(super) fn text(&self, parsed: Range<usize>) -> &'a str {
        &self.source.text()[parsed.start + self.skipped..parsed.end + self.skipped]
    }

    fn root(&'a self) -> Element<'a> {
        Element { document: self, node: self.tree.root_element() }
    }

    fn check(&'a self, context: &mut LoadContext<'_>) -> Result<(), Diagnostic> {
        let limits = *context.limits();
        let (mut depth, mut count) = (0_u64, 0_u64);
        for step in self.root().walk() {
            let Step::Enter(element) = step else {
                depth -= 1;
                continue;
            };
            (depth, count) = (depth + 1, count + 1);
            let refuse = |limit: Limit, message: String| Err(limit.refusal(message).at(element.location()));
            if depth > limits.nesting.into() {
                return refuse(Limit::Nesting, format!("elements are nested more than {} levels deep", limits.nesting));
            }
            if count > limits.nodes.into() {
                return refuse(Limit::Nodes, format!("the file has more than {} elements", limits.nodes));
            }
        }
        for location in self.tree.descendants().filter_map(|node| self.stray_text(node)) {
            context.report(Diagnostic::warning(Code::BAD_XML, "text between tags is ignored").at(location));
        }
        Ok(())
    }

    /// Comments in an old code page do no harm, but values would be silently wrong.
    fn warn_of_malformed_values(&self, context: &mut LoadContext<'_>) {
        let attributes = self.tree.descendants().flat_map(|node| node.attributes());
        for attribute in attributes.filter(|attribute| attribute.value().contains(char::REPLACEMENT_CHARACTER)) {
            context.report(
                super::malformed_value(attribute.name()).at(self.source.at(self.span(attribute.range_value()))),
            );
        }
    }

    fn stray_text(&self, node: roxmltree::Node<'_, '_>) -> Option<Location> {
        node.is_text().then(|| node.text())?.filter(|text| !text.trim_ascii().is_empty())?;
        node.parent().filter(|parent| !HOLDERS_OF_TEXT.contains(&parent.tag_name().name()))?;
        let written = self.text(node.range());
        let start = node.range().end - written.trim_ascii_start().len();
        Some(self.source.at(self.span(start..start + written.trim_ascii().len())))
    }
}

impl<'a> Element<'a> {
    /// Enters and leaves every element below this one.
    pub(crate) fn walk(self) -> impl Iterator<Item = Step<'a>> {
        let mut nodes = self.node.descendants().skip(1).filter(roxmltree::Node::is_element).peekable();
        let mut open_until = Vec::new();
        std::iter::from_fn(move || {
            let start = nodes.peek().map_or(usize::MAX, |next| next.range().start);
            if open_until.pop_if(|end| *end <= start).is_some() {
                return Some(Step::Leave);
            }
            let node = nodes.next()?;
            open_until.push(node.range().end);
            Some(Step::Enter(Element { node, ..self }))
        })
    }
}
