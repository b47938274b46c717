//! Image files. Every decoder checks the limits before it allocates, and gives straight alpha with the top row first.

#[cfg(feature = "blocks")]
mod blocks;
mod canvas;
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

use self::canvas::{Canvas, permitted_bytes};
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
