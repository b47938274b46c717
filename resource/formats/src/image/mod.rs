//! Image files. Every decoder checks the limits before it allocates, and gives straight alpha with the top row first.

#[cfg(feature = "jpeg")]
pub(crate) mod jpeg;
#[cfg(feature = "ktx2")]
pub(crate) mod ktx2;
#[cfg(feature = "png")]
pub(crate) mod png;
#[cfg(feature = "webp")]
pub(crate) mod webp;

use std::fmt::Display;

use kulisse_resource::{Code, Diagnostic, Image, ImageLayout, Limits, PixelFormat};

const CUT_SHORT: &str = "it ends too early";

fn damaged(format: &str, cause: impl Display) -> Diagnostic {
    Diagnostic::error(Code::CORRUPT_FILE, format!("the {format} file is damaged: {}", cause.to_string().trim_end()))
}

/// The bytes that an image of this shape takes, if the limits allow it.
fn permitted_bytes(layout: &ImageLayout, limits: &Limits) -> Result<usize, Diagnostic> {
    let bytes = layout.total_bytes().map_err(|error| Diagnostic::error(Code::CORRUPT_FILE, error.to_string()))?;
    let side = layout.width.max(layout.height).max(layout.depth);
    if side > limits.image_side {
        let message = format!("the image has a side of {side} pixels, and the limit is {}", limits.image_side);
        return Err(Diagnostic::error(Code::LIMIT, message));
    }
    usize::try_from(bytes).ok().filter(|_| bytes <= limits.decoded_bytes).ok_or_else(|| {
        let message = format!("the image decodes to {bytes} bytes, and the limit is {}", limits.decoded_bytes);
        Diagnostic::error(Code::LIMIT, message)
    })
}

/// The memory of a flat picture, for a decoder to fill with up to four bytes a pixel.
struct Canvas {
    layout: ImageLayout,
    bytes: Vec<u8>,
}

impl Canvas {
    fn new(width: u32, height: u32, limits: &Limits) -> Result<Self, Diagnostic> {
        let layout = ImageLayout::new(PixelFormat::Rgba8, width, height);
        Ok(Self { layout, bytes: vec![0; permitted_bytes(&layout, limits)?] })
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
