//! WebP, lossless and lossy. An animation gives its first frame.

use std::io::Cursor;

use image_webp::{DecodingError, WebPDecoder};
use kulisse_resource::{Diagnostic, Image, LoadContext};

use super::{CUT_SHORT, Canvas, damaged};

pub(crate) fn decode(bytes: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    // The lossy decoder would make up what is missing. The length leaves out the first eight bytes.
    let declared = bytes.as_chunks().0.get(1).map_or(0, |length| u32::from_le_bytes(*length));
    if u64::from(declared) + 8 > bytes.len() as u64 {
        return Err(damaged("WebP", CUT_SHORT));
    }
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    // A picture of one colour takes no bits at all.
    let mut canvas = Canvas::new("WebP", width, height, u64::MAX, context.limits())?;
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    decoder.read_image(canvas.packed(channels)).map_err(explain)?;
    canvas.finish(channels)
}

fn explain(error: DecodingError) -> Diagnostic {
    match error {
        DecodingError::IoError(_) => damaged("WebP", CUT_SHORT),
        other => damaged("WebP", other),
    }
}
