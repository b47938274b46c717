//! Writes image files, and makes the levels and blocks that go into them.

mod containers;
mod pictures;
mod textures;

use std::io::{self, Write};

use kulisse_resource::Image;
use kulisse_resource::value::Keyword;

pub use self::textures::{compress, with_mipmaps};
use super::{ImageFile, ImageOutput};
use crate::fault::invalid;

/// Writes an image, and flushes `writer`. A [flat](ImageFile::is_flat) file takes the first level, layer and face.
///
/// Nothing is marked as sRGB. An image whose format the file does not [hold](ImageFile::holds) gives
/// [`io::ErrorKind::InvalidInput`].
///
/// ```
/// # use kulisse_formats::*;
/// # use kulisse_resource::{Image, PixelFormat};
/// let image = compress(&with_mipmaps(&Image::rgba8(8, 8, vec![255; 256])?), PixelFormat::Bc1Rgb)?;
/// let mut file = Vec::new();
/// write_image(&image, &ImageOutput::new(ImageFile::Dds), &mut file)?;
/// assert_eq!(file.len(), 128 + 32 + 8 + 8 + 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_image(image: &Image, output: &ImageOutput, mut writer: impl Write) -> io::Result<()> {
    let (file, format) = (output.file, image.layout().format);
    if !file.holds(format) {
        return Err(invalid(&format!("a .{} file cannot hold {}", file.keyword(), format.keyword())));
    }
    match file {
        ImageFile::Dds => containers::dds(image, &mut writer),
        ImageFile::Pvr => containers::pvr(image, &mut writer),
        ImageFile::Ktx2 => containers::ktx2(image, &mut writer),
        ImageFile::Hdr => pictures::radiance(image, &mut writer),
        _ => pictures::write(image, output, &mut writer),
    }?;
    writer.flush()
}
