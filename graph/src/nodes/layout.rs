//! Nodes that line up others, and the box that stands in for one.

use glam::Vec3;
use kulisse_resource::Bounds;

use super::alignment::{Across, Outward, Upward};
use crate::field;
use crate::node::{Axis, Declaration, Effects, Node, Row};

kulisse_resource::keywords! {
    enum Along {
        X = "X",
        Y = "Y",
        Z = "Z",
        None = "NONE",
    }

    enum Order {
        Ascending = "ASCENDING",
        Descending = "DESCENDING",
    }
}

/// Lines up its children along one axis.
pub struct Aligner {
    /// What the other fields do not give.
    row: Row,
    axis: Along,
    order: Order,
    objects: (Option<Across>, Option<Upward>, Option<Outward>),
    pivot: (Across, Upward, Outward),
}

impl Default for Aligner {
    fn default() -> Self {
        let pivot = (Across::Center, Upward::Center, Outward::Center);
        Self { row: Row::default(), axis: Along::X, order: Order::Ascending, objects: (None, None, None), pivot }
    }
}

impl Node for Aligner {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.attribute("axis", field!(axis), "What the children are lined up along.");
        node.attribute("order", field!(order), "Whether coordinates rise from child to child. Y points up.");
        node.attribute("spacing", field!(row.spacing), "The gap between neighbours.");
        macro_rules! per_axis {
            ($stem:literal, [$($x:tt)+], [$($y:tt)+], [$($z:tt)+], $meaning:literal) => {
                node.attribute(concat!($stem, "X"), field!($($x)+), $meaning);
                node.attribute(concat!($stem, "Y"), field!($($y)+), "The same along Y.");
                node.attribute(concat!($stem, "Z"), field!($($z)+), "The same along Z.");
            };
            ($stem:literal, $vector:ident, $meaning:literal) => {
                per_axis!($stem, [row.$vector.x], [row.$vector.y], [row.$vector.z], $meaning)
            };
        }
        per_axis!("padding", padding, "The margin on both sides inside the container.");
        per_axis!("objectAlignment", [objects.0], [objects.1], [objects.2], "Where children lie in the container.");
        per_axis!("containerAlignment", [pivot.0], [pivot.1], [pivot.2], "The container's edge that lies at the node.");
        per_axis!("minContainerSize", least_size, "The container is no smaller.");
        per_axis!("maxContainerSize", most_size, "The container is no larger; 0 is no limit.");
    }

    fn resolve(&self, effects: &mut Effects) {
        let (mut row, (x, y, z)) = (self.row, self.objects);
        row.axis = match self.axis {
            Along::X => Some(Axis::X),
            Along::Y => Some(Axis::Y),
            Along::Z => Some(Axis::Z),
            Along::None => None,
        };
        row.is_descending = self.order == Order::Descending;
        row.objects = [x.map(Into::into), y.map(Into::into), z.map(Into::into)];
        row.pivot = [self.pivot.0.into(), self.pivot.1.into(), self.pivot.2.into()];
        effects.line_up(row);
    }
}

/// Gives its subtree a least or an exact size in layout.
#[derive(Default)]
pub struct BoundingBox {
    size: Vec3,
    min: Vec3,
    max: Vec3,
    clamps: bool,
}

impl Node for BoundingBox {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.attribute("sizeX", field!(size.x), "The width of a box around the origin.").at_least(0.0);
        node.attribute("sizeY", field!(size.y), "Its height.").at_least(0.0);
        node.attribute("sizeZ", field!(size.z), "Its depth.").at_least(0.0);
        node.attribute("minX", field!(min.x), "Added to the box's left edge.");
        node.attribute("minY", field!(min.y), "Added to its bottom.");
        node.attribute("minZ", field!(min.z), "Added to its back.");
        node.attribute("maxX", field!(max.x), "Added to its right edge.");
        node.attribute("maxY", field!(max.y), "Added to its top.");
        node.attribute("maxZ", field!(max.z), "Added to its front.");
        node.attribute("enableClamping", field!(clamps), "The box counts alone, however large the children are.");
    }

    fn resolve(&self, effects: &mut Effects) {
        let (low, high) = (self.min - self.size / 2.0, self.max + self.size / 2.0);
        let bounds = Bounds { min: low.min(high), max: low.max(high) };
        if self.clamps { effects.occupy_only(bounds) } else { effects.occupy(bounds) }
    }
}
