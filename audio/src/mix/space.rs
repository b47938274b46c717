//! How a place is heard.

use super::glide::{bounded, volume};
use crate::Rolloff;
use crate::glam::{Affine3A, Vec3};

#[derive(Clone, Copy)]
pub(crate) struct Listener {
    position: Vec3,
    /// Of unit length, or zero.
    right: Vec3,
}

impl Default for Listener {
    fn default() -> Self {
        Self { position: Vec3::ZERO, right: Vec3::X }
    }
}

impl Listener {
    /// Its scale does not count.
    pub(crate) fn new(transform: Affine3A) -> Self {
        Self { position: transform.translation.into(), right: transform.matrix3.x_axis.normalize_or_zero().into() }
    }

    /// The gain and the pan of a sound. One that is nowhere finite is silent.
    pub(super) fn hear(&self, position: Option<Vec3>, rolloff: Rolloff) -> (f32, f32) {
        let Some(offset) = position.map(|position| position - self.position) else { return (1.0, 0.0) };
        let (near, factor) = (bounded(rolloff.near, 1e-6, 1e30, 1.0), bounded(rolloff.factor, 0.0, 1e30, 1.0));
        if !offset.length().is_finite() {
            return (0.0, 0.0);
        }
        // Within `near` the pan narrows, so that a sound which passes through the listener does not flip.
        let distance = offset.length().max(near);
        (volume(near / (near + factor * (distance - near))), offset.dot(self.right) / distance)
    }
}
