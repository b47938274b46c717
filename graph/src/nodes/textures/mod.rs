//! Flat textures and cube maps.

mod cube;
mod usage;

pub(super) use cube::CubeImages;
use kulisse_resource::render::TextureKind;
use kulisse_resource::{Code, Diagnostic, Handle, Image, Library};
use usage::Usage;

use crate::field;
use crate::node::definition::Images;
use crate::node::{Declaration, Effects, Node};

/// An image, ready for sampling.
#[derive(Default)]
pub struct FlatTexture {
    /// Without one it reads as white.
    pub image: Option<Handle<Image>>,
    usage: Usage,
}

impl Node for FlatTexture {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("imageResourceId", field!(image), "Its image; without one it reads as white.");
        node.include(field!(usage), Usage::declare);
    }

    fn resolve(&self, effects: &mut Effects) {
        self.usage.resolve(self.image.map(Images::One), TextureKind::Flat, effects);
    }

    fn check(&self, _: &Library) -> Option<Diagnostic> {
        self.usage.check()
    }
}

#[derive(Default)]
pub(super) struct CubemapTexture {
    images: CubeImages,
    usage: Usage,
}

impl Node for CubemapTexture {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("imageResourceId", field!(images.whole), "One image with six faces, in place of six images.");
        node.include(field!(images), CubeImages::declare_faces);
        node.include(field!(usage), Usage::declare);
    }

    fn resolve(&self, effects: &mut Effects) {
        self.usage.resolve(self.images.images(), TextureKind::Cube, effects);
    }

    fn check(&self, library: &Library) -> Option<Diagnostic> {
        if self.images.whole.and_then(|image| library.get(image)).is_some_and(|image| image.layout().faces != 6) {
            return Some(Diagnostic::error(Code::BAD_VALUE, "`imageResourceId` is no cube map"));
        }
        self.images.check_faces("CubemapTexture", library).or_else(|| self.usage.check())
    }
}
