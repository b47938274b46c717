//! The order in which a voice visits the frames of its sounds.

use std::sync::Arc;

use crate::stream::{BLOCK_FRAMES, Key};
use crate::{LoopRegion, Sound};

/// So that a position within a run fits into 32 bits.
const LONGEST_RUN: u64 = 1 << 30;

/// A frame of a sequence.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) struct Place {
    pub(super) sound: usize,
    pub(super) frame: u64,
}

/// Frames that are played in a row, and that lie in a row in memory. It is never empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub(super) start: Place,
    pub(super) end: u64,
    /// Where its frames are, unless they are preloaded.
    pub(super) block: Option<Key>,
}

impl Run {
    pub(super) fn len(&self) -> u64 {
        self.end - self.start.frame
    }
}

pub(super) struct Playlist {
    /// None of them is empty.
    pub(super) sounds: Vec<Arc<Sound>>,
    region: Option<LoopRegion>,
    /// The first frame of the loop, and the one after its last.
    looped: Option<[Place; 2]>,
}

impl Playlist {
    pub(super) fn new(sounds: Vec<Arc<Sound>>, region: Option<LoopRegion>) -> Self {
        let mut list = Self { sounds, region: None, looped: None };
        list.set_loop(region);
        list
    }

    pub(super) fn set_loop(&mut self, region: Option<LoopRegion>) {
        self.region = region;
        self.looped = region.and_then(|LoopRegion { start, end }| {
            let (start, last) = (self.nearest(start.max(0.0))?, self.sounds.len() - 1);
            let after = |sound: usize| Place { sound, frame: self.sounds[sound].frames() };
            let end = match self.nearest(end.clamp(0.0, f64::MAX)) {
                Some(Place { sound: sound @ 1.., frame: 0 }) => after(sound - 1),
                end => end.unwrap_or(after(last)),
            };
            (start < end).then_some([start, end])
        });
    }

    /// `more` has room for all sounds, and is left with the old storage, so that nothing is allocated or freed.
    pub(super) fn append(&mut self, more: &mut Vec<Arc<Sound>>) {
        let added = more.len();
        more.append(&mut self.sounds);
        more.rotate_left(added);
        std::mem::swap(more, &mut self.sounds);
        self.set_loop(self.region);
    }

    fn nearest(&self, mut seconds: f64) -> Option<Place> {
        self.sounds.iter().enumerate().find_map(|(index, sound)| {
            let frame = (seconds * f64::from(sound.rate())).round();
            seconds -= sound.duration();
            (frame < sound.frames() as f64).then_some(Place { sound: index, frame: frame as u64 })
        })
    }

    pub(super) fn seconds_at(&self, Place { sound, frame }: Place) -> f64 {
        let before: f64 = self.sounds[..sound].iter().map(|sound| sound.duration()).sum();
        before + frame as f64 / f64::from(self.sounds[sound].rate())
    }

    /// Where playing has come to after `seconds`, and the fraction of a frame beyond. `None` if it has ended by then.
    pub(super) fn locate(&self, seconds: f64, output_rate: u32) -> Option<(Place, f64)> {
        let mut seconds = if seconds > 0.0 { seconds.min(1e12) } else { 0.0 };
        if let Some([start, end]) = self.looped.map(|ends| ends.map(|place| self.seconds_at(place)))
            && seconds >= end
        {
            seconds = start + (seconds - start) % (end - start);
        }
        let found = self.sounds.iter().enumerate().find_map(|(index, sound)| {
            // Whole frames of output, so that a rounding error in the caller's time still counts as the top.
            let frames = (seconds * f64::from(output_rate)).round().max(0.0) * f64::from(sound.rate());
            let frame = frames / f64::from(output_rate);
            seconds -= sound.duration();
            (frame < sound.frames() as f64).then_some((Place { sound: index, frame: frame as u64 }, frame.fract()))
        });
        let Some([start, end]) = self.looped else { return found };
        found.filter(|&(place, _)| place < end).or(Some((start, 0.0)))
    }

    /// The run from `start` on.
    pub(super) fn run(&self, start: Place) -> Run {
        let sound = &self.sounds[start.sound];
        let preloaded = (sound.samples().len() / crate::width(sound.channels())) as u64;
        let number = start.frame / BLOCK_FRAMES;
        let block = (start.frame >= preloaded).then_some(Key { sound: start.sound, number });
        let end = if block.is_some() { (number + 1) * BLOCK_FRAMES } else { preloaded.min(start.frame + LONGEST_RUN) };
        let loop_end = self.looped.map(|[_, end]| end).filter(|end| end.sound == start.sound && *end > start);
        Run { start, end: end.min(loop_end.map_or(sound.frames(), |end| end.frame)), block }
    }

    /// A voice that is past the end of its loop plays on to the end of the sequence, and goes back from there.
    pub(super) fn after(&self, run: &Run) -> Option<Run> {
        let end = Place { sound: run.start.sound, frame: run.end };
        Some(self.run(match self.looped {
            Some([loop_start, loop_end]) if end == loop_end => loop_start,
            _ if end.frame < self.sounds[end.sound].frames() => end,
            _ if end.sound + 1 < self.sounds.len() => Place { sound: end.sound + 1, frame: 0 },
            looped => looped?[0],
        }))
    }
}
