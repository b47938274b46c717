//! Rectangles that show a part of a texture: given by attributes or by an atlas, whole or as nine patches.

mod patches;
mod plain;
mod sequence;

use glam::Vec2;
use kulisse_resource::render::Region;
pub use patches::{NinePatchPlaneGeometry, NinePatchPlaneSequenceGeometry};
pub use plain::PlaneGeometry;
pub use sequence::PlaneSequenceGeometry;

use crate::node::{Drawable, Effects};

/// A rectangle, before the node's scale factors.
#[derive(Clone, Copy)]
struct Tile {
    /// The plane with the node's scale factors and slots.
    base: Drawable,
    center: Vec2,
    size: Vec2,
    region: Region,
    /// One unit of the given texture coordinates, as a share of the texture.
    texel: Vec2,
}

impl Tile {
    #[inline]
    fn draw(&self, effects: &mut Effects) {
        let mut plane = self.base;
        plane.offset = self.base.scale * self.center.extend(0.0);
        plane.scale *= self.size.extend(1.0);
        plane.region = self.region;
        effects.draw(plane);
    }
}

/// A reference size of 0 is not given.
fn divisor(texture_size: Vec2) -> Vec2 {
    Vec2::select(texture_size.cmpeq(Vec2::ZERO), Vec2::ONE, texture_size)
}
