//! The file formats of the Kulisse scene engine, each behind a cargo feature. All are on by default.
//!
//! | Feature | Reads | Gives |
//! |---|---|---|
//! | `package` | `<Package>` XML and the files that it lists | [`Package`](kulisse_resource::Package) |
//! | `archive` | `.kpkg` and other zip files | a package, or with `Archive` a mount |
//! | `murl` | the vendor's binary `.murlpkg` and `.murl` | a package, graph, animation, atlas or font |
//! | `graph` | `<Graph>` XML | [`GraphDescription`](kulisse_resource::GraphDescription) |
//! | `animation` | `<Animation>` XML | `kulisse_animation::Animation` |
//! | `atlas` | `<Atlas>` XML | [`Atlas`](kulisse_resource::Atlas) |
//! | `font` | `<Font>` XML, TrueType, OpenType | [`Font`](kulisse_resource::Font) |
//! | `ogre-material` | Ogre's `.material` and `.program` | [`Materials`](kulisse_resource::Materials) |
//! | `config` | config XML | [`Config`](kulisse_resource::config::Config) |
//! | `level` | Egg's level XML | a package |
//! | `x`, `gltf`, `ogre-mesh`, `kmodel` | models | [`Model`](kulisse_resource::Model) |
//! | `png`, `webp`, `jpeg`, `bmp`, `tga`, `hdr`, `dds`, `pvr`, `ktx1`, `ktx2`, `basis`, `xml-image` | images | [`Image`](kulisse_resource::Image) |
//!
//! | Feature | Writes |
//! |---|---|
//! | `png` | `write_png`, `AnimatedPngWriter` |
//! | `gif` | `GifWriter` |
//! | `convert` | `write_image`, with `compress` and `with_mipmaps` |
//! | `kmodel` | `export_model` |
//! | `pack` | `pack` |
//! | `font` | `BakedFont` |
//! | `config` | `write_config` |
//! | `graph` | `write_graph` |
//! | `schema` | `schema::xsd` |
//!
//! [`register`] adds the loaders. Contents decide what a file is, never its name. No file makes a loader panic or
//! exceed the [`Limits`](kulisse_resource::Limits).
//!
//! ```
//! # #[cfg(feature = "graph")] {
//! use kulisse_resource::{File, GraphDescription, LoadContext, Loaders, vfs::Vfs};
//!
//! let (mut loaders, vfs) = (Loaders::new(), Vfs::new());
//! kulisse_formats::register(&mut loaders);
//!
//! let file = File::new("stage.xml", r#"<Graph><Graph::Transform posX="2"/></Graph>"#);
//! let resource = LoadContext::new(&loaders, &vfs).load(&file).unwrap();
//! let graph = resource.get::<GraphDescription>().unwrap();
//! assert_eq!(graph.root().children().next().unwrap().tag(), "Graph::Transform");
//! # }
//! ```

#![forbid(unsafe_code)]
#![warn(clippy::exhaustive_enums, clippy::exhaustive_structs)]
// What several formats share is partly unused when some of them are off.
#![cfg_attr(not(feature = "all"), allow(dead_code, unused_imports, unused_variables))]

#[cfg(feature = "animation")]
mod animation;
#[cfg(feature = "archive")]
mod archive;
#[cfg(feature = "atlas")]
mod atlas;
#[cfg(feature = "config")]
mod config;
mod fault;
#[cfg(feature = "font")]
mod font;
mod format;
#[cfg(feature = "graph")]
mod graph;
mod image;
#[cfg(feature = "level")]
mod level;
mod locations;
#[cfg(feature = "model")]
mod model;
#[cfg(feature = "murl")]
mod murl;
#[cfg(feature = "pack")]
mod pack;
#[cfg(feature = "package")]
mod package;
#[cfg(feature = "schema")]
pub mod schema;
#[cfg(feature = "ogre-material")]
mod script;
mod script_text;
#[cfg(feature = "shader")]
mod shader;
mod shader_text;
mod spaces;
mod xml;

pub use kulisse_resource as resource;
#[cfg(any(feature = "archive", feature = "kmodel"))]
use kulisse_resource::vfs::Stream;
use kulisse_resource::{Diagnostic, File, LoadContext, Loader, Loaders, Resource};

#[cfg(feature = "archive")]
pub use crate::archive::Archive;
#[cfg(feature = "config")]
pub use crate::config::write_config;
#[cfg(feature = "font")]
pub use crate::font::BakedFont;
use crate::format::Format;
#[cfg(feature = "graph")]
pub use crate::graph::write_graph;
#[cfg(feature = "gif")]
pub use crate::image::gif::GifWriter;
#[cfg(feature = "png")]
pub use crate::image::png::{AnimatedPngWriter, write_png};
#[cfg(feature = "convert")]
pub use crate::image::write::{compress, with_mipmaps, write_image};
pub use crate::image::{ImageFile, ImageOutput};
#[cfg(feature = "level")]
pub use crate::level::level_id;
pub use crate::locations::resource_locations;
#[cfg(feature = "kmodel")]
pub use crate::model::kmodel::{Cut, ExportError, ExportOptions, export_model};
#[cfg(feature = "pack")]
pub use crate::pack::{PackOptions, pack};
#[cfg(feature = "package")]
pub use crate::package::{PACKAGE_ENDINGS, find_package, workers::BackgroundPool};
#[cfg(feature = "shader")]
pub use crate::shader::{ShaderLanguage, ShaderSource, compile_shader};

/// Adds a loader for every format of this crate.
///
/// A file in a format whose feature is off is still recognised, and gives an error that names the feature.
pub fn register(loaders: &mut Loaders) {
    loaders.add(Formats);
}

struct Formats;

impl Loader for Formats {
    fn recognises(&self, file: &File) -> bool {
        Format::of(file).is_some()
    }

    fn load(&self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        Format::of(file).unwrap_or(Format::OtherXml).load(file, context)
    }

    fn streams(&self, head: &[u8]) -> bool {
        cfg!(feature = "archive") && head.starts_with(format::ZIP)
            || cfg!(feature = "kmodel") && format::is_kmodel(head)
    }

    #[cfg(any(feature = "archive", feature = "kmodel"))]
    fn load_stream(&self, head: &File, stream: Stream, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        match Format::of(head) {
            #[cfg(feature = "kmodel")]
            Some(Format::Kmodel) => model::kmodel::load(head, stream, context).map(Resource::new),
            #[cfg(feature = "archive")]
            Some(Format::Archive) => archive::load(head.name(), stream, context),
            _ => self.load(head, context),
        }
    }
}
