//! The plain data that every importer ends at.

mod color;
mod description;
mod image;
mod mesh;
mod package;
mod sound;
mod text;

pub use color::Color;
pub use description::{Attribute, Element, GraphDescription, GraphDescriptionBuilder};
pub use image::{Image, ImageError, ImageLayout, PixelFormat};
pub use mesh::{Bounds, Mesh, MeshError};
pub use package::{Package, PackageEntry};
pub use sound::Sound;
pub use text::{Binary, Text};
