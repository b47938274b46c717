//! Reads a file of a zip archive in parts, without holding it.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, MutexGuard, PoisonError};

use flate2::read::DeflateDecoder;
use kulisse_resource::vfs::{RandomAccess, Stream};

/// So many readers of one deflated file go on from where they were. Each takes about 80 kB.
const KEPT_INFLATERS: usize = 4;

/// The `size` bytes from `start` on.
pub(super) fn stored(archive: Stream, start: u64, size: u64) -> Stream {
    Stream::new(Stored { archive, start }, size)
}

/// What `packed` inflates to. Reading on is cheap; a jump inflates all that it passes, and backward from the top.
pub(super) fn deflated(packed: Stream, size: u64) -> Stream {
    Stream::new(Deflated { packed, inflaters: Mutex::default() }, size)
}

struct Stored {
    archive: Stream,
    start: u64,
}

impl RandomAccess for Stored {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let mut archive = self.archive.clone();
        archive.seek(SeekFrom::Start(self.start.saturating_add(offset)))?;
        archive.read(buffer)
    }
}

struct Deflated {
    packed: Stream,
    /// The one that was used last comes last.
    inflaters: Mutex<Vec<DeflateDecoder<Stream>>>,
}

impl Deflated {
    fn inflaters(&self) -> MutexGuard<'_, Vec<DeflateDecoder<Stream>>> {
        self.inflaters.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_nearest_before(&self, offset: u64) -> DeflateDecoder<Stream> {
        let mut kept = self.inflaters();
        let before = (0..kept.len()).filter(|&index| kept[index].total_out() <= offset);
        match before.max_by_key(|&index| kept[index].total_out()) {
            Some(index) => kept.remove(index),
            None => DeflateDecoder::new(self.packed.clone()),
        }
    }
}

impl RandomAccess for Deflated {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let mut inflater = self.take_nearest_before(offset);
        let gap = offset - inflater.total_out();
        io::copy(&mut inflater.by_ref().take(gap), &mut io::sink())?;
        let count = inflater.read(buffer)?;
        let mut kept = self.inflaters();
        if kept.len() == KEPT_INFLATERS {
            kept.remove(0);
        }
        kept.push(inflater);
        Ok(count)
    }
}
