//! Draws the glyphs of an outline font into one image.

use std::collections::BTreeSet;
use std::io::{self, Write};

use kulisse_resource::glam::{UVec2, Vec2};
use kulisse_resource::{Area, BitmapFont, Code, Diagnostic, Glyph, Image, Limits, OutlineFont};
use swash::FontRef;
use swash::scale::{Render, ScaleContext, Source};

use super::{bitmap, kerning, outline};

/// Empty texels around each glyph that its quad includes, so that filtering fades its edge out.
const MARGIN: u32 = 1;

/// A bitmap font and its glyph image, made from an outline font.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BakedFont {
    /// The font, in pixels of the image.
    pub font: BitmapFont,
    /// White, with the glyphs in its alpha. Its sides are powers of two.
    pub image: Image,
    /// The characters that were asked for and that the outline font lacks.
    pub missing: Vec<char>,
}

/// The coverage of one glyph, and its place in the image.
struct Drawn {
    character: char,
    glyph: swash::scale::image::Image,
    corner: UVec2,
}

impl Drawn {
    fn size(&self) -> UVec2 {
        UVec2::new(self.glyph.placement.width, self.glyph.placement.height) + 2 * MARGIN
    }
}

impl BakedFont {
    /// Draws `characters` at an em of `size` pixels, without hinting, and finds the kerning between them.
    pub fn new(
        outlines: &OutlineFont,
        size: f32,
        characters: impl IntoIterator<Item = char>,
        limits: &Limits,
    ) -> Result<Self, Diagnostic> {
        let source = outline::open(&outlines.bytes)?;
        let wanted: BTreeSet<_> = characters.into_iter().filter(|character| !character.is_control()).collect();
        let (characters, missing): (Vec<_>, Vec<_>) =
            wanted.into_iter().partition(|&one| source.charmap().map(one) != 0);
        if characters.is_empty() || !(size.is_normal() && size > 0.0) {
            let cause =
                if characters.is_empty() { "the font has none of the characters" } else { "the size must be above 0" };
            return Err(Diagnostic::error(Code::BAD_VALUE, cause));
        }

        let mut drawn = draw(&source, size, &characters, limits)?;
        let sides = arrange(&mut drawn, limits)?;
        let mut font = BitmapFont::default();
        (font.metrics, font.kerning) = (outline::metrics(&source, size), kerning::pairs(&source, size, &characters));
        let advances = source.glyph_metrics(&[]).scale(size);
        for &character in &characters {
            let advance = advances.advance_width(source.charmap().map(character));
            font.glyphs.insert(character, Glyph::new(Area::default(), Area::default(), advance));
        }

        let mut texels = vec![[u8::MAX, u8::MAX, u8::MAX, 0]; sides.element_product() as usize];
        for one in &drawn {
            let (place, inner) = (one.glyph.placement, one.corner + MARGIN);
            for (y, row) in (inner.y..).zip(one.glyph.data.chunks_exact(place.width as usize)) {
                let texels = &mut texels[(y * sides.x + inner.x) as usize..];
                texels.iter_mut().zip(row).for_each(|(texel, &coverage)| texel[3] = coverage);
            }
            let start = Vec2::new(place.left as f32, place.top as f32 - place.height as f32) - MARGIN as f32;
            font.glyphs.entry(one.character).and_modify(|glyph| {
                glyph.coords = Area { start, end: start + one.size().as_vec2() };
                let [start, end] =
                    [one.corner, one.corner + one.size()].map(|corner| corner.as_vec2() / sides.as_vec2());
                glyph.tex_coords = Area { start, end };
            });
        }
        let image = Image::rgba8(sides.x, sides.y, texels.into_flattened()).map_err(|_| too_large(limits))?;
        Ok(Self { font, image, missing })
    }

    /// Writes the font as `<Font>` XML, and flushes `writer`.
    pub fn write_font(&self, mut writer: impl Write) -> io::Result<()> {
        let layout = self.image.layout();
        writer.write_all(bitmap::to_xml(&self.font, UVec2::new(layout.width, layout.height)).as_bytes())?;
        writer.flush()
    }
}

/// The glyphs that cover anything. Their outlines are measured first, which bounds the memory for drawing them.
fn draw(font: &FontRef<'_>, size: f32, characters: &[char], limits: &Limits) -> Result<Vec<Drawn>, Diagnostic> {
    let mut context = ScaleContext::new();
    let mut scaler = context.builder(*font).size(size).hint(false).build();
    if !scaler.has_outlines() {
        return Err(crate::fault::unsupported("a font without outlines"));
    }
    let (mut drawn, mut area) = (Vec::new(), 0.0);
    for &character in characters {
        let id = font.charmap().map(character);
        let Some(bounds) = scaler.scale_outline(id).map(|outline| outline.bounds()) else { continue };
        area += f64::from(bounds.width() * bounds.height());
        if bounds.width().max(bounds.height()) > limits.image_side as f32 || area * 4.0 > limits.decoded_bytes as f64 {
            return Err(too_large(limits));
        }
        let glyph = Render::new(&[Source::Outline]).render(&mut scaler, id);
        let glyph = glyph.filter(|glyph| glyph.placement.width > 0 && glyph.data.iter().any(|&coverage| coverage > 0));
        drawn.extend(glyph.map(|glyph| Drawn { character, glyph, corner: UVec2::ZERO }));
    }
    Ok(drawn)
}

/// Puts the glyphs on shelves, the tallest first, in the narrowest image that is no higher than wide.
fn arrange(drawn: &mut [Drawn], limits: &Limits) -> Result<UVec2, Diagnostic> {
    drawn.sort_by_key(|one| std::cmp::Reverse(one.size().y));
    let widest = drawn.iter().map(|one| one.size().x).max().unwrap_or(1);
    let widths = (0..16).map(|power| 1 << power).filter(|width| (widest..=limits.image_side).contains(width));
    for width in widths {
        let (mut pen, mut bottom) = (UVec2::ZERO, 1);
        for one in drawn.iter_mut() {
            one.corner = if pen.x + one.size().x > width { UVec2::new(0, bottom) } else { pen };
            (pen, bottom) = (one.corner + UVec2::X * one.size().x, bottom.max(one.corner.y + one.size().y));
        }
        let height = bottom.next_power_of_two();
        if height <= width && u64::from(width) * u64::from(height) * 4 <= limits.decoded_bytes {
            return Ok(UVec2::new(width, height));
        }
    }
    Err(too_large(limits))
}

fn too_large(limits: &Limits) -> Diagnostic {
    Diagnostic::error(
        Code::LIMIT,
        format!("the glyphs do not fit into an image of {} pixels a side", limits.image_side),
    )
    .with_help("choose a smaller size or fewer characters".to_owned())
}
