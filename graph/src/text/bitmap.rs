//! Lines in a font whose glyphs are parts of an image.

use glam::Vec2;
use kulisse_resource::BitmapFont;
use kulisse_resource::render::Region;

use super::{Quad, lines};
use crate::node::Label;

pub(super) struct Face<'a> {
    font: &'a BitmapFont,
    scale: f32,
    spacing: f32,
    missing: &'a mut Vec<char>,
}

impl<'a> Face<'a> {
    pub(super) fn new(font: &'a BitmapFont, label: &Label, missing: &'a mut Vec<char>) -> Self {
        let scale = Some(label.size / font.metrics.size).filter(|scale| scale.is_normal()).unwrap_or(1.0);
        Self { font, scale, spacing: font.metrics.spacing * scale + label.spacing, missing }
    }
}

impl lines::Face for Face<'_> {
    fn line_metrics(&self) -> [f32; 3] {
        let metrics = &self.font.metrics;
        [metrics.base_line, metrics.line_height, metrics.leading].map(|measure| measure * self.scale)
    }

    fn shape(&mut self, line: &str, quads: &mut Vec<Quad>, advance: &mut dyn FnMut(usize, f32)) -> f32 {
        let (BitmapFont { metrics, glyphs, kerning, .. }, mut pen) = (self.font, 0.0);
        let mut characters = line.char_indices().filter(|(_, character)| !character.is_control()).peekable();
        while let Some((byte, character)) = characters.next() {
            let glyph = glyphs.get(&character);
            self.missing.extend((glyph.is_none() && !character.is_whitespace()).then_some(character));
            if let Some(glyph) = glyph.filter(|glyph| glyph.coords.start.cmpne(glyph.coords.end).all()) {
                let (quad, texels) = (glyph.coords, glyph.tex_coords);
                quads.push(Quad {
                    center: Vec2::X * pen + (quad.start.midpoint(quad.end) + metrics.offset) * self.scale,
                    size: (quad.end - quad.start) * self.scale,
                    region: Region { offset: texels.start, size: texels.end - texels.start },
                    page: None,
                });
            }
            let kern = characters.peek().and_then(|&(_, next)| kerning.get(&(character, next))).unwrap_or(&0.0);
            let step = (glyph.map_or(metrics.space_width, |glyph| glyph.advance) + kern) * self.scale + self.spacing;
            advance(byte, step);
            pen += step;
        }
        if line.is_empty() { 0.0 } else { pen - self.spacing }
    }
}
