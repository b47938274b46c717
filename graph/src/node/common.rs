//! The attributes whose values the scene keeps itself: id, flags, controller, anchor and transform.

use std::sync::Arc;

use glam::{Mat3, Quat, Vec3};
use kulisse_animation::{Animation, AxisAngle, Channel, Channels, RotationOrder};
use kulisse_resource::Handle;

use super::attribute::Owner;
use super::declaration::Inert;
use super::layout::Anchoring;
use super::{Attribute, AttributeValue, Declaration, Field, Register, Scaling, Value, ValueKind};
use crate::field;

/// The common attributes of a type that has these parts of a transform.
pub(super) fn attributes(transform: Channels) -> (Vec<Attribute>, Vec<Inert>) {
    fn add<P: Default + 'static>(
        (attributes, inert): &mut (Vec<Attribute>, Vec<Inert>),
        owner: Owner,
        declare: fn(&mut Declaration<P>),
    ) {
        let declaration = Declaration::of(declare);
        for mut attribute in declaration.attributes {
            (attribute.owner, attribute.default) = (owner, (attribute.get)(&P::default()));
            attributes.push(attribute);
        }
        inert.extend(declaration.inert);
    }

    let mut table = (Vec::new(), Vec::new());
    add(&mut table, Owner::Name, Name::declare);
    add(&mut table, Owner::Flags, Flags::declare);
    add(&mut table, Owner::Controller, ControllerSettings::declare);
    add(&mut table, Owner::Anchoring, Anchoring::declare);
    if transform.contains(Channel::Position) {
        add(&mut table, Owner::Flags, Flags::declare_depth_order);
        add(&mut table, Owner::Placement, Placement::declare);
    }
    if transform.contains(Channel::Scale) {
        add::<Placement>(&mut table, Owner::Placement, |node| node.include(field!(scale), Scaling::declare_undriven));
    } else if !transform.is_empty() {
        add(&mut table, Owner::Placement, Placement::declare_subtree_scale);
    }
    table
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Name(pub(crate) Option<Arc<str>>);

impl Name {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("id", field!(0), "Its name in paths; unique within its namespace.").fixed();
        node.ignore(&["swapped", "enableAutomaticSwapping", "enableManualSwapping"]);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flags {
    pub(crate) active: bool,
    pub(crate) visible: bool,
    pub(crate) paused: bool,
    pub(crate) depth_order: i32,
}

impl Default for Flags {
    fn default() -> Self {
        Self { active: true, visible: true, paused: false, depth_order: 0 }
    }
}

impl Flags {
    fn declare(node: &mut Declaration<Self>) {
        let both = Field::new(|n: &Self| n.active && n.visible, |n, on| (n.active, n.visible) = (on, on));
        node.attribute("activeAndVisible", both, "Sets both flags. The single flags win.").shorthand();
        node.attribute("active", field!(active), "Whether timelines, controllers and hooks run in its subtree.")
            .driven_by(Channel::Active);
        node.attribute("visible", field!(visible), "Whether its subtree draws and sets state.")
            .driven_by(Channel::Visible);
        node.attribute("paused", field!(paused), "Freezes its subtree, which later goes on from where it was.");
    }

    fn declare_depth_order(node: &mut Declaration<Self>) {
        node.attribute(
            "depthOrder",
            field!(depth_order),
            "Added to the parent's; higher is drawn later at equal depth.",
        )
        .driven_by(Channel::DepthOrder);
    }
}

/// A rotation as attributes give it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orientation {
    euler: Vec3,
    order: RotationOrder,
    axis: Vec3,
    angle: f32,
    matrix: Mat3,
}

impl Default for Orientation {
    fn default() -> Self {
        Self { euler: Vec3::ZERO, order: RotationOrder::Zyx, axis: Vec3::Z, angle: 0.0, matrix: Mat3::IDENTITY }
    }
}

impl Orientation {
    /// Euler angles that give `rotation`.
    pub(crate) fn of(rotation: Quat, order: RotationOrder) -> Self {
        Self { euler: order.to_angles(rotation), order, ..Self::default() }
    }

    pub(crate) fn order(&self) -> RotationOrder {
        self.order
    }

    pub(crate) fn rotation(&self) -> Quat {
        if self.angle == 0.0 { self.order.to_quat(self.euler) } else { AxisAngle::new(self.axis, self.angle).to_quat() }
    }

    /// The raw matrix that stands in for the rotation, unless an angle overrides it.
    pub(crate) fn basis(&self) -> Option<Mat3> {
        (self.matrix != Mat3::IDENTITY && self.angle == 0.0 && self.euler == Vec3::ZERO).then_some(self.matrix)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    pub(crate) translation: Vec3,
    pub(crate) orientation: Orientation,
    pub(crate) scale: Scaling,
}

impl Placement {
    fn declare_subtree_scale(node: &mut Declaration<Self>) {
        node.attribute("subtreeScaleX", field!(scale.0.x), "A scale along X that its subtree inherits.");
        node.attribute("subtreeScaleY", field!(scale.0.y), "The same along Y.");
        node.attribute("subtreeScaleZ", field!(scale.0.z), "The same along Z.");
    }

