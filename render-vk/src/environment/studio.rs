//! The built-in environment: a grey room with a darker floor and four soft boxes.
//!
//! A white surface that faces +Z or +Y shows about 1. No two sides look alike, so a reflection tells which way is which.

use glam::{Vec2, Vec3};

pub(super) const SIDE: usize = 64;

const FLOOR: f32 = 0.3;
const HORIZON: f32 = 0.5;
const CEILING: f32 = 0.55;
/// The width of every edge, which takes a few texels to look smooth.
const SOFTNESS: f32 = 0.12;

/// A rectangle that faces the middle of the room from the distance 1.
struct SoftBox {
    /// Of unit length, as are the next two.
    towards: Vec3,
    across: Vec3,
    up: Vec3,
    half_size: Vec2,
    light: f32,
}

/// The sines and cosines of a turn from +Z to +X, and of a rise.
const fn soft_box([x, z]: [f32; 2], [rise, level]: [f32; 2], half_size: [f32; 2], light: f32) -> SoftBox {
    SoftBox {
        towards: Vec3::new(x * level, rise, z * level),
        across: Vec3::new(z, 0.0, -x),
        up: Vec3::new(-x * rise, level, -z * rise),
        half_size: Vec2::from_array(half_size),
        light,
    }
}

const BOXES: [SoftBox; 4] = [
    // The key light, high at the front left.
    soft_box([-0.6, 0.8], [0.6, 0.8], [0.34, 0.26], 5.5),
    // An upright strip at the right.
    soft_box([0.8, 0.6], [0.28, 0.96], [0.14, 0.42], 4.5),
    // Overhead.
    soft_box([0.0, -1.0], [0.96, 0.28], [0.4, 0.22], 1.0),
    // A rim light at the back left, above what a camera sees.
    soft_box([-0.8, -0.6], [0.6, 0.8], [0.45, 0.16], 2.5),
];

fn step(beyond: f32) -> f32 {
    let share = (beyond / SOFTNESS + 0.5).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub(super) fn light(direction: Vec3) -> Vec3 {
    let direction = direction.normalize();
    let mut light = FLOOR + step(direction.y) * (HORIZON - FLOOR) + direction.y.max(0.0) * (CEILING - HORIZON);
    for lamp in &BOXES {
        let depth = direction.dot(lamp.towards);
        if depth > 0.5 {
            let inside = lamp.half_size - Vec2::new(direction.dot(lamp.across), direction.dot(lamp.up)).abs() / depth;
            light += lamp.light * step(inside.x) * step(inside.y);
        }
    }
    Vec3::splat(light)
}
