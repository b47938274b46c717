//! A buffer that readers share and that a writer has to itself.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};

use crate::vfs::{Bytes, RandomAccess, Stream};

/// A file in memory. Clones are the same file.
///
/// The lock is taken when a stream is opened and released when it is dropped. An open that conflicts gives
/// [`io::ErrorKind::ResourceBusy`], so that a thread cannot block itself; waiting is a call of its own.
///
/// ```
/// # use std::io::{ErrorKind, Read, Write};
/// # use kulisse_resource::vfs::MemoryFile;
/// let file = MemoryFile::new();
/// file.writer()?.write_all(b"curtain")?;
///
/// let (mut first, second) = (file.reader()?, file.reader()?);
/// first.read_exact(&mut [0; 3])?;
/// assert_eq!(file.writer().unwrap_err().kind(), ErrorKind::ResourceBusy);
/// assert_eq!(std::io::read_to_string(first)?, "tain");
/// assert_eq!(std::io::read_to_string(second)?, "curtain");
/// assert!(file.writer().is_ok());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MemoryFile(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    state: Mutex<State>,
    released: Condvar,
}

#[derive(Debug, Default)]
struct State {
    /// Empty while a writer has it.
    buffer: Arc<Buffer>,
    readers: usize,
    has_writer: bool,
}

#[derive(Clone, Debug, Default)]
struct Buffer(Vec<u8>);

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl State {
    fn is_open(&self) -> bool {
        self.has_writer || self.readers > 0
    }
}

impl MemoryFile {
    /// An empty file.
    pub fn new() -> Self {
        Self::default()
    }

    /// A stream at the start, unless the file is being written. Its clones count as the same reader.
    pub fn reader(&self) -> io::Result<Stream> {
        let mut state = self.0.state.lock();
        if state.has_writer { Err(busy("written")) } else { Ok(self.admit_reader(&mut state)) }
    }

    /// [`MemoryFile::reader`], once the writer has gone.
    pub fn wait_for_reader(&self) -> Stream {
        let mut state = self.0.state.lock();
        self.0.released.wait_while(&mut state, |state| state.has_writer);
        self.admit_reader(&mut state)
    }

    /// A writer at the start of what the file holds, unless the file is open.
    pub fn writer(&self) -> io::Result<MemoryWriter> {
        let mut state = self.0.state.lock();
        match (state.has_writer, state.readers) {
            (false, 0) => Ok(self.admit_writer(&mut state)),
            (true, _) => Err(busy("written")),
            _ => Err(busy("read")),
        }
    }

    /// [`MemoryFile::writer`], once every other stream has gone.
    pub fn wait_for_writer(&self) -> MemoryWriter {
        let mut state = self.0.state.lock();
        self.0.released.wait_while(&mut state, |state| state.is_open());
        self.admit_writer(&mut state)
    }

    /// What the file holds now, unless it is being written. This takes no lock: a later writer gets a copy.
    pub fn contents(&self) -> io::Result<Bytes> {
        let state = self.0.state.lock();
        if state.has_writer { Err(busy("written")) } else { Ok(Bytes::shared(state.buffer.clone())) }
    }

    fn admit_reader(&self, state: &mut State) -> Stream {
        state.readers += 1;
        let reader = Reader { bytes: Bytes::shared(state.buffer.clone()), _lock: ReadLock(self.clone()) };
        Stream::new(reader, state.buffer.0.len() as u64)
    }

    fn admit_writer(&self, state: &mut State) -> MemoryWriter {
        state.has_writer = true;
        let Buffer(bytes) = Arc::unwrap_or_clone(std::mem::take(&mut state.buffer));
        MemoryWriter { file: self.clone(), cursor: Cursor::new(bytes) }
    }

    fn release(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.0.state.lock());
        self.0.released.notify_all();
    }
}

impl From<Vec<u8>> for MemoryFile {
    fn from(bytes: Vec<u8>) -> Self {
        let file = Self::new();
        file.0.state.lock().buffer = Arc::new(Buffer(bytes));
        file
    }
}

fn busy(activity: &str) -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, format!("it is being {activity}"))
}

/// The bytes go before the lock does, so that the next writer need not copy them.
struct Reader {
    bytes: Bytes,
    _lock: ReadLock,
}

struct ReadLock(MemoryFile);

impl RandomAccess for Reader {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read_at(offset, buffer)
    }
}

impl Drop for ReadLock {
    fn drop(&mut self) {
        self.0.release(|state| state.readers -= 1);
    }
}

/// The only stream on a [`MemoryFile`]. Dropping it leaves the data in the file.
#[derive(Debug)]
pub struct MemoryWriter {
    file: MemoryFile,
    cursor: Cursor<Vec<u8>>,
}

impl MemoryWriter {
    /// Cuts the file, or fills it up with zeros. The position stays.
    pub fn set_size(&mut self, size: usize) {
        self.cursor.get_mut().resize(size, 0);
    }
}

impl Read for MemoryWriter {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.cursor.read(buffer)
    }
}

impl Write for MemoryWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.cursor.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for MemoryWriter {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.cursor.seek(to)
    }
}

impl Drop for MemoryWriter {
    fn drop(&mut self) {
        let buffer = Arc::new(Buffer(std::mem::take(self.cursor.get_mut())));
        self.file.release(|state| (state.buffer, state.has_writer) = (buffer, false));
    }
}
