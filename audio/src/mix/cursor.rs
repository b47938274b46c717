//! Reads a sequence of sounds at the output's rate, as one signal without seams.

use std::iter::successors;
use std::sync::Arc;

use fearless_simd::Level;

use super::kernel::{self, Gains, ONE, Planes, Source};
use super::playlist::{Place, Playlist, Run};
use crate::stream::{BLOCK_FRAMES, BLOCKS, Blocks, Key};
use crate::{Frame, LoopRegion, Sound};

/// So many runs are looked ahead for blocks to order. A short loop would have them without end.
const FORESEEN_RUNS: usize = 16;

pub(super) struct Cursor {
    list: Playlist,
    blocks: Option<Box<Blocks>>,
    output_rate: u32,
    /// `None` at the end.
    run: Option<Run>,
    /// From the start of the run.
    position: u64,
    /// The frame that was played before the run.
    behind: Frame,
}

impl Cursor {
    pub(super) fn new(list: Playlist, blocks: Option<Box<Blocks>>, output_rate: u32) -> Self {
        Self { list, blocks, output_rate, run: None, position: 0, behind: [0.0; 2] }
    }

    pub(super) fn sounds(&self) -> &[Arc<Sound>] {
        &self.list.sounds
    }

    /// Lets go of all that it holds, and gives the empty storage of the sequence.
    pub(super) fn clear(&mut self) -> Vec<Arc<Sound>> {
        (self.blocks, self.run) = (None, None);
        self.list.sounds.clear();
        std::mem::take(&mut self.list.sounds)
    }

    /// The sound that plays; `None` at the end.
    pub(super) fn sound(&self) -> Option<&Sound> {
        Some(&self.list.sounds[self.run?.start.sound])
    }

    pub(super) fn is_at_top(&self) -> bool {
        self.position == 0 && self.run.is_some_and(|run| run.start == Place::default())
    }

    /// Whether the frames that it needs now have not been decoded in time.
    pub(super) fn is_starved(&self) -> bool {
        self.run.is_some_and(|run| self.samples(&run).is_none())
    }

    pub(super) fn seconds(&self) -> Option<f64> {
        Some(
            self.list.seconds_at(self.run?.start) + self.position as f64 / ONE as f64 / f64::from(self.sound()?.rate()),
        )
    }

    pub(super) fn seek(&mut self, seconds: f64) {
        let found = self.list.locate(seconds, self.output_rate);
        self.run = found.map(|(place, _)| self.list.run(place));
        self.position = found.map_or(0, |(_, fraction)| (fraction * ONE as f64) as u64);
        self.behind = self.run.and_then(|run| self.frame(&run, 0)).unwrap_or_default();
        self.order_blocks();
    }

    pub(super) fn set_loop(&mut self, region: Option<LoopRegion>) {
        self.list.set_loop(region);
        self.replan();
    }

    /// Both are left with what has to be freed.
    pub(super) fn append(&mut self, sounds: &mut Vec<Arc<Sound>>, blocks: &mut Option<Box<Blocks>>) {
        self.list.append(sounds);
        self.blocks = self.blocks.take().or_else(|| blocks.take());
        self.replan();
    }

    /// Begins a new run where it stands, since the old one may end elsewhere now.
    fn replan(&mut self) {
        let (Some(run), index) = (self.run, self.position / ONE) else { return };
        self.behind = index.checked_sub(1).and_then(|before| self.frame(&run, before)).unwrap_or(self.behind);
        self.run = Some(self.list.run(Place { frame: run.start.frame + index, ..run.start }));
        self.position %= ONE;
        self.order_blocks();
    }

    pub(super) fn order_blocks(&mut self) {
        let Some(blocks) = &mut self.blocks else { return };
        let (mut wanted, mut count) = ([Key::default(); BLOCKS], 0);
        for key in successors(self.run, |run| self.list.after(run)).take(FORESEEN_RUNS).filter_map(|run| run.block) {
            if count < BLOCKS && !wanted[..count].contains(&key) {
                (wanted[count], count) = (key, count + 1);
            }
        }
        blocks.order(&wanted[..count], &self.list.sounds);
    }

