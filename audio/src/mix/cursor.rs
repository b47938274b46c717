//! Reads a sequence of sounds at the output's rate, as one signal without seams.
//!
//! The position is an exact fraction, so it never drifts, and a sound at the output's rate comes out bit for bit.

use std::sync::Arc;

use super::Sequence;
use crate::Frame;
use crate::decode::Samples;

pub(super) struct Cursor {
    sequence: Sequence,
    looping: bool,
    output_rate: u32,
    sound: usize,
    index: usize,
    /// How far it is from `index` to the next frame, in parts of `output_rate`.
    fraction: u32,
}

impl Cursor {
    /// `None` if there is nothing to play at `position`.
    pub(super) fn new(sequence: Sequence, position: f64, looping: bool, output_rate: u32) -> Option<Self> {
        let duration = |samples: &Arc<Samples>| samples.frames.len() as f64 / f64::from(samples.rate);
        let mut position = if looping { position % sequence.iter().map(duration).sum::<f64>() } else { position };
        let sound = sequence.iter().position(|samples| {
            let is_within = position < duration(samples);
            position -= if is_within { 0.0 } else { duration(samples) };
            is_within
        });
        // Rounding can leave a wrapped position at the very end.
        let sound = sound.or((looping && !sequence.is_empty()).then_some(0))?;
        // Whole frames of output, so that a rounding error in the caller's time still counts as the top.
        let parts = crate::frame_at(position, output_rate) as u64 * u64::from(sequence[sound].rate);
        let mut cursor = Self { sequence, looping, output_rate, sound, index: 0, fraction: 0 };
        cursor.seek(parts).then_some(cursor)
    }

    pub(super) fn is_at_top(&self) -> bool {
        (self.sound, self.index, self.fraction) == (0, 0, 0)
    }

    pub(super) fn has_sounds_of(&self, other: &Self) -> bool {
        self.sequence.iter().map(Arc::as_ptr).eq(other.sequence.iter().map(Arc::as_ptr))
    }

    /// The signal at the position.
    pub(super) fn frame(&self) -> Frame {
        let frames = &self.sequence[self.sound].frames;
        if self.fraction == 0 {
            return frames[self.index];
        }
        let inside = frames.get(self.index.wrapping_sub(1)..).and_then(<[_]>::first_chunk).copied();
        let around = inside.unwrap_or_else(|| [self.behind(), self.ahead(0), self.ahead(1), self.ahead(2)]);
        let share = self.fraction as f32 / self.output_rate as f32;
        [0, 1].map(|side| catmull_rom(around.map(|frame| frame[side]), share))
    }

    /// Moves on by one frame of output. Returns `false` at the end of the sequence.
    pub(super) fn advance(&mut self) -> bool {
        let samples = &self.sequence[self.sound];
        self.fraction += samples.rate;
        while self.fraction >= self.output_rate {
            (self.index, self.fraction) = (self.index + 1, self.fraction - self.output_rate);
        }
        self.index < samples.frames.len()
            || self.seek(self.index as u64 * u64::from(self.output_rate) + u64::from(self.fraction))
    }

    /// Goes to `parts` from the start of the current sound, which may lie in a later one.
    fn seek(&mut self, mut parts: u64) -> bool {
        let whole = u64::from(self.output_rate);
        loop {
            let samples = &self.sequence[self.sound];
            if samples.rate == self.output_rate {
                parts = (parts + whole / 2) / whole * whole;
            }
            let Some(excess) = parts.checked_sub(samples.frames.len() as u64 * whole) else {
                (self.index, self.fraction) = ((parts / whole) as usize, (parts % whole) as u32);
                return true;
            };
            let Some(next) = self.after(self.sound) else {
                return false;
            };
            parts = excess * u64::from(self.sequence[next].rate) / u64::from(samples.rate);
            self.sound = next;
        }
    }

    fn after(&self, sound: usize) -> Option<usize> {
        if sound + 1 < self.sequence.len() { Some(sound + 1) } else { self.looping.then_some(0) }
    }

    fn behind(&self) -> Frame {
        let previous = self.sound.checked_sub(1).or(self.looping.then(|| self.sequence.len() - 1));
        let earlier = self.sequence[self.sound].frames[..self.index].last();
        earlier.or_else(|| self.sequence[previous?].frames.last()).copied().unwrap_or_default()
    }

    fn ahead(&self, distance: usize) -> Frame {
        let later = std::iter::successors(self.after(self.sound), |&sound| self.after(sound));
        let rest = self.sequence[self.sound].frames[self.index..].iter();
        rest.chain(later.flat_map(|sound| &self.sequence[sound].frames)).nth(distance).copied().unwrap_or_default()
    }
}

/// The cubic through the middle two of four evenly spaced samples, at `share` of the way between them.
fn catmull_rom([a, b, c, d]: [f32; 4], share: f32) -> f32 {
    b + 0.5 * share * (c - a + share * (2.0 * a - 5.0 * b + 4.0 * c - d + share * (3.0 * (b - c) + d - a)))
}
