//! A voice while it plays: its fades, and the straight pieces that its gains are cut into.

use std::sync::Arc;

use fearless_simd::Level;

use super::bus::Input;
use super::cursor::Cursor;
use super::glide::{self, Glide, Span, bounded};
use super::kernel::Gains;
use super::link::{Addition, Progress};
use super::playlist::Playlist;
use super::space::Listener;
use crate::glam::Vec3;
use crate::stream::Blocks;
use crate::{Change, Fade, Frame, Rolloff, Sound, Voice, VoiceId};

/// While something glides, its curve is followed in straight pieces of so many frames.
const PIECE_FRAMES: i64 = 64;
/// The pitch is constant within a piece, so it needs shorter ones.
const PITCH_PIECE_FRAMES: i64 = 16;
/// Hundreds of voices move at once, and their paths are only known from tick to tick anyway.
const MOTION_PIECE_FRAMES: i64 = 256;

/// What voices need to know of the mixer.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) level: Level,
    pub(super) rate: u32,
    /// The frame that is mixed next.
    pub(super) now: i64,
    pub(super) listener: Listener,
}

#[derive(Clone, Copy, Default)]
struct Piece {
    gains: Gains,
    pitch: f32,
    end: i64,
}

pub(crate) struct Player {
    pub(crate) id: VoiceId,
    pub(crate) progress: Arc<Progress>,
    pub(super) bus: usize,
    pub(super) cursor: Cursor,
    position: Option<Vec3>,
    rolloff: Rolloff,
    fade_in: Fade,

    volume: Glide,
    pitch: Glide,
    pan: Glide,
    /// The gain and the pan that its position gives.
    nearness: Glide,
    side: Glide,
    /// Opens at the start and on resuming, and closes for a pause.
    gate: Glide,
    /// Opens after a jump or a late block.
    entry: Glide,
    /// Closes for a stop.
    exit: Glide,

    piece: Piece,
    has_sounded: bool,
    is_starved: bool,
}

impl Player {
    /// `sounds` are those of `voice` that are not empty.
    pub(crate) fn new(
        id: VoiceId,
        progress: Arc<Progress>,
        voice: &Voice<'_>,
        sounds: Vec<Arc<Sound>>,
        blocks: Option<Box<Blocks>>,
        bus: usize,
        rate: u32,
    ) -> Self {
        let mut cursor = Cursor::new(Playlist::new(sounds, voice.loop_region), blocks, rate);
        cursor.seek(voice.offset);
        progress.set(cursor.seconds());
        let [open, centre] = [1.0, 0.0].map(Glide::resting);
        Self {
            id,
            progress,
            bus,
            cursor,
            position: voice.position,
            rolloff: voice.rolloff,
            fade_in: voice.fade_in,
            volume: Glide::resting(glide::volume(voice.volume)),
            pitch: Glide::resting(pitch(voice.pitch)),
            pan: Glide::resting(pan(voice.pan)),
            nearness: open,
            side: centre,
            gate: open,
            entry: open,
            exit: open,
            piece: Piece::default(),
            has_sounded: false,
            is_starved: false,
        }
    }

    /// Lets go of its sounds, and gives their empty storage.
    pub(crate) fn clear(&mut self) -> Vec<Arc<Sound>> {
        self.cursor.clear()
    }

    /// Called on the frame on which it starts.
    pub(super) fn begin(&mut self, stage: &Stage) {
        self.follow_listener(Fade::default(), stage);
        let span = Span::unless_silent(stage.now, self.fade_in, stage.rate, self.cursor.is_at_top());
        self.gate = Glide::between(0.0, self.gate.target, if self.gate.target > 0.0 { span } else { Span::default() });
    }

