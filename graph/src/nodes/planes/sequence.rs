//! The sprite: a plane that shows one rectangle of an atlas.

use std::sync::Arc;

use glam::Vec2;
use kulisse_animation::Channel;
use kulisse_resource::render::Region;
use kulisse_resource::{Atlas, Code, Diagnostic, Handle, Library};

use super::super::alignment::{Across, Upward};
use super::super::geometry::Body;
use super::{Tile, divisor};
use crate::field;
use crate::node::{Align, Declaration, Effects, Node, Shape};

/// A sprite: a plane that takes its corners and its part of the texture from an atlas.
#[derive(Clone)]
pub struct PlaneSequenceGeometry {
    body: Body,
    atlas: Option<Handle<Atlas>>,
    index: i32,
    name: Option<Arc<str>>,
    texture_size: Vec2,
    pivot: (Option<Across>, Option<Upward>),
    border: Vec2,
}

impl Default for PlaneSequenceGeometry {
    fn default() -> Self {
        let (body, texture_size) = (Body::default(), Vec2::ONE);
        Self { body, atlas: None, index: 0, name: None, texture_size, pivot: (None, None), border: Vec2::ZERO }
    }
}

impl Node for PlaneSequenceGeometry {
    fn declare(node: &mut Declaration<Self>) {
        const PIVOT: &str = "The edge that lies at the node's position; by default the atlas decides.";
        const REFERENCE: &str = "Divides the texture coordinates, unless the atlas has a size.";
        node.transform();
        node.include(field!(body), Body::declare);
        node.attribute("atlasResourceId", field!(atlas), "Its rectangles.").required();
        node.attribute("index", field!(index), "The one that it shows; out of range, none.").driven_by(Channel::Index);
        node.attribute("rectangleName", field!(name), "That rectangle, by its name. It wins over `index`.");
        node.attribute("textureSizeX", field!(texture_size.x), REFERENCE);
        node.attribute("textureSizeY", field!(texture_size.y), REFERENCE);
        node.attribute("containerAlignmentX", field!(pivot.0), PIVOT);
        node.attribute("containerAlignmentY", field!(pivot.1), PIVOT);
        node.attribute("borderX", field!(border.x), "The gap between that edge and the node's position.");
        node.attribute("borderY", field!(border.y), "The gap between that edge and the node's position.");
    }

    fn resolve(&self, effects: &mut Effects) {
        if let Some(tile) = self.tile([None; 2], effects) {
            tile.draw(effects);
        }
    }

    fn check(&self, library: &Library) -> Option<Diagnostic> {
        let (atlas, name) = (library.get(self.atlas?)?, self.name.as_deref()?);
        let names = atlas.rectangles().iter().filter_map(|rectangle| rectangle.name.as_deref());
        let message = || format!("the atlas has no rectangle `{name}`, so nothing is drawn");
        atlas.index_of(name).is_none().then(|| Diagnostic::warning(Code::BAD_VALUE, message()).suggesting(name, names))
    }
}

impl PlaneSequenceGeometry {
    /// The number of the rectangle that it shows, unless that is chosen by name.
    pub fn index(&self) -> Option<i32> {
        self.name.is_none().then_some(self.index)
    }

    /// Shows the rectangle with this number.
    pub fn set_index(&mut self, index: i32) {
        (self.index, self.name) = (index, None);
    }

    /// Shows the rectangle with this name.
    pub fn set_rectangle_name(&mut self, name: impl Into<Arc<str>>) {
        self.name = Some(name.into());
    }

    /// `frame_size` replaces the rectangle's.
    pub(super) fn tile(&self, frame_size: [Option<f32>; 2], effects: &mut Effects) -> Option<Tile> {
        let atlas = effects.resource(self.atlas?)?;
        let index = match self.name.as_deref().filter(|name| !name.is_empty()) {
            Some(name) => atlas.index_of(name)?,
            None => self.index.try_into().ok()?,
        };
        let rectangle = atlas.rectangles().get(index)?;
        let reference = atlas.reference_size(rectangle, divisor(self.texture_size));
        let (quad, texels) = (rectangle.coords, rectangle.tex_coords);
        let (mut center, mut size) = (quad.start.midpoint(quad.end), quad.end - quad.start);
        for (axis, pivot) in [self.pivot.0.map(Align::from), self.pivot.1.map(Align::from)].into_iter().enumerate() {
            size[axis] = frame_size[axis].unwrap_or(size[axis]);
            let aligned = |pivot: Align| (0.5 - pivot.share()) * (size[axis].abs() + 2.0 * self.border[axis]);
            center[axis] = pivot.map_or(center[axis], aligned);
        }

        let mut base = self.body.drawable(Shape::Plane);
        let choose = |slot: &mut u8, own: Option<u32>| *slot = own.map_or(*slot, |own| own.min(255) as u8);
        choose(&mut base.slots.material, rectangle.material_slot);
        choose(&mut base.slots.parameters, rectangle.parameters_slot);
        choose(&mut base.slots.textures[0], rectangle.texture_slot);
        let region = Region { offset: texels.start / reference, size: (texels.end - texels.start) / reference };
        Some(Tile { base, center, size, region, texel: reference.recip() })
    }
}
