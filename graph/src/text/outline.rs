//! Lines in a TrueType or OpenType font: shaped, with each glyph put on a page when it is first used.

use std::sync::Arc;

use foldhash::HashMap;
use glam::Vec2;
use harfrust::{Buffer, Feature, ShapeOptions, ShaperFont, Tag};
use kulisse_resource::{Code, Diagnostic, Font};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::field::Field;
use super::{Pages, Quad, lines};
use crate::node::{Label, Typeface};

type File = Arc<dyn AsRef<[u8]> + Send + Sync>;

const USUAL_SIZE: f32 = 16.0;
/// The texels in the em of a field. Corners come out round by about one, so large text gets the finer.
const RESOLUTIONS: [u16; 2] = [64, 160];

struct Opened {
    version: u32,
    file: File,
    shaper: harfrust::Font,
    /// By glyph and resolution, in ems from the pen. `None` is blank.
    glyphs: HashMap<(u32, u16), Option<Quad>>,
}

/// The fonts that have been used.
#[derive(Default)]
pub(super) struct Fonts(HashMap<Typeface, Opened>);

pub(super) struct Face<'a> {
    outlines: FontRef<'a>,
    shaper: ShaperFont<'a, 'a>,
    glyphs: &'a mut HashMap<(u32, u16), Option<Quad>>,
    pages: &'a mut Pages,
    missing: &'a mut Vec<char>,
    size: f32,
    /// From the font's units to the node's.
    scale: f32,
    spacing: f32,
}

impl Fonts {
    /// `resource` is the label's font, unless that is an embedded one.
    pub(super) fn face<'a>(
        &'a mut self,
        resource: Option<&Font>,
        version: u32,
        label: &Label,
        pages: &'a mut Pages,
        missing: &'a mut Vec<char>,
    ) -> Result<Face<'a>, Diagnostic> {
        let damaged = || Diagnostic::warning(Code::CORRUPT_FILE, "the font cannot be read, so the text is left out");
        if self.0.get(&label.font).is_none_or(|opened| opened.version != version) {
            let file: File = match resource {
                Some(Font::Outline(font)) => Arc::new(font.bytes.clone()),
                _ => Arc::new(label.font.embedded_file()),
            };
            let shaper = harfrust::Font::new(file.clone(), 0).ok_or_else(damaged)?;
            self.0.insert(label.font, Opened { version, file, shaper, glyphs: HashMap::default() });
        }
        let Opened { file, shaper, glyphs, .. } = self.0.get_mut(&label.font).ok_or_else(damaged)?;
        let outlines = FontRef::from_index((**file).as_ref(), 0).map_err(|_| damaged())?;
        let size = if label.size > 0.0 { label.size } else { USUAL_SIZE };
        let scale = size / f32::from(outlines.metrics(Size::unscaled(), LocationRef::default()).units_per_em.max(1));
        let (shaper, spacing) = (ShaperFont::new(shaper), label.spacing);
        Ok(Face { outlines, shaper, glyphs, pages, missing, size, scale, spacing })
    }
}

impl Face<'_> {
    fn glyph(&mut self, id: u32) -> Option<Quad> {
        let resolution = RESOLUTIONS[usize::from(self.size >= f32::from(RESOLUTIONS[0]))];
        *self.glyphs.entry((id, resolution)).or_insert_with(|| {
            let field = Field::of(&self.outlines, id.into(), resolution.into())?;
            let (page, region) = self.pages.add(field.size, &field.alpha)?;
            let (size, em) = (field.size.as_vec2(), f32::from(resolution));
            let center = (field.corner + size / 2.0) * Vec2::new(1.0, -1.0) / em;
            Some(Quad { center, size: size / em, region, page: Some(page) })
        })
    }
}

impl lines::Face for Face<'_> {
    fn line_metrics(&self) -> [f32; 3] {
        let metrics = self.outlines.metrics(Size::unscaled(), LocationRef::default());
        [metrics.ascent, metrics.ascent + metrics.descent.abs(), metrics.leading].map(|units| units * self.scale)
    }

    fn shape(&mut self, line: &str, quads: &mut Vec<Quad>, advance: &mut dyn FnMut(usize, f32)) -> f32 {
        let mut buffer = Buffer::new();
        let printed = line.char_indices().filter(|(_, character)| !character.is_control());
        printed.for_each(|(byte, character)| buffer.push(character.into(), byte as u32));
        buffer.guess_segment_properties();
        // A ligature cannot be spaced out.
        let features = [b"liga", b"clig"].map(|tag| Feature::new(Tag::new(tag), (self.spacing == 0.0).into(), ..));
        if line.is_empty()
            || harfrust::shape(&self.shaper, &mut buffer, ShapeOptions::new().features(&features)).is_err()
        {
            return 0.0;
        }
        let mut pen = 0.0;
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let byte = line.floor_char_boundary((info.cluster as usize).min(line.len() - 1));
            self.missing.extend(line[byte..].chars().next().filter(|_| info.glyph_id == 0));
            // A mark has no advance, and belongs over the glyph before it, which spacing has left behind.
            let (is_mark, scale) = (position.x_advance == 0, self.scale);
            let offset = Vec2::new(position.x_offset as f32, position.y_offset as f32) * scale;
            let origin = offset + Vec2::X * if is_mark { pen - self.spacing } else { pen };
            let (glyph, em) = (self.glyph(info.glyph_id), self.size);
            quads.extend(glyph.map(|quad| Quad { center: origin + quad.center * em, size: quad.size * em, ..quad }));
            let step = if is_mark { 0.0 } else { position.x_advance as f32 * scale + self.spacing };
            advance(byte, step);
            pen += step;
        }
        pen - self.spacing
    }
}
