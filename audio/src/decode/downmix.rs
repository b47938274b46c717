//! Any number of channels as stereo.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

use symphonia::core::audio::{Channels, Position};

use crate::Frame;

/// Float files may lie far above full scale. The bound only keeps every sum in the mixer finite.
const LOUDEST_SAMPLE: f32 = 1e6;

const LEFT: Position = Position::REAR_LEFT
    .union(Position::SIDE_LEFT)
    .union(Position::FRONT_LEFT_CENTER)
    .union(Position::TOP_FRONT_LEFT)
    .union(Position::TOP_REAR_LEFT);

const RIGHT: Position = Position::REAR_RIGHT
    .union(Position::SIDE_RIGHT)
    .union(Position::FRONT_RIGHT_CENTER)
    .union(Position::TOP_FRONT_RIGHT)
    .union(Position::TOP_REAR_RIGHT);

/// How much of each channel goes to either side.
pub(super) struct Downmix(Vec<Frame>);

impl Downmix {
    pub(super) fn new(channels: &Channels) -> Self {
        Self(match channels {
            _ if channels.count() <= 1 => vec![[1.0, 1.0]],
            Channels::Positioned(speakers) if channels.count() > 2 => speakers.iter().map(weights).collect(),
            _ => [[1.0, 0.0], [0.0, 1.0]].into_iter().cycle().take(channels.count()).collect(),
        })
    }

    pub(super) fn frames(&self, interleaved: &[f32]) -> impl Iterator<Item = Frame> {
        interleaved.chunks_exact(self.0.len()).map(|samples| {
            samples.iter().zip(&self.0).fold([0.0; 2], |[left, right], (&sample, [to_left, to_right])| {
                let sample = if sample.is_finite() { sample.clamp(-LOUDEST_SAMPLE, LOUDEST_SAMPLE) } else { 0.0 };
                [left + sample * to_left, right + sample * to_right]
            })
        })
    }
}

fn weights(speaker: Position) -> Frame {
    match speaker {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::LFE1 | Position::LFE2 => [0.0, 0.0],
        _ if LEFT.contains(speaker) => [HALF_POWER, 0.0],
        _ if RIGHT.contains(speaker) => [0.0, HALF_POWER],
        _ => [HALF_POWER, HALF_POWER],
    }
}
