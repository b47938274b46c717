//! The inner loop: resamples a run of frames, scales it and adds it to a bus.
//!
//! Every lane does just what the scalar code does, without fused multiplications. So the result is the same on every
//! instruction set, and wherever a buffer is cut.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{Level, dispatch, f32x4, f32x8, i32x8, mask32x8, prelude::*, u32x8};

use crate::Frame;

/// Positions in a sound count frames, with 32 bits after the point.
pub(crate) const ONE: u64 = 1 << 32;

const LANES: usize = 8;
/// From the upper 24 bits of a fraction, which a float holds exactly.
const TO_SHARE: f32 = 1.0 / (1 << 24) as f32;

/// The gain of each side, on a straight line.
#[derive(Clone, Copy, Default)]
pub(super) struct Gains {
    pub(super) last: Frame,
    /// The distance from `last` for each frame that is left.
    pub(super) slope: Frame,
    pub(super) frames_left: f32,
}

impl Gains {
    pub(super) fn after(self, frames: usize) -> Self {
        Self { frames_left: self.frames_left - frames as f32, ..self }
    }

    pub(super) fn now(self) -> Frame {
        [0, 1].map(|side| self.slope[side] * self.frames_left + self.last[side])
    }

    pub(super) fn are_silent(self) -> bool {
        self.last == [0.0; 2] && self.slope == [0.0; 2]
    }
}

/// Each side of a stretch of a bus.
pub(super) type Planes<'a> = [&'a mut [f32]; 2];

/// Frames of a sound, and the way through them.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) samples: &'a [f32],
    pub(super) is_stereo: bool,
    pub(super) position: u64,
    pub(super) step: u64,
}

/// Fills all of `planes`. Each position on the way must have a frame before it and two after it in the source.
pub(super) fn add(level: Level, source: Source<'_>, gains: Gains, planes: Planes<'_>) {
    dispatch!(level, simd => match (source.is_stereo, gains.slope != [0.0; 2]) {
        (false, false) => add_as::<_, 1, false>(simd, source, gains, planes),
        (false, true) => add_as::<_, 1, true>(simd, source, gains, planes),
        (true, false) => add_as::<_, 2, false>(simd, source, gains, planes),
        (true, true) => add_as::<_, 2, true>(simd, source, gains, planes),
    })
}

#[inline(always)]
fn add_as<S: Simd, const WIDTH: usize, const SLOPES: bool>(
    simd: S,
    Source { samples, mut position, step, .. }: Source<'_>,
    gains: Gains,
    [left, right]: Planes<'_>,
) {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks_mut::<LANES>(), right.as_chunks_mut::<LANES>());
    let is_plain = step == ONE && position.is_multiple_of(ONE);
    let fractions = u32x8::from_fn(simd, |lane| (step as u32).wrapping_mul(lane as u32));
    let mut frames_left = f32x8::from_fn(simd, |lane| gains.frames_left - lane as f32);
    for (left, right) in left.iter_mut().zip(right.iter_mut()) {
        let signal = if is_plain {
            copied::<S, WIDTH>(simd, &samples[(position / ONE) as usize * WIDTH..][..LANES * WIDTH])
        } else {
            let shares = ((fractions + position as u32) >> 8).bitcast::<i32x8<S>>().to_float::<f32x8<S>>() * TO_SHARE;
            resampled::<S, WIDTH>(simd, samples, position, step, shares)
        };
        for (side, sum) in [left, right].into_iter().enumerate() {
            let last = f32x8::splat(simd, gains.last[side]);
            let gain = if SLOPES { frames_left * gains.slope[side] + last } else { last };
            (f32x8::load_array_ref(simd, sum) + signal[side] * gain).store_array(sum);
        }
        (position, frames_left) = (position + LANES as u64 * step, frames_left - LANES as f32);
    }

    let (done, frames) = (left.len() * LANES, samples.as_chunks::<WIDTH>().0);
    for (index, (left, right)) in left_rest.iter_mut().zip(right_rest).enumerate() {
        let taps = &frames[(position / ONE) as usize - 1..][..4];
        let signal = between([0, 1, 2, 3].map(|tap| [taps[tap][0], taps[tap][WIDTH - 1]]), position);
        let gain = gains.after(done + index).now();
        (*left, *right, position) = (*left + signal[0] * gain[0], *right + signal[1] * gain[1], position + step);
    }
}

#[inline(always)]
fn copied<S: Simd, const WIDTH: usize>(simd: S, samples: &[f32]) -> [f32x8<S>; 2] {
    let front = f32x8::from_slice(simd, &samples[..LANES]);
    if WIDTH == 1 { [front; 2] } else { front.deinterleave(f32x8::from_slice(simd, &samples[LANES..])).into() }
}

