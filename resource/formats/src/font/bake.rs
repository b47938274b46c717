//! Draws the glyphs of an outline font into one image.

use std::collections::BTreeSet;
use std::io::{self, Write};

use kulisse_resource::glam::UVec2;
use kulisse_resource::{Area, BitmapFont, Code, Diagnostic, Glyph, Image, Limit, Limits, OutlineFont};

use super::coverage::Shape;
use super::{bitmap, kerning, outline};

/// Empty texels around each glyph that its quad includes, so that filtering fades its edge out.
const MARGIN: u32 = 1;
const LARGEST_SIZE: f32 = 2048.0;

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

/// One glyph that is not blank, and its place in the image.
struct Placed {
    character: char,
    shape: Shape,
    corner: UVec2,
}

impl Placed {
    fn size(&self) -> UVec2 {
        self.shape.size() + 2 * MARGIN
    }
}

impl BakedFont {
    /// Draws `characters` at an em of `size` pixels, up to 2,048, without hinting, and finds the kerning between them.
    pub fn new(
        outlines: &OutlineFont,
        size: f32,
        characters: impl IntoIterator<Item = char>,
        limits: &Limits,
    ) -> Result<Self, Diagnostic> {
        if !(size > 0.0 && size <= LARGEST_SIZE) {
            return Err(Diagnostic::error(Code::BAD_VALUE, format!("the size must be above 0, up to {LARGEST_SIZE}")));
        }
        let source = outline::open(&outlines.bytes)?;
        let (mut font, mut placed, mut missing) = (BitmapFont::default(), Vec::new(), Vec::new());
        for character in characters.into_iter().filter(|character| !character.is_control()).collect::<BTreeSet<_>>() {
            let Some((id, advance)) = outline::glyph_of(&source, character, size) else {
                missing.push(character);
                continue;
            };
            font.glyphs.insert(character, Glyph::new(Area::default(), Area::default(), advance));
            placed.extend(Shape::of(&source, id, size)?.map(|shape| Placed { character, shape, corner: UVec2::ZERO }));
        }
        if font.glyphs.is_empty() {
            return Err(Diagnostic::error(Code::BAD_VALUE, "the font has none of the characters"));
        }
        let (sides, present) = (arrange(&mut placed, limits)?, Vec::from_iter(font.glyphs.keys().copied()));
        font.metrics = outline::metrics(&source, size);
        font.kerning = kerning::pairs(&outlines.bytes, size / outline::units_per_em(&source), &present);

        let mut texels = vec![[u8::MAX, u8::MAX, u8::MAX, 0]; sides.element_product() as usize];
        for one in &placed {
            let inner = one.corner + MARGIN;
            for (y, row) in (inner.y..).zip(one.shape.coverage().chunks_exact(one.shape.size().x as usize)) {
                let texels = &mut texels[(y * sides.x + inner.x) as usize..];
                texels.iter_mut().zip(row).for_each(|(texel, &coverage)| texel[3] = coverage);
            }
            let (top_left, size) = (one.shape.corner() - MARGIN as f32, one.size().as_vec2());
            font.glyphs.entry(one.character).and_modify(|glyph| {
                glyph.coords =
                    Area::new([top_left.x, 0.0 - top_left.y - size.y, top_left.x + size.x, 0.0 - top_left.y]);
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

/// Puts the glyphs on shelves, the tallest first, in the narrowest image that is no higher than wide.
fn arrange(placed: &mut [Placed], limits: &Limits) -> Result<UVec2, Diagnostic> {
    placed.sort_by_key(|one| std::cmp::Reverse(one.size().y));
    let widest = placed.iter().map(|one| one.size().x).max().unwrap_or(1);
    let widths = (0..16).map(|power| 1 << power).filter(|width| (widest..=limits.image_side).contains(width));
    for width in widths {
        let (mut pen, mut bottom) = (UVec2::ZERO, 1);
        for one in placed.iter_mut() {
            one.corner = if pen.x + one.size().x > width { UVec2::new(0, bottom) } else { pen };
            (pen, bottom) =
                (one.corner + UVec2::X * one.size().x, bottom.max(one.corner.y + one.size().y).min(2 * width));
        }
        let height = bottom.next_power_of_two();
        if height <= width && u64::from(width) * u64::from(height) * 4 <= limits.decoded_bytes {
            return Ok(UVec2::new(width, height));
        }
    }
    Err(too_large(limits))
}

fn too_large(limits: &Limits) -> Diagnostic {
    let Limits { image_side: side, decoded_bytes: bytes, .. } = *limits;
    let refusal = if u64::from(side).pow(2) <= bytes / 4 {
        Limit::ImageSide.refusal(format_args!("the glyphs do not fit into an image of {side} pixels a side"))
    } else {
        Limit::DecodedBytes.refusal(format_args!("the glyphs do not fit into an image of {bytes} bytes"))
    };
    refusal.with_help("choose a smaller size or fewer characters".to_owned())
}
