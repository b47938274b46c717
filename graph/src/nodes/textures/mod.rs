//! Flat textures and cube maps.

mod usage;

use kulisse_resource::render::TextureKind;
use kulisse_resource::value::Keyword;
use kulisse_resource::{Code, Diagnostic, Handle, Image, Library};
use usage::Usage;

use crate::field;
use crate::node::definition::Images;
use crate::node::{Declaration, Effects, Field, Node};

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
    image: Option<Handle<Image>>,
    faces: [Option<Handle<Image>>; 6],
    usage: Usage,
}

const FACES: [&str; 6] = [
    "imageResourceIdPosX",
    "imageResourceIdNegX",
    "imageResourceIdPosY",
    "imageResourceIdNegY",
    "imageResourceIdPosZ",
    "imageResourceIdNegZ",
];

impl Node for CubemapTexture {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("imageResourceId", field!(image), "One image with six faces, in place of six images.");
        let faces: [Field<Self, _>; 6] = [
            field!(faces[0]),
            field!(faces[1]),
            field!(faces[2]),
            field!(faces[3]),
            field!(faces[4]),
            field!(faces[5]),
        ];
        for (name, face) in FACES.into_iter().zip(faces) {
            node.attribute(name, face, "The face on that side.");
        }
        node.include(field!(usage), Usage::declare);
    }

    fn resolve(&self, effects: &mut Effects) {
        let faces = Vec::from_iter(self.faces.into_iter().flatten()).try_into().ok();
        self.usage.resolve(self.image.map(Images::One).or(faces.map(Images::Faces)), TextureKind::Cube, effects);
    }

    fn check(&self, library: &Library) -> Option<Diagnostic> {
        let shape = |face: Option<Handle<Image>>| {
            library.get(face?).map(Image::layout).map(|it| (it.width, it.height, it.format))
        };
        let fault = if let Some(image) = self.image {
            library
                .get(image)
                .filter(|image| image.layout().faces != 6)
                .map(|_| "`imageResourceId` is no cube map".to_owned())
        } else if let Some(lacking) = self.faces.iter().position(Option::is_none) {
            let message = format!("<CubemapTexture> needs `{}`, as it has other faces", FACES[lacking]);
            return self.faces.iter().any(Option::is_some).then(|| Diagnostic::error(Code::MISSING_ATTRIBUTE, message));
        } else {
            let first = shape(self.faces[0]).map(|(width, _, format)| (width, width, format));
            let odd = FACES.into_iter().zip(self.faces.map(shape)).find(|&(_, shape)| shape != first);
            odd.and_then(|(name, shape)| {
                shape.map(|(width, height, format)| {
                    format!(
                        "the faces must be squares of one size and format, but `{name}` is {width}x{height} in {}",
                        format.keyword()
                    )
                })
            })
        };
        fault.map(|message| Diagnostic::error(Code::BAD_VALUE, message)).or_else(|| self.usage.check())
    }
}
