//! The mix as a file.

use std::io::{Seek, Write};
use std::sync::Arc;

use hound::{SampleFormat, WavSpec, WavWriter};
use kulisse_resource::Sound;
use kulisse_resource::audio::{AudioError, AudioOutput, Voice, VoiceId};

use crate::frame_at;
use crate::mix::Mixer;
use crate::schedule::Schedule;

const RATE: u32 = 48_000;
const FORMAT: WavSpec =
    WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };

/// A WAV counts its bytes, header included, in 32 bits.
const MAX_FRAMES: i64 = (u32::MAX as i64 - 128) / 4;
const BLOCK_FRAMES: usize = 1024;

/// Writes the mix as a 48 kHz, stereo, 16-bit WAV while the scene advances.
///
/// The file covers scene time from the start that is given to the last [`advance`](AudioOutput::advance). The same
/// commands give the same bytes, however the time is divided into steps.
///
/// ```
/// # use {kulisse_audio::WavOutput, kulisse_resource::audio::AudioOutput};
/// let mut file = std::io::Cursor::new(Vec::new());
/// let mut output = WavOutput::new(&mut file, 2.0)?;
/// output.advance(2.5)?;
/// output.finish()?;
/// assert_eq!(file.get_ref().len(), 44 + 24_000 * 4);
/// # Ok::<(), kulisse_resource::audio::AudioError>(())
/// ```
pub struct WavOutput<W: Write + Seek> {
    file: WavWriter<W>,
    schedule: Schedule,
    mixer: Mixer,
    /// The frame of the scene with which the file begins.
    first: i64,
    /// The frame of the scene that is mixed next.
    next: i64,
}

impl<W: Write + Seek> WavOutput<W> {
    /// Writes the header. Voices that are started before `start_time` are heard from where they are by then.
    pub fn new(writer: W, start_time: f64) -> Result<Self, AudioError> {
        let (file, first) = (WavWriter::new(writer, FORMAT).map_err(failure)?, frame_at(start_time, RATE));
        Ok(Self { file, schedule: Schedule::default(), mixer: Mixer::new(RATE), first, next: first.min(0) })
    }

    /// Decodes a sound now instead of when it is first played.
    pub fn preload(&mut self, sound: &Arc<Sound>) -> Result<(), AudioError> {
        self.schedule.preload(sound)
    }

    /// Puts the length into the header and flushes the writer. Dropping does the same, but cannot report a failure.
    pub fn finish(self) -> Result<(), AudioError> {
        self.file.finalize().map_err(failure)
    }

    fn mix_until(&mut self, end: i64) -> Result<(), AudioError> {
        let mut block = [[0.0; 2]; BLOCK_FRAMES];
        while self.next < end {
            let is_recorded = self.next >= self.first;
            let until = if is_recorded { end } else { end.min(self.first) };
            if !is_recorded && self.mixer.is_idle() {
                self.next = until;
                continue;
            }
            let block = &mut block[..until.abs_diff(self.next).min(BLOCK_FRAMES as u64) as usize];
            self.mixer.mix(block);
            self.next += block.len() as i64;
            if is_recorded {
                let mut samples = self.file.get_i16_writer(block.as_flattened().len() as u32);
                block.as_flattened().iter().for_each(|sample| samples.write_sample((sample * 32_768.0).round() as i16));
                samples.flush().map_err(failure)?;
            }
        }
        Ok(())
    }
}

impl<W: Write + Seek> AudioOutput for WavOutput<W> {
    fn play(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.schedule.play(time, voice)
    }

    fn set_volume(&mut self, time: f64, voice: VoiceId, volume: f32) {
        self.schedule.set_volume(time, voice, volume);
    }

    fn stop(&mut self, time: f64, voice: VoiceId) {
        self.schedule.stop(time, voice);
    }

    fn advance(&mut self, time: f64) -> Result<(), AudioError> {
        let end = frame_at(time, RATE);
        if end.saturating_sub(self.first) > MAX_FRAMES {
            return Err(AudioError::Backend("a WAV file cannot hold more than 6 hours and 12 minutes".into()));
        }
        while let Some((due, command)) = self.schedule.take_due(time) {
            self.mix_until(frame_at(due, RATE))?;
            self.mixer.apply(command);
        }
        self.mix_until(end)
    }
}

fn failure(error: hound::Error) -> AudioError {
    AudioError::Backend(error.into())
}
