//! PNG files, read and written without the engine.

use std::fs::File;
use std::io::BufReader;
use std::ops::Range;
use std::path::Path;

pub(crate) type Rgb = [u8; 3];

pub(crate) const BLACK: Rgb = [0, 0, 0];
pub(crate) const WHITE: Rgb = [255, 255, 255];
pub(crate) const RED: Rgb = [255, 0, 0];
pub(crate) const GREEN: Rgb = [0, 255, 0];
pub(crate) const BLUE: Rgb = [0, 0, 255];

#[derive(PartialEq)]
pub(crate) struct Picture {
    pub(crate) size: (usize, usize),
    pub(crate) pixels: Vec<Rgb>,
}

impl Picture {
    pub(crate) fn read(path: &Path) -> Self {
        Self::frames(path).remove(0)
    }

    /// Every frame of a PNG, which must be opaque.
    pub(crate) fn frames(path: &Path) -> Vec<Self> {
        let (size, frames) = rgba_frames(path);
        let opaque = |pixels: Vec<[u8; 4]>| {
            assert!(pixels.iter().all(|pixel| pixel[3] == 255), "the picture is not opaque");
            Self { size, pixels: pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect() }
        };
        frames.into_iter().map(opaque).collect()
    }

    pub(crate) fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.size.0 + x]
    }

    /// The mean difference of a component, out of 255.
    pub(crate) fn mean_difference(&self, other: &Self) -> f64 {
        let pairs = self.pixels.as_flattened().iter().zip(other.pixels.as_flattened());
        pairs.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / (self.pixels.len() * 3) as f64
    }

    /// Checks a pixel against components from 0 to 1, up to rounding.
    #[track_caller]
    pub(crate) fn assert_near(&self, x: usize, y: usize, expected: [f32; 3]) {
        let found = self.at(x, y);
        let is_near = found.iter().zip(expected).all(|(&found, share)| (f32::from(found) - share * 255.0).abs() < 1.5);
        assert!(is_near, "({x}, {y}) is {found:?}, not {:?}", expected.map(|share| share * 255.0));
    }

    /// The columns and the rows in which a colour occurs.
    #[track_caller]
    pub(crate) fn extent_of(&self, color: Rgb) -> (Range<usize>, Range<usize>) {
        let places: Vec<_> = (0..self.pixels.len()).filter(|&index| self.pixels[index] == color).collect();
        assert!(!places.is_empty(), "no pixel is {color:?}");
        let range = |values: Vec<usize>| *values.iter().min().unwrap()..values.iter().max().unwrap() + 1;
        let (columns, rows) = places.iter().map(|index| (index % self.size.0, index / self.size.0)).unzip();
        (range(columns), range(rows))
    }
}

/// The size of a PNG, and the pixels of each frame. A frame must replace the one before.
pub(crate) fn rgba_frames(path: &Path) -> ((usize, usize), Vec<Vec<[u8; 4]>>) {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let (count, size) = (reader.info().animation_control.map_or(1, |control| control.num_frames), reader.info().size());
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let next = |_| {
        assert_eq!(reader.next_frame(&mut bytes).unwrap().color_type, png::ColorType::Rgba);
        assert!(reader.info().frame_control.is_none_or(|control| control.blend_op == png::BlendOp::Source));
        bytes.as_chunks().0.to_vec()
    };
    ((size.0 as usize, size.1 as usize), (0..count).map(next).collect())
}

/// A PNG of 8 by 8 pixels: red and green above, blue and white below.
pub(crate) fn quadrants_png() -> Vec<u8> {
    let pixels: Vec<_> = (0..64).flat_map(|index| [RED, GREEN, BLUE, WHITE][index / 32 * 2 + index % 8 / 4]).collect();
    png_of([8, 8], png::ColorType::Rgb, &pixels)
}

pub(crate) fn png_of([width, height]: [u32; 2], kind: png::ColorType, pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(kind);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    file
}
