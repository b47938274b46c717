//! Spells elements as XSD 1.0. What several share is written once.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::{Attribute, Element, Syntax};
use crate::xml;

/// What may stand inside an element.
#[derive(Clone, Copy)]
pub(super) enum Children {
    Nothing,
    /// The members of this family, in any order and number.
    Of(&'static str),
    /// Those of two families.
    OfOr(&'static str, &'static str),
    Anything,
}

struct Declared {
    /// A root has none.
    family: Option<&'static str>,
    element: Element,
    children: Children,
}

#[derive(Default)]
pub(super) struct Schema(Vec<Declared>);

impl Schema {
    pub(super) fn root(&mut self, element: Element, children: Children) {
        self.0.push(Declared { family: None, element, children });
    }

    pub(super) fn member(&mut self, family: &'static str, element: Element, children: Children) {
        self.0.push(Declared { family: Some(family), element, children });
    }

    /// The attributes, by the places of the elements that have them.
    fn attribute_groups(&self) -> Vec<(Vec<usize>, Vec<&Attribute>)> {
        let (mut owners, mut groups) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (place, Declared { element, .. }) in self.0.iter().enumerate() {
            let by_name: BTreeMap<_, _> = element.attributes.iter().map(|it| (&it.name, it)).collect();
            by_name.into_values().for_each(|attribute| owners.entry(attribute).or_default().push(place));
        }
        owners.into_iter().for_each(|(attribute, places)| groups.entry(places).or_default().push(attribute));
        groups.into_iter().collect()
    }
}

impl Display for Schema {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(f, "<!-- Written by `kulisse schema`. Run it again when Kulisse or your node types change. -->")?;
        writeln!(f, r#"<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">"#)?;

        let (groups, mut place) = (self.attribute_groups(), 0);
        for run in self.0.chunk_by(|one, next| one.family == next.family) {
            run[0].family.iter().try_for_each(|name| writeln!(f, r#"<xs:group name="{name}"><xs:choice>"#))?;
            for declared in run {
                write_element(f, declared, (0..groups.len()).filter(|&group| groups[group].0.contains(&place)))?;
                place += 1;
            }
            run[0].family.iter().try_for_each(|_| writeln!(f, "</xs:choice></xs:group>"))?;
        }

        let mut syntaxes = Vec::new();
        for (number, (_, attributes)) in groups.iter().enumerate() {
            writeln!(f, r#"<xs:attributeGroup name="attributes{number}">"#)?;
            for Attribute { name, syntax, documentation, is_required } in attributes {
                let known = syntaxes.iter().position(|known| *known == syntax).unwrap_or(syntaxes.len());
                syntaxes.extend((known == syntaxes.len()).then_some(syntax));
                let (name, need) = (escaped(name), if *is_required { r#" use="required""# } else { "" });
                let (kind, annotation) = (type_name(syntax, known), annotation(documentation));
                writeln!(f, r#"  <xs:attribute name="{name}" type="{kind}"{need}>{annotation}</xs:attribute>"#)?;
            }
            writeln!(f, "</xs:attributeGroup>")?;
        }
        syntaxes.iter().enumerate().try_for_each(|(number, syntax)| write_type(f, syntax, number))?;
        writeln!(f, "</xs:schema>")
    }
}

fn write_element(f: &mut Formatter<'_>, declared: &Declared, mut groups: impl Iterator<Item = usize>) -> fmt::Result {
    const MANY: &str = r#"minOccurs="0" maxOccurs="unbounded""#;
    let Declared { element, children, .. } = declared;
    writeln!(f, r#"<xs:element name="{}">{}"#, escaped(&element.tag), annotation(&element.documentation))?;
    writeln!(f, "  <xs:complexType>")?;
    match children {
        // With no model at all, even white space would be refused.
        Children::Nothing => {
            writeln!(f, r#"    <xs:sequence><xs:any namespace="urn:kulisse:none" {MANY}/></xs:sequence>"#)
        }
        Children::Of(family) => writeln!(f, r#"    <xs:group ref="{family}" {MANY}/>"#),
        Children::OfOr(family, other) => {
            writeln!(f, r#"    <xs:choice {MANY}><xs:group ref="{family}"/><xs:group ref="{other}"/></xs:choice>"#)
        }
        Children::Anything => writeln!(f, r#"    <xs:sequence><xs:any processContents="skip" {MANY}/></xs:sequence>"#),
    }?;
    groups.try_for_each(|number| writeln!(f, r#"    <xs:attributeGroup ref="attributes{number}"/>"#))?;
    if element.takes_parameters {
        writeln!(f, r#"    <xs:anyAttribute processContents="skip"/>"#)?;
    }
    writeln!(f, "  </xs:complexType>\n</xs:element>")
}

/// A union: editors offer the words of its first half, and the second takes every other spelling.
fn write_type(f: &mut Formatter<'_>, syntax: &Syntax, number: usize) -> fmt::Result {
    let restriction = |facet: &str, values: &[&str]| {
        let facets: String = values.iter().map(|it| format!("\n    <xs:{facet} value=\"{}\"/>", escaped(it))).collect();
        format!("  <xs:simpleType><xs:restriction base=\"xs:token\">{facets}\n  </xs:restriction></xs:simpleType>")
    };
    writeln!(f, r#"<xs:simpleType name="{}"><xs:union>"#, type_name(syntax, number))?;
    if !syntax.words().is_empty() {
        writeln!(f, "{}", restriction("enumeration", syntax.words()))?;
    }
    let pattern = syntax.pattern().unwrap_or_else(|| ".*".to_owned());
    writeln!(f, "{}", restriction("pattern", &[&pattern, r"(.*\{.*)?"]))?;
    writeln!(f, "</xs:union></xs:simpleType>")
}

/// Validators name it in their messages.
fn type_name(syntax: &Syntax, number: usize) -> String {
    match syntax {
        Syntax::Keyword(_) | Syntax::Suggested(_) => format!("Keyword{number}"),
        Syntax::List(_) => format!("List{number}"),
        plain => format!("{plain:?}"),
    }
}

/// What XML cannot hold would spoil the whole schema.
fn escaped(text: &str) -> String {
    xml::escaped(&text.replace(|character| !xml::can_hold(character), "\u{fffd}"))
}

fn annotation(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    format!("<xs:annotation><xs:documentation>{}</xs:documentation></xs:annotation>", escaped(text))
}
