//! JPEG, baseline and progressive. Pixels are taken as stored, whatever orientation the Exif data gives.

use kulisse_resource::{Diagnostic, Image, LoadContext};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{CUT_SHORT, Canvas, damaged};

pub(crate) fn decode(bytes: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    // Our limits apply instead of the decoder's, and strict mode would refuse the padding that cameras write.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX).set_strict_mode(false);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    // This makes an early end an error; otherwise the rest would be filled with grey.
    decoder.set_incremental_mode(true);
    decoder.decode_headers().map_err(explain)?;
    let header = decoder.info().ok_or_else(|| damaged("JPEG", "it has no frame header"))?;
    // Each block of 8 by 8 takes at least a bit.
    let most_pixels = bytes.len() as u64 * 8 * 64;
    let mut canvas = Canvas::new("JPEG", header.width.into(), header.height.into(), most_pixels, context.limits())?;

    let space = if header.components == 1 { ColorSpace::Luma } else { ColorSpace::RGB };
    decoder.set_options(options.jpeg_set_out_colorspace(space));
    decoder.decode_into(canvas.packed(space.num_components())).map_err(explain)?;
    canvas.finish(space.num_components())
}

fn explain(error: DecodeErrors) -> Diagnostic {
    if error.is_recoverable_eof() { damaged("JPEG", CUT_SHORT) } else { damaged("JPEG", error) }
}
