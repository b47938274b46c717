//! Easing curves as rows of cubic pieces, so that eight lanes with different curves take the same few steps.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use super::each_lane;
use crate::Interpolation;
use crate::wide::to_columns;

/// The pieces of a curve. One more holds its end.
const PIECES: usize = 256;
/// A piece that strays further is left out: those at a bounce, and those where a circle gets steep.
const TOLERANCE: f32 = 5e-7;

/// The coefficients of the powers of the share of the piece, from the lowest. NaN where it is left out.
type Piece = [f32; 4];

/// The curves that the clips of a table use.
#[derive(Clone, Debug)]
pub(super) struct Curves {
    curves: Vec<Interpolation>,
    pieces: Vec<Piece>,
}

impl Curves {
    /// The row of the straight line, which stands for no easing.
    pub(super) const STRAIGHT: u8 = 0;

    pub(super) fn new() -> Self {
        Self { curves: vec![Interpolation::Linear], pieces: vec![[0.0; 4]; PIECES + 1] }
    }

    /// The row of an easing curve.
    pub(super) fn row_of(&mut self, curve: Interpolation) -> u8 {
        let row = self.curves.iter().position(|&known| known == curve).unwrap_or_else(|| {
            self.pieces.extend((0..PIECES).map(|piece| fit(curve, piece)).chain([[1.0, 0.0, 0.0, 0.0]]));
            self.curves.push(curve);
            self.curves.len() - 1
        });
        row as u8
    }

    /// The curve itself, for where a piece is left out.
    pub(super) fn curve(&self, row: u8) -> Interpolation {
        self.curves[usize::from(row)]
    }

    /// Each lane's curve at `x`, or NaN.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, rows: u32x8<S>, x: f32x8<S>) -> f32x8<S> {
        // NaN fails the comparison, and so becomes 0.
        let place = x.simd_gt(0.0).select(x.min(1.0), f32x8::splat(simd, 0.0)) * PIECES as f32;
        let (whole, first) = (place.floor(), (rows << PIECES.ilog2()) + rows);
        let (indices, share) = (first + whole.to_int::<i32x8<S>>().cast_unsigned(), place - whole);
        let [a, b, c, d] = to_columns(simd, each_lane!(lane => &self.pieces[indices[lane] as usize]));
        d.mul_add(share, c).mul_add(share, b).mul_add(share, a)
    }
}

/// The cubic through the curve at 0, ¼, ¾ and 1 of a piece.
fn fit(curve: Interpolation, piece: usize) -> Piece {
    let at = |share: f32| curve.apply((piece as f32 + share) / PIECES as f32);
    let [early, late, end] = [0.25, 0.75, 1.0].map(|share| at(share) - at(0.0));
    let fitted @ [a, b, c, d] = [
        at(0.0),
        8.0 * early - 8.0 / 3.0 * late + end,
        (40.0 * late - 56.0 * early - 16.0 * end) / 3.0,
        (32.0 * (early - late) + 16.0 * end) / 3.0,
    ];
    let is_close = |share: f32| (a + share * (b + share * (c + share * d)) - at(share)).abs() <= TOLERANCE;
    if (1..16).all(|step| is_close(step as f32 / 16.0)) { fitted } else { [f32::NAN; 4] }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::InstructionSet;

    #[test]
    fn nearly_all_of_each_curve_is_in_the_table_and_agrees_with_its_formula() {
        let mut curves = Curves::new();
        for curve in (2..38).filter_map(Interpolation::from_number) {
            let row = u32::from(curves.row_of(curve));
            let found = (0..=20_000).map(|step| step as f32 / 20_000.0).map(|x| {
                let y = dispatch!(InstructionSet::best().level(), simd => {
                    curves.apply(simd, u32x8::splat(simd, row), f32x8::splat(simd, x))[0]
                });
                assert!(y.is_nan() || (y - curve.apply(x)).abs() < 2e-6, "{curve:?} at {x}: {y}");
                y
            });
            assert!(found.filter(|y| y.is_nan()).count() < 2000, "{curve:?}");
        }
    }
}