    fn samples(&self, run: &Run) -> Option<&[f32]> {
        let sound = &self.list.sounds[run.start.sound];
        let (all, first) = match run.block {
            Some(key) => (self.blocks.as_ref()?.get(key)?, run.start.frame % BLOCK_FRAMES),
            None => (sound.samples(), run.start.frame),
        };
        let width = crate::width(sound.channels());
        all.get(first as usize * width..(first + run.len()) as usize * width)
    }

    fn frame(&self, run: &Run, index: u64) -> Option<Frame> {
        let width = crate::width(self.list.sounds[run.start.sound].channels());
        let samples = self.samples(run)?.get(index as usize * width..)?;
        Some([*samples.first()?, samples[width - 1]])
    }

    /// The last frame that there was before it starved.
    pub(super) fn behind(&self) -> Frame {
        self.behind
    }

    /// The signal at the position, wherever the frames around it lie. Beyond either end the outermost frame stands in
    /// for them, since silence there would bend a sequence that a timeline loops.
    pub(super) fn signal(&self) -> Frame {
        let (Some(mut run), mut index) = (self.run, self.position / ONE) else { return [0.0; 2] };
        let behind = index.checked_sub(1).and_then(|before| self.frame(&run, before)).unwrap_or(self.behind);
        let mut taps = [behind, [0.0; 2], [0.0; 2], [0.0; 2]];
        for tap in 1..taps.len() {
            if index == run.len()
                && let Some(next) = self.list.after(&run)
            {
                (run, index) = (next, 0);
            }
            (taps[tap], index) = (self.frame(&run, index).unwrap_or(taps[tap - 1]), index + 1);
        }
        kernel::between(taps, self.position)
    }

    /// Adds frames to `planes` up to the end of the run, and says how many. If it is starved, it only keeps time.
    pub(super) fn add_to(&mut self, level: Level, pitch: f32, gains: Gains, [left, right]: Planes<'_>) -> usize {
        let (Some(run), Some(sound)) = (self.run, self.sound()) else { return 0 };
        // Rounding up lets a sound that lasts a whole number of frames end on time.
        let step =
            (f64::from(pitch) * f64::from(sound.rate()) / f64::from(self.output_rate) * ONE as f64).ceil() as u64;
        let is_stereo = sound.channels() > 1;
        let frames_until = |end: u64, from: u64, room: usize| match end.saturating_sub(from) {
            way if way >= room as u64 * step => room,
            way => way.div_ceil(step) as usize,
        };
        let (count, mut done) = (frames_until(run.len() * ONE, self.position, left.len()), 0);
        while done < count {
            let (position, samples) = (self.position, self.samples(&run).filter(|_| !gains.are_silent()));
            let inside = frames_until(run.len().saturating_sub(2) * ONE, position, count - done);
            let frames = match samples {
                None => count,
                Some(samples) if position >= ONE && inside > 0 => {
                    let planes = [&mut left[done..done + inside], &mut right[done..done + inside]];
                    kernel::add(level, Source { samples, is_stereo, position, step }, gains.after(done), planes);
                    inside
                }
                Some(_) => {
                    let (signal, gain) = (self.signal(), gains.after(done).now());
                    left[done] += signal[0] * gain[0];
                    right[done] += signal[1] * gain[1];
                    1
                }
            };
            (done, self.position) = (done + frames, position + frames as u64 * step);
        }
        self.cross_seams();
        count
    }

    fn cross_seams(&mut self) {
        while let Some(run) = self.run.filter(|run| self.position >= run.len() * ONE) {
            self.behind = self.frame(&run, run.len() - 1).unwrap_or_default();
            self.position -= run.len() * ONE;
            self.run = self.list.after(&run);
            let Some(next) = self.run else { return };
            let [old, new] = [run, next].map(|run| u64::from(self.list.sounds[run.start.sound].rate()));
            if old != new {
                self.position = self.position / old * new;
                // So that it comes out bit for bit.
                if new == u64::from(self.output_rate) {
                    self.position = (self.position + ONE / 2) / ONE * ONE;
                }
            } else if next.start == run.start && next.end == run.end {
                self.position %= run.len() * ONE;
            }
            self.order_blocks();
        }
    }
}
