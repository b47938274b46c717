//! The plain data that every importer ends at.

mod atlas;
mod bounds;
mod color;
mod description;
mod font;
mod image;
mod material;
mod mesh;
mod model;
mod package;
mod sound;
mod text;

pub use atlas::{Area, Atlas, AtlasRectangle};
pub use bounds::Bounds;
pub use color::Color;
pub use description::{Attribute, Element, GraphDescription, GraphDescriptionBuilder};
pub use font::{BitmapFont, Font, FontMetrics, Glyph, OutlineFont};
pub(crate) use image::floats;
pub use image::{Encoding, Image, ImageError, ImageLayout, PixelFormat};
pub use material::{
    Iteration, LodStrategy, Material, MaterialPass, Materials, Setting, Technique, TextureMotion, TextureUnit, Wave,
    WaveShape, WaveTarget,
};
pub use mesh::{Influences, Mesh, MeshError, MorphTarget, Topology};
pub use model::{
    AlphaMode, Bone, Lens, Model, ModelCamera, ModelContents, ModelError, ModelImage, ModelLight, ModelMaterial,
    ModelTexture, Part, Shading,
};
pub use package::{Package, PackageEntry};
pub use sound::Sound;
pub use text::{Binary, Text};