    pub(super) fn change(&mut self, change: &Change, fade: Fade, stage: &Stage, input: &mut Input) {
        let span = Span::unless_silent(stage.now, fade, stage.rate, !self.has_sounded);
        match *change {
            Change::Volume(volume) => self.volume.go(glide::volume(volume), span),
            Change::Pitch(value) => self.pitch.go(pitch(value), span),
            Change::Pan(value) => self.pan.go(pan(value), span),
            Change::Position(position) => self.position = position,
            Change::Rolloff(rolloff) => self.rolloff = rolloff,
            Change::Pause => self.gate.go(0.0, span),
            Change::Resume if self.cursor.is_at_top() => self.gate.go(1.0, span),
            Change::Resume => self.gate.go(1.0, Span::new(stage.now, fade, stage.rate)),
            Change::Seek(seconds) => {
                self.fade_out_at_once(stage, input);
                self.cursor.seek(seconds);
                self.entry = Glide::between(0.0, 1.0, Span::new(stage.now, fade, stage.rate));
                self.piece = Piece::default();
            }
            Change::Loop(region) => self.cursor.set_loop(region),
            Change::Stop if self.exit.target > 0.0 || span.end < self.exit.end() => self.exit.go(0.0, span),
            _ => {}
        }
        if matches!(change, Change::Position(_) | Change::Rolloff(_)) {
            self.follow_listener(fade, stage);
        }
        if self.exit.is_closed(stage.now) {
            self.progress.set(None);
        }
        self.cut_piece(stage.now);
    }

    pub(super) fn append(&mut self, addition: &mut Addition) {
        self.cursor.append(&mut addition.sounds, &mut addition.blocks);
    }

    pub(super) fn follow_listener(&mut self, fade: Fade, stage: &Stage) {
        let span = Span::unless_silent(stage.now, fade, stage.rate, !self.has_sounded);
        let (nearness, side) = stage.listener.hear(self.position, self.rolloff);
        if (nearness, side) != (self.nearness.target, self.side.target) {
            self.nearness.go(nearness, span);
            self.side.go(side, span);
            self.cut_piece(stage.now);
        }
    }

    /// How loud it is or is about to be, before its bus. A paused voice counts as if it played.
    pub(super) fn audibility(&self, now: i64) -> f32 {
        let louder = |glide: &Glide| glide.at(now).max(glide.target);
        // The beginning of a long sound says nothing of the rest, and music should be the last to go.
        let level = self.cursor.sound().map_or(0.0, |sound| sound.file().map_or(sound.level(), |_| 1.0));
        level * louder(&self.volume) * louder(&self.nearness) * self.exit.at(now)
    }

    /// Whether it was told on this frame to stop at once.
    pub(super) fn is_stopping(&self, stage: &Stage) -> bool {
        self.has_sounded && self.exit.end() == Span::new(stage.now, Fade::default(), stage.rate).end
    }

    /// Whether it starts on this frame, at full level.
    pub(super) fn is_attacking(&self, now: i64) -> bool {
        !self.has_sounded
            && self.cursor.is_at_top()
            && self.gate.at(now) * self.entry.at(now) * self.exit.at(now) == 1.0
    }

    /// Notes that it goes on from another voice, and so is no longer attacking.
    pub(super) fn take_over(&mut self, now: i64) {
        self.piece.gains = Gains { last: self.gains(now), ..Gains::default() };
        self.has_sounded = true;
    }

    /// What it would add on this frame.
    pub(super) fn peek(&self, now: i64) -> Frame {
        let (signal, gains) = (self.cursor.signal(), self.gains(now));
        [0, 1].map(|side| signal[side] * gains[side])
    }

    /// Mixes its next 5 ms ahead of time, fading out, so that it is free to jump or to go.
    pub(super) fn fade_out_at_once(&mut self, stage: &Stage, input: &mut Input) {
        if self.has_sounded {
            self.entry.go(0.0, Span::new(stage.now, Fade::default(), stage.rate));
            self.cut_piece(stage.now);
            self.add_to(input, Span::quick_frames(stage.rate), stage);
        }
    }

