//! How much of each pixel a glyph covers.

use kulisse_resource::Diagnostic;
use kulisse_resource::glam::{UVec2, Vec2};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::{Command, Mask, PathBuilder};

use super::outline::units_per_em;
use crate::fault::{damaged, unsupported};

/// No real glyph reaches so many ems from its pen.
const FARTHEST: f32 = 16.0;

/// The outline of a glyph, in pixels from its pen, Y down.
pub(super) struct Shape {
    path: Vec<Command>,
    scale: Vec2,
    bounds: [Vec2; 2],
}

impl Shape {
    /// `None` for a glyph that is blank.
    pub(super) fn of(font: &FontRef<'_>, id: GlyphId, size: f32) -> Result<Option<Self>, Diagnostic> {
        let outlines = font.outline_glyphs();
        if outlines.format().is_none() {
            return Err(unsupported("a font without outlines"));
        }
        let broken = || damaged("font", format_args!("the outline of the glyph {} is broken", id.to_u32()));
        let scale = Vec2::new(size, -size) / units_per_em(font);
        let mut shape = Self { path: Vec::new(), scale, bounds: [Vec2::INFINITY, Vec2::NEG_INFINITY] };
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        outlines.get(id).and_then(|outline| outline.draw(settings, &mut shape).ok()).ok_or_else(broken)?;
        match shape.bounds {
            [least, most] if !least.cmplt(most).all() => Ok(None),
            [least, most] if least.abs().max(most.abs()).max_element() > FARTHEST * size => Err(broken()),
            _ => Ok(Some(shape)),
        }
    }

    /// The top left of the pixels that it touches.
    pub(super) fn corner(&self) -> Vec2 {
        self.bounds[0].floor()
    }

    /// How many those are.
    pub(super) fn size(&self) -> UVec2 {
        (self.bounds[1].ceil() - self.corner()).as_uvec2()
    }

    /// A byte for each of them, row by row.
    pub(super) fn coverage(&self) -> Vec<u8> {
        Mask::new(&self.path).offset((-self.corner()).to_array()).size(self.size().x, self.size().y).render().0
    }

    fn point(&mut self, x: f32, y: f32) -> [f32; 2] {
        let point = Vec2::new(x, y) * self.scale;
        self.bounds = [self.bounds[0].min(point), self.bounds[1].max(point)];
        point.to_array()
    }
}

impl OutlinePen for Shape {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.path.move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.path.line_to(to);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let (control, to) = (self.point(cx, cy), self.point(x, y));
        self.path.quad_to(control, to);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        let (first, second, to) = (self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y));
        self.path.curve_to(first, second, to);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
