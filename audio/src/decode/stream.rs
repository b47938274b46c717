//! One pass through an encoded sound, by symphonia.

use std::io::{self, Read};

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

use super::downmix::Downmix;
use crate::Frame;

/// The highest rate of any converter. It bounds the work for one frame of output.
const MAX_RATE: u32 = 768_000;

pub(crate) struct Stream {
    container: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    channels: Channels,
    declared_frames: Option<u64>,
}

impl Stream {
    /// Reads the headers.
    pub(crate) fn open(encoded: impl Read + Send + Sync + 'static) -> Result<Self, Error> {
        let source = MediaSourceStream::new(Box::new(ReadOnlySource::new(encoded)), <_>::default());
        let container =
            symphonia::default::get_probe().probe(&<_>::default(), source, <_>::default(), <_>::default())?;
        let track = container.default_track(TrackType::Audio).ok_or(Error::Unsupported("it has no audio track"))?;
        let format = track.codec_params.as_ref().and_then(|format| format.audio());
        let format = format.ok_or(Error::Unsupported("its codec is not known"))?;
        let rate = format.sample_rate.filter(|rate| (1..=MAX_RATE).contains(rate));
        Ok(Self {
            rate: rate.ok_or(Error::DecodeError("its sample rate is not between 1 and 768000 Hz"))?,
            channels: format.channels.clone().ok_or(Error::DecodeError("it has no channel"))?,
            decoder: symphonia::default::get_codecs().make_audio_decoder(format, &<_>::default())?,
            track: track.id,
            declared_frames: track.num_frames,
            container,
        })
    }

    pub(crate) fn rate(&self) -> u32 {
        self.rate
    }

    pub(crate) fn channels(&self) -> u16 {
        self.channels.count() as u16
    }

    /// Counts the frames until there are more than `most`. With them comes the fault that cut them short, if any.
    pub(crate) fn measure(&mut self, most: u64) -> (u64, Option<Error>) {
        // Vorbis is slow to decode, and its pages are checked and whole. A packet of a WAV may be cut anywhere.
        let trusts_packets = self.decoder.codec_params().codec == CODEC_ID_VORBIS;
        let mut frames = 0_u64;
        while frames <= most {
            let length = match self.next_packet() {
                Ok(None) => break,
                Ok(Some(packet)) if trusts_packets => Ok(packet.dur.get()),
                Ok(Some(packet)) => self.decoder.decode(&packet).map(|decoded| decoded.frames() as u64),
                Err(error) => Err(error),
            };
            match length {
                Ok(length) => frames = frames.saturating_add(length),
                // A WAV that was written to a pipe has no length, and ends where the file does.
                Err(Error::IoError(_)) if !trusts_packets && self.declared_frames.is_none() => break,
                Err(error) => return (frames, Some(error)),
            }
        }
        let is_short = self.declared_frames.is_some_and(|declared| frames < declared);
        (frames, is_short.then(|| Error::IoError(io::ErrorKind::UnexpectedEof.into())))
    }

    /// Up to `most` frames. A packet that does not decode is silent, so that the rest keeps its time.
    pub(super) fn decode(mut self, most: u64) -> Vec<Frame> {
        let most = usize::try_from(most).unwrap_or(usize::MAX);
        let downmix = Downmix::new(&self.channels);
        let (mut frames, mut interleaved) = (Vec::new(), Vec::<f32>::new());
        while frames.len() < most
            && let Ok(Some(packet)) = self.next_packet()
        {
            let room = most - frames.len();
            match self.decoder.decode(&packet) {
                Ok(decoded) => {
                    decoded.copy_to_vec_interleaved(&mut interleaved);
                    frames.extend(downmix.frames(&interleaved).take(room));
                }
                Err(_) => frames.extend(std::iter::repeat_n([0.0; 2], room.min(packet.dur.get() as usize))),
            }
        }
        frames
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            match self.container.next_packet()? {
                Some(packet) if packet.track_id != self.track => {}
                packet => return Ok(packet),
            }
        }
    }
}

/// The cause of an error, in words that can follow a colon.
pub(crate) fn explain(error: &Error) -> String {
    match error {
        Error::IoError(_) => "the file ends too early".to_owned(),
        Error::ResetRequired => "chained Ogg streams are not supported".to_owned(),
        Error::DecodeError(cause) | Error::Unsupported(cause) | Error::LimitError(cause) => (*cause).to_owned(),
        other => other.to_string(),
    }
}
