//! Turns the calls of an `AudioOutput` into commands for the mixer: decoded, free of NaN, and in the order of time.

use std::collections::VecDeque;
use std::sync::Arc;

use kulisse_resource::Sound;
use kulisse_resource::audio::{AudioError, Voice, VoiceId};

use crate::decode::Cache;
use crate::mix::Command;

/// 120 dB of gain. The bound only keeps every sum in the mixer finite.
const LOUDEST_VOLUME: f32 = 1e6;

#[derive(Default)]
pub(crate) struct Schedule {
    cache: Cache,
    commands: VecDeque<(f64, Command)>,
    voices: u64,
    /// The time of the last command that was given.
    last_time: f64,
}

impl Schedule {
    pub(crate) fn preload(&mut self, sound: &Arc<Sound>) -> Result<(), AudioError> {
        self.cache.get(sound).map(drop)
    }

    pub(crate) fn play(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        let decoded = voice.sounds.iter().map(|sound| self.cache.get(sound)).collect::<Result<Vec<_>, _>>()?;
        let sequence = decoded.into_iter().filter(|samples| !samples.frames.is_empty()).collect();
        let position = if voice.position > 0.0 { voice.position.min(f64::MAX) } else { 0.0 };
        self.voices += 1;
        let (id, volume) = (VoiceId::new(self.voices), bounded(voice.volume));
        self.add(time, Command::Play { voice: id, sequence, position, volume, looping: voice.looping });
        Ok(id)
    }

    pub(crate) fn set_volume(&mut self, time: f64, voice: VoiceId, volume: f32) {
        self.add(time, Command::SetVolume { voice, volume: bounded(volume) });
    }

    pub(crate) fn stop(&mut self, time: f64, voice: VoiceId) {
        self.add(time, Command::Stop { voice });
    }

    /// Takes the earliest command and its time, if that is no later than `time`.
    ///
    /// `None` ends a tick, which is when the samples of unloaded sounds are let go.
    pub(crate) fn take_due(&mut self, time: f64) -> Option<(f64, Command)> {
        let due = self.commands.pop_front_if(|(due, _)| *due <= time);
        if due.is_none() {
            self.cache.forget_dropped();
        }
        due
    }

    fn add(&mut self, time: f64, command: Command) {
        if !time.is_nan() {
            self.last_time = time;
        }
        let position = self.commands.partition_point(|(due, _)| *due <= self.last_time);
        self.commands.insert(position, (self.last_time, command));
    }
}

fn bounded(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(LOUDEST_VOLUME) } else { 0.0 }
}
