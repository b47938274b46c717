//! Files that are read in parts.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs};

use super::{Bytes, check_size};

/// Bytes that any number of threads can read from any place.
pub trait RandomAccess: Send + Sync {
    /// Fills the start of `buffer` from `offset` on, as [`Read::read`] would, and says how much that was.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize>;
}

impl RandomAccess for Bytes {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        usize::try_from(offset).ok().and_then(|offset| self.get(offset..)).unwrap_or_default().read(buffer)
    }
}

#[cfg(any(unix, windows))]
impl RandomAccess for fs::File {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(self, buffer, offset);
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(self, buffer, offset);
    }
}

/// An open file. Clones share it, and each has a position of its own.
#[derive(Clone)]
pub struct Stream {
    contents: Arc<dyn RandomAccess>,
    size: u64,
    position: u64,
}

impl Stream {
    /// A stream at the start of `size` bytes.
    pub fn new(contents: impl RandomAccess + 'static, size: u64) -> Self {
        Self { contents: Arc::new(contents), size, position: 0 }
    }

    /// Opens a regular file on disk.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let size = regular_size(path.as_ref())?;
        #[cfg(any(unix, windows))]
        return Ok(Self::new(fs::File::open(path)?, size));
        #[cfg(not(any(unix, windows)))]
        return Ok(Self::new(Bytes::new(fs::read(path)?), size));
    }

    /// The length of the file.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The whole file, wherever the stream stands. More than `limit` bytes give [`io::ErrorKind::FileTooLarge`].
    pub fn read_all(&self, limit: u64) -> io::Result<Bytes> {
        check_size(self.size, limit)?;
        let mut bytes = vec![0; usize::try_from(self.size).map_err(|_| io::ErrorKind::FileTooLarge)?];
        Self { position: 0, ..self.clone() }.read_exact(&mut bytes)?;
        Ok(Bytes::new(bytes))
    }
}

/// Asked before a file is opened, since opening a pipe could block for ever.
pub(super) fn regular_size(path: &Path) -> io::Result<u64> {
    match fs::metadata(path)? {
        metadata if metadata.is_file() => Ok(metadata.len()),
        metadata if metadata.is_dir() => Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder")),
        _ => Err(io::Error::other("it is not a regular file")),
    }
}

impl From<Bytes> for Stream {
    fn from(bytes: Bytes) -> Self {
        let size = bytes.len() as u64;
        Self::new(bytes, size)
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.size.saturating_sub(self.position).min(buffer.len() as u64) as usize;
        let count = if wanted == 0 { 0 } else { self.contents.read_at(self.position, &mut buffer[..wanted])? };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Stream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a stream at {} of {} bytes", self.position, self.size)
    }
}
