//! Resamples a plain image, equirectangular or with six faces, as a cube of linear light.

use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec2, Vec3, Vec4};
use kulisse_resource::{Color, Image, ImageLayout};

use super::cube::{Cube, direction, place_of};

/// It takes this to have enough levels of roughness.
const LEAST_SIDE: u32 = 256;
/// With its levels, that is 64 MiB.
const MOST_SIDE: u32 = 1024;

/// That of the cube which keeps an image's detail.
pub(super) fn side_for(layout: &ImageLayout) -> usize {
    let own = if layout.faces == 6 { layout.width } else { (layout.width / 4).max(layout.height / 2) };
    own.clamp(LEAST_SIDE, MOST_SIDE).next_power_of_two() as usize
}

pub(super) fn cube_of(image: &Image, side: usize) -> Cube {
    let is_cube = image.layout().faces == 6;
    let picture = Picture::new(image, if is_cube { [side; 2] } else { [4 * side, 2 * side] });
    if is_cube && picture.size.x as usize == side {
        return Cube { side, texels: picture.texels };
    }
    let light =
        |face, place| if is_cube { picture.on_face(face, place) } else { picture.towards(direction(face, place)) };
    if picture.size.y as usize <= if is_cube { side / 2 } else { side } {
        return Cube::from_fn(side, light);
    }
    // One sample a texel could miss a part of a small sun, or count it twice.
    let offsets = [(-0.25, -0.75), (0.75, -0.25), (0.25, 0.75), (-0.75, 0.25)].map(|it| Vec2::from(it) / side as f32);
    Cube::from_fn(side, |face, place| offsets.iter().map(|&offset| light(face, place + offset)).sum::<Vec3>() / 4.0)
}

/// The first picture of an image, or its six faces one below the other.
struct Picture {
    size: UVec2,
    texels: Vec<Vec3>,
}

impl Picture {
    fn new(image: &Image, most: [usize; 2]) -> Self {
        let layout = image.layout();
        if layout.format.is_float() {
            return Self::reduced(image.floats().map(|texel| texel.truncate().max(Vec3::ZERO)), layout, most);
        }
        let decoded: [f32; 256] = std::array::from_fn(|byte| Color::decode_srgb(byte as f32 / 255.0));
        let light = |&[r, g, b, _]: &[u8; 4]| Vec3::from([r, g, b].map(|byte| decoded[usize::from(byte)]));
        Self::reduced(image.data().as_chunks().0.iter().map(light), layout, most)
    }

    /// Averages what is larger than `most` down to that.
    fn reduced(mut lights: impl Iterator<Item = Vec3>, layout: &ImageLayout, most: [usize; 2]) -> Self {
        let (own @ [width, height], faces) =
            ([layout.width, layout.height].map(|it| it as usize), layout.faces as usize);
        let [across, down] = [0, 1].map(|axis| own[axis].min(most[axis]));
        let size = UVec2::new(across as u32, down as u32);
        if [across, down] == own {
            return Self { size, texels: lights.take(width * height * faces).collect() };
        }
        let mut sums = vec![Vec4::ZERO; across * down * faces];
        for row in 0..height * faces {
            let sums = &mut sums[row * down / height * across..];
            (0..width).zip(&mut lights).for_each(|(column, light)| sums[column * across / width] += light.extend(1.0));
        }
        Self { size, texels: sums.into_iter().map(|sum| sum.truncate() / sum.w).collect() }
    }

    fn texel(&self, face: usize, at: UVec2) -> Vec3 {
        self.texels[(face * self.size.y as usize + at.y as usize) * self.size.x as usize + at.x as usize]
    }

    /// `place` runs from -1 to 1. Texels are counted from 1, so that `texel` can be asked for those just outside.
    fn filtered(&self, place: Vec2, texel: impl Fn(UVec2) -> Vec3) -> Vec3 {
        let place = (place + 1.0) / 2.0 * self.size.as_vec2() + 0.5;
        let (first, share) = (place.as_uvec2(), place - place.as_uvec2().as_vec2());
        let of_row = |left: UVec2| texel(left).lerp(texel(left + UVec2::X), share.x);
        of_row(first).lerp(of_row(first + UVec2::Y), share.y)
    }

    fn towards(&self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        let place = Vec2::new(x.atan2(-z) / TAU, (-y).atan2((x * x + z * z).sqrt()) / PI) * 2.0;
        let UVec2 { x: width, y: height } = self.size;
        self.filtered(place, |at| self.texel(0, UVec2::new((at.x + width - 1) % width, at.y.clamp(1, height) - 1)))
    }

    fn on_face(&self, face: usize, place: Vec2) -> Vec3 {
        let size = self.size.as_vec2();
        self.filtered(place, |at| {
            if at == at.clamp(UVec2::ONE, self.size) {
                return self.texel(face, at - 1);
            }
            let (neighbour, place) = place_of(direction(face, (at.as_vec2() - 0.5) / size * 2.0 - 1.0));
            self.texel(neighbour, ((place + 1.0) / 2.0 * size).as_uvec2().min(self.size - 1))
        })
    }
}
