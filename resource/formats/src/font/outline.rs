//! TrueType and OpenType. Only the name and the measures are read; the outlines stay in the file.

use kulisse_resource::vfs::Bytes;
use kulisse_resource::{Diagnostic, Font, FontMetrics, OutlineFont};
use skrifa::instance::{LocationRef, Size};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

use crate::fault::{CUT_SHORT, damaged};

const FONT: &str = "font";

pub(crate) fn load(bytes: &Bytes) -> Result<Font, Diagnostic> {
    let font = open(bytes)?;
    let name = |id| font.localized_strings(id).english_or_first().map(|name| name.to_string());
    let family = name(StringId::TYPOGRAPHIC_FAMILY_NAME).or_else(|| name(StringId::FAMILY_NAME)).unwrap_or_default();
    let whole = font.metrics(Size::unscaled(), LocationRef::default());
    let metrics = metrics(&font, whole.units_per_em.into());
    Ok(Font::Outline(OutlineFont::new(bytes.clone(), family, metrics, whole.glyph_count)))
}

/// The first font of a file, if it has all that it says it has. The parser would take a lost table for an absent one.
pub(super) fn open(bytes: &[u8]) -> Result<FontRef<'_>, Diagnostic> {
    let font = FontRef::from_index(bytes, 0).map_err(|_| damaged(FONT, CUT_SHORT))?;
    let tables = font.table_directory().table_records();
    if let Some(lost) =
        tables.iter().find(|table| u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64)
    {
        return Err(damaged(FONT, format_args!("it ends before its table `{}` does", lost.tag())));
    }
    let needed = [b"cmap", b"head", b"hhea", b"hmtx", b"maxp"].map(Tag::new);
    if let Some(tag) = needed.into_iter().find(|&tag| font.table_data(tag).is_none()) {
        return Err(damaged(FONT, format_args!("it has no table `{tag}`")));
    }
    if units_per_em(&font) < 16.0 {
        return Err(damaged(FONT, "its em has fewer than 16 units"));
    }
    Ok(font)
}

pub(super) fn units_per_em(font: &FontRef<'_>) -> f32 {
    font.metrics(Size::unscaled(), LocationRef::default()).units_per_em.into()
}

/// The glyph of a character, and its advance at an em of `size`; `None` if the font lacks it.
pub(super) fn glyph_of(font: &FontRef<'_>, character: char, size: f32) -> Option<(GlyphId, f32)> {
    let id = font.charmap().map(character).filter(|&id| id != GlyphId::NOTDEF)?;
    let advance = font.glyph_metrics(Size::unscaled(), LocationRef::default()).advance_width(id)?;
    Some((id, advance * size / units_per_em(font)))
}

/// The measures at an em of `size`.
pub(super) fn metrics(font: &FontRef<'_>, size: f32) -> FontMetrics {
    let lines = font.metrics(Size::unscaled(), LocationRef::default());
    let [ascent, descent, leading] =
        [lines.ascent, lines.descent.abs(), lines.leading].map(|units| units * size / units_per_em(font));
    let advance = |character| glyph_of(font, character, size).map(|(_, advance)| advance);
    let mut metrics = FontMetrics::default();
    (metrics.size, metrics.ascent, metrics.descent, metrics.leading) = (size, ascent, descent, leading);
    (metrics.line_height, metrics.base_line) = (ascent + descent, ascent);
    metrics.space_width = advance(' ').unwrap_or(size / 4.0);
    metrics.digit_width = ('0'..='9').filter_map(advance).fold(0.0, f32::max);
    metrics
}
