//! `kulisse convert`.

mod graph;
mod image;
mod model;

use std::path::PathBuf;

use clap::Args;

use crate::Files;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::ReadOptions;

/// Write an image in another format, a model as .kmodel, or a graph or a package's scene as graph XML; needs no GPU
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse convert sky.dds -o front.png --face 4
  kulisse convert wall.png -o wall.ktx2 --format bc7 --mipmaps
  kulisse convert knight.x -o knight.kmodel --cut walk=0..30 --cut run=31..50
  kulisse convert menu.murlres -o menu.murlres/whole.xml")]
pub(super) struct Convert {
    /// An image, a model, a graph or a package
    input: PathBuf,
    /// The file to write: .png, .webp, .jpg, .bmp, .tga and .hdr take one picture; .dds, .pvr and .ktx2 all; .kmodel; .xml
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Convert this image, model or graph of the package
    #[arg(long, value_name = "ID")]
    resource: Option<String>,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    image: image::ImageOptions,
    #[command(flatten)]
    model: model::ModelOptions,
}

impl Convert {
    pub(super) fn run(self, base: &Files) -> Result {
        let ends_in = |wanted| self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        let misfit =
            |kind| Err(Failure::Usage(format!("the options for {kind} do not apply to `{}`", self.output.display())));
        match (ends_in("xml"), ends_in("kmodel")) {
            (true, _) | (_, true) if self.image != Default::default() => misfit("images"),
            (_, false) if self.model != Default::default() => misfit("models"),
            (true, _) => self.write_graph(base),
            (_, true) => self.write_model(base),
            _ => self.write_image(base),
        }
    }
}
