//! The files that an image can be written as.

use kulisse_resource::PixelFormat;
use kulisse_resource::render::Compression;

kulisse_resource::keywords! {
    /// A kind of image file that Kulisse writes. Its keyword is its extension.
    #[non_exhaustive]
    pub enum ImageFile {
        /// PNG.
        Png = "png",
        /// WebP, lossless unless it is given a quality.
        Webp = "webp",
        /// JPEG, which has no alpha.
        Jpeg = "jpg",
        /// BMP.
        Bmp = "bmp",
        /// TGA.
        Tga = "tga",
        /// Radiance HDR, which has floats and no alpha.
        Hdr = "hdr",
        /// DDS.
        Dds = "dds",
        /// PVR, version 3.
        Pvr = "pvr",
        /// KTX2.
        Ktx2 = "ktx2",
    }
}

impl ImageFile {
    /// Whether it holds one flat picture, without levels, layers, faces or slices.
    pub const fn is_flat(self) -> bool {
        !matches!(self, Self::Dds | Self::Pvr | Self::Ktx2)
    }

    /// Whether it holds texels of this format as they are.
    pub fn holds(self, format: PixelFormat) -> bool {
        match format.family() {
            Some(family) => !self.is_flat() && (self != Self::Dds || family == Compression::Bc),
            None => !self.is_flat() || format.is_float() == (self == Self::Hdr),
        }
    }
}

/// How an image is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageOutput {
    /// The kind of file.
    pub file: ImageFile,
    /// Whether a flat file gets an alpha channel. Default: yes.
    pub alpha: bool,
    /// From 0 to 100. It makes WebP lossy, and JPEG has 90 without it.
    pub quality: Option<u8>,
    /// Whether PNG takes its time to be as small as it can.
    pub smallest: bool,
}

impl ImageOutput {
    /// The defaults for a kind of file.
    pub const fn new(file: ImageFile) -> Self {
        Self { file, alpha: true, quality: None, smallest: false }
    }

    /// Whether an image of this size comes back changed.
    ///
    /// WebP with an odd side stays lossless, since the lossy encoder would discolour its last rows and columns.
    pub fn is_lossy(&self, width: u32, height: u32) -> bool {
        match self.file {
            ImageFile::Webp => self.quality.is_some() && width.is_multiple_of(2) && height.is_multiple_of(2),
            file => file == ImageFile::Jpeg,
        }
    }
}
