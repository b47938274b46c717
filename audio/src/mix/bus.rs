//! Where voices are added up, and what is done to their sum.

use std::ops::Range;

use super::CHUNK_FRAMES;
use super::glide::{self, Glide, Span};
use super::kernel::Planes;
use super::link::{Bin, Litter};
use super::low_pass::LowPass;
use crate::{BusChange, Effect, Fade, Frame, playable};

pub(crate) const MAX_EFFECTS: usize = 8;

/// The sum of a bus's voices. It is longer than a chunk, for fades that are mixed ahead of their time.
pub(super) struct Input {
    planes: [Vec<f32>; 2],
    /// From here on it is all 0.
    used: usize,
    quick_frames: usize,
}

impl Input {
    pub(super) fn planes(&mut self, range: Range<usize>) -> Planes<'_> {
        self.used = self.used.max(range.end);
        self.planes.each_mut().map(|plane| &mut plane[range.clone()])
    }

    /// Adds a line from `step` down to 0, which hides an edge of that size.
    pub(super) fn add_dying_step(&mut self, at: usize, step: Frame) {
        let length = self.quick_frames;
        for (plane, step) in self.planes(at..at + length).into_iter().zip(step) {
            (0..length).for_each(|index| plane[index] += step * (length - index) as f32 / length as f32);
        }
    }

    fn take(&mut self, frames: &mut [Frame]) {
        let [left, right] = &self.planes;
        frames.iter_mut().zip(left.iter().zip(right)).for_each(|(frame, (left, right))| *frame = [*left, *right]);
        let rest = self.used.saturating_sub(frames.len());
        for plane in &mut self.planes {
            plane.copy_within(self.used - rest..self.used, 0);
            plane[rest..self.used].fill(0.0);
        }
        self.used = rest;
    }
}

pub(crate) struct Bus {
    pub(super) input: Input,
    pub(super) volume: Glide,
    low_pass: LowPass,
    /// Each with its share in the sound.
    effects: Vec<(Box<dyn Effect>, Glide)>,
    has_sounded: bool,
}

impl Bus {
    pub(crate) fn new(rate: u32) -> Self {
        let quick_frames = Span::quick_frames(rate);
        let planes = [(); 2].map(|()| vec![0.0; CHUNK_FRAMES.max(quick_frames) + quick_frames]);
        Self {
            input: Input { planes, used: 0, quick_frames },
            volume: Glide::resting(1.0),
            low_pass: LowPass::new(rate),
            effects: Vec::with_capacity(MAX_EFFECTS),
            has_sounded: false,
        }
    }

    pub(super) fn change(&mut self, change: BusChange, fade: Fade, now: i64, rate: u32) {
        let span = Span::unless_silent(now, fade, rate, !self.has_sounded);
        match change {
            BusChange::Volume(volume) => self.volume.go(glide::volume(volume), span),
            BusChange::LowPass(cutoff) => self.low_pass.go(cutoff, span),
            // The other end counts the effects, so there is room.
            BusChange::AddEffect(effect) => self.effects.push((effect, Glide::between(0.0, 1.0, span))),
            BusChange::ClearEffects => self.effects.iter_mut().for_each(|(_, share)| share.go(0.0, span)),
            _ => {}
        }
    }

    /// Whether it has only silence to give.
    pub(super) fn is_at_rest(&self) -> bool {
        self.input.used == 0 && self.effects.is_empty() && self.low_pass.is_at_rest()
    }

    /// Fills `frames` with its sound from the frame `first` on. `number` is its own.
    pub(super) fn play(&mut self, frames: &mut [Frame], first: i64, number: usize, bin: &mut Bin) {
        self.has_sounded |= self.input.used > 0;
        self.input.take(frames);
        for (effect, share) in &mut self.effects {
            apply(effect.as_mut(), share, frames, first);
        }
        let end = first + frames.len() as i64;
        for (effect, _) in self.effects.extract_if(.., |(_, share)| share.is_closed(end)) {
            bin.throw(Litter::Effect(number, effect));
        }
        self.low_pass.process(frames, first);
        if self.volume.target != 1.0 || self.volume.moves_after(first) {
            (first..).zip(frames).for_each(|(now, frame)| *frame = frame.map(|sample| sample * self.volume.at(now)));
        }
    }
}

fn apply(effect: &mut dyn Effect, share: &Glide, frames: &mut [Frame], first: i64) {
    let mut wet = [[0.0; 2]; CHUNK_FRAMES];
    let wet = &mut wet[..frames.len()];
    wet.copy_from_slice(frames);
    effect.process(wet);
    for ((now, frame), wet) in (first..).zip(frames).zip(wet) {
        let share = share.at(now);
        *frame = [0, 1].map(|side| share * playable(wet[side]) + (1.0 - share) * frame[side]);
    }
}