/// The four frames around a position lie together, so each lane is one load, and the loads are transposed.
#[inline(always)]
fn resampled<S: Simd, const WIDTH: usize>(
    simd: S,
    samples: &[f32],
    position: u64,
    step: u64,
    shares: f32x8<S>,
) -> [f32x8<S>; 2] {
    let frames = &samples.as_chunks::<WIDTH>().0[(position / ONE) as usize - 1..];
    let mut lanes = [&[][..]; LANES];
    for (lane, taps) in lanes.iter_mut().enumerate() {
        let first = ((position % ONE + lane as u64 * step) / ONE) as usize;
        *taps = frames[first..first + 4].as_flattened();
    }
    let front = columns(simd, lanes, 0);
    if WIDTH == 1 {
        return [catmull_rom(front, shares); 2];
    }
    let ([a, a_right, b, b_right], [c, c_right, d, d_right]) = (front, columns(simd, lanes, 4));
    [catmull_rom([a, b, c, d], shares), catmull_rom([a_right, b_right, c_right, d_right], shares)]
}

/// Four samples of each lane, from `first` on. No shuffle crosses the halves of a vector, which would be slow.
#[inline(always)]
fn columns<S: Simd>(simd: S, lanes: [&[f32]; LANES], first: usize) -> [f32x8<S>; 4] {
    let mut rows = [f32x8::splat(simd, 0.0); 4];
    for (lane, row) in rows.iter_mut().enumerate() {
        let (low, high) = (&lanes[lane][first..first + 4], &lanes[lane + 4][first..first + 4]);
        *row = f32x4::from_slice(simd, low).combine(f32x4::from_slice(simd, high));
    }
    let ([a, b], [c, d]) = (swap_singles(rows[0], rows[1]), swap_singles(rows[2], rows[3]));
    let ([first, third], [second, fourth]) = (swap_pairs(a, c), swap_pairs(b, d));
    [first, second, third, fourth]
}

/// In each half, `[a0 a1 b0 b1]` and `[a2 a3 b2 b3]`.
#[inline(always)]
fn swap_pairs<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> [f32x8<S>; 2] {
    let (middle, is_front) = (a.slide_within_blocks::<2>(b), mask32x8::from_bitmask(a.simd, 0x33));
    [is_front.select(a, middle), is_front.select(middle, b)]
}

/// In each half, `[a0 b0 a2 b2]` and `[a1 b1 a3 b3]`.
#[inline(always)]
fn swap_singles<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> [f32x8<S>; 2] {
    let is_even = mask32x8::from_bitmask(a.simd, 0x55);
    [is_even.select(a, b.slide_within_blocks::<3>(b)), is_even.select(a.slide_within_blocks::<1>(a), b)]
}

/// The signal at the fraction of `position` between the middle two of four frames.
#[inline(always)]
pub(crate) fn between([a, b, c, d]: [Frame; 4], position: u64) -> Frame {
    let share = (position as u32 >> 8) as f32 * TO_SHARE;
    [catmull_rom([a[0], b[0], c[0], d[0]], share), catmull_rom([a[1], b[1], c[1], d[1]], share)]
}

/// The cubic through the middle two of four evenly spaced samples, at `share` of the way between them.
#[inline(always)]
fn catmull_rom<T>([a, b, c, d]: [T; 4], share: T) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Mul<f32, Output = T>,
{
    // As two short chains of operations rather than one long one, which the processor would wait for.
    let (slope, fall) = ((c - a) * 0.5, b - c);
    let bend = slope + fall;
    let cubic = (bend + fall) + (d - b) * 0.5;
    (slope * share + b) + (cubic * (share * share * share - share * share) - bend * (share * share))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectors_give_the_bits_that_single_frames_do() {
        let samples: Vec<_> = (0..2000).map(|index| (index as f32 * 0.7).sin()).collect();
        let gains = Gains { last: [0.3, 0.9], slope: [0.001, -0.002], frames_left: 64.0 };
        for (is_stereo, step) in
            [ONE, ONE / 7, ONE - 99, ONE + 12_345_678, 9 * ONE + 1].map(|it| [(false, it), (true, it)]).concat()
        {
            let mixed = |level, length: usize| {
                let [mut left, mut right] = [[0.25; 61]; 2];
                for (part, (left, right)) in left.chunks_mut(length).zip(right.chunks_mut(length)).enumerate() {
                    let source =
                        Source { samples: &samples, is_stereo, position: ONE + (part * length) as u64 * step, step };
                    add(level, source, gains.after(part * length), [left, right]);
                }
                [left, right]
            };
            assert_eq!([mixed(Level::new(), 61), mixed(Level::fallback(), 61)], [mixed(Level::new(), 1); 2]);
        }
    }
}
