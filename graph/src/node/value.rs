//! The values of attributes, and their types.

use std::fmt;
use std::sync::Arc;

use kulisse_resource::value::Keyword;
use kulisse_resource::{AnyHandle, Color, Handle, Library, LookupError, ResourceType};

use super::DefinitionKind;
use crate::NodeId;

/// The value of an attribute. `Text` also stands in for any other kind, in the syntax of graph XML.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// No value. Setting it brings back the default.
    Unset,
    /// Yes or no.
    Bool(bool),
    /// A whole number or a bit mask.
    Int(i64),
    /// A real number, or an angle in radians.
    Real(f32),
    /// A colour.
    Color(Color),
    /// A string.
    Text(Arc<str>),
    /// One value of an enum, by its word.
    Keyword(&'static str),
    /// Another node.
    Node(NodeId),
    /// An entry of the scene's library.
    Resource(AnyHandle),
    /// Several values of one kind.
    List(Vec<Value>),
}

impl Value {
    /// The value for an enum such as [`Faces`](kulisse_resource::render::Faces).
    pub fn keyword(value: impl Keyword) -> Self {
        Self::Keyword(value.keyword())
    }

    /// The items of a list; otherwise the value itself.
    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

/// Plain values display in the syntax of graph XML.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => Ok(()),
            Self::Bool(value) => f.write_str(if *value { "yes" } else { "no" }),
            Self::Int(value) => value.fmt(f),
            Self::Real(value) => value.fmt(f),
            Self::Color(Color { r, g, b, a }) => write!(f, "{r}f, {g}f, {b}f, {a}f"),
            Self::Text(text) => f.write_str(text),
            Self::Keyword(word) => f.write_str(word),
            Self::Node(_) => f.write_str("(a node)"),
            Self::Resource(_) => f.write_str("(a resource)"),
            Self::List(items) => f.write_str(&items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}

macro_rules! into_value {
    ($($type:ty => $variant:ident,)*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

into_value! {
    bool => Bool, u8 => Int, i32 => Int, u32 => Int, f32 => Real, Color => Color, &str => Text, String => Text,
    NodeId => Node,
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Real(value as f32)
    }
}

impl<T> From<Handle<T>> for Value {
    fn from(handle: Handle<T>) -> Self {
        Self::Resource(handle.into())
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// What an attribute accepts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ValueKind {
    /// Yes or no.
    Bool,
    /// A whole number within limits, both of which are allowed.
    Int(i64, i64),
    /// 32 bits, in decimal or hexadecimal.
    BitMask,
    /// A finite number, no less than this one.
    Real(f32),
    /// An angle; radians unless it names a unit.
    Angle,
    /// A colour.
    Color,
    /// Any string.
    Text,
    /// One of these words.
    Keyword(&'static [&'static str]),
    /// The path of a node, which may have to define something.
    Node(Option<DefinitionKind>),
    /// The id of a resource.
    Resource(ResourceKind),
    /// Any number of values, with commas between them.
    List(Box<ValueKind>),
}

impl ValueKind {
    /// The kind of each item, for a list; otherwise the kind itself.
    pub(crate) fn item(&self) -> &Self {
        if let Self::List(item) = self { item } else { self }
    }

    pub(crate) fn item_mut(&mut self) -> &mut Self {
        if let Self::List(item) = self { item } else { self }
    }
}

/// One type of resource.
#[derive(Clone, Copy, Debug)]
pub struct ResourceKind {
    name: &'static str,
    pub(crate) find: fn(&Library, id: &str, package: &str) -> Result<AnyHandle, LookupError>,
}

impl ResourceKind {
    /// The kind that stands for `T`.
    pub fn of<T: ResourceType>() -> Self {
        Self { name: T::KIND, find: |library, id, package| library.find_in::<T>(id, package).map(Into::into) }
    }

    /// The kind that stands for `T`, and takes a `U` as well.
    pub fn either<T: ResourceType, U: ResourceType>() -> Self {
        let find = |library: &Library, id: &str, package: &str| {
            (Self::of::<T>().find)(library, id, package)
                .or_else(|error| (Self::of::<U>().find)(library, id, package).or(Err(error)))
        };
        Self { name: T::KIND, find }
    }

    /// The type's [`ResourceType::KIND`].
    pub fn name(self) -> &'static str {
        self.name
    }
}

/// A Rust type that an attribute can have.
///
/// `Marker` only keeps the implementation for all [`Keyword`] enums apart from the others; leave it out.
pub trait AttributeValue<Marker = ()>: Sized + 'static {
    /// What the attribute accepts.
    fn kind() -> ValueKind;

    /// Wraps the value.
    fn into_value(self) -> Value;

    /// Unwraps a value of the right kind.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! plain_values {
    ($($type:ty: $variant:ident, $kind:expr;)*) => {$(
        impl AttributeValue for $type {
            fn kind() -> ValueKind {
                $kind
            }

            fn into_value(self) -> Value {
                Value::$variant(self.into())
            }

            fn from_value(value: Value) -> Option<Self> {
                let Value::$variant(inner) = value else { return None };
                inner.try_into().ok()
            }
        }
    )*};
}

plain_values! {
    bool: Bool, ValueKind::Bool;
    u8: Int, ValueKind::Int(0, u8::MAX.into());
    i32: Int, ValueKind::Int(i32::MIN.into(), i32::MAX.into());
    u32: Int, ValueKind::Int(0, u32::MAX.into());
    f32: Real, ValueKind::Real(f32::MIN);
    Color: Color, ValueKind::Color;
    Arc<str>: Text, ValueKind::Text;
    NodeId: Node, ValueKind::Node(None);
}

impl AttributeValue for String {
    fn kind() -> ValueKind {
        ValueKind::Text
    }

    fn into_value(self) -> Value {
        self.into()
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(text.to_string()) } else { None }
    }
}

impl<T: ResourceType> AttributeValue for Handle<T> {
    fn kind() -> ValueKind {
        ValueKind::Resource(ResourceKind::of::<T>())
    }

    fn into_value(self) -> Value {
        self.into()
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Resource(handle) = value { Some(handle.typed()) } else { None }
    }
}

impl<K: Keyword> AttributeValue<fn(K)> for K {
    fn kind() -> ValueKind {
        ValueKind::Keyword(K::NAMES)
    }

    fn into_value(self) -> Value {
        Value::keyword(self)
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::Keyword(word) = value else { return None };
        K::NAMES.iter().position(|name| *name == word).map(|index| K::VALUES[index])
    }
}

impl<M, T: AttributeValue<M>> AttributeValue<Option<M>> for Option<T> {
    fn kind() -> ValueKind {
        T::kind()
    }

    fn into_value(self) -> Value {
        self.map_or(Value::Unset, T::into_value)
    }

    fn from_value(value: Value) -> Option<Self> {
        if value == Value::Unset { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl<M, T: AttributeValue<M>> AttributeValue<Vec<M>> for Vec<T> {
    fn kind() -> ValueKind {
        ValueKind::List(Box::new(T::kind()))
    }

    fn into_value(self) -> Value {
        Value::List(self.into_iter().map(T::into_value).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.into_iter().map(T::from_value).collect()
    }
}
