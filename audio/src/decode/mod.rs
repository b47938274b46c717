//! From an encoded file to the frames at any place in it, by symphonia.
//!
//! A frame has the same value whether it was reached from the top or by a jump.

mod container;
mod downmix;
mod riff;

use std::io::ErrorKind;

use kulisse_resource::Sound;
use kulisse_resource::vfs::Stream;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

pub(crate) use self::container::Container;
use self::downmix::Downmix;

/// So many frames before a jump's target are decoded, to settle overlapping blocks and the bit reservoir of MP3.
const RUN_UP: u64 = 1 << 14;
/// A reader is not asked to seek this near to where it is, or to an end: on the first and last page of an Ogg, its
/// times are guesses. Packets are passed over instead, which is exact.
const SEEK_MARGIN: u64 = 1 << 18;
/// Of a larger file, measuring reads only the end if that is whole.
const SCANNED_BYTES: u64 = 16 << 20;

pub(crate) struct Decoder {
    file: Stream,
    container: Container,
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    channels: u16,
    downmix: Downmix,
    declared_frames: Option<u64>,
    can_seek: bool,
    /// The reader's time for frame 0, once that has been read.
    origin: Option<i64>,
    /// The frame with which the next packet begins.
    position: u64,
    /// The frames before `position` that the last packet held, mixed down.
    decoded: Vec<f32>,
    interleaved: Vec<f32>,
}

impl Decoder {
    /// Reads the headers.
    pub(crate) fn open(file: &Stream) -> Result<Self, Error> {
        let (container, reader, is_seekable) = Container::open(file)?;
        let track = reader.default_track(TrackType::Audio).ok_or(Error::Unsupported("it has no audio track"))?;
        let format = track.codec_params.as_ref().and_then(|format| format.audio());
        let format = format.ok_or(Error::Unsupported("its codec is not known"))?;
        let rate = format.sample_rate.filter(|rate| (1..=Sound::MAX_RATE).contains(rate));
        let rate = rate.ok_or(Error::DecodeError("its sample rate is not between 1 and 768000 Hz"))?;
        let channels = format.channels.as_ref().filter(|channels| channels.count() > 0);
        let channels = channels.ok_or(Error::DecodeError("it has no channel"))?;
        Ok(Self {
            file: file.clone(),
            container,
            codec: symphonia::default::get_codecs().make_audio_decoder(format, &<_>::default())?,
            track: track.id,
            rate,
            channels: channels.count() as u16,
            downmix: Downmix::new(channels),
            declared_frames: track.num_frames,
            // The reader of WAV takes each block for one frame when it seeks.
            can_seek: is_seekable && format.frames_per_block.is_none_or(|frames| frames == 1),
            origin: None,
            position: 0,
            decoded: Vec::new(),
            interleaved: Vec::new(),
            reader,
        })
    }

    pub(crate) fn rate(&self) -> u32 {
        self.rate
    }

    pub(crate) fn channels(&self) -> u16 {
        self.channels
    }

    /// Counts the frames. With them comes the fault that cut them short, if any.
    pub(crate) fn measure(&mut self) -> Result<(u64, Option<Error>), Error> {
        let has_sought = if self.file.size() > SCANNED_BYTES { self.seek_toward(u64::MAX) } else { Some(false) };
        let mut fault = has_sought.and_then(|_| self.read_to_end());
        if has_sought.is_none_or(|has_sought| has_sought && fault.is_some()) {
            self.rewind()?;
            fault = self.read_to_end();
        }
        let is_wav = self.container == Container::Wav;
        Ok((if is_wav { riff::without_padding(&self.file, self.position) } else { self.position }, fault))
    }

    fn read_to_end(&mut self) -> Option<Error> {
        let is_wav = self.container == Container::Wav;
        let mut last = None;
        let mut fault = loop {
            match self.next_packet() {
                Ok(Some(packet)) => last = Some(packet),
                Ok(None) => break None,
                // A WAV that was written to a pipe has no length, and ends where the file does.
                Err(Error::IoError(_)) if is_wav && self.declared_frames.is_none() => break None,
                Err(error) => break Some(error),
            }
        };
        // The packets of other formats are whole, but a WAV may be cut anywhere.
        if let Some(last) = last.filter(|_| is_wav) {
            let frames = self.codec.decode(&last).map_or(0, |decoded| decoded.frames() as u64);
            self.position -= last.dur.get().saturating_sub(frames);
        }
        if self.declared_frames.is_some_and(|declared| self.position < declared) {
            fault.get_or_insert(Error::IoError(ErrorKind::UnexpectedEof.into()));
        }
        fault
    }

