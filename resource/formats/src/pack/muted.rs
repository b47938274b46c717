//! A `ZipWriter` that is dropped tries to finish, and prints if it cannot. So it never hears of an error.

use std::io::{self, Seek, SeekFrom, Write};
use std::sync::{Arc, OnceLock};

/// Keeps the first error aside, and from then on acts as a file that forgets what it is given.
pub(super) struct Muted<W> {
    writer: W,
    position: u64,
    end: u64,
    failure: Arc<OnceLock<io::Error>>,
}

impl<W> Muted<W> {
    pub(super) fn new(writer: W, failure: Arc<OnceLock<io::Error>>) -> Self {
        Self { writer, position: 0, end: 0, failure }
    }

    fn attempt<T>(&mut self, step: impl FnOnce(&mut W) -> io::Result<T>) -> Option<T> {
        if self.failure.get().is_some() {
            return None;
        }
        step(&mut self.writer).map_err(|error| self.failure.set(error)).ok()
    }

    fn move_to(&mut self, position: u64) {
        (self.position, self.end) = (position, self.end.max(position));
    }
}

impl<W: Write> Write for Muted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|writer| writer.write_all(bytes));
        self.move_to(self.position + bytes.len() as u64);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush);
        Ok(())
    }
}

impl<W: Seek> Seek for Muted<W> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = self.attempt(|writer| writer.seek(to)).unwrap_or(match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            SeekFrom::End(offset) => self.end.saturating_add_signed(offset),
        });
        self.move_to(position);
        Ok(position)
    }
}
