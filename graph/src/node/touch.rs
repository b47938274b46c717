//! Areas that catch the pointer.

use glam::Vec3;
use kulisse_resource::{Handle, Mesh};

/// What the pointer is doing to a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointerState {
    /// Nothing.
    #[default]
    Up,
    /// It is over the node, and not held down.
    Hover,
    /// It was pressed on the node, and is held down over it.
    Down,
}

/// The outline of a [`TouchArea`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outline {
    /// A square of side 1 around the origin in XY.
    Rectangle,
    /// The disc within that square.
    Ellipse,
    /// The triangles of a mesh.
    Mesh(Handle<Mesh>),
}

/// A part of a node's space that catches the pointer, as the camera in slot 0 sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TouchArea {
    /// Its outline.
    pub outline: Outline,
    /// Sizes the outline.
    pub scale: Vec3,
    /// If not, it still keeps clicks from what lies behind it, but has no events.
    pub is_enabled: bool,
}

impl TouchArea {
    /// An enabled area.
    pub fn new(outline: Outline, scale: Vec3) -> Self {
        Self { outline, scale, is_enabled: true }
    }
}