    /// Fills `output` from the frame `first` on. What does not decode is silent, so that the rest keeps its time.
    pub(crate) fn read(&mut self, mut first: u64, mut output: &mut [f32]) {
        let width = crate::width(self.channels);
        let is_behind = |this: &Self| first < this.position - (this.decoded.len() / width) as u64;
        let is_far = is_behind(self) || first > self.position.saturating_add(SEEK_MARGIN);
        let is_lost = is_far && self.seek_toward(first.saturating_sub(RUN_UP)).is_none();
        if (is_lost || is_behind(self)) && self.rewind().is_err() {
            return output.fill(0.0);
        }
        while !output.is_empty() {
            if first >= self.position {
                let Ok(Some(packet)) = self.next_packet() else { break };
                if self.position.saturating_add(RUN_UP) < first {
                    self.codec.reset();
                } else {
                    self.decode(&packet);
                }
                continue;
            }
            let ready = &self.decoded[self.decoded.len() - (self.position - first) as usize * width..];
            let (now, later) = output.split_at_mut(ready.len().min(output.len()));
            now.copy_from_slice(&ready[..now.len()]);
            (first, output) = (first + (now.len() / width) as u64, later);
        }
        output.fill(0.0);
    }

    /// Keeps the codec, whose tables take most of the memory and of the time to open a file.
    fn rewind(&mut self) -> Result<(), Error> {
        (self.reader, self.position) = (Container::open(&self.file)?.1, 0);
        self.codec.reset();
        self.decoded.clear();
        Ok(())
    }

    fn decode(&mut self, packet: &Packet) {
        if let Ok(decoded) = self.codec.decode(packet)
            && decoded.num_planes() == usize::from(self.channels)
        {
            decoded.copy_to_vec_interleaved(&mut self.interleaved);
            self.downmix.append(&self.interleaved, &mut self.decoded);
        }
        self.decoded.resize(packet.dur.get() as usize * crate::width(self.channels), 0.0);
    }

    /// Has the reader jump to a packet before `frame`, and says whether it did. After `None` it is lost.
    fn seek_toward(&mut self, frame: u64) -> Option<bool> {
        let latest = self.declared_frames.filter(|_| self.can_seek).unwrap_or(0).saturating_sub(SEEK_MARGIN);
        let frame = frame.min(latest);
        if frame < SEEK_MARGIN {
            return Some(false);
        }
        while self.origin.is_none() {
            self.next_packet().ok()??;
        }
        let origin = self.origin?;
        let to = SeekTo::Timestamp { ts: Timestamp::new(origin.checked_add_unsigned(frame)?), track_id: self.track };
        self.reader.seek(SeekMode::Accurate, to).ok()?;
        self.codec.reset();
        let packet = self.next_packet().ok()??;
        let start = u64::try_from(time_of(&packet).checked_sub(origin)?).ok().filter(|&start| start <= frame)?;
        self.position = start.checked_add(packet.dur.get())?;
        self.decode(&packet);
        Some(true)
    }

    /// Moves `position` to the end of the packet.
    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        self.decoded.clear();
        while let Some(mut packet) = self.reader.next_packet()? {
            if self.container == Container::Mp3 {
                // Its reader leaves the encoder's delay and padding in the duration, which would be a gap in a loop.
                let whole: u64 = if self.rate >= 32_000 { 1152 } else { 576 };
                packet.dur = whole.saturating_sub(packet.trim_start.get() + packet.trim_end.get()).into();
            }
            if packet.track_id == self.track {
                self.origin = self.origin.or((packet.dur.get() > 0).then(|| time_of(&packet)));
                self.position = self.position.saturating_add(packet.dur.get());
                return Ok(Some(packet));
            }
        }
        Ok(None)
    }
}

/// That of its first frame that is not trimmed off.
fn time_of(packet: &Packet) -> i64 {
    packet.pts.get().saturating_add_unsigned(packet.trim_start.get())
}

/// The cause of an error, in words that can follow a colon.
pub(crate) fn explain(error: &Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => "the file ends too early".to_owned(),
        Error::ResetRequired => "chained Ogg streams are not supported".to_owned(),
        Error::DecodeError(cause) | Error::Unsupported(cause) | Error::LimitError(cause) => (*cause).to_owned(),
        other => other.to_string(),
    }
}
