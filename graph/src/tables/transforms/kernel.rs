//! World transforms for eight nodes at a time, and for one.

use fearless_simd::{f32x4, f32x8, prelude::*, u32x4};
use kulisse_animation::wide::{self, to_columns, to_rows};
use kulisse_animation::{LANES, TransformBlock};

use super::Rows3;

/// Eight affine matrices, indexed by row and then by column.
pub(crate) type Wide<S> = [[f32x8<S>; 4]; 3];

/// Puts eight matrices side by side.
#[inline(always)]
pub(crate) fn gather<S: Simd>(simd: S, [a, b, c, d, e, f, g, h]: [&Rows3; LANES]) -> Wide<S> {
    [
        to_columns(simd, [&a[0], &b[0], &c[0], &d[0], &e[0], &f[0], &g[0], &h[0]]),
        to_columns(simd, [&a[1], &b[1], &c[1], &d[1], &e[1], &f[1], &g[1], &h[1]]),
        to_columns(simd, [&a[2], &b[2], &c[2], &d[2], &e[2], &f[2], &g[2], &h[2]]),
    ]
}

/// Translation × rotation × scale.
#[inline(always)]
pub(super) fn matrices<S: Simd>(simd: S, locals: &TransformBlock) -> Wide<S> {
    wide::matrices(simd, &wide::load(simd, locals))
}

#[inline(always)]
pub(super) fn multiply<S: Simd>(parent: &Wide<S>, local: &Wide<S>) -> Wide<S> {
    [multiply_row(&parent[0], local), multiply_row(&parent[1], local), multiply_row(&parent[2], local)]
}

#[inline(always)]
fn multiply_row<S: Simd>(&[a, b, c, d]: &[f32x8<S>; 4], [x, y, z]: &Wide<S>) -> [f32x8<S>; 4] {
    [
        a.mul_add(x[0], b.mul_add(y[0], c * z[0])),
        a.mul_add(x[1], b.mul_add(y[1], c * z[1])),
        a.mul_add(x[2], b.mul_add(y[2], c * z[2])),
        a.mul_add(x[3], b.mul_add(y[3], c.mul_add(z[3], d))),
    ]
}

/// The inverse of [`gather`].
#[inline(always)]
pub(super) fn scatter<S: Simd>(simd: S, matrices: &Wide<S>, out: &mut [Rows3; LANES]) {
    let (x, y, z) = (to_rows(simd, matrices[0]), to_rows(simd, matrices[1]), to_rows(simd, matrices[2]));
    for (lane, out) in out.iter_mut().enumerate() {
        *out = [*x[lane], *y[lane], *z[lane]];
    }
}

#[inline(always)]
pub(super) fn lane_of<S: Simd>([x, y, z]: &Wide<S>, lane: usize) -> Rows3 {
    macro_rules! row {
        ($row:ident) => {
            [$row[0][lane], $row[1][lane], $row[2][lane], $row[3][lane]]
        };
    }
    [row!(x), row!(y), row!(z)]
}

/// [`multiply`] for one node, with the same roundings.
#[inline(always)]
pub(super) fn multiply_one<S: Simd>(simd: S, [a, b, c]: &Rows3, [x, y, z]: &Rows3) -> Rows3 {
    let local = [f32x4::load_array_ref(simd, x), f32x4::load_array_ref(simd, y), f32x4::load_array_ref(simd, z)];
    [row_times(simd, a, local), row_times(simd, b, local), row_times(simd, c, local)]
}

#[inline(always)]
fn row_times<S: Simd>(simd: S, row: &[f32; 4], [x, y, z]: [f32x4<S>; 3]) -> [f32; 4] {
    let last = f32x4::from_bits(f32x4::load_array_ref(simd, row).to_bits() & u32x4::load_array(simd, [0, 0, 0, !0]));
    *x.mul_add(row[0], y.mul_add(row[1], z.mul_add(row[2], last)))
}
