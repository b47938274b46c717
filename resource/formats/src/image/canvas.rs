//! The memory that a decoder fills, and the checks that come before any is taken.

use kulisse_resource::{Code, Diagnostic, Image, ImageLayout, Limit, Limits, PixelFormat};

use crate::fault::{CUT_SHORT, damaged};

/// The bytes that an image of this shape takes, if the limits allow it.
pub(super) fn permitted_bytes(layout: &ImageLayout, limits: &Limits) -> Result<usize, Diagnostic> {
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

/// Unmasks a lying header: `most_pixels` is what the file could hold at the best compression of its format.
pub(super) fn check_claim(format: &str, width: u32, height: u32, most_pixels: u64) -> Result<(), Diagnostic> {
    if u64::from(width) * u64::from(height) > most_pixels {
        return Err(damaged(format, format_args!("{CUT_SHORT} for {width}x{height} pixels")));
    }
    Ok(())
}

/// The memory of a flat picture, for a decoder to fill with up to four bytes a pixel.
pub(super) struct Canvas {
    pub(super) layout: ImageLayout,
    bytes: Vec<u8>,
}

impl Canvas {
    /// `most_pixels` is as for [`check_claim`].
    pub(super) fn new(
        format: &str,
        width: u32,
        height: u32,
        most_pixels: u64,
        limits: &Limits,
    ) -> Result<Self, Diagnostic> {
        let layout = ImageLayout::new(PixelFormat::Rgba8, width, height);
        let bytes = permitted_bytes(&layout, limits)?;
        check_claim(format, width, height, most_pixels)?;
        Ok(Self { layout, bytes: vec![0; bytes] })
    }

    /// Room for every pixel as grey, grey and alpha, RGB or RGBA, by the number of `channels`.
    pub(super) fn packed(&mut self, channels: usize) -> &mut [u8] {
        let pixels = self.bytes.len() / 4;
        &mut self.bytes[..pixels * channels]
    }

    /// Widens what [`Canvas::packed`] holds to RGBA.
    pub(super) fn finish(mut self, channels: usize) -> Result<Image, Diagnostic> {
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
