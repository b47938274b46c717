//! Image files. Every decoder checks the limits before it allocates, and gives straight alpha with the top row first.

#[cfg(feature = "blocks")]
mod blocks;
#[cfg(feature = "xml-image")]
pub(crate) mod combined;
#[cfg(feature = "blocks")]
pub(crate) mod container;
#[cfg(feature = "gif")]
pub(crate) mod gif;
#[cfg(feature = "jpeg")]
pub(crate) mod jpeg;
#[cfg(feature = "xml")]
pub(crate) mod matte;
mod output;
#[cfg(feature = "png")]
pub(crate) mod png;
#[cfg(any(feature = "bmp", feature = "hdr", feature = "tga"))]
pub(crate) mod raster;
#[cfg(feature = "webp")]
pub(crate) mod webp;
#[cfg(feature = "convert")]
pub(crate) mod write;

use kulisse_resource::{Code, Diagnostic, Image, ImageLayout, Limit, Limits, PixelFormat};

pub use self::output::{ImageFile, ImageOutput};
use crate::fault::{CUT_SHORT, damaged};

/// TGA has no signature, but few other files begin with a header that adds up.
pub(crate) fn looks_like_tga(bytes: &[u8]) -> bool {
    let Some(&[_, has_palette, kind, _, _, _, _, palette_bits, _, _, _, _, w0, w1, h0, h1, bits, flags]) =
        bytes.first_chunk()
    else {
        return false;
    };
    let is_color_depth = |bits| matches!(bits, 15 | 16 | 24 | 32);
    let adds_up = match (kind & !8, has_palette) {
        (1, 1) => matches!(bits, 8 | 16) && is_color_depth(palette_bits),
        (2, 0 | 1) => is_color_depth(bits),
        (3, 0) => matches!(bits, 8 | 16),
        _ => false,
    };
    adds_up && w0 | w1 != 0 && h0 | h1 != 0 && flags < 0x40
}

/// The bytes that an image of this shape takes, if the limits allow it.
fn permitted_bytes(layout: &ImageLayout, limits: &Limits) -> Result<usize, Diagnostic> {
    let bytes = layout.total_bytes().map_err(|error| Diagnostic::error(Code::CORRUPT_FILE, error.to_string()))?;
    let side = layout.width.max(layout.height).max(layout.depth);
    if side > limits.image_side {
        let message = format!("the image has a side of {side} pixels, and the limit is {}", limits.image_side);
        return Err(Limit::ImageSide.refusal(message));
    }
    usize::try_from(bytes).ok().filter(|_| bytes <= limits.decoded_bytes).ok_or_else(|| {
        let message = format!("the image decodes to {bytes} bytes, and the limit is {}", limits.decoded_bytes);
        Limit::DecodedBytes.refusal(message)
    })
}

/// The memory of a flat picture, for a decoder to fill with up to four bytes a pixel.
struct Canvas {
    layout: ImageLayout,
    bytes: Vec<u8>,
}

impl Canvas {
    /// `most_pixels` is what the file could hold at the best compression of its format, which unmasks a lying header.
    fn new(format: &str, width: u32, height: u32, most_pixels: u64, limits: &Limits) -> Result<Self, Diagnostic> {
        let layout = ImageLayout::new(PixelFormat::Rgba8, width, height);
        let bytes = permitted_bytes(&layout, limits)?;
        if bytes as u64 / 4 > most_pixels {
            return Err(damaged(format, format_args!("{CUT_SHORT} for {width}x{height} pixels")));
        }
        Ok(Self { layout, bytes: vec![0; bytes] })
    }

    /// Room for every pixel as grey, grey and alpha, RGB or RGBA, by the number of `channels`.
    fn packed(&mut self, channels: usize) -> &mut [u8] {
        let pixels = self.bytes.len() / 4;
        &mut self.bytes[..pixels * channels]
    }

    /// Widens what [`Canvas::packed`] holds to RGBA.
    fn finish(mut self, channels: usize) -> Result<Image, Diagnostic> {
        match channels {
            1 => self.widen(|[grey]| [grey, grey, grey, u8::MAX]),
            2 => self.widen(|[grey, alpha]| [grey, grey, grey, alpha]),
            3 => self.widen(|[red, green, blue]| [red, green, blue, u8::MAX]),
            _ => {}
        }
        Image::new(self.layout, self.bytes).map_err(|error| damaged("image", error))
    }

    /// Works from the last pixel to the first, so that none is overwritten before it is read.
    fn widen<const CHANNELS: usize>(&mut self, to_rgba: impl Fn([u8; CHANNELS]) -> [u8; 4]) {
        for pixel in (0..self.bytes.len() / 4).rev() {
            let packed = self.bytes.as_chunks().0[pixel];
            self.bytes.as_chunks_mut().0[pixel] = to_rgba(packed);
        }
    }
}
