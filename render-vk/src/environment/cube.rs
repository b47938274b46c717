//! One level of a cube map in floats, and the directions of its texels.

use std::num::NonZero;
use std::thread;

use glam::{Vec2, Vec3};
use parking_lot::Mutex;

/// The rows that a thread takes at a time.
pub(super) const BAND: usize = 4;
/// Anything smaller is done before a thread has started.
const LEAST_SHARED_SIDE: usize = 128;

/// For each face: its middle, and the directions of its rows and of its columns.
const AXES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y],
];

pub(super) struct Cube {
    pub side: usize,
    /// Face by face, row by row.
    pub texels: Vec<Vec3>,
}

/// The point on the cube for a place on a face, which runs from -1 to 1.
pub(super) fn direction(face: usize, place: Vec2) -> Vec3 {
    let [middle, right, down] = AXES[face];
    middle + right * place.x + down * place.y
}

/// The opposite of [`direction`].
pub(super) fn place_of(direction: Vec3) -> (usize, Vec2) {
    let axis = direction.abs().max_position();
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let [middle, right, down] = AXES[face].map(|axis| axis.dot(direction));
    (face, Vec2::new(right, down) / middle)
}

/// The face and the place of a texel's middle. Rows are counted through all faces.
pub(super) fn middle_of(side: usize, column: usize, row: usize) -> (usize, Vec2) {
    (row / side, (Vec2::new(column as f32, (row % side) as f32) + 0.5) * (2.0 / side as f32) - 1.0)
}

/// The indices of the four texels, in a level of twice the `side`, that make up this one.
pub(super) fn quarters(side: usize, index: usize) -> [usize; 4] {
    let first = index / side * 4 * side + index % side * 2;
    [first, first + 1, first + 2 * side, first + 2 * side + 1]
}

impl Cube {
    /// Has `fill` compute each [`BAND`], given its first row. `side` is a power of two, and no less than that.
    pub(super) fn from_bands(side: usize, fill: impl Fn(usize, &mut [Vec3]) + Sync) -> Self {
        let mut texels = vec![Vec3::ZERO; 6 * side * side];
        let bands = Mutex::new(texels.chunks_exact_mut(BAND * side).enumerate());
        let work = || std::iter::from_fn(|| bands.lock().next()).for_each(|(band, texels)| fill(band * BAND, texels));
        let threads =
            if side < LEAST_SHARED_SIDE { 1 } else { thread::available_parallelism().map_or(1, NonZero::get) };
        thread::scope(|scope| {
            // A thread that cannot be started leaves its share to the others.
            (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        Self { side, texels }
    }

    /// Asks `light` for the face and the place of each texel.
    pub(super) fn from_fn(side: usize, light: impl Fn(usize, Vec2) -> Vec3 + Sync) -> Self {
        Self::from_bands(side, |first, texels| {
            for (row, texels) in (first..).zip(texels.chunks_exact_mut(side)) {
                for (column, texel) in texels.iter_mut().enumerate() {
                    let (face, place) = middle_of(side, column, row);
                    *texel = light(face, place);
                }
            }
        })
    }

    pub(super) fn halved(&self) -> Self {
        let side = self.side / 2;
        let mean = |index| quarters(side, index).into_iter().map(|it| self.texels[it]).sum::<Vec3>() / 4.0;
        Self { side, texels: (0..6 * side * side).map(mean).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_leads_back_to_its_place() {
        let place = Vec2::new(0.25, -0.5);
        (0..6).for_each(|face| assert_eq!(place_of(direction(face, place) * 2.0), (face, place)));
    }
}
