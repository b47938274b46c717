//! From each lane's time and segment to its transform.

use std::f32::consts::FRAC_1_PI;

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

use super::curves::Curves;
use super::locate::Cursors;
use super::segment::{Segment, flags};
use super::transform_block::{ROTATION, SCALE, TRANSLATION};
use super::{LANES, TransformBlock, each_lane, lanes_in};
use crate::track::share_of_time;
use crate::wide::{store_rows, to_columns};

/// `[value; 4]` with `$c` counting up.
macro_rules! each_component {
    ($c:ident => $value:expr) => {
        each_lane!($c => $value; 0 1 2 3)
    };
}

/// Writes what the lanes' segments drive, and returns the mask of the lanes whose segments are unbaked.
#[inline(always)]
pub(super) fn block<S: Simd>(
    simd: S,
    all: &[Segment],
    curves: &Curves,
    cursors: &Cursors,
    out: &mut TransformBlock,
) -> u8 {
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

    let time = f32x8::load_array_ref(simd, &cursors.times);
    let mut shares = [(time - start) * rate; 3];
    if has(bits, flags::EASED).any_true() {
        let (starts, ends) = (columns!(key_starts), columns!(key_ends));
        for part in 0..3 {
            let rows = starts[3].to_bits() >> (8 * part as u32) & 0xff;
            let is_straight = rows.simd_eq(u32::from(Curves::STRAIGHT));
            if !is_straight.all_true() {
                let mut eased = curves.apply(simd, rows, (time - starts[part]) / (ends[part] - starts[part]));
                let left_out = !eased.simd_eq(eased).to_bitmask() as u8;
                if left_out != 0 {
                    eased = f32x8::load_array(simd, by_formula(left_out, part, segments, curves, cursors, *eased));
                }
                shares[part] = is_straight.select(shares[part], eased);
            }
        }
    }
    let [moved, turned, grown] = shares;

    let translation = [dx.mul_add(moved, x), dy.mul_add(moved, y), dz.mul_add(moved, z)];
    store_rows(has(bits, flags::TRANSLATION), &translation, &mut out.rows[TRANSLATION..]);

    let [dx, dy, dz, angle] = columns!(scale_delta);
    let scale = [dx.mul_add(grown, sx), dy.mul_add(grown, sy), dz.mul_add(grown, sz)];
    store_rows(has(bits, flags::SCALE), &scale, &mut out.rows[SCALE..]);

    let turning = has(bits, flags::ROTATION);
    if turning.any_true() {
        let (from, tangent) = (columns!(rotation_from), columns!(rotation_tangent));
        let (is_euler, is_axis_angle) = (has(bits, flags::EULER), has(bits, flags::AXIS_ANGLE));
        let mut rotation = from;
        if !is_euler.all_true() {
            let (sine, cosine) = sin_cos(simd, angle * turned);
            rotation = each_component!(c => tangent[c].mul_add(sine, from[c] * cosine));
        }
        if (is_euler | is_axis_angle).any_true() {
            let numbers = each_component!(c => tangent[c].mul_add(turned, from[c]));
            if is_euler.any_true() {
                let product = of_euler_angles(simd, numbers, bits);
                rotation = each_component!(c => is_euler.select(product[c], rotation[c]));
            }
            if is_axis_angle.any_true() {
                let about_axis = of_axis_and_angle(simd, numbers);
                rotation = each_component!(c => is_axis_angle.select(about_axis[c], rotation[c]));
            }
        }
        store_rows(turning, &rotation, &mut out.rows[ROTATION..]);
    }
    has(bits, flags::UNBAKED).to_bitmask() as u8
}

/// Fills in the lanes at which the table of curves has left a piece out.
#[cold]
fn by_formula(
    lanes: u8,
    part: usize,
    segments: [&Segment; LANES],
    curves: &Curves,
    cursors: &Cursors,
    mut eased: [f32; LANES],
) -> [f32; LANES] {
    for lane in lanes_in(lanes) {
        let Segment { key_starts, key_ends, .. } = segments[lane];
        let x = share_of_time(key_starts[part], key_ends[part], cursors.times[lane]);
        eased[lane] = curves.curve(key_starts[3].to_le_bytes()[part]).apply(x as f32);
    }
    eased
}

/// From half of each angle. The orders differ only in the signs among `bits`.
#[inline(always)]
fn of_euler_angles<S: Simd>(simd: S, [x, y, z, _]: [f32x8<S>; 4], bits: u32x8<S>) -> [f32x8<S>; 4] {
    let ((sx, cx), (sy, cy), (sz, cz)) = (sin_cos(simd, x), sin_cos(simd, y), sin_cos(simd, z));
    let (cc, sc, cs, ss) = (cy * cz, sy * cz, cy * sz, sy * sz);
    let (first, second) = ([sx * cc, cx * sc, cx * cs, cx * cc], [cx * ss, sx * cs, sx * sc, sx * ss]);
    each_component!(c => first[c] + f32x8::from_bits(second[c].to_bits() ^ (bits >> (flags::FIRST_SIGN + c as u32) << 31)))
}

#[inline(always)]
fn of_axis_and_angle<S: Simd>(simd: S, [x, y, z, half_angle]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let (sine, cosine) = sin_cos(simd, half_angle);
    let factor = sine / x.mul_add(x, y.mul_add(y, z * z)).sqrt();
    [x * factor, y * factor, z * factor, cosine]
}

#[inline(always)]
fn has<S: Simd>(bits: u32x8<S>, flag: u32) -> mask32x8<S> {
    (bits & flag).simd_eq(flag)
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
