//! `kulisse convert`.

mod graph;
mod image;

use std::path::PathBuf;

use clap::Args;

use crate::Files;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::ReadOptions;

/// Write an image in another format, or a graph or a package's scene as graph XML; needs no GPU
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse convert sky.dds -o front.png --face 4
  kulisse convert wall.png -o wall.ktx2 --format bc7 --mipmaps
  kulisse convert menu.murlres -o menu.murlres/whole.xml")]
pub(super) struct Convert {
    /// An image, a graph or a package
    input: PathBuf,
    /// The file to write: .png, .webp, .jpg, .bmp and .tga take one picture; .dds, .pvr and .ktx2 all; .xml a graph
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Convert this image or graph of the package
    #[arg(long, value_name = "ID")]
    resource: Option<String>,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    image: image::ImageOptions,
}

impl Convert {
    pub(super) fn run(self, base: &Files) -> Result {
        match self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml")) {
            false => self.write_image(base),
            true if self.image == Default::default() => self.write_graph(base),
            true => Err(Failure::Usage("the options for images do not apply to a .xml file".to_owned())),
        }
    }
}
