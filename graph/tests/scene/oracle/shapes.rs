//! The planes and cubes that each kind of geometry is made of, worked out by hand for the resources here.

use kulisse_graph::glam::{Affine3A, UVec2, Vec3};
use kulisse_resource::{Area, Atlas, AtlasRectangle, BitmapFont, Bounds, Font, Glyph, Library};

use super::model::{Form, Geometry};

/// A unit plane or cube.
pub(super) struct Part {
    pub(super) matrix: Affine3A,
    /// The left edge of its part of the texture.
    pub(super) left: f32,
}

pub(super) fn add_resources(library: &mut Library) {
    let rectangle = |number: u8| {
        let (mut rectangle, number) = (AtlasRectangle::default(), f32::from(number));
        rectangle.coords = Area::new([-1.0, -0.5, number + 1.0, 0.5]);
        rectangle.tex_coords = Area::new([number, 0.0, number + 1.0, 1.0]);
        rectangle
    };
    library.insert("atlas", Atlas::new(vec![rectangle(0), rectangle(1)], UVec2::new(4, 1)));

    let mut font = BitmapFont::default();
    (font.metrics.line_height, font.metrics.base_line) = (2.0, 1.0);
    font.glyphs.insert('a', Glyph::new(Area::new([0.0, 0.0, 1.0, 1.0]), Area::new([0.5, 0.0, 1.0, 1.0]), 1.5));
    library.insert("font", Font::Bitmap(font));
}

impl Geometry {
    pub(super) fn parts(&self) -> Vec<Part> {
        // The middle, the width and height, and the left edge in the texture.
        let parts: Vec<([f32; 2], [f32; 2], f32)> = match self.form {
            Form::Plane | Form::Cube => vec![([0.0; 2], [1.0; 2], 0.0)],
            Form::Sprite(0) => vec![([0.0; 2], [2.0, 1.0], 0.0)],
            Form::Sprite(1) => vec![([0.5, 0.0], [3.0, 1.0], 0.25)],
            Form::Sprite(_) => Vec::new(),
            // Four by two, with a left cap of 1 that shows a quarter, and a top cap of a half.
            Form::Patches => vec![
                ([-1.5, 0.75], [1.0, 0.5], 0.0),
                ([0.5, 0.75], [3.0, 0.5], 0.25),
                ([-1.5, -0.25], [1.0, 1.5], 0.0),
                ([0.5, -0.25], [3.0, 1.5], 0.25),
            ],
            Form::Text(letters) => {
                let place = |letter| 1.5 * f32::from(letter) + 0.5 - 0.75 * f32::from(letters);
                (0..letters).map(|letter| ([place(letter), 0.5], [1.0; 2], 0.5)).collect()
            }
        };
        let part = |([x, y], [width, height], left): ([f32; 2], [f32; 2], f32)| {
            let own =
                Affine3A::from_translation(Vec3::new(x, y, 0.0)) * Affine3A::from_scale(Vec3::new(width, height, 1.0));
            Part { matrix: Affine3A::from_scale(self.size) * own, left }
        };
        parts.into_iter().map(part).collect()
    }

    /// What layout counts.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        if let Form::Text(letters) = self.form {
            return Some(centred(Vec3::new(1.5 * f32::from(letters), 2.0, 0.0) * self.size));
        }
        let unit = centred(Vec3::new(1.0, 1.0, (self.form == Form::Cube).into()));
        self.parts().iter().map(|part| moved(unit, part.matrix)).reduce(Bounds::union)
    }
}

pub(super) fn centred(size: Vec3) -> Bounds {
    Bounds { min: -size.abs() / 2.0, max: size.abs() / 2.0 }
}

pub(super) fn corners(Bounds { min, max }: Bounds) -> [Vec3; 8] {
    std::array::from_fn(|bits| Vec3::from([0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { min } else { max }[axis])))
}

/// The box around the moved corners.
pub(super) fn moved(bounds: Bounds, matrix: Affine3A) -> Bounds {
    Bounds::around(corners(bounds).map(|corner| matrix.transform_point3(corner))).unwrap()
}
