//! From players and clocks to each lane's time and segment.

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};

use super::grid::{self, Cell, Grid, IDLE_GRID};
use super::segment::Segment;
use super::{LANES, PlayerBlock, each_lane, lanes_in};
use crate::wide::to_columns;

/// Where the lanes of a block stand.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Cursors {
    /// Within each lane's clip.
    pub(super) times: [f32; LANES],
    /// Of cells after [`cells`], and of segments after [`segments`].
    pub(super) indices: [u32; LANES],
}

impl Cursors {
    pub(super) const IDLE: Self = Self { times: [0.0; LANES], indices: [0; LANES] };
}

#[inline(always)]
pub(super) fn cells<S: Simd>(simd: S, grids: &[Grid], players: &PlayerBlock, clocks: &[f32]) -> Cursors {
    let clock = f32x8::load_array(simd, each_lane!(lane => *clocks.get(players.clocks[lane] as usize).unwrap_or(&0.0)));
    let [start, end, density, first_cell] =
        to_columns(simd, each_lane!(lane => grids.get(players.clips[lane] as usize).unwrap_or(&IDLE_GRID)));

    let mut time = clock * f32x8::load_array_ref(simd, &players.speeds) + f32x8::load_array_ref(simd, &players.offsets);
    if players.looping != 0 {
        let outside = time.simd_lt(start) | time.simd_ge(end);
        let wraps = mask32x8::from_bitmask(simd, players.looping.into()) & outside;
        time = wraps.select(start + remainder(time - start, end - start), time);
    }
    // NaN fails the comparison, and so becomes the start.
    let time = time.simd_gt(start).select(time, start).min(end);
    let cell = first_cell.bitcast::<i32x8<S>>() + ((time - start) * density).to_int::<i32x8<S>>();
    Cursors { times: *time, indices: *cell.cast_unsigned() }
}

#[inline(always)]
fn remainder<S: Simd>(time: f32x8<S>, length: f32x8<S>) -> f32x8<S> {
    let rest = (-(time / length).floor()).mul_add(length, time);
    // Just before a loop's end, the quotient may round up to the whole number.
    rest.simd_lt(0.0).select(rest + length, rest)
}

#[inline(always)]
pub(super) fn segments<S: Simd>(simd: S, cells: &[Cell], segments: &[Segment], cursors: &mut Cursors) {
    let time = f32x8::load_array_ref(simd, &cursors.times);
    let [first, second_start, third_start, fourth_start] =
        to_columns(simd, each_lane!(lane => &cells[cursors.indices[lane] as usize]));
    // A true lane is −1.
    let segment =
        first.bitcast::<i32x8<S>>() - time.simd_ge(second_start).to_vector() - time.simd_ge(third_start).to_vector();

    let crowded = time.simd_ge(fourth_start).to_bitmask() as u8;
    if crowded == 0 {
        cursors.indices = *segment.cast_unsigned();
    } else {
        let own_cells = std::mem::replace(&mut cursors.indices, *segment.cast_unsigned());
        for lane in lanes_in(crowded) {
            cursors.indices[lane] = grid::search(cells, segments, own_cells[lane] as usize, cursors.times[lane]);
        }
    }
}
