//! The plane whose part of the texture is given by attributes.

use glam::Vec2;
use kulisse_resource::render::Region;

use super::super::alignment::{Across, Upward};
use super::super::geometry::Body;
use super::{Tile, divisor};
use crate::field;
use crate::node::{Align, Declaration, Effects, Node, Shape};

/// A rectangle in XY that faces +Z.
#[derive(Clone)]
pub struct PlaneGeometry {
    body: Body,
    /// The width and height before scaling.
    pub frame_size: Vec2,
    /// The top left and the bottom right corner.
    texture_corners: [Vec2; 2],
    texture_size: Vec2,
    pivot: (Across, Upward),
}

impl Default for PlaneGeometry {
    fn default() -> Self {
        Self {
            body: Body::default(),
            frame_size: Vec2::ONE,
            texture_corners: [Vec2::ZERO, Vec2::ONE],
            texture_size: Vec2::ONE,
            pivot: (Across::Center, Upward::Center),
        }
    }
}

impl Node for PlaneGeometry {
    fn declare(node: &mut Declaration<Self>) {
        const PIVOT: &str = "The edge that lies at the node's position.";
        node.transform();
        node.include(field!(body), Body::declare);
        node.attribute("frameSizeX", field!(frame_size.x), "The width before scaling.");
        node.attribute("frameSizeY", field!(frame_size.y), "The height before scaling.");
        node.attribute("texCoordX1", field!(texture_corners[0].x), "The texture coordinate at the left edge.");
        node.attribute("texCoordY1", field!(texture_corners[0].y), "That at the top edge; 0 is the image's top.");
        node.attribute("texCoordX2", field!(texture_corners[1].x), "That at the right edge.");
        node.attribute("texCoordY2", field!(texture_corners[1].y), "That at the bottom edge.");
        node.attribute("textureSizeX", field!(texture_size.x), "Divides the X coordinates, so they can be pixels.");
        node.attribute("textureSizeY", field!(texture_size.y), "Divides the Y coordinates, so they can be pixels.");
        node.attribute("containerAlignmentX", field!(pivot.0), PIVOT);
        node.attribute("containerAlignmentY", field!(pivot.1), PIVOT);
    }

    fn resolve(&self, effects: &mut Effects) {
        self.tile().draw(effects);
    }
}

impl PlaneGeometry {
    pub(super) fn tile(&self) -> Tile {
        let divisor = divisor(self.texture_size);
        let [first, second] = self.texture_corners.map(|corner| corner / divisor);
        let pivot = Vec2::new(Align::from(self.pivot.0).share(), Align::from(self.pivot.1).share());
        Tile {
            base: self.body.drawable(Shape::Plane),
            center: self.frame_size * (0.5 - pivot),
            size: self.frame_size,
            region: Region { offset: first, size: second - first },
            texel: divisor.recip(),
        }
    }
}
