//! Seeded numbers, so that a failure repeats.

use kulisse_graph::glam::{Quat, Vec3};

pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Between `-reach` and `reach`.
    pub(crate) fn signed(&mut self, reach: f32) -> f32 {
        (self.below(1 << 24) as f32 / (1 << 23) as f32 - 1.0) * reach
    }

    pub(crate) fn vector(&mut self, reach: f32) -> Vec3 {
        Vec3::new(self.signed(reach), self.signed(reach), self.signed(reach))
    }

    pub(crate) fn rotation(&mut self) -> Quat {
        Quat::from_scaled_axis(self.vector(2.0))
    }
}
