//! PNG in every colour type and depth. Stored values are kept: gamma and colour profiles are not applied.

mod write;

use std::io::Cursor;

use kulisse_resource::{Diagnostic, Image, LoadContext};
use png::{Decoder, DecodingError, Transformations};

pub(super) use self::write::into_io;
pub use self::write::{AnimatedPngWriter, write_png};
use super::{CUT_SHORT, Canvas, damaged};

pub(crate) fn decode(bytes: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(explain)?.size();
    // Deflate packs at most 1,032 bytes into one, and a byte at most eight pixels.
    let mut canvas = Canvas::new("PNG", width, height, bytes.len() as u64 * 1032 * 8, context.limits())?;

    let mut reader = decoder.read_info().map_err(explain)?;
    let channels = reader.output_color_type().0.samples();
    reader.next_frame(canvas.packed(channels)).map_err(explain)?;
    canvas.finish(channels)
}

fn explain(error: DecodingError) -> Diagnostic {
    match error {
        DecodingError::IoError(_) => damaged("PNG", CUT_SHORT),
        other => damaged("PNG", other),
    }
}
