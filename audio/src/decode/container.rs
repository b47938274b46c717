//! Tells the file formats apart, and opens symphonia's reader for each.

use std::io::{self, Read, Seek, SeekFrom};

use kulisse_resource::vfs::Stream;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadBytes};
use symphonia::default::formats;

use super::riff;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Container {
    Wav,
    Ogg,
    Flac,
    Mp3,
}

impl Container {
    pub(crate) fn recognises(head: &[u8]) -> bool {
        Self::of(head).is_some() || tag_bytes(head).is_some()
    }

    fn of(head: &[u8]) -> Option<Self> {
        match head {
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Some(Self::Wav),
            [b'O', b'g', b'g', b'S', ..] => Some(Self::Ogg),
            [b'f', b'L', b'a', b'C', ..] => Some(Self::Flac),
            // The sync word, a version, and layer III.
            [0xFF, 0xE2 | 0xE3 | 0xF2 | 0xF3 | 0xFA | 0xFB, ..] => Some(Self::Mp3),
            _ => None,
        }
    }

    /// Reads the headers. Says also whether the reader may be asked to seek.
    pub(super) fn open(file: &Stream) -> Result<(Self, Box<dyn FormatReader>, bool), Error> {
        let head = bytes_at::<12>(file, 0).unwrap_or_default();
        let (container, start) = match tag_bytes(&head) {
            Some(length) if bytes_at(file, length) == Some(*b"fLaC") => (Self::Flac, length),
            Some(length) => (Self::Mp3, length),
            None => (Self::of(&head).ok_or(Error::Unsupported("it is in no known format"))?, 0),
        };
        if container == Self::Wav {
            riff::check_sizes(file)?;
        }
        let open = |is_seekable| {
            let mut source = Source { file: file.clone(), is_seekable };
            source.rewind()?;
            let mut source = MediaSourceStream::new(Box::new(source), <_>::default());
            source.ignore_bytes(start)?;
            container.reader(source).map(|reader| (container, reader, is_seekable))
        };
        match container {
            // Given a length in bytes, the reader would guess one in frames and cut the sound there.
            Self::Mp3 => open(false),
            // It looks for the last page, which a truncated file lacks.
            Self::Ogg => open(true).or_else(|_| open(false)),
            Self::Wav | Self::Flac => open(true),
        }
    }

    fn reader(self, source: MediaSourceStream<'static>) -> Result<Box<dyn FormatReader>, Error> {
        let options = <_>::default();
        Ok(match self {
            Self::Wav => Box::new(formats::WavReader::try_new(source, options)?),
            Self::Ogg => Box::new(formats::OggReader::try_new(source, options)?),
            #[cfg(feature = "flac")]
            Self::Flac => Box::new(formats::FlacReader::try_new(source, options)?),
            #[cfg(not(feature = "flac"))]
            Self::Flac => return Err(Error::Unsupported("it is FLAC, which needs the cargo feature `flac`")),
            #[cfg(feature = "mp3")]
            Self::Mp3 => Box::new(formats::MpaReader::try_new(source, options)?),
            #[cfg(not(feature = "mp3"))]
            Self::Mp3 => return Err(Error::Unsupported("it is MP3, which needs the cargo feature `mp3`")),
        })
    }
}

/// The length of the ID3v2 tag that a file begins with. It is passed over, since it may hold a large picture.
fn tag_bytes(head: &[u8]) -> Option<u64> {
    let [b'I', b'D', b'3', 2..=4, _, flags, size @ ..] = *head.first_chunk::<10>()? else { return None };
    let footer = if flags & 0x10 == 0 { 0 } else { 10 };
    Some(10 + footer + size.iter().fold(0, |sum, byte| sum << 7 | u64::from(byte & 0x7F)))
}

pub(super) fn bytes_at<const N: usize>(file: &Stream, offset: u64) -> Option<[u8; N]> {
    let (mut file, mut bytes) = (file.clone(), [0; N]);
    file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes)).ok().map(|()| bytes)
}

struct Source {
    file: Stream,
    is_seekable: bool,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl MediaSource for Source {
    fn is_seekable(&self) -> bool {
        self.is_seekable
    }

    fn byte_len(&self) -> Option<u64> {
        self.is_seekable.then(|| self.file.size())
    }
}
