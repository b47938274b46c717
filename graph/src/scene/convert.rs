//! Turns what was given for an attribute into a value of its kind.

use kulisse_resource::value::{self, ValueError};
use kulisse_resource::{Code, Diagnostic, LookupError};

use super::Scene;
use super::paths::Lost;
use crate::NodeId;
use crate::node::{Attribute, DefinitionKind, Value, ValueKind};
use crate::tables::OccurrenceId;

/// Stands for no node, no resource or an empty list, where leaving the attribute out would mean something else.
pub(super) const NOTHING: &str = "(none)";

/// What was given for an attribute.
#[derive(Clone, Copy)]
pub(super) enum Given<'a> {
    Text(&'a str),
    Value(&'a Value),
}

impl<'a> From<&'a Value> for Given<'a> {
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Text(text) => Self::Text(text),
            Value::Keyword(word) => Self::Text(word),
            value => Self::Value(value),
        }
    }
}

impl Given<'_> {
    /// Whether it counts as not given at all. Empty text does, since a parameter without a value leaves that.
    pub(super) fn is_absent(self, attribute: &Attribute) -> bool {
        match (self, attribute.kind()) {
            (Self::Text(text), ValueKind::Text) => text.is_empty(),
            (Self::Text(text), ValueKind::Keyword(names)) if text.trim().eq_ignore_ascii_case("UNDEFINED") => {
                !names.contains(&"UNDEFINED")
            }
            (Self::Text(text), _) => text.chars().all(char::is_whitespace),
            (Self::Value(value), _) => *value == Value::Unset,
        }
    }
}

/// Why there is no value.
pub(super) enum Refusal {
    Fault(Diagnostic),
    Lost(Lost),
    /// It names something whose own fault has been reported, or that only has a warning because it is not known.
    Consequence(Diagnostic),
}

/// Converts values for one attribute of one node.
pub(super) struct Conversion<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) node: OccurrenceId,
    pub(super) attribute: &'a Attribute,
    /// The package in which bare resource ids are looked up.
    pub(super) package: &'a str,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Conversion<'_> {
    pub(super) fn convert(&mut self, given: Given<'_>) -> Result<Value, Refusal> {
        let attribute = self.attribute;
        if given.is_absent(attribute) {
            return Ok(attribute.default().clone());
        }
        if matches!(given, Given::Text(NOTHING)) {
            match attribute.kind() {
                ValueKind::List(_) => return Ok(Value::List(Vec::new())),
                ValueKind::Node(_) | ValueKind::Resource(_) => return Ok(Value::Unset),
                _ => {}
            }
        }
        let ValueKind::List(item) = attribute.kind() else { return self.single(attribute.kind(), given) };
        let items: Result<_, _> = match given {
            Given::Text(text) => text.split(',').map(|text| self.single(item, Given::Text(text.trim()))).collect(),
            Given::Value(Value::List(values)) => values.iter().map(|value| self.single(item, value.into())).collect(),
            one => self.single(item, one).map(|value| vec![value]),
        };
        items.map(Value::List)
    }

    fn single(&mut self, kind: &ValueKind, given: Given<'_>) -> Result<Value, Refusal> {
        match (kind, given) {
            (&ValueKind::Node(kind), Given::Text(path)) => {
                let (target, warning) = self.scene.find_from(self.node, path).map_err(Refusal::Lost)?;
                self.warnings.extend(warning);
                self.link(self.scene.tree.id(target), kind, path)
            }
            (&ValueKind::Node(kind), Given::Value(&Value::Node(target))) => self.link(target, kind, "the node"),
            (ValueKind::Resource(kind), Given::Text(id)) => {
                (kind.find)(&self.scene.library, id, self.package).map(Value::Resource).map_err(refuse_lookup)
            }
            (ValueKind::Resource(kind), Given::Value(&Value::Resource(handle))) => {
                let id = self.scene.library.id(handle).unwrap_or_default();
                (kind.find)(&self.scene.library, id, "").map(Value::Resource).map_err(refuse_lookup)
            }
            _ => plain(kind, given).map_err(|error| Refusal::Fault(error.into_diagnostic(self.attribute.name()))),
        }
    }

    fn link(&mut self, target: NodeId, wanted: Option<DefinitionKind>, path: &str) -> Result<Value, Refusal> {
        let (scene, name) = (&mut *self.scene, self.attribute.name());
        let removed = || Diagnostic::error(Code::MISSING_NODE, format!("the node given for `{name}` has been removed"));
        let home = scene.tree.home_of(target).ok_or_else(|| Refusal::Fault(removed()))?;
        let Some(wanted) = wanted else { return Ok(Value::Node(target)) };

        let effects = scene.resolve(home);
        let is_template = scene.type_of(home).traits.keeps_pattern;
        let defines_it = effects.definitions.iter().any(|definition| definition.kind() == wanted);
        scene.spare_effects = Some(effects);
        if defines_it || is_template && wanted == DefinitionKind::Template {
            return Ok(Value::Node(target));
        }
        let (wanted, tag) = (wanted.with_article(), scene.type_of(home).tag());
        let error = Diagnostic::error(Code::WRONG_KIND, format!("`{name}` needs {wanted}, but `{path}` is a <{tag}>"))
            .with_note(scene.location(home), "it stands here");
        Err(if scene.tree.node(home).has_unknown_tag { Refusal::Consequence(error) } else { Refusal::Fault(error) })
    }
}

