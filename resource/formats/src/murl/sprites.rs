//! `ATLS` and `FONT`: rectangles in an image that is a resource of its own.

use kulisse_resource::glam::{UVec2, Vec2};
use kulisse_resource::{Area, Atlas, AtlasRectangle, BitmapFont, Diagnostic, Font, Glyph};

use super::chunks::{Chunk, Chunks};
use crate::fault::unsupported;

pub(super) fn atlas(chunks: &Chunks<'_>) -> Result<Atlas, Diagnostic> {
    let ([_, width, height], list) = (chunks.one(b"HEAD")?.words()?, chunks.one(b"RECT")?);
    let rectangle = |words| {
        let mut rectangle = AtlasRectangle::default();
        [rectangle.tex_coords, rectangle.coords] = areas(list, words)?;
        Ok(rectangle)
    };
    let mut rectangles = list.list()?.map(rectangle).collect::<Result<Vec<_>, Diagnostic>>()?;
    for chunk in chunks.each(b"RINF") {
        let [index, material, parameters, texture, width, height, name, name_size] = chunk.words()?;
        let one = rectangles
            .get_mut(index as usize)
            .ok_or_else(|| chunk.fault(format_args!("there is no rectangle {index}")))?;
        [one.material_slot, one.parameters_slot, one.texture_slot] =
            [material, parameters, texture].map(|slot| (slot.cast_signed() >= 0).then_some(slot));
        one.texture_size = UVec2::new(width, height);
        one.name = Some(chunk.text(name, name_size)?).filter(|name| !name.is_empty()).map(Into::into);
    }
    Ok(Atlas::new(rectangles, UVec2::new(width, height)))
}

pub(super) fn font(chunks: &Chunks<'_>) -> Result<Font, Diagnostic> {
    if chunks.each(b"OUTL").next().is_some() && chunks.each(b"GLPH").next().is_none() {
        let help = "list the TTF or OTF file that it was made from".to_owned();
        return Err(unsupported("a binary Murl font with only outlines").with_help(help));
    }
    let (head, glyphs, mut font) = (chunks.one(b"HEAD")?, chunks.one(b"GLPH")?, BitmapFont::default());
    let [_, measures @ .., x, y] = head.words::<12>()?;
    let m = &mut font.metrics;
    [m.size, m.line_height, m.base_line, m.ascent, m.descent, m.spacing, m.leading, m.space_width, m.digit_width] =
        head.reals(measures)?;
    m.offset = Vec2::from(head.reals([x, y])?);

    for [code, corners @ .., width, _] in glyphs.list::<11>()? {
        let ([tex_coords, coords], [advance]) = (areas(glyphs, corners)?, glyphs.reals([width])?);
        font.glyphs.insert(character(glyphs, code)?, Glyph::new(coords, tex_coords, advance));
    }
    for chunk in chunks.each(b"KERN") {
        for [left, right, offset] in chunk.list()? {
            font.kerning.insert((character(chunk, left)?, character(chunk, right)?), chunk.reals([offset])?[0]);
        }
    }
    Ok(Font::Bitmap(font))
}

/// The texels, then the quad.
fn areas(chunk: Chunk<'_>, words: [u32; 8]) -> Result<[Area; 2], Diagnostic> {
    chunk.reals(words).map(|[a, b, c, d, quad @ ..]| [Area::new([a, b, c, d]), Area::new(quad)])
}

fn character(chunk: Chunk<'_>, code: u32) -> Result<char, Diagnostic> {
    char::from_u32(code).ok_or_else(|| chunk.fault(format_args!("{code:#x} is no character")))
}
