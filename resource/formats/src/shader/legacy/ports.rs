//! The locations of attributes and varyings.

use kulisse_resource::shader::{Port, ROW_LOCATION, VertexAttribute};

pub(super) const COLORS: u32 = Port::COLORS;
pub(super) const COORDINATES: u32 = Port::COORDINATES;
pub(super) const FOG: u32 = Port::FOG;
/// The sets of texture coordinates, and the colours of a target.
pub(super) const SETS: u32 = 8;
const LOCATIONS: u32 = 32;

/// A name in capitals, and the number that it ends with, or else 0.
pub(super) fn split_number(name: &str) -> (String, u32) {
    let stem = name.trim_end_matches(|sign: char| sign.is_ascii_digit());
    (stem.to_ascii_uppercase(), name[stem.len()..].parse::<u16>().map_or(0, u32::from))
}

/// What a semantic or a name in capitals stands for.
pub(super) fn attribute(stem: &str, number: u32) -> Option<VertexAttribute> {
    Some(match (stem, number) {
        ("POSITION" | "POS" | "VERTEX" | "SV_POSITION", 0) => VertexAttribute::Position,
        ("NORMAL", 0) => VertexAttribute::Normal,
        ("COLOR" | "COLOUR" | "DIFFUSE", 0) => VertexAttribute::Color,
        ("COLOR" | "COLOUR", 1) | ("SECONDARYCOLOR" | "SECONDARYCOLOUR" | "SPECULAR", 0) => {
            VertexAttribute::SecondColor
        }
        ("TANGENT", 0) => VertexAttribute::Tangent,
        ("BINORMAL" | "BITANGENT", 0) => VertexAttribute::Binormal,
        ("BLENDINDICES" | "BONEINDICES", 0) => VertexAttribute::Bones,
        ("BLENDWEIGHT" | "BLENDWEIGHTS" | "BONEWEIGHTS", 0) => VertexAttribute::Weights,
        ("TEXCOORD" | "TEXTURECOORD" | "MULTITEXCOORD" | "UV", 0..SETS) => VertexAttribute::Coordinates(number as u8),
        _ => return None,
    })
}

/// The same for the name of a variable, which may begin with `a`, `in` or `gl`.
pub(super) fn attribute_named(name: &str) -> Option<VertexAttribute> {
    let (stem, number) = split_number(&name.replace('_', ""));
    ["", "A", "AVERTEX", "IN", "GL"].iter().find_map(|prefix| attribute(stem.strip_prefix(prefix)?, number))
}

/// The locations of varyings that are taken.
pub(super) struct Locations(u64);

impl Locations {
    pub(super) fn new() -> Self {
        Self(1 << ROW_LOCATION)
    }

    pub(super) fn take(&mut self, first: u32, count: u32) {
        (first..first.saturating_add(count).min(LOCATIONS)).for_each(|location| self.0 |= 1 << location);
    }

    /// Room for a varying that is linked by its name; where possible, at locations that have no meaning.
    pub(super) fn find(&mut self, count: u32) -> Option<u32> {
        let mut order = (FOG + 1..ROW_LOCATION).chain((0..=FOG).rev()).chain(ROW_LOCATION..LOCATIONS);
        let is_free = |location: u32| location < LOCATIONS && self.0 & (1 << location) == 0;
        let first = order.find(|&first| (first..first.saturating_add(count)).all(is_free))?;
        self.take(first, count);
        Some(first)
    }
}
