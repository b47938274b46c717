//! Decides a texture's levels, and computes those that its image lacks.
//!
//! A generated texel is the mean of the area that it covers, also where a side is odd. An image that needs no work
//! is borrowed, not copied.

mod bleed;
mod floats;

use std::array;
use std::borrow::Cow;

use glam::Vec4;

use self::bleed::bleed;
use super::{Mipmaps, Texture, Wrap};
use crate::{Color, Image, ImageLayout, PixelFormat};

type Texel = [u8; 4];

/// The texels of each level of the flat texture that `texture` makes of an image's first surface, largest first.
///
/// What was decoded from blocks is left as the blocks would be, so that it looks the same on every device.
pub fn texture_levels<'a>(image: &'a Image, texture: &Texture) -> Vec<Cow<'a, [u8]>> {
    let flat = ImageLayout::new(image.layout().format, image.layout().width, image.layout().height);
    let size = |level| [0, 1].map(|axis| flat.level_size(level as u32)[axis] as usize);
    let count = if texture.mipmaps == Mipmaps::None { 1 } else { flat.full_levels() };
    let mut levels: Vec<_> = (0..count).map_while(|level| image.surface(level)).map(Cow::from).collect();
    if flat.format.family().is_some() || image.encoding().is_compressed() {
        return levels;
    }

    let generated = match texture.mipmaps {
        Mipmaps::Generated { gamma_correct, keep_stored } if !keep_stored || levels.len() == 1 => Some(gamma_correct),
        _ => None,
    };
    if flat.format == PixelFormat::Rgba16Float {
        levels.iter_mut().for_each(floats::make_finite);
        if generated.is_some() {
            levels.truncate(1);
            (0..count as usize - 1).for_each(|above| levels.push(floats::halve(&levels[above], size(above)).into()));
        }
        return levels;
    }

    let hides_color = texture.swizzle.keeps_color_and_alpha() && !image.keeps_hidden_color();
    if let Some(gamma_correct) = generated {
        levels.truncate(1);
        let mean = Mean::new(gamma_correct, hides_color && texels(&levels[0]).iter().any(|texel| texel[3] < 255));
        for above in 0..flat.full_levels() as usize - 1 {
            levels.push(mean.halve(texels(&levels[above]), size(above)).into_flattened().into());
        }
    }

    // Bilinear filtering reaches one texel. A blend with the next level shows a texel up to four from a visible one.
    let reach = if levels.len() == 1 { 1 } else { 4 };
    let repeats = [texture.sampler.wrap_x, texture.sampler.wrap_y].map(|wrap| wrap == Wrap::Repeat);
    for (index, level) in levels.iter_mut().enumerate() {
        if hides_color && texels(level).iter().any(|texel| texel[3] == 0) {
            bleed(level.to_mut().as_chunks_mut().0, size(index), repeats, reach);
        }
    }
    levels
}

fn texels(bytes: &[u8]) -> &[Texel] {
    bytes.as_chunks().0
}

/// A way to average texels.
struct Mean {
    gamma_correct: bool,
    by_alpha: bool,
    /// What each stored colour value is averaged as, on a scale up to 255.
    decoded: [f32; 256],
}

impl Mean {
    fn new(gamma_correct: bool, by_alpha: bool) -> Self {
        let decode = |value: f32| if gamma_correct { 255.0 * Color::decode_srgb(value / 255.0) } else { value };
        Self { gamma_correct, by_alpha, decoded: array::from_fn(|value| decode(value as f32)) }
    }

    fn halve(&self, source: &[Texel], [width, height]: [usize; 2]) -> Vec<Texel> {
        let mut halved = Vec::with_capacity((width / 2).max(1) * (height / 2).max(1));
        if !self.gamma_correct && !self.by_alpha && width.is_multiple_of(2) && height.is_multiple_of(2) {
            for (upper, lower) in source.chunks_exact(2 * width).map(|rows| rows.split_at(width)) {
                let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
                halved.extend(squares.map(|(&[a, b], &[c, d])| plain_mean([a, b, c, d])));
            }
        } else {
            let columns = footprints(width);
            for row in footprints(height) {
                halved.extend(columns.iter().map(|column| self.of_area(source, width, column, &row)));
            }
        }
        halved
    }

    fn of_area(&self, source: &[Texel], width: usize, column: &Footprint, row: &Footprint) -> Texel {
        // The fourth component of `color` sums the weights.
        let (mut color, mut alpha) = (Vec4::ZERO, 0.0);
        for (y, down) in row.shares() {
            for (x, across) in column.shares() {
                let ([r, g, b, a], share) = (source[y * width + x], across * down);
                let [r, g, b] = [r, g, b].map(|value| self.decoded[usize::from(value)]);
                // The tiny addend leaves a wholly invisible area its plain mean.
                let weight = if self.by_alpha { share * (f32::from(a) + 1e-6) } else { share };
                color += Vec4::new(r, g, b, 1.0) * weight;
                alpha += share * f32::from(a);
            }
        }
        let [r, g, b, _] = (color / color.w).to_array();
        [self.encode(r), self.encode(g), self.encode(b), (alpha + 0.5) as u8]
    }

    fn encode(&self, value: f32) -> u8 {
        let stored = if self.gamma_correct { 255.0 * Color::encode_srgb(value / 255.0) } else { value };
        (stored + 0.5) as u8
    }
}

fn plain_mean(texels: [Texel; 4]) -> Texel {
    array::from_fn(|channel| ((texels.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4) as u8)
}

/// The texels that one texel of the next level covers along an axis.
struct Footprint {
    first: usize,
    count: usize,
    shares: [f32; 3],
}

impl Footprint {
    fn shares(&self) -> impl Iterator<Item = (usize, f32)> {
        (self.first..).zip(self.shares[..self.count].iter().copied())
    }
}

fn footprints(side: usize) -> Vec<Footprint> {
    let half = side / 2;
    let footprint = |i| match side {
        1 => Footprint { first: 0, count: 1, shares: [1.0; 3] },
        _ if side.is_multiple_of(2) => Footprint { first: 2 * i, count: 2, shares: [0.5; 3] },
        _ => Footprint { first: 2 * i, count: 3, shares: [half - i, half, i + 1].map(|n| n as f32 / side as f32) },
    };
    (0..half.max(1)).map(footprint).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_odd_side_shares_its_middle_texel() {
        let row = [0, 0, 250, 100, 0].map(|grey| [grey, grey, grey, 255]);
        let halved = Mean::new(false, false).halve(&row, [5, 1]);
        assert_eq!(halved, [[50, 50, 50, 255], [90, 90, 90, 255]]);
    }

    #[test]
    fn colour_counts_as_much_as_it_shows() {
        let texels = [[200, 0, 0, 150], [0, 200, 0, 50], [0, 0, 255, 0], [0, 0, 255, 0]];
        assert_eq!(Mean::new(false, true).halve(&texels, [2, 2]), [[150, 50, 0, 50]]);
    }

    #[test]
    fn an_opaque_image_is_not_copied() {
        let image = Image::rgba8(4, 2, vec![255; 32]).unwrap();
        let levels = texture_levels(&image, &Texture::default());
        assert!(matches!(levels[0], Cow::Borrowed(_)));
        assert_eq!(levels.iter().map(|level| level.len()).collect::<Vec<_>>(), [32, 8, 4]);
    }
}
