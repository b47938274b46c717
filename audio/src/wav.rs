//! The mix as a file.

use std::io::{Seek, Write};

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::{AudioError, AudioOutput, BusChange, Change, Fade, Feed, Mixer, Settings, Voice, VoiceId, frame_at};

/// A WAV counts its bytes, header included, in 32 bits.
const MAX_FRAMES: i64 = (u32::MAX as i64 - 128) / 4;
const CHUNK_FRAMES: usize = 1024;

/// Writes the mix as a stereo, 16-bit WAV while time advances.
///
/// The file covers the time from the start that is given to the last [`advance`](AudioOutput::advance). The same
/// commands give the same bytes, however the time is divided into steps.
///
/// ```
/// # use kulisse_audio::{AudioOutput, WavOutput};
/// let mut file = std::io::Cursor::new(Vec::new());
/// let mut output = WavOutput::new(&mut file, 2.0)?;
/// output.advance(2.5)?;
/// output.finish()?;
/// assert_eq!(file.get_ref().len(), 44 + 24_000 * 4);
/// # Ok::<(), kulisse_audio::AudioError>(())
/// ```
pub struct WavOutput<W: Write + Seek> {
    file: WavWriter<W>,
    mixer: Mixer,
    feed: Feed,
    /// The frame of the scene with which the file begins.
    first: i64,
    /// The frame of the scene that is mixed next.
    next: i64,
}

impl<W: Write + Seek> WavOutput<W> {
    /// Writes the header, for 48 kHz. Voices that are started before `start_time` are heard from where they are by then.
    pub fn new(writer: W, start_time: f64) -> Result<Self, AudioError> {
        Self::with_settings(writer, start_time, &Settings::default())
    }

    /// [`WavOutput::new`] with another rate or voice limit.
    pub fn with_settings(writer: W, start_time: f64, settings: &Settings) -> Result<Self, AudioError> {
        let (mixer, feed) = Mixer::offline(settings);
        let format =
            WavSpec { channels: 2, sample_rate: mixer.rate(), bits_per_sample: 16, sample_format: SampleFormat::Int };
        let (file, first) = (WavWriter::new(writer, format).map_err(failure)?, frame_at(start_time, mixer.rate()));
        Ok(Self { file, mixer, feed, first: first.max(0), next: 0 })
    }

    /// The mixer whose sound is written. Its clock is the time that `advance` is given.
    pub fn mixer(&mut self) -> &mut Mixer {
        &mut self.mixer
    }

    /// Puts the length into the header and flushes the writer. Dropping does the same, but cannot report a failure.
    pub fn finish(self) -> Result<(), AudioError> {
        self.file.finalize().map_err(failure)
    }

    fn mix_until(&mut self, end: i64) -> Result<(), AudioError> {
        while self.next < end {
            let is_recorded = self.next >= self.first;
            let until = if is_recorded { end } else { end.min(self.first) };
            let mut chunk = [[0.0; 2]; CHUNK_FRAMES];
            let chunk = &mut chunk[..until.abs_diff(self.next).min(CHUNK_FRAMES as u64) as usize];
            self.mixer.flush();
            self.feed.fill(chunk);
            self.next += chunk.len() as i64;
            if is_recorded {
                let mut samples = self.file.get_i16_writer(chunk.as_flattened().len() as u32);
                chunk.as_flattened().iter().for_each(|sample| samples.write_sample((sample * 32_768.0).round() as i16));
                samples.flush().map_err(failure)?;
            }
        }
        Ok(())
    }
}

impl<W: Write + Seek> AudioOutput for WavOutput<W> {
    fn start(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.mixer.start(time, voice)
    }

    fn change(&mut self, time: f64, voice: VoiceId, change: Change, fade: Fade) -> Result<(), AudioError> {
        self.mixer.change(time, voice, change, fade)
    }

    fn change_bus(&mut self, time: f64, bus: &str, change: BusChange, fade: Fade) -> Result<(), AudioError> {
        self.mixer.change_bus(time, bus, change, fade)
    }

    fn is_playing(&self, voice: VoiceId) -> bool {
        self.mixer.is_playing(voice)
    }

    fn advance(&mut self, time: f64) -> Result<(), AudioError> {
        let end = frame_at(time, self.mixer.rate());
        if end.saturating_sub(self.first) > MAX_FRAMES {
            return Err(AudioError::FileTooLong { minutes: MAX_FRAMES as u64 / u64::from(self.mixer.rate()) / 60 });
        }
        // One at a time, so that no number of commands can fill a queue.
        while let Some((due, command)) = self.mixer.take_due(time) {
            self.mix_until(frame_at(due, self.mixer.rate()))?;
            self.mixer.send(self.next, command);
            self.feed.receive();
        }
        self.mix_until(end)
    }
}

fn failure(error: hound::Error) -> AudioError {
    AudioError::Backend(error.into())
}
