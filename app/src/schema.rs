//! Describes the registered node types to the writer of the XML Schema.

use kulisse_formats::schema::{self, Syntax};
use kulisse_graph::node::{Attribute, NodeType, ValueKind};

use crate::Files;

impl Files {
    /// An XSD, with which editors complete and check packages, animations, and graphs of these [nodes](Files::nodes).
    ///
    /// XSD has no names with `::`, so each type goes by its bare tag, and is left out if that means another.
    pub fn schema(&self) -> String {
        let owns_tag = |node: &&NodeType| self.nodes.find(node.tag()).is_some_and(|found| std::ptr::eq(found, *node));
        schema::xsd(self.nodes.types().filter(owns_tag).map(element))
    }
}

fn element(node: &NodeType) -> schema::Element {
    let ignored = node.ignored_attributes().map(|name| schema::Attribute::new(name, Syntax::Text, "Has no effect."));
    let attributes = ignored.chain(node.attributes().iter().map(attribute));
    let mut element = schema::Element::new(node.tag(), node.documentation(), attributes);
    element.takes_parameters = node.takes_parameters();
    if element.takes_parameters {
        // Outside an overlay, these are parameters like any other.
        element.attributes.retain(|it| !it.name.starts_with("margin"));
        let anchor = element.attributes.iter_mut().filter(|it| it.name == "anchor");
        anchor.for_each(|it| it.syntax = Syntax::Suggested(it.syntax.words()));
    }
    element
}

fn attribute(attribute: &Attribute) -> schema::Attribute {
    let documentation = match attribute.default().to_string() {
        default if default.is_empty() || attribute.is_required() => attribute.documentation().to_owned(),
        default => format!("{} Default: `{default}`.", attribute.documentation()),
    };
    let mut described = schema::Attribute::new(attribute.name(), syntax(attribute.kind()), documentation);
    described.is_required = attribute.is_required();
    described
}

fn syntax(kind: &ValueKind) -> Syntax {
    match kind {
        ValueKind::Bool => Syntax::Bool,
        ValueKind::Int(..) => Syntax::Integer,
        ValueKind::BitMask => Syntax::BitMask,
        ValueKind::Real(_) => Syntax::Real,
        ValueKind::Angle => Syntax::Angle,
        ValueKind::Color => Syntax::Color,
        ValueKind::Keyword(words) => Syntax::Keyword(words),
        ValueKind::List(item) => Syntax::List(Box::new(syntax(item))),
        _ => Syntax::Text,
    }
}
