//! One row of a node type's attribute table.

use std::any::Any;
use std::ops::RangeInclusive;

use kulisse_animation::Channel;

use super::{AttributeValue, DefinitionKind, Value, ValueKind};

/// How to read and write one value of a node. [`field!`](crate::field) makes one for a plain field.
pub struct Field<N, V> {
    pub(super) get: fn(&N) -> V,
    pub(super) set: fn(&mut N, V),
}

impl<N, V> Field<N, V> {
    /// A getter and a setter.
    pub fn new(get: fn(&N) -> V, set: fn(&mut N, V)) -> Self {
        Self { get, set }
    }
}

/// The [`Field`](crate::node::Field) for a field of a node, such as `field!(size.x)` or `field!(units[0])`.
#[macro_export]
macro_rules! field {
    ($($path:tt)+) => {
        $crate::node::Field::new(|node| ::core::clone::Clone::clone(&node.$($path)+), |node, value| node.$($path)+ = value)
    };
}

/// Where the scene keeps an attribute's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Name,
    Flags,
    Placement,
    Controller,
    Anchoring,
    /// The node's own struct.
    Node,
}

/// What an attribute is about, for an editor that sorts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttributeGroup {
    /// The node's type has declared it.
    Own,
    /// The id, the flags and the depth order.
    Node,
    /// Position, rotation and inherited scale.
    Transform,
    /// How an animation drives the node.
    Controller,
    /// Its place in an overlay.
    Anchor,
}

type Getter = Box<dyn Fn(&dyn Any) -> Value + Send + Sync>;
type Setter = Box<dyn Fn(&mut dyn Any, Value) + Send + Sync>;

/// An attribute of a node type.
pub struct Attribute {
    name: &'static str,
    documentation: &'static str,
    kind: ValueKind,
    channel: Option<Channel>,
    pub(crate) default: Value,
    pub(crate) is_required: bool,
    pub(crate) is_fixed: bool,
    pub(crate) is_shorthand: bool,
    pub(crate) owner: Owner,
    pub(crate) get: Getter,
    pub(crate) set: Setter,
}

impl Attribute {
    pub(super) fn new<N: 'static, M, V: AttributeValue<M>>(
        name: &'static str,
        Field { get, set }: Field<N, V>,
        documentation: &'static str,
    ) -> Self {
        Self {
            name,
            documentation,
            kind: V::kind(),
            channel: None,
            default: Value::Unset,
            is_required: false,
            is_fixed: false,
            is_shorthand: false,
            owner: Owner::Node,
            get: Box::new(move |node| node.downcast_ref().map_or(Value::Unset, |node| get(node).into_value())),
            set: Box::new(move |node, value| {
                if let (Some(node), Some(value)) = (node.downcast_mut(), V::from_value(value)) {
                    set(node, value);
                }
            }),
        }
    }

    /// Turns an attribute of a part `P` into one of the node that holds the part.
    pub(super) fn within<N: 'static, P: 'static>(self, &Field { get: read, set: write }: &Field<N, P>) -> Self {
        let (get, set) = (self.get, self.set);
        Self {
            get: Box::new(move |node| node.downcast_ref().map_or(Value::Unset, |node| get(&read(node)))),
            set: Box::new(move |node, value| {
                if let Some(node) = node.downcast_mut() {
                    let mut part = read(node);
                    set(&mut part, value);
                    write(node, part);
                }
            }),
            ..self
        }
    }

    /// The name, as XML spells it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what it means.
    pub fn documentation(&self) -> &'static str {
        self.documentation
    }

    /// What it accepts.
    pub fn kind(&self) -> &ValueKind {
        &self.kind
    }

    /// Its value in a node that does not give it.
    pub fn default(&self) -> &Value {
        &self.default
    }

    /// The animation keys that write it.
    pub fn channel(&self) -> Option<Channel> {
        self.channel
    }

    /// Whether every node must give it.
    pub fn is_required(&self) -> bool {
        self.is_required
    }

    /// Whether it can only be given on spawning.
    pub fn is_fixed(&self) -> bool {
        self.is_fixed
    }

    /// Whether it only sets what other attributes set too.
    pub fn is_shorthand(&self) -> bool {
        self.is_shorthand
    }

    /// What it is about.
    pub fn group(&self) -> AttributeGroup {
        match self.owner {
            Owner::Name | Owner::Flags => AttributeGroup::Node,
            Owner::Placement => AttributeGroup::Transform,
            Owner::Controller => AttributeGroup::Controller,
            Owner::Anchoring => AttributeGroup::Anchor,
            Owner::Node => AttributeGroup::Own,
        }
    }

    /// Makes it an error to leave the attribute out.
    pub fn required(&mut self) -> &mut Self {
        self.is_required = true;
        self
    }

    /// Lets it be given on spawning only. For whatever decides which children a node has.
    pub fn fixed(&mut self) -> &mut Self {
        self.is_fixed = true;
        self
    }

    /// Says that it only sets what later attributes set too, so that saving leaves it out.
    pub fn shorthand(&mut self) -> &mut Self {
        self.is_shorthand = true;
        self
    }

    /// Lets a controller write it from the keys of `channel`.
    ///
    /// A scale component, such as [`Channel::ScaleX`], also takes its part of [`Channel::Scale`].
    pub fn driven_by(&mut self, channel: Channel) -> &mut Self {
        self.channel = Some(channel);
        self
    }

    /// Reads a real as an angle, which may have a unit.
    pub fn angle(&mut self) -> &mut Self {
        self.narrow(ValueKind::Angle)
    }

    /// Reads a `u32` as a bit mask, which may be hexadecimal.
    pub fn bit_mask(&mut self) -> &mut Self {
        self.narrow(ValueKind::BitMask)
    }

    /// Refuses whole numbers outside `range`.
    pub fn range(&mut self, range: RangeInclusive<i64>) -> &mut Self {
        self.narrow(ValueKind::Int(*range.start(), *range.end()))
    }

    /// Refuses reals below `least`.
    pub fn at_least(&mut self, least: f32) -> &mut Self {
        self.narrow(ValueKind::Real(least))
    }

    /// Refuses nodes that do not define a `kind`.
    pub fn links_to(&mut self, kind: DefinitionKind) -> &mut Self {
        self.narrow(ValueKind::Node(Some(kind)))
    }

    fn narrow(&mut self, kind: ValueKind) -> &mut Self {
        *self.kind.item_mut() = kind;
        self
    }
}
