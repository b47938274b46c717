//! BMP and TGA, in every depth, with palettes and run lengths, and Radiance HDR.

use std::io::Cursor;

use ::image::{ImageDecoder, ImageError, ImageResult};
use kulisse_resource::{Diagnostic, Image, LoadContext};

use super::{CUT_SHORT, Canvas, damaged};
use crate::fault::unsupported;

#[cfg(feature = "bmp")]
pub(crate) fn decode_bmp(bytes: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    // Run lengths can skip any area.
    let has_runs = matches!(bytes.get(30..34), Some([1 | 2, 0, 0, 0]));
    let most_pixels = if has_runs { u64::MAX } else { bytes.len() as u64 * 8 };
    decode("BMP", ::image::codecs::bmp::BmpDecoder::new(Cursor::new(bytes)), most_pixels, context)
}

#[cfg(feature = "tga")]
pub(crate) fn decode_tga(bytes: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    // A run of 128 pixels takes at least two bytes.
    let has_runs = bytes.get(2).is_some_and(|kind| kind & 8 != 0);
    let most_pixels = bytes.len() as u64 * if has_runs { 64 } else { 1 };
    decode("TGA", ::image::codecs::tga::TgaDecoder::new(Cursor::new(bytes)), most_pixels, context)
}

#[cfg(feature = "hdr")]
pub(crate) fn decode_hdr(bytes: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    use kulisse_resource::{ImageLayout, PixelFormat, glam::Vec4};
    const HDR: &str = "Radiance HDR";

    // Only the lenient decoder takes the signature `#?RGBE`.
    let decoder = ::image::codecs::hdr::HdrDecoder::new_nonstrict(bytes).map_err(|error| explain(HDR, error))?;
    let (width, height) = decoder.dimensions();
    let layout = ImageLayout::new(PixelFormat::Rgba16Float, width, height);
    super::permitted_bytes(&layout, context.limits())?;
    // A run of 127 pixels takes eight bytes, and an old-fashioned one of 255 four.
    super::canvas::check_claim(HDR, width, height, bytes.len() as u64 * 64)?;
    let mut pixels = vec![[[0; 4]; 3]; width as usize * height as usize];
    decoder.read_image(pixels.as_flattened_mut().as_flattened_mut()).map_err(|error| explain(HDR, error))?;
    let texels = pixels.iter().map(|pixel| pixel.map(f32::from_ne_bytes)).map(|[r, g, b]| Vec4::new(r, g, b, 1.0));
    Image::from_floats(layout, texels).map_err(|error| damaged(HDR, error))
}

fn explain(format: &str, error: ImageError) -> Diagnostic {
    match error {
        ImageError::IoError(_) => damaged(format, CUT_SHORT),
        ImageError::Unsupported(cause) => {
            unsupported(format_args!("this kind of {format}")).with_help(cause.to_string())
        }
        other => damaged(format, other),
    }
}

fn decode(
    format: &str,
    decoder: ImageResult<impl ImageDecoder>,
    most_pixels: u64,
    context: &LoadContext<'_>,
) -> Result<Image, Diagnostic> {
    let explain = |error| explain(format, error);
    let decoder = decoder.map_err(explain)?;
    let ((width, height), color) = (decoder.dimensions(), decoder.color_type());
    if color.bytes_per_pixel() != color.channel_count() {
        return Err(unsupported(format_args!("{format} with more than 8 bits a channel")));
    }
    let mut canvas = Canvas::new(format, width, height, most_pixels, context.limits())?;
    decoder.read_image(canvas.packed(color.channel_count().into())).map_err(explain)?;
    canvas.finish(color.channel_count().into())
}
