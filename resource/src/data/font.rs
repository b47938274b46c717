//! Fonts: glyphs as parts of an image, or as outlines.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::vfs::Bytes;
use crate::{Area, ResourceType};

/// A font of either kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Font {
    /// Rectangles in a glyph image, which is a resource of its own.
    Bitmap(BitmapFont),
    /// TrueType or OpenType.
    Outline(OutlineFont),
}

impl Font {
    /// The measures of its lines.
    pub fn metrics(&self) -> &FontMetrics {
        match self {
            Self::Bitmap(font) => &font.metrics,
            Self::Outline(font) => &font.metrics,
        }
    }
}

impl ResourceType for Font {
    const KIND: &'static str = "font";
}

/// The measures of a font, in the units of its glyphs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FontMetrics {
    /// The em. A vendor's font has its scale here.
    pub size: f32,
    /// From one base line to the next, without the leading.
    pub line_height: f32,
    /// From the top of a line down to its base line.
    pub base_line: f32,
    /// How far glyphs reach above the base line.
    pub ascent: f32,
    /// How far they reach below it.
    pub descent: f32,
    /// Extra room between glyphs.
    pub spacing: f32,
    /// Extra room between lines.
    pub leading: f32,
    /// The advance of a space.
    pub space_width: f32,
    /// The advance of the widest digit.
    pub digit_width: f32,
    /// Moves every glyph.
    pub offset: Vec2,
}

/// One character of a [`BitmapFont`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// The quad, from the pen's place on the base line, Y up: left, bottom, right, top.
    pub coords: Area,
    /// Its part of the glyph image, from 0 to 1 and Y down: left, top, right, bottom.
    pub tex_coords: Area,
    /// How far the pen moves on.
    pub advance: f32,
}

impl Glyph {
    /// A glyph with these fields.
    pub const fn new(coords: Area, tex_coords: Area, advance: f32) -> Self {
        Self { coords, tex_coords, advance }
    }
}

/// Where each character lies in a glyph image, and how characters line up. It holds no pixels.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BitmapFont {
    /// The measures of its lines.
    pub metrics: FontMetrics,
    /// The characters that it has.
    pub glyphs: BTreeMap<char, Glyph>,
    /// What is added to the advance of the left character where the right one follows.
    pub kerning: BTreeMap<(char, char), f32>,
}

impl BitmapFont {
    /// How far the pen moves over one line of text. A character that the font lacks is as wide as a space.
    pub fn width_of(&self, line: &str) -> f32 {
        let advance = |character| self.glyphs.get(&character).map_or(self.metrics.space_width, |glyph| glyph.advance);
        let gap = |pair| self.metrics.spacing + self.kerning.get(&pair).copied().unwrap_or_default();
        line.chars().map(advance).chain(line.chars().zip(line.chars().skip(1)).map(gap)).sum()
    }
}

/// A TrueType or OpenType file. Of a collection, the first font counts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutlineFont {
    /// The file.
    pub bytes: Bytes,
    /// The name of its family; empty if it has none.
    pub family: String,
    /// The measures of its lines, in the font's own units.
    pub metrics: FontMetrics,
    /// The number of its glyphs.
    pub glyph_count: u32,
}

impl OutlineFont {
    /// A font with these fields.
    pub fn new(bytes: Bytes, family: String, metrics: FontMetrics, glyph_count: u32) -> Self {
        Self { bytes, family, metrics, glyph_count }
    }
}