    /// Adds the next `frames` to a bus. Returns how many of them it lacked, or `None` if it has ended.
    pub(super) fn add_to(&mut self, input: &mut Input, frames: usize, stage: &Stage) -> Option<usize> {
        self.cursor.order_blocks();
        let (mut done, mut lacked) = (0, 0);
        loop {
            let now = stage.now + done as i64;
            if self.exit.is_closed(now) || self.cursor.sound().is_none() {
                return None;
            }
            if self.gate.is_closed(now) {
                return (self.exit.target > 0.0).then_some(lacked);
            }
            if done == frames {
                return Some(lacked);
            }
            self.follow_supply(input, done, stage);
            if now >= self.piece.end {
                self.piece = self.next_piece(now);
            }
            let planes = input.planes(done..done + (self.piece.end - now).min((frames - done) as i64) as usize);
            let count = self.cursor.add_to(stage.level, self.piece.pitch, self.piece.gains, planes);
            (self.piece.gains, self.has_sounded) = (self.piece.gains.after(count), true);
            (done, lacked) = (done + count, lacked + if self.is_starved { count } else { 0 });
        }
    }

    /// Fades out where a block is late, and in again when the voice has caught up.
    fn follow_supply(&mut self, input: &mut Input, done: usize, stage: &Stage) {
        let (now, is_starved) = (stage.now + done as i64, self.cursor.is_starved());
        if std::mem::replace(&mut self.is_starved, is_starved) == is_starved {
            return;
        }
        if is_starved {
            let (last, gains) = (self.cursor.behind(), self.piece.gains.now());
            input.add_dying_step(done, [0, 1].map(|side| last[side] * gains[side]));
        } else {
            self.entry = Glide::between(0.0, self.entry.target, Span::new(now, Fade::default(), stage.rate));
            self.piece = Piece::default();
        }
    }

    fn cut_piece(&mut self, now: i64) {
        self.piece.end = self.piece.end.min(now);
    }

    fn next_piece(&self, now: i64) -> Piece {
        let fades = [&self.volume, &self.pan, &self.gate, &self.entry, &self.exit];
        let all = fades.into_iter().chain([&self.pitch, &self.nearness, &self.side]);
        let Some(corner) = all.map(Glide::end).filter(|&end| end > now).min() else {
            return Piece {
                gains: Gains { last: self.gains(now), ..Gains::default() },
                pitch: self.pitch.target,
                end: i64::MAX,
            };
        };
        let longest = match (self.pitch.moves_after(now), fades.iter().any(|fade| fade.moves_after(now))) {
            (true, _) => PITCH_PIECE_FRAMES,
            (_, true) => PIECE_FRAMES,
            _ => MOTION_PIECE_FRAMES,
        };
        let end = corner.min(now + longest);
        // From where the last piece has come to, which may be a little off the curve.
        let first = if self.has_sounded { self.piece.gains.now() } else { self.gains(now) };
        let (last, frames_left) = (self.gains(end), (end - now) as f32);
        let slope = [0, 1].map(|side| (first[side] - last[side]) / frames_left);
        Piece { gains: Gains { last, slope, frames_left }, pitch: self.pitch.at(now).midpoint(self.pitch.at(end)), end }
    }

    fn gains(&self, frame: i64) -> Frame {
        let fades = self.gate.at(frame) * self.entry.at(frame) * self.exit.at(frame);
        let gain = glide::volume(self.volume.at(frame) * self.nearness.at(frame) * fades);
        let pan = (self.pan.at(frame) + self.side.at(frame)).clamp(-1.0, 1.0);
        [gain * (1.0 - pan).sqrt(), gain * (1.0 + pan).sqrt()]
    }
}

fn pitch(value: f32) -> f32 {
    bounded(value, 1.0 / 64.0, 16.0, 1.0)
}

fn pan(value: f32) -> f32 {
    bounded(value, -1.0, 1.0, 0.0)
}
