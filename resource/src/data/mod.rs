//! The plain data that every importer ends at.

mod atlas;
mod color;
mod description;
mod font;
mod image;
mod mesh;
mod package;
mod sound;
mod text;

pub use atlas::{Area, Atlas, AtlasRectangle};
pub use color::Color;
pub use description::{Attribute, Element, GraphDescription, GraphDescriptionBuilder};
pub use font::{BitmapFont, Font, FontMetrics, Glyph, OutlineFont};
pub use image::{Encoding, Image, ImageError, ImageLayout, PixelFormat};
pub use mesh::{Bounds, Mesh, MeshError};
pub use package::{Package, PackageEntry};
pub use sound::Sound;
pub use text::{Binary, Text};
