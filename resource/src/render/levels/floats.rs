//! The levels of an image of half floats, which are averaged as they are.

use std::borrow::Cow;

use glam::Vec4;

use super::{Footprint, footprints};
use crate::data::floats::{packed, unpacked};

pub(super) fn make_finite(level: &mut Cow<'_, [u8]>) {
    const EXPONENT: u8 = 0x7C;
    if level.as_chunks().0.iter().any(|[_, high]| high & EXPONENT == EXPONENT) {
        level.to_mut().as_chunks_mut().0.iter_mut().for_each(|texel| *texel = packed(unpacked(*texel)));
    }
}

pub(super) fn halve(source: &[u8], [width, height]: [usize; 2]) -> Vec<u8> {
    let (source, columns) = (source.as_chunks().0, footprints(width));
    let mean = |column: &Footprint, row: &Footprint| {
        let of_row = |y| column.shares().map(|(x, share)| unpacked(source[y * width + x]) * share).sum::<Vec4>();
        packed(row.shares().map(|(y, share)| of_row(y) * share).sum())
    };
    footprints(height).iter().flat_map(|row| columns.iter().flat_map(|column| mean(column, row))).collect()
}
