//! Numbered parts of an image.

use glam::{UVec2, Vec2};

use crate::ResourceType;

/// A range along X and one along Y. An end may lie before its start, which mirrors.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(clippy::exhaustive_structs, reason = "two corners say it all")]
pub struct Area {
    /// X1 and Y1.
    pub start: Vec2,
    /// X2 and Y2.
    pub end: Vec2,
}

impl Area {
    /// The area from X1, Y1 to X2, Y2.
    pub const fn new([x1, y1, x2, y2]: [f32; 4]) -> Self {
        Self { start: Vec2::new(x1, y1), end: Vec2::new(x2, y2) }
    }
}

/// One part of an [`Atlas`]: a quad, and the texels that it shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasRectangle {
    /// The quad. Default: one unit across, and centred.
    pub coords: Area,
    /// The texels, from the image's top left, in the units of the reference size. Default: 0 to 1.
    pub tex_coords: Area,
    /// What code may find it by.
    pub name: Option<String>,
    /// The reference size; 0 on an axis that leaves it to the atlas.
    pub texture_size: UVec2,
    /// The material slot to draw with, instead of the node's.
    pub material_slot: Option<u32>,
    /// The same for parameters.
    pub parameters_slot: Option<u32>,
    /// The same for textures.
    pub texture_slot: Option<u32>,
}

impl Default for AtlasRectangle {
    fn default() -> Self {
        Self {
            coords: Area::new([-0.5, -0.5, 0.5, 0.5]),
            tex_coords: Area::new([0.0, 0.0, 1.0, 1.0]),
            name: None,
            texture_size: UVec2::ZERO,
            material_slot: None,
            parameters_slot: None,
            texture_slot: None,
        }
    }
}

/// Rectangles, numbered from 0. It holds no pixels.
///
/// ```
/// # use kulisse_resource::{Area, Atlas, AtlasRectangle, glam::{UVec2, Vec2}};
/// let mut door = AtlasRectangle::default();
/// door.tex_coords = Area::new([32.0, 0.0, 64.0, 32.0]);
/// let atlas = Atlas::new(vec![door], UVec2::new(128, 0));
/// assert_eq!(atlas.normalized_tex_coords(0, Vec2::splat(64.0)), Some(Area::new([0.25, 0.0, 0.5, 0.5])));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Atlas {
    rectangles: Vec<AtlasRectangle>,
    texture_size: UVec2,
}

impl Atlas {
    /// `texture_size` is the reference size; 0 on an axis that leaves it to the user of the atlas.
    pub fn new(rectangles: Vec<AtlasRectangle>, texture_size: UVec2) -> Self {
        Self { rectangles, texture_size }
    }

    /// The rectangles, in order.
    pub fn rectangles(&self) -> &[AtlasRectangle] {
        &self.rectangles
    }

    /// The reference size.
    pub fn texture_size(&self) -> UVec2 {
        self.texture_size
    }

    /// The number of the first rectangle with this name.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.rectangles.iter().position(|rectangle| rectangle.name.as_deref() == Some(name))
    }

    /// What a rectangle's texture coordinates are divided by: its reference size, or the atlas's, or else `fallback`.
    pub fn reference_size(&self, rectangle: &AtlasRectangle, fallback: Vec2) -> Vec2 {
        let sizes = [fallback, self.texture_size.as_vec2(), rectangle.texture_size.as_vec2()];
        sizes.into_iter().fold(Vec2::ONE, |outer, inner| Vec2::select(inner.cmpgt(Vec2::ZERO), inner, outer))
    }

    /// A rectangle's texture coordinates, divided by its [reference size](Self::reference_size).
    pub fn normalized_tex_coords(&self, index: usize, fallback: Vec2) -> Option<Area> {
        let rectangle = self.rectangles.get(index)?;
        let size = self.reference_size(rectangle, fallback);
        Some(Area { start: rectangle.tex_coords.start / size, end: rectangle.tex_coords.end / size })
    }
}

impl ResourceType for Atlas {
    const KIND: &'static str = "atlas";
}
