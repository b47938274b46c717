//! The distance from each texel to the outline of a glyph.

use glam::{UVec2, Vec2};
use kulisse_resource::render::TextureKind;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::Pages;

/// How far from the outline distances are kept, in texels.
const REACH: f32 = TextureKind::FIELD_RANGE / 2.0;
/// The longest straight piece of an outline, in texels.
const PIECE: f32 = 3.0;
/// Far more than any real glyph has.
const MOST_PIECES: usize = 1 << 14;

pub(super) struct Field {
    /// The top left corner, in texels from the pen, Y down.
    pub(super) corner: Vec2,
    pub(super) size: UVec2,
    pub(super) alpha: Vec<u8>,
}

impl Field {
    /// `None` for a glyph that is blank, broken, or larger than a page.
    pub(super) fn of(font: &FontRef<'_>, glyph: GlyphId, texels_an_em: f32) -> Option<Self> {
        let mut path = Path::default();
        let settings = DrawSettings::unhinted(Size::new(texels_an_em), LocationRef::default());
        font.outline_glyphs().get(glyph)?.draw(settings, &mut path).ok()?;
        Self::around(path.pieces)
    }

    fn around(mut pieces: Vec<[Vec2; 2]>) -> Option<Self> {
        let points = || pieces.iter().flatten().copied();
        let corner = points().reduce(Vec2::min)?.floor() - REACH;
        let size = (points().reduce(Vec2::max)?.ceil() + REACH - corner).as_uvec2();
        if size.max_element() > Pages::SIDE || pieces.len() >= MOST_PIECES {
            return None;
        }
        // From here on the centre of a texel has whole coordinates.
        pieces.iter_mut().flatten().for_each(|point| *point -= corner + 0.5);
        let (inside, width) = (inside(&pieces, size), size.x as usize);

        let mut squares = vec![REACH * REACH; inside.len()];
        for &[from, to] in &pieces {
            // Where contours overlap, the parts of one that lie within another are no edge.
            let near = from.midpoint(to).as_uvec2();
            if [0, 1, width, width + 1].iter().all(|step| inside[near.y as usize * width + near.x as usize + step]) {
                continue;
            }
            let (low, high) =
                ((from.min(to) - REACH).ceil().as_uvec2(), (from.max(to) + REACH).as_uvec2().min(size - 1));
            let (way, inverse) = (to - from, from.distance_squared(to).max(1e-12).recip());
            for y in low.y..=high.y {
                let row = &mut squares[y as usize * width..][low.x as usize..=high.x as usize];
                for (x, square) in (low.x..).zip(row) {
                    let point = Vec2::new(x as f32, y as f32) - from;
                    *square = square.min(point.distance_squared(way * (point.dot(way) * inverse).clamp(0.0, 1.0)));
                }
            }
        }
        let alpha = squares.into_iter().zip(inside).map(|(square, is_inside)| {
            let distance = if is_inside { square.sqrt() } else { -square.sqrt() };
            ((0.5 + distance / TextureKind::FIELD_RANGE) * 255.0).round() as u8
        });
        Some(Self { corner, size, alpha: alpha.collect() })
    }
}

/// For each texel, whether the outline winds around it.
fn inside(pieces: &[[Vec2; 2]], size: UVec2) -> Vec<bool> {
    let mut crossings = vec![0_i32; size.element_product() as usize];
    for &[from, to] in pieces {
        for y in from.y.min(to.y).ceil() as u32..from.y.max(to.y).ceil() as u32 {
            let x = from.x + (to.x - from.x) * (y as f32 - from.y) / (to.y - from.y);
            crossings[(y * size.x + (x.ceil() as u32).min(size.x - 1)) as usize] += if to.y > from.y { 1 } else { -1 };
        }
    }
    let mut winding = 0;
    crossings.into_iter().map(|crossed| (winding += crossed, winding != 0).1).collect()
}

/// An outline as short straight pieces, Y down.
#[derive(Default)]
struct Path {
    pieces: Vec<[Vec2; 2]>,
    start: Vec2,
    pen: Vec2,
}

impl Path {
    /// A Bézier curve of any degree, from the pen through `controls`.
    fn curve<const N: usize>(&mut self, controls: [(f32, f32); N]) {
        let (from, controls) = (self.pen, controls.map(|(x, y)| Vec2::new(x, -y)));
        let length = controls.iter().fold((0.0, from), |(sum, last), &next| (sum + last.distance(next), next)).0;
        let steps = ((length / PIECE).ceil() as usize).max(N).min(MOST_PIECES - self.pieces.len());
        for step in 1..=steps {
            let (share, mut points) = (step as f32 / steps as f32, [from; 4]);
            points[1..=N].copy_from_slice(&controls);
            for count in (1..=N).rev() {
                (0..count).for_each(|index| points[index] = points[index].lerp(points[index + 1], share));
            }
            let to = if step == steps { controls[N - 1] } else { points[0] };
            self.pieces.push([std::mem::replace(&mut self.pen, to), to]);
        }
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = Vec2::new(x, -y);
        self.pen = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.curve([(x, y)]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.curve([(cx, cy), (x, y)]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.curve([(cx0, cy0), (cx1, cy1), (x, y)]);
    }

    fn close(&mut self) {
        self.curve([(self.start.x, -self.start.y)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_contours_have_the_distances_of_their_union() {
        let mut path = Path::default();
        for left in [0.0, 15.0] {
            path.move_to(left, 0.0);
            [(25.0, 0.0), (25.0, 10.0), (0.0, 10.0)].into_iter().for_each(|(x, y)| path.line_to(left + x, y));
            path.close();
        }
        let field = Field::around(path.pieces).unwrap();
        assert_eq!((field.corner, field.size), (Vec2::new(-8.0, -18.0), UVec2::new(56, 26)));
        let distance = |x: usize, y: usize| (f32::from(field.alpha[y * 56 + x]) / 255.0 - 0.5) * 16.0;
        // Outside the left edge, inside it, beside the hidden edge of the second, and off a corner.
        for (x, y, expected) in [(5, 12, -2.5), (9, 12, 1.5), (23, 12, 4.5), (5, 5, -2.5 * 2_f32.sqrt())] {
            assert!((distance(x, y) - expected).abs() < 0.04, "{x}, {y}: {}", distance(x, y));
        }
    }
}
