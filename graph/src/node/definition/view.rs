//! Areas of the target.

use glam::UVec2;
use kulisse_resource::render::{Rect, TARGET_COLORS};

use crate::NodeId;

kulisse_resource::keywords! {
    /// What a left or right edge is measured from.
    #[allow(clippy::exhaustive_enums, reason = "two edges and the middle")]
    pub enum HorizontalAnchor {
        Left = "LEFT",
        Center = "CENTER",
        Right = "RIGHT",
    }

    /// What a top or bottom edge is measured from.
    #[allow(clippy::exhaustive_enums, reason = "two edges and the middle")]
    pub enum VerticalAnchor {
        Top = "TOP",
        Center = "CENTER",
        Bottom = "BOTTOM",
    }
}

/// The nodes whose textures a view draws into. Any that has another size than the first is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameBuffer {
    /// By a program's outputs.
    pub colors: [Option<NodeId>; TARGET_COLORS],
    /// For the depth.
    pub depth: Option<NodeId>,
    /// Whether it keeps a depth buffer of its own where it has no such texture.
    pub has_depth: bool,
}

impl FrameBuffer {
    pub(crate) fn textures(&self) -> impl Iterator<Item = NodeId> + use<> {
        self.colors.into_iter().chain([self.depth]).flatten()
    }
}

/// The part of the target that some cameras may draw on. Each edge is an anchor and pixels to the right or down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Higher is drawn later.
    pub depth_order: i32,
    /// The node that defines what it draws into, before all views of the window.
    pub frame_buffer: Option<NodeId>,
    /// The left edge.
    pub left: (HorizontalAnchor, i32),
    /// The right edge.
    pub right: (HorizontalAnchor, i32),
    /// The top edge.
    pub top: (VerticalAnchor, i32),
    /// The bottom edge.
    pub bottom: (VerticalAnchor, i32),
}

impl Default for View {
    fn default() -> Self {
        Self {
            depth_order: 0,
            frame_buffer: None,
            left: (HorizontalAnchor::Left, 0),
            right: (HorizontalAnchor::Right, 0),
            top: (VerticalAnchor::Top, 0),
            bottom: (VerticalAnchor::Bottom, 0),
        }
    }
}

impl View {
    /// The pixels that the view covers of a target of `size`.
    pub(crate) fn area(&self, size: UVec2) -> Rect {
        // An anchor's discriminant counts halves of the target.
        let edge = |halves: u32, offset, length: u32| {
            let anchor = u64::from(length) * u64::from(halves) / 2;
            (anchor as u32).saturating_add_signed(offset).min(length)
        };
        let x = |(anchor, offset): (HorizontalAnchor, i32)| edge(anchor as u32, offset, size.x);
        let y = |(anchor, offset): (VerticalAnchor, i32)| edge(anchor as u32, offset, size.y);
        let origin = UVec2::new(x(self.left), y(self.top));
        Rect { origin, size: UVec2::new(x(self.right), y(self.bottom)).saturating_sub(origin) }
    }
}
