//! Eight things side by side: transposes to and from that layout, and the matrices of eight transforms.
//!
//! Shared with the scene graph's kernels, and not part of the stable interface.

#![allow(clippy::exhaustive_structs, reason = "it is hidden")]

mod parts;

use std::hint::black_box;

use fearless_simd::{f32x4, f32x8, mask32x8, prelude::*};
pub use parts::{Part, Scale, Translation};

use crate::TransformBlock;
use crate::batch::each_lane;

/// Translation x, y, z; rotation x, y, z, w; scale x, y, z.
#[inline(always)]
pub fn load<S: Simd>(simd: S, block: &TransformBlock) -> [f32x8<S>; 10] {
    each_lane!(row => f32x8::load_array_ref(simd, &block.rows[row]); 0 1 2 3 4 5 6 7 8 9)
}

/// Writes some lanes of the first rows.
#[inline(always)]
pub(crate) fn store_rows<S: Simd>(lanes: mask32x8<S>, values: &[f32x8<S>], rows: &mut [[f32; 8]]) {
    if lanes.all_true() {
        for (value, row) in values.iter().zip(rows) {
            value.store_array(row);
        }
    } else if lanes.any_true() {
        // If it can see that this is a mask, the compiler emits masked stores, which are very slow on AMD processors.
        let taken = black_box(lanes.to_vector().cast_unsigned());
        for (value, row) in values.iter().zip(rows) {
            let kept = f32x8::load_array_ref(taken.simd, row).to_bits() & !taken;
            f32x8::from_bits(kept | (value.to_bits() & taken)).store_array(row);
        }
    }
}

/// Translation × rotation × scale, by row and then by column.
#[inline(always)]
pub fn matrices<S: Simd>(simd: S, &[tx, ty, tz, x, y, z, w, sx, sy, sz]: &[f32x8<S>; 10]) -> [[f32x8<S>; 4]; 3] {
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let one = f32x8::splat(simd, 1.0);
    [
        [(one - yy - zz) * sx, (xy - wz) * sy, (xz + wy) * sz, tx],
        [(xy + wz) * sx, (one - xx - zz) * sy, (yz - wx) * sz, ty],
        [(xz - wy) * sx, (yz + wx) * sy, (one - xx - yy) * sz, tz],
    ]
}

/// `columns[c][lane] = rows[lane][c]`.
#[inline(always)]
pub fn to_columns<S: Simd>(simd: S, rows: [&[f32; 4]; 8]) -> [f32x8<S>; 4] {
    let pairs = [
        pair(simd, rows[0], rows[4]),
        pair(simd, rows[1], rows[5]),
        pair(simd, rows[2], rows[6]),
        pair(simd, rows[3], rows[7]),
    ];
    transpose_halves(simd, pairs)
}

/// `rows[lane][c] = columns[c][lane]`.
#[inline(always)]
pub fn to_rows<S: Simd>(simd: S, columns: [f32x8<S>; 4]) -> [f32x4<S>; 8] {
    let [a, b, c, d] = transpose_halves(simd, columns);
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    [a.0, b.0, c.0, d.0, a.1, b.1, c.1, d.1]
}

#[inline(always)]
fn pair<S: Simd>(simd: S, low: &[f32; 4], high: &[f32; 4]) -> f32x8<S> {
    f32x4::load_array_ref(simd, low).combine(f32x4::load_array_ref(simd, high))
}

/// Transposes the 4×4 matrix in the low halves, and the one in the high halves.
#[inline(always)]
fn transpose_halves<S: Simd>(simd: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = simd.level().as_avx2() {
        let [a, b, c, d] = avx2::transpose_halves(
            avx2,
            (*a).simd_into(avx2),
            (*b).simd_into(avx2),
            (*c).simd_into(avx2),
            (*d).simd_into(avx2),
        );
        return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
    }
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    let (low, high) = (transpose(a.0, b.0, c.0, d.0), transpose(a.1, b.1, c.1, d.1));
    [
        simd.combine_f32x4(low[0], high[0]),
        simd.combine_f32x4(low[1], high[1]),
        simd.combine_f32x4(low[2], high[2]),
        simd.combine_f32x4(low[3], high[3]),
    ]
}

#[inline(always)]
fn transpose<S: Simd>(a: f32x4<S>, b: f32x4<S>, c: f32x4<S>, d: f32x4<S>) -> [f32x4<S>; 4] {
    let (ac, bd) = (a.interleave(c), b.interleave(d));
    let (front, back) = (ac.0.interleave(bd.0), ac.1.interleave(bd.1));
    [front.0, front.1, back.0, back.1]
}

/// The portable interleaves cross the two halves of a register, which costs twice the shuffles.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::{_mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::{_mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

    use fearless_simd::{f32x8, prelude::*};

    type Vector = f32x8<fearless_simd::Avx2>;

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn transpose_halves(avx2: Avx2, a: Vector, b: Vector, c: Vector, d: Vector) -> [[f32; 8]; 4] {
            let (a, b, c, d) = (a.into(), b.into(), c.into(), d.into());
            let (ab_front, ab_back) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
            let (cd_front, cd_back) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
            [
                *Vector::simd_from(avx2, _mm256_shuffle_ps::<0x44>(ab_front, cd_front)),
                *Vector::simd_from(avx2, _mm256_shuffle_ps::<0xEE>(ab_front, cd_front)),
                *Vector::simd_from(avx2, _mm256_shuffle_ps::<0x44>(ab_back, cd_back)),
                *Vector::simd_from(avx2, _mm256_shuffle_ps::<0xEE>(ab_back, cd_back)),
            ]
        }
    );
}