    fn declare(node: &mut Declaration<Self>) {
        const ELEMENT: &str = "An element of the raw matrix, by row and column.";
        node.attribute("xx", field!(orientation.matrix.x_axis.x), ELEMENT);
        node.attribute("xy", field!(orientation.matrix.y_axis.x), ELEMENT);
        node.attribute("xz", field!(orientation.matrix.z_axis.x), ELEMENT);
        node.attribute("xw", field!(translation.x), ELEMENT).shorthand();
        node.attribute("yx", field!(orientation.matrix.x_axis.y), ELEMENT);
        node.attribute("yy", field!(orientation.matrix.y_axis.y), ELEMENT);
        node.attribute("yz", field!(orientation.matrix.z_axis.y), ELEMENT);
        node.attribute("yw", field!(translation.y), ELEMENT).shorthand();
        node.attribute("zx", field!(orientation.matrix.x_axis.z), ELEMENT);
        node.attribute("zy", field!(orientation.matrix.y_axis.z), ELEMENT);
        node.attribute("zz", field!(orientation.matrix.z_axis.z), ELEMENT);
        node.attribute("zw", field!(translation.z), ELEMENT).shorthand();
        for (name, neutral) in [("wx", "0"), ("wy", "0"), ("wz", "0"), ("ww", "1")] {
            node.unsupported(name, neutral);
        }

        node.attribute("posX", field!(translation.x), "Translation along X.");
        node.attribute("posY", field!(translation.y), "Translation along Y.");
        node.attribute("posZ", field!(translation.z), "Translation along Z.");
        node.attribute("angleX", field!(orientation.euler.x), "Rotation about X, by the right-hand rule.").angle();
        node.attribute("angleY", field!(orientation.euler.y), "Rotation about Y, by the right-hand rule.").angle();
        node.attribute("angleZ", field!(orientation.euler.z), "Rotation about Z, by the right-hand rule.").angle();
        node.attribute("rotationOrder", field!(orientation.order), "The product of the three; the last acts first.");
        node.attribute("axisX", field!(orientation.axis.x), "X of the axis for `angle`.");
        node.attribute("axisY", field!(orientation.axis.y), "Y of the axis for `angle`.");
        node.attribute("axisZ", field!(orientation.axis.z), "Z of the axis for `angle`.");
        node.attribute("angle", field!(orientation.angle), "Rotation about the axis. Unless 0, it replaces the three.")
            .angle();
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ControllerSettings {
    pub(crate) animation: Option<Handle<Animation>>,
    pub(crate) channels: Channels,
    pub(crate) time_scale: f32,
    pub(crate) time_offset: f32,
    pub(crate) time_shift: f32,
    pub(crate) looping: bool,
    pub(crate) response_mask: u32,
    /// A bit for each timeline unit that it listens to.
    units: u32,
}

impl Default for ControllerSettings {
    fn default() -> Self {
        Self {
            animation: None,
            channels: Channels::ALL,
            time_scale: 1.0,
            time_offset: 0.0,
            time_shift: 0.0,
            looping: false,
            response_mask: u32::MAX,
            units: 1,
        }
    }
}

impl ControllerSettings {
    /// What is added to the scaled time.
    pub(crate) fn offset(&self) -> f32 {
        self.time_shift * self.time_scale + self.time_offset
    }

    pub(crate) fn units(&self) -> impl Iterator<Item = u8> {
        (0..Register::TIMELINE_UNITS).filter(|unit| self.units >> unit & 1 != 0)
    }

    fn declare(node: &mut Declaration<Self>) {
        node.attribute("controller.animationResourceId", field!(animation), "The animation that drives the node.");
        node.attribute("controller.animationKeys", field!(channels), "The tracks that it applies.");
        node.attribute("controller.timeScale", field!(time_scale), "Its speed.");
        node.attribute("controller.timeOffset", field!(time_offset), "Seconds added after scaling the time.");
        node.attribute("controller.timeShift", field!(time_shift), "Seconds added before scaling the time.");
        node.attribute("controller.looping", field!(looping), "Wraps the time into the clip, which otherwise holds.");
        node.attribute("controller.responseGroupMask", field!(response_mask), "It follows timelines that share a bit.")
            .bit_mask();
        let units = Field::new(
            |node: &Self| node.units().collect::<Vec<_>>(),
            |node, units| node.units = units.iter().fold(0, |bits, &unit| bits | 1u32.unbounded_shl(unit.into())),
        );
        node.attribute("controller.timelineUnits", units, "It follows the lowest of these units that has a timeline.")
            .range(0..=i64::from(Register::TIMELINE_UNITS) - 1);
        node.unsupported("controller", "AnimationTimeController");
        node.unsupported("controller.normalizeBlendFactors", "no");
        node.ignore(&["controller.rotationBlendReference", "controller.rotationBlendDirection"]);
    }
}

/// A list of channel names, `NONE` and `ALL`.
impl AttributeValue for Channels {
    fn kind() -> ValueKind {
        static NAMES: std::sync::LazyLock<Vec<&str>> =
            std::sync::LazyLock::new(|| Channel::ALL.iter().map(|one| one.name()).chain(["NONE", "ALL"]).collect());
        ValueKind::List(Box::new(ValueKind::Keyword(&NAMES)))
    }

    fn into_value(self) -> Value {
        let names = if self == Self::ALL { vec!["ALL"] } else { self.iter().map(Channel::name).collect() };
        Value::List(names.into_iter().map(Value::Keyword).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::List(names) = value else { return None };
        let is_named = |word| names.contains(&Value::Keyword(word));
        let chosen = Channel::ALL.iter().filter(|channel| is_named("ALL") || is_named(channel.name()));
        Some(chosen.fold(Self::NONE, |all, &one| all | Channels::from(one)))
    }
}
