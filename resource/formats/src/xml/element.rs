//! Elements and attributes under their true names, and the diagnostics that every dialect gives about them.

use std::ops::Range;

use kulisse_resource::value::ValueError;
use kulisse_resource::{Code, Diagnostic, GraphDescription, GraphDescriptionBuilder, LoadContext, Location, Span};

use super::document::Document;
use super::tags;

#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) node: roxmltree::Node<'a, 'a>,
}

impl<'a> Element<'a> {
    /// The tag as written.
    pub(crate) fn tag(self) -> &'a str {
        let range = self.node.range();
        tags::name_at(self.document.text(range.start + 1..range.end))
    }

    pub(crate) fn location(self) -> Location {
        self.document.source.at(self.span_of(self.tag()))
    }

    /// Where the whole element stands in the source.
    pub(crate) fn range(self) -> Range<usize> {
        self.document.span(self.node.range()).range()
    }

    /// Where its last attribute ends, or else its tag: the place for one more.
    pub(crate) fn end_of_attributes(self) -> usize {
        let last = self.node.attributes().next_back().map(|parsed| self.document.span(parsed.range()));
        last.unwrap_or_else(|| self.span_of(self.tag())).range().end
    }

    /// The attributes, less those in an XML namespace, such as the `xsi:schemaLocation` that editors add.
    pub(crate) fn attributes(self) -> impl Iterator<Item = Attribute<'a>> {
        let plain = self.node.attributes().filter(|parsed| parsed.namespace().is_none());
        plain.map(move |parsed| Attribute { document: self.document, parsed })
    }

    pub(crate) fn attribute(self, name: &str) -> Option<Attribute<'a>> {
        self.attributes().find(|attribute| attribute.name() == name)
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(roxmltree::Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The attribute called `name`. Its absence is reported.
    pub(crate) fn required(self, name: &str, context: &mut LoadContext<'_>) -> Option<Attribute<'a>> {
        let attribute = self.attribute(name);
        if attribute.is_none() {
            context.report(self.lacks(name));
        }
        attribute
    }

    /// The value of the attribute called `name`, if it is there and sound. A bad one is reported.
    pub(crate) fn value<T>(
        self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, ValueError>,
        context: &mut LoadContext<'_>,
    ) -> Option<T> {
        self.attribute(name)?.parse(parse).map_err(|error| context.report(error)).ok()
    }

    /// [`Element::value`] of an attribute whose absence is reported.
    pub(crate) fn required_value<T>(
        self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, ValueError>,
        context: &mut LoadContext<'_>,
    ) -> Option<T> {
        self.required(name, context).and_then(|_| self.value(name, parse, context))
    }

    /// The children that have one of these tags. Each other is warned of.
    pub(crate) fn children_among(self, tags: &[&str], context: &mut LoadContext<'_>) -> Vec<Self> {
        let (known, others): (Vec<_>, Vec<_>) = self.children().partition(|child| tags.contains(&child.tag()));
        for child in others {
            context.report(child.misplaced_in(self).suggesting(child.tag(), tags.iter().copied()));
        }
        known
    }

    /// Warns of each attribute that is in none of the `known` lists.
    pub(crate) fn expect_attributes(self, known: &[&[&str]], context: &mut LoadContext<'_>) {
        let known = known.iter().copied().flatten().copied();
        for attribute in self.attributes().filter(|attribute| !known.clone().any(|name| name == attribute.name())) {
            context.report(self.has_no(attribute).suggesting(attribute.name(), known.clone()));
        }
    }

    /// Warns of each child.
    pub(crate) fn expect_no_children(self, context: &mut LoadContext<'_>) {
        self.children().for_each(|child| context.report(child.misplaced_in(self)));
    }

    /// The error that the attribute called `name` is absent.
    pub(crate) fn lacks(self, name: &str) -> Diagnostic {
        let message = format!("<{}> needs the attribute `{name}`", self.tag());
        Diagnostic::error(Code::MISSING_ATTRIBUTE, message).at(self.location())
    }

    /// The warning that one of its attributes is unknown.
    pub(crate) fn has_no(self, attribute: Attribute<'_>) -> Diagnostic {
        let message = format!("<{}> has no attribute `{}`", self.tag(), attribute.name());
        Diagnostic::warning(Code::UNKNOWN_ATTRIBUTE, message).at(attribute.name_location())
    }

    /// The warning that `parent` has no such child.
    pub(crate) fn misplaced_in(self, parent: Self) -> Diagnostic {
        let message = format!("<{}> means nothing inside <{}> and is skipped", self.tag(), parent.tag());
        Diagnostic::warning(Code::UNKNOWN_TAG, message).at(self.location())
    }

    /// Starts a description whose root stands where this element does.
    pub(crate) fn describe(self) -> GraphDescriptionBuilder {
        GraphDescription::builder_for(self.document.source.clone(), self.span_of(self.tag()))
    }

    /// Opens a copy of this element, without its attributes and children.
    pub(crate) fn open_in(self, description: &mut GraphDescriptionBuilder) -> &mut GraphDescriptionBuilder {
        description.open_at(self.tag(), self.span_of(self.tag()))
    }

    /// Gives the element that was opened last those attributes whose names are wanted.
    pub(crate) fn copy_attributes(self, description: &mut GraphDescriptionBuilder, is_wanted: impl Fn(&str) -> bool) {
        for Attribute { document, parsed } in self.attributes().filter(|attribute| is_wanted(attribute.name())) {
            let (name_span, value_span) = (document.span(parsed.range_qname()), document.span(parsed.range_value()));
            description.attribute_at(parsed.name(), name_span, parsed.value(), value_span);
        }
    }

    fn span_of(self, tag: &str) -> Span {
        let start = self.node.range().start + 1;
        self.document.span(start..start + tag.len())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Attribute<'a> {
    document: &'a Document<'a>,
    parsed: roxmltree::Attribute<'a, 'a>,
}

impl<'a> Attribute<'a> {
    pub(crate) fn name(self) -> &'a str {
        self.parsed.name()
    }

    pub(crate) fn value(self) -> &'a str {
        self.parsed.value()
    }

    /// What `parse` makes of the value. Its error gets the name and the place.
    pub(crate) fn parse<T>(self, parse: impl FnOnce(&'a str) -> Result<T, ValueError>) -> Result<T, Diagnostic> {
        parse(self.value()).map_err(|error| error.into_diagnostic(self.name()).at(self.value_location()))
    }

    pub(crate) fn name_location(self) -> Location {
        self.locate(self.parsed.range_qname())
    }

    pub(crate) fn value_location(self) -> Location {
        self.locate(self.parsed.range_value())
    }

    /// Where it stands in the source, from its name to its closing quote.
    pub(crate) fn range(self) -> Range<usize> {
        self.document.span(self.parsed.range()).range()
    }

    fn locate(self, parsed: Range<usize>) -> Location {
        self.document.source.at(self.document.span(parsed))
    }
}
