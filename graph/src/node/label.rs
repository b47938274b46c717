//! Text that a node draws.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use kulisse_resource::{Color, Font, Handle};

use super::{Align, Slots};

/// The font of a [`Label`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Typeface {
    /// The embedded font, which has Latin, Greek and Cyrillic.
    #[default]
    Regular,
    /// Its bold form.
    Bold,
    /// A font of the library. A bitmap font needs its glyph image as the current texture.
    Resource(Handle<Font>),
}

impl Typeface {
    /// The TrueType file of an embedded font. That of a resource is the regular one.
    #[cfg(feature = "text")]
    pub fn embedded_file(self) -> &'static [u8] {
        static REGULAR: &[u8] = include_bytes!("../../fonts/NotoSans-Regular.ttf");
        static BOLD: &[u8] = include_bytes!("../../fonts/NotoSans-Bold.ttf");
        if self == Self::Bold { BOLD } else { REGULAR }
    }

    pub(crate) fn resource(self) -> Option<Handle<Font>> {
        if let Self::Resource(handle) = self { Some(handle) } else { None }
    }
}

/// Lines of text in XY, facing +Z, within a container.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// A line feed starts a new line.
    pub text: Arc<str>,
    /// Its font.
    pub font: Typeface,
    /// The em, in the node's units. With 0 a bitmap font has its own, and any other 16.
    pub size: f32,
    /// Multiplies the colour that the program gives.
    pub color: Color,
    /// Where each line lies in the container's width, and all of them in its height.
    pub alignment: [Align; 2],
    /// Puts the first base line at the node's origin, in place of any vertical alignment.
    pub stands_on_base_line: bool,
    /// The container. On an axis that is 0 it is as large as the text.
    pub container: Vec2,
    /// The part of the container that lies at the node's origin. By default that is the middle, or the text's own
    /// alignment on an axis where the container is 0.
    pub pivot: [Option<Align>; 2],
    /// Breaks lines that are wider than the container.
    pub wraps: bool,
    /// Extra room between glyphs.
    pub spacing: f32,
    /// Extra room between lines.
    pub leading: f32,
    /// Sizes all of it. The node's children do not inherit that.
    pub scale: Vec3,
    /// Where it looks for its state.
    pub slots: Slots,
    /// See [`Drawable::casts_shadows`](super::Drawable::casts_shadows).
    pub casts_shadows: bool,
}

impl Label {
    /// White text in the embedded font, centred on the node.
    pub fn new(text: impl Into<Arc<str>>) -> Self {
        Self {
            text: text.into(),
            font: Typeface::Regular,
            size: 0.0,
            color: Color::WHITE,
            alignment: [Align::Center; 2],
            stands_on_base_line: false,
            container: Vec2::ZERO,
            pivot: [None; 2],
            wraps: false,
            spacing: 0.0,
            leading: 0.0,
            scale: Vec3::ONE,
            slots: Slots::default(),
            casts_shadows: true,
        }
    }
}
