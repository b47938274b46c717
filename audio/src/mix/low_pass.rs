//! A Butterworth low-pass filter of the second order, as a state-variable filter, which stays calm while it is swept.

use std::f32::consts::{PI, SQRT_2};

use super::glide::{Glide, Span, bounded};
use crate::Frame;

/// Below this, the state is on its way to subnormal numbers.
const NOTHING: f32 = 1e-15;

pub(super) struct LowPass {
    /// The logarithm of the cutoff in hertz. Over the octave above `highest`, the filter gives way to the plain sound.
    octave: Glide,
    highest: f32,
    rate: f32,
    /// For each side, its two integrators.
    state: [[f32; 2]; 2],
}

impl LowPass {
    pub(super) fn new(rate: u32) -> Self {
        let highest = (0.45 * rate as f32).min(20_000.0).log2();
        Self { octave: Glide::resting(highest + 1.0), highest, rate: rate as f32, state: <_>::default() }
    }

    pub(super) fn go(&mut self, cutoff: Option<f32>, span: Span) {
        let open = self.highest + 1.0;
        self.octave.go(cutoff.map_or(open, |hertz| bounded(hertz, 10.0, f32::MAX, f32::MAX).log2().min(open)), span);
    }

    /// Whether silence would come out as silence.
    pub(super) fn is_at_rest(&self) -> bool {
        self.state == [[0.0; 2]; 2]
    }

    pub(super) fn process(&mut self, frames: &mut [Frame], first: i64) {
        if self.octave.target == self.highest + 1.0 && !self.octave.moves_after(first) {
            self.state = <_>::default();
            return;
        }
        let mut tuning = self.tuning(first);
        for (now, frame) in (first..).zip(frames) {
            if self.octave.moves_after(now - 1) {
                tuning = self.tuning(now);
            }
            let Tuning { gain, damping, wet } = tuning;
            if wet == 0.0 {
                self.state = <_>::default();
                continue;
            }
            for (sample, [band, low]) in frame.iter_mut().zip(&mut self.state) {
                let band_now = (*band + gain * (*sample - *low)) * damping;
                let low_now = *low + gain * band_now;
                (*band, *low) = (2.0 * band_now - *band, 2.0 * low_now - *low);
                if band.abs() + low.abs() < NOTHING {
                    (*band, *low) = (0.0, 0.0);
                }
                *sample = wet * low_now + (1.0 - wet) * *sample;
            }
        }
    }

    fn tuning(&self, frame: i64) -> Tuning {
        let octave = self.octave.at(frame);
        let gain = (PI * octave.min(self.highest).exp2() / self.rate).tan();
        let wet = (self.highest + 1.0 - octave).clamp(0.0, 1.0);
        Tuning { gain, damping: (1.0 + gain * (gain + SQRT_2)).recip(), wet }
    }
}

#[derive(Clone, Copy)]
struct Tuning {
    gain: f32,
    damping: f32,
    wet: f32,
}
