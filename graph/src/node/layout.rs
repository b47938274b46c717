//! How nodes are moved by what is around them: rows, anchors, and other nodes that they track.

use glam::{Vec2, Vec3};

use super::{Declaration, Field};
use crate::{NodeId, field};

/// An end or the middle of one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(clippy::exhaustive_enums, reason = "two edges and the middle")]
pub enum Align {
    /// Left, bottom or back.
    Low,
    /// The middle.
    #[default]
    Center,
    /// Right, top or front.
    High,
}

impl Align {
    /// How far along the axis it lies, from 0 to 1.
    pub fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

/// One of the axes of a node's space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::exhaustive_enums, reason = "space has three dimensions")]
pub enum Axis {
    /// To the right.
    X,
    /// Up.
    Y,
    /// To the front.
    Z,
}

/// Boxes side by side along one axis, in a container.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// What the children are lined up along. Without one they are only aligned.
    pub axis: Option<Axis>,
    /// Whether the first child has the highest coordinate.
    pub is_descending: bool,
    /// The gap between neighbours.
    pub spacing: f32,
    /// The margin inside the container, on both sides of each axis.
    pub padding: Vec3,
    /// Where the children lie in the container. An axis that has none, and is not the row's, is left alone.
    pub objects: [Option<Align>; 3],
    /// The part of the container that lies at the node's origin.
    pub pivot: [Align; 3],
    /// The container is no smaller than this.
    pub least_size: Vec3,
    /// It is no larger than this, on the axes that are not 0.
    pub most_size: Vec3,
}

/// Other nodes that a node aims at or follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tracking {
    /// Its -Z points at this node, with its Y as near to the world's as may be.
    pub look_at: Option<NodeId>,
    /// It stands at this node, plus its own translation along the world's axes.
    pub follow: Option<NodeId>,
    /// The seconds in which it makes up all but 1/e of a lag; 0 has none.
    pub damping: f32,
}

impl Tracking {
    /// The attributes, for [`Declaration::include`].
    pub fn declare(tracking: &mut Declaration<Self>) {
        tracking.attribute("lookAtId", field!(look_at), "A node to aim at, in place of its own rotation.");
        tracking.attribute("followId", field!(follow), "A node to follow; its own position becomes the offset.");
        tracking.attribute("damping", field!(damping), "Seconds by which aiming and following lag.").at_least(0.0);
    }
}

kulisse_resource::keywords! {
    /// Row by row, from the bottom left.
    pub(crate) enum Anchor {
        BottomLeft = "BOTTOM_LEFT",
        Bottom = "BOTTOM",
        BottomRight = "BOTTOM_RIGHT",
        Left = "LEFT",
        Center = "CENTER",
        Right = "RIGHT",
        TopLeft = "TOP_LEFT",
        Top = "TOP",
        TopRight = "TOP_RIGHT",
    }
}

/// Where in its overlay a node lies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Anchoring {
    pub(crate) anchor: Option<Anchor>,
    pub(crate) margin: Vec2,
}

impl Anchoring {
    /// From 0 to 1 across and up.
    pub(crate) fn shares(&self) -> Vec2 {
        let place = self.anchor.unwrap_or(Anchor::Center) as u8;
        Vec2::new((place % 3).into(), (place / 3).into()) / 2.0
    }

    pub(super) fn declare(node: &mut Declaration<Self>) {
        node.attribute("anchor", field!(anchor), "In an `Overlay`: the place on the screen that its box moves to.");
        let both = Field::new(|node: &Self| node.margin.x, |node, margin| node.margin = Vec2::splat(margin));
        node.attribute("margin", both, "The gap between its box and the edges that it is anchored to.");
        node.attribute("marginX", field!(margin.x), "That gap at the left or right edge alone.");
        node.attribute("marginY", field!(margin.y), "That gap at the top or bottom edge alone.");
    }
}
