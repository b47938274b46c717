//! From each lane's time and segment to its transform.

use std::f32::consts::FRAC_1_PI;
use std::hint::black_box;

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

use super::locate::Cursors;
use super::segment::{Segment, flags};
use super::transform_block::{ROTATION, SCALE, TRANSLATION};
use super::{LANES, TransformBlock, each_lane, lanes_in};
use crate::wide::to_columns;

/// Writes what the lanes' segments drive, and returns the mask of the lanes whose segments are unbaked.
#[inline(always)]
pub(super) fn block<S: Simd>(simd: S, all: &[Segment], cursors: &Cursors, out: &mut TransformBlock) -> u8 {
    let segments = each_lane!(lane => &all[cursors.indices[lane] as usize]);
    macro_rules! columns {
        ($row:ident) => {
            to_columns(simd, each_lane!(lane => &segments[lane].$row))
        };
    }

    let [x, y, z, start] = columns!(translation_base);
    let [dx, dy, dz, rate] = columns!(translation_delta);
    let [sx, sy, sz, bits] = columns!(scale_base);
    let bits = bits.to_bits();

    let share = (f32x8::load_array_ref(simd, &cursors.times) - start) * rate;
    let (mut moved, mut turned, mut grown) = (share, share, share);
    let eased = has(bits, flags::EASED).to_bitmask() as u8;
    if eased != 0 {
        let shares = eased_shares(eased, all, cursors, *share);
        moved = f32x8::load_array(simd, shares[0]);
        turned = f32x8::load_array(simd, shares[1]);
        grown = f32x8::load_array(simd, shares[2]);
    }

    let translation = [dx.mul_add(moved, x), dy.mul_add(moved, y), dz.mul_add(moved, z)];
    store(has(bits, flags::TRANSLATION), translation, &mut out.rows[TRANSLATION..]);

    let [dx, dy, dz, angle] = columns!(scale_delta);
    let scale = [dx.mul_add(grown, sx), dy.mul_add(grown, sy), dz.mul_add(grown, sz)];
    store(has(bits, flags::SCALE), scale, &mut out.rows[SCALE..]);

    let turning = has(bits, flags::ROTATION);
    if turning.any_true() {
        let (sine, cosine) = sin_cos(simd, angle * turned);
        let (mut rotation, tangent) = (columns!(rotation_from), columns!(rotation_tangent));
        for component in 0..4 {
            rotation[component] = tangent[component].mul_add(sine, rotation[component] * cosine);
        }
        store(turning, rotation, &mut out.rows[ROTATION..]);
    }
    has(bits, flags::UNBAKED).to_bitmask() as u8
}

/// The shares of translation, rotation and scale: `linear`, except where one of `lanes` has a curve.
#[inline(never)]
fn eased_shares(lanes: u8, segments: &[Segment], cursors: &Cursors, linear: [f32; LANES]) -> [[f32; LANES]; 3] {
    let mut shares = [linear; 3];
    for lane in lanes_in(lanes) {
        let segment = &segments[cursors.indices[lane] as usize];
        [shares[0][lane], shares[1][lane], shares[2][lane]] = segment.shares(cursors.times[lane], linear[lane]);
    }
    shares
}

#[inline(always)]
fn has<S: Simd>(bits: u32x8<S>, flag: u32) -> mask32x8<S> {
    (bits & flag).simd_eq(flag)
}

#[inline(always)]
fn store<S: Simd, const N: usize>(lanes: mask32x8<S>, values: [f32x8<S>; N], rows: &mut [[f32; LANES]]) {
    if lanes.all_true() {
        for row in 0..N {
            values[row].store_array(&mut rows[row]);
        }
    } else if lanes.any_true() {
        // If it can see that this is a mask, the compiler emits masked stores, which are very slow on AMD processors.
        let taken = black_box(lanes.to_vector().cast_unsigned());
        for row in 0..N {
            let kept = f32x8::load_array_ref(taken.simd, &rows[row]).to_bits() & !taken;
            f32x8::from_bits(kept | (values[row].to_bits() & taken)).store_array(&mut rows[row]);
        }
    }
}

/// Within about 2·10⁻⁷ for angles of up to 10⁴, and exact at 0.
#[inline(always)]
fn sin_cos<S: Simd>(simd: S, angle: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    // Adding 1.5 · 2²³ rounds to a whole number, and leaves its parity in the lowest bit.
    const ROUNDER: f32 = 12_582_912.0;
    // The head of π has so few bits that its multiples are exact.
    const PI_HEAD: f32 = 3.140625;
    const PI_TAIL: f32 = (std::f64::consts::PI - PI_HEAD as f64) as f32;
    // Taylor's series from the highest power down, which is enough within ±π/2.
    const SINE: [f32; 6] = [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    const COSINE: [f32; 7] =
        [1.0 / 479_001_600.0, -1.0 / 3_628_800.0, 1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0];

    let rounded = angle.mul_add(FRAC_1_PI, ROUNDER);
    let half_turns = rounded - ROUNDER;
    let rest = half_turns.mul_add(-PI_TAIL, half_turns.mul_add(-PI_HEAD, angle));
    let square = rest * rest;
    let (sine, cosine) = (rest * polynomial(simd, SINE, square), polynomial(simd, COSINE, square));
    let sign = rounded.to_bits() << 31;
    (f32x8::from_bits(sine.to_bits() ^ sign), f32x8::from_bits(cosine.to_bits() ^ sign))
}

#[inline(always)]
fn polynomial<S: Simd, const N: usize>(simd: S, coefficients: [f32; N], x: f32x8<S>) -> f32x8<S> {
    let mut sum = f32x8::splat(simd, coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}
