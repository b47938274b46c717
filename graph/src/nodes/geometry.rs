//! Planes and cubes.

use glam::{Vec2, Vec3};
use kulisse_resource::render::Region;

use crate::field;
use crate::node::{Declaration, Drawable, Effects, Node, Scaling, Shape, Slots};

kulisse_resource::keywords! {
    enum HorizontalAlignment {
        Left = "LEFT",
        Center = "CENTER",
        Right = "RIGHT",
        Negative = "NEGATIVE",
        Positive = "POSITIVE",
    }

    enum VerticalAlignment {
        Bottom = "BOTTOM",
        Center = "CENTER",
        Top = "TOP",
        Negative = "NEGATIVE",
        Positive = "POSITIVE",
    }
}

/// Where the centre lies, in sizes from the node, for each alignment in the order of its declaration.
const CENTER_OFFSETS: [f32; 5] = [0.5, 0.0, -0.5, 0.5, -0.5];

/// Both shapes always have normals, and no program reads the rest.
const VERTEX_ATTRIBUTES: &[&str] = &["hasNormal", "hasTangent", "hasBinormal", "hasColor"];

pub(super) struct PlaneGeometry {
    scaling: Scaling,
    slots: Slots,
    frame_size: Vec2,
    /// The top left and the bottom right corner.
    texture_corners: [Vec2; 2],
    texture_size: Vec2,
    alignment_x: HorizontalAlignment,
    alignment_y: VerticalAlignment,
}

impl Default for PlaneGeometry {
    fn default() -> Self {
        Self {
            scaling: Scaling::default(),
            slots: Slots::default(),
            frame_size: Vec2::ONE,
            texture_corners: [Vec2::ZERO, Vec2::ONE],
            texture_size: Vec2::ONE,
            alignment_x: HorizontalAlignment::Center,
            alignment_y: VerticalAlignment::Center,
        }
    }
}

impl Node for PlaneGeometry {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.include(field!(scaling), Scaling::declare);
        node.include(field!(slots), Slots::declare);
        node.attribute("frameSizeX", field!(frame_size.x), "The width before scaling.");
        node.attribute("frameSizeY", field!(frame_size.y), "The height before scaling.");
        node.attribute("texCoordX1", field!(texture_corners[0].x), "The texture coordinate at the left edge.");
        node.attribute("texCoordY1", field!(texture_corners[0].y), "That at the top edge; 0 is the image's top.");
        node.attribute("texCoordX2", field!(texture_corners[1].x), "That at the right edge.");
        node.attribute("texCoordY2", field!(texture_corners[1].y), "That at the bottom edge.");
        node.attribute(
            "textureSizeX",
            field!(texture_size.x),
            "Divides the X coordinates, so that they can be pixels.",
        );
        node.attribute(
            "textureSizeY",
            field!(texture_size.y),
            "Divides the Y coordinates, so that they can be pixels.",
        );
        node.attribute("containerAlignmentX", field!(alignment_x), "The edge that lies at the node's position.");
        node.attribute("containerAlignmentY", field!(alignment_y), "The edge that lies at the node's position.");
        node.ignore(VERTEX_ATTRIBUTES);
    }

    fn resolve(&self, effects: &mut Effects) {
        let divisor = Vec2::select(self.texture_size.cmpeq(Vec2::ZERO), Vec2::ONE, self.texture_size);
        let [first, second] = self.texture_corners.map(|corner| corner / divisor);
        let center =
            Vec3::new(CENTER_OFFSETS[self.alignment_x as usize], CENTER_OFFSETS[self.alignment_y as usize], 0.0);

        let mut plane = Drawable::new(Shape::Plane);
        plane.scale = self.scaling.0 * self.frame_size.extend(1.0);
        plane.offset = plane.scale * center;
        plane.region = Region { offset: first, size: second - first };
        plane.slots = self.slots;
        effects.draw(plane);
    }
}

#[derive(Default)]
pub(super) struct CubeGeometry {
    scaling: Scaling,
    slots: Slots,
}

impl Node for CubeGeometry {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.include(field!(scaling), Scaling::declare);
        node.include(field!(slots), Slots::declare);
        node.ignore(VERTEX_ATTRIBUTES);
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut cube = Drawable::new(Shape::Cube);
        (cube.scale, cube.slots) = (self.scaling.0, self.slots);
        effects.draw(cube);
    }
}
