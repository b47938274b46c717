//! The file formats of the Kulisse scene engine, each behind a cargo feature of its name.
//!
//! | Feature | Reads | Gives |
//! |---|---|---|
//! | `package` | `<Package>` XML and the files that it lists | [`Package`](kulisse_resource::Package) |
//! | `graph` | `<Graph>` XML | [`GraphDescription`](kulisse_resource::GraphDescription) |
//! | `animation` | `<Animation>` XML | `kulisse_animation::Animation` |
//! | `png`, `webp`, `jpeg`, `ktx2` | images | [`Image`](kulisse_resource::Image) |
//!
//! [`register`] adds the loaders. The feature `png` also writes: see `write_png` and `AnimatedPngWriter`.
//!
//! Contents decide what a file is, never its name. No file makes a loader panic or exceed the
//! [`Limits`](kulisse_resource::Limits).

#![forbid(unsafe_code)]
// What several formats share is partly unused when some of them are off.
#![cfg_attr(
    not(all(feature = "animation", feature = "graph", feature = "package", feature = "png")),
    allow(dead_code, unused_imports, unused_variables)
)]

#[cfg(feature = "animation")]
mod animation;
mod format;
#[cfg(feature = "graph")]
mod graph;
mod image;
#[cfg(feature = "package")]
mod package;
mod xml;

use kulisse_resource::{Diagnostic, File, LoadContext, Loader, Loaders, Resource};

use crate::format::Format;
#[cfg(feature = "png")]
pub use crate::image::png::{AnimatedPngWriter, write_png};

/// Adds a loader for every format of this crate.
///
/// A file in a format whose feature is off is still recognised, and gives an error that names the feature.
///
/// ```
/// # #[cfg(feature = "graph")] {
/// use kulisse_resource::{File, GraphDescription, LoadContext, Loaders, vfs::Vfs};
///
/// let (mut loaders, vfs) = (Loaders::new(), Vfs::new());
/// kulisse_formats::register(&mut loaders);
///
/// let file = File::new("stage.xml", r#"<Graph><Graph::Transform posX="2"/></Graph>"#);
/// let resource = LoadContext::new(&loaders, &vfs).load(&file).unwrap();
/// let graph = resource.get::<GraphDescription>().unwrap();
/// assert_eq!(graph.root().children().next().unwrap().tag(), "Graph::Transform");
/// # }
/// ```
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
}
