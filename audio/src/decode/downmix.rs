//! Any number of channels as one or two.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

use symphonia::core::audio::{Channels, Position};

use crate::{Frame, playable};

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

/// How much of each channel goes to either side. One or two channels stay as they are, and have no weights.
pub(super) struct Downmix(Vec<Frame>);

impl Downmix {
    pub(super) fn new(channels: &Channels) -> Self {
        Self(match channels {
            _ if channels.count() <= 2 => Vec::new(),
            Channels::Positioned(speakers) => speakers.iter().map(weights).collect(),
            _ => [[1.0, 0.0], [0.0, 1.0]].into_iter().cycle().take(channels.count()).collect(),
        })
    }

    pub(super) fn append(&self, interleaved: &[f32], output: &mut Vec<f32>) {
        if self.0.is_empty() {
            return output.extend(interleaved.iter().copied().map(playable));
        }
        output.extend(interleaved.chunks_exact(self.0.len()).flat_map(|samples| {
            let sum = |side: usize| samples.iter().zip(&self.0).map(|(&sample, to)| playable(sample) * to[side]).sum();
            [0, 1].map(sum).map(playable)
        }));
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
