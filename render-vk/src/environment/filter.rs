//! Convolves a cube map with the GGX lobe of a surface that is seen head-on.
//!
//! Nothing is sampled at random: every texel counts once, by itself near the lobe's axis and merged with its neighbours
//! further out. A merged patch shines from the centre of its light, so a small sun keeps its place and leaves no spots.

use glam::{Vec3, Vec4};

use super::cube::{BAND, Cube, direction, middle_of, quarters};

/// The widest that a patch may be, as a share of its distance from the lobe's axis or of the lobe's own width.
const OPENING: f32 = 0.4;
/// That of the coarsest patches, which must still follow the horizon.
const ROOT_SIDE: usize = 8;

#[derive(Clone, Copy)]
struct Patch {
    direction: Vec3,
    /// Radiance times solid angle, and the solid angle.
    light: Vec4,
}

impl Patch {
    fn merged(parts: [Self; 4]) -> Self {
        // The addend gives darkness a centre too.
        let pull = |part: &Self| part.direction * (part.light.truncate().element_sum() + part.light.w * 1e-6);
        let direction = parts.iter().map(pull).sum::<Vec3>().normalize_or(parts[0].direction);
        Self { direction, light: parts.iter().map(|part| part.light).sum() }
    }
}

/// A cube map as patches of every size, the coarsest first.
#[derive(Default)]
pub(super) struct Sources(Vec<Vec<Patch>>);

/// Texels that are near enough to each other to share their patches.
struct Tile {
    middle: Vec3,
    radius: f32,
    /// The angle at which the lobe has fallen to half.
    lobe: f32,
}

impl Sources {
    pub(super) fn new(cube: &Cube) -> Self {
        let patch = |(index, light): (usize, &Vec3)| {
            let (face, place) = middle_of(cube.side, index % cube.side, index / cube.side);
            let (direction, length) = direction(face, place).normalize_and_length();
            let solid_angle = 4.0 / ((cube.side * cube.side) as f32 * length * length * length);
            Patch { direction, light: light.extend(1.0) * solid_angle }
        };
        let (mut levels, mut side) = (vec![cube.texels.iter().enumerate().map(patch).collect::<Vec<_>>()], cube.side);
        while side > ROOT_SIDE {
            side /= 2;
            let merged = |index| Patch::merged(quarters(side, index).map(|part| levels[0][part]));
            levels.insert(0, (0..6 * side * side).map(merged).collect());
        }
        Self(levels)
    }

    pub(super) fn filtered(&self, side: usize, roughness: f32) -> Cube {
        let alpha = roughness * roughness;
        Cube::from_bands(side, |first_row, texels| {
            let mut patches = Vec::new();
            for first_column in (0..side).step_by(BAND) {
                let axis = |x: usize, y: usize| {
                    let (face, place) = middle_of(side, first_column + x, first_row + y);
                    direction(face, place).normalize()
                };
                let axes: [[Vec3; BAND]; BAND] = std::array::from_fn(|y| std::array::from_fn(|x| axis(x, y)));
                let middle = axes.as_flattened().iter().sum::<Vec3>().normalize();
                let radius = axes.as_flattened().iter().fold(0.0, |most, axis| axis.distance(middle).max(most));
                let tile = Tile { middle, radius, lobe: 1.3 * alpha };

                patches.clear();
                (0..self.0[0].len()).for_each(|index| self.gather(0, index, &tile, &mut patches));
                for (row, axes) in texels.chunks_exact_mut(side).zip(axes) {
                    row[first_column..][..BAND].copy_from_slice(&reflected(&patches, axes, alpha));
                }
            }
        })
    }

    fn gather(&self, level: usize, index: usize, tile: &Tile, patches: &mut Vec<Patch>) {
        let patch = self.0[level][index];
        let cosine = patch.direction.dot(tile.middle);
        let widest = OPENING * ((2.0 - 2.0 * cosine).max(0.0).sqrt() - tile.radius).max(tile.lobe);
        if patch.light.w > widest * widest && level + 1 < self.0.len() {
            let parts = quarters(ROOT_SIDE << level, index);
            parts.into_iter().for_each(|part| self.gather(level + 1, part, tile, patches));
        } else if cosine > -tile.radius {
            patches.push(patch);
        }
    }
}

/// The mean of the patches, weighted by D(h) n·l, around four axes at once.
fn reflected(patches: &[Patch], axes: [Vec3; BAND], alpha: f32) -> [Vec3; BAND] {
    let [x, y, z] = [0, 1, 2].map(|component| Vec4::from(axes.map(|axis| axis[component])));
    // The denominator of D, with (n·h)² = (1 + n·l) / 2.
    let (offset, slope) = ((1.0 + alpha * alpha) / 2.0, (1.0 - alpha * alpha) / 2.0);
    let [mut red, mut green, mut blue, mut total] = [Vec4::ZERO; 4];
    for Patch { direction, light } in patches {
        let cosine = x * direction.x + y * direction.y + z * direction.z;
        let spread = offset - slope * cosine;
        let weight = cosine.max(Vec4::ZERO) / (spread * spread);
        red += weight * light.x;
        green += weight * light.y;
        blue += weight * light.z;
        total += weight * light.w;
    }
    std::array::from_fn(|lane| Vec3::new(red[lane], green[lane], blue[lane]) / total[lane])
}