fn refuse_lookup(error: LookupError) -> Refusal {
    if matches!(error, LookupError::Broken { .. }) {
        Refusal::Consequence(error.into())
    } else {
        Refusal::Fault(error.into())
    }
}

/// A value that names nothing else.
fn plain(kind: &ValueKind, given: Given<'_>) -> Result<Value, ValueError> {
    let value = match given {
        Given::Text(text) => parse(kind, text)?,
        Given::Value(value) => value.clone(),
    };
    let is_allowed = match (kind, &value) {
        (ValueKind::Real(_) | ValueKind::Angle, &Value::Int(whole)) => {
            return plain(kind, Given::Value(&Value::Real(whole as f32)));
        }
        (&ValueKind::Int(least, most), Value::Int(whole)) => (least..=most).contains(whole),
        (ValueKind::BitMask, &Value::Int(bits)) => u32::try_from(bits).is_ok(),
        (&ValueKind::Real(least), Value::Real(real)) => (least..=f32::MAX).contains(real),
        (ValueKind::Angle, Value::Real(radians)) => radians.is_finite(),
        (ValueKind::Color, &Value::Color(color)) => glam::Vec4::from(color).is_finite(),
        (ValueKind::Bool, Value::Bool(_)) | (ValueKind::Text, Value::Text(_)) => true,
        (ValueKind::Keyword(_), Value::Keyword(_)) => true,
        _ => false,
    };
    if is_allowed { Ok(value) } else { Err(ValueError::new(expectation(kind), &value.to_string())) }
}

fn parse(kind: &ValueKind, text: &str) -> Result<Value, ValueError> {
    Ok(match kind {
        ValueKind::Bool => value::boolean(text)?.into(),
        ValueKind::Int(..) => Value::Int(
            value::whole_number(text).ok_or_else(|| ValueError::new(expectation(kind), text).suspecting_comma(text))?,
        ),
        ValueKind::BitMask => value::bit_mask(text)?.into(),
        ValueKind::Real(_) => value::real(text)?.into(),
        ValueKind::Angle => value::angle(text)?.into(),
        ValueKind::Color => value::color(text)?.into(),
        ValueKind::Keyword(names) => Value::Keyword(names[value::one_of(text, names)?]),
        ValueKind::Text | ValueKind::Node(_) | ValueKind::Resource(_) | ValueKind::List(_) => text.into(),
    })
}

fn expectation(kind: &ValueKind) -> String {
    match *kind {
        ValueKind::Bool => "`yes` or `no`".to_owned(),
        ValueKind::Int(least, most) => format!("a whole number from {least} to {most}"),
        ValueKind::BitMask => "a 32-bit mask".to_owned(),
        ValueKind::Real(least) if least > f32::MIN => format!("a finite number of at least {least}"),
        ValueKind::Real(_) | ValueKind::Angle => "a finite number".to_owned(),
        ValueKind::Color => "a colour with finite components".to_owned(),
        ValueKind::Text => "text".to_owned(),
        ValueKind::Keyword(names) => format!("one of {}", names.join(", ")),
        ValueKind::Node(_) => "a node".to_owned(),
        ValueKind::Resource(kind) => format!("a resource of type {}", kind.name()),
        ValueKind::List(_) => "a list".to_owned(),
    }
}
