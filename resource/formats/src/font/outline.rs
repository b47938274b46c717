//! TrueType and OpenType. Only the name and the measures are read; the outlines stay in the file.

use kulisse_resource::vfs::Bytes;
use kulisse_resource::{Diagnostic, Font, FontMetrics, OutlineFont};
use swash::{FontRef, StringId};

use crate::fault::{CUT_SHORT, damaged};

const FONT: &str = "font";

pub(crate) fn load(bytes: &Bytes) -> Result<Font, Diagnostic> {
    let font = open(bytes)?;
    let name = |id| font.localized_strings().find_by_id(id, None).map(|name| name.to_string());
    let family = name(StringId::TypographicFamily).or_else(|| name(StringId::Family)).unwrap_or_default();
    let whole = font.metrics(&[]);
    let metrics = metrics(&font, whole.units_per_em.into());
    Ok(Font::Outline(OutlineFont::new(bytes.clone(), family, metrics, whole.glyph_count.into())))
}

/// The first font of a file, if it has all that it says it has. The parser would take a lost table for an absent one.
pub(super) fn open(bytes: &[u8]) -> Result<FontRef<'_>, Diagnostic> {
    let font = FontRef::from_index(bytes, 0).ok_or_else(|| damaged(FONT, CUT_SHORT))?;
    let tables = || {
        let (header, rest) = bytes.get(font.offset as usize..)?.split_first_chunk::<12>()?;
        rest.as_chunks::<4>().0.as_chunks::<4>().0.get(..u16::from_be_bytes([header[4], header[5]]).into())
    };
    let tables = tables().ok_or_else(|| damaged(FONT, CUT_SHORT))?;
    let end = |table: &[[u8; 4]; 4]| table[2..].iter().map(|&word| u64::from(u32::from_be_bytes(word))).sum::<u64>();
    if let Some([tag, ..]) = tables.iter().find(|table| end(table) > bytes.len() as u64) {
        return Err(damaged(FONT, format_args!("it ends before its table `{}` does", tag.escape_ascii())));
    }
    if let Some(tag) = [b"cmap", b"head", b"hhea", b"hmtx", b"maxp"]
        .into_iter()
        .find(|tag| tables.iter().all(|table| table[0] != **tag))
    {
        return Err(damaged(FONT, format_args!("it has no table `{}`", tag.escape_ascii())));
    }
    if font.metrics(&[]).units_per_em < 16 {
        return Err(damaged(FONT, "its em has fewer than 16 units"));
    }
    Ok(font)
}

/// The measures at an em of `size`.
pub(super) fn metrics(font: &FontRef<'_>, size: f32) -> FontMetrics {
    let (lines, glyphs) = (font.metrics(&[]).scale(size), font.glyph_metrics(&[]).scale(size));
    let advance =
        |character: char| Some(font.charmap().map(character)).filter(|&id| id != 0).map(|id| glyphs.advance_width(id));
    let mut metrics = FontMetrics::default();
    (metrics.size, metrics.ascent, metrics.descent, metrics.leading) =
        (size, lines.ascent, lines.descent, lines.leading);
    (metrics.line_height, metrics.base_line) = (lines.ascent + lines.descent, lines.ascent);
    metrics.space_width = advance(' ').unwrap_or(size / 4.0);
    metrics.digit_width = ('0'..='9').filter_map(advance).fold(0.0, f32::max);
    metrics
}
