//! How a loader gets at other files.

use std::io::{self, Read};

use super::trail::Digest;
use super::{File, Limit, LoadContext};
use crate::vfs::{Bytes, SMALL_FILE_BYTES, Stream, VirtualPath};
use crate::{Code, Diagnostic};

const HEAD_BYTES: u64 = 16;

/// The bytes that were read of a file, and the file itself if it stays open.
type Contents = (Bytes, Option<Stream>);

impl LoadContext<'_> {
    /// Reads a file, or failing that one whose path [differs only in case](crate::vfs::Vfs::find_ignoring_case).
    ///
    /// The error has no location, since the fault lies where the file was named: see [`Diagnostic::or_at`].
    pub fn read(&mut self, path: &VirtualPath) -> Result<File, Diagnostic> {
        let (path, (bytes, _)) =
            self.access(path, &|context, path| Ok((context.vfs.read(path, context.limits().file_bytes)?, None)))?;
        Ok(File::mounted(self.vfs.display_name(&path), path, bytes))
    }

    /// [`LoadContext::read`] for a file that goes to [`LoadContext::load`]. Of a large one that its loader
    /// [streams](crate::Loader::streams), only the head is read.
    pub fn read_to_load(&mut self, path: &VirtualPath) -> Result<File, Diagnostic> {
        let (path, (bytes, whole)) = self.access(path, &|context, path| {
            let limit = context.limits().file_bytes;
            match context.vfs.read(path, limit.min(SMALL_FILE_BYTES)) {
                Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {}
                small => return Ok((small?, None)),
            }
            let (stream, mut head) = (context.vfs.open(path, limit)?, Vec::new());
            stream.clone().take(HEAD_BYTES).read_to_end(&mut head)?;
            match context.loaders.find(|loader| loader.streams(&head)) {
                Some(_) => Ok((Bytes::new(head), Some(stream))),
                // Unlike the stream, this is held against an archive's checksum.
                None => Ok((context.vfs.read(path, limit)?, None)),
            }
        })?;
        let mut file = File::mounted(self.vfs.display_name(&path), path, bytes);
        file.whole = whole;
        Ok(file)
    }

    /// Opens a file to read parts of it. The error has no location, as with [`LoadContext::read`].
    pub fn open(&mut self, path: &VirtualPath) -> Result<Stream, Diagnostic> {
        let (_, (bytes, stream)) = self.access(path, &|context, path| {
            Ok((Bytes::new([]), Some(context.vfs.open(path, context.limits().file_bytes)?)))
        })?;
        Ok(stream.unwrap_or_else(|| bytes.into()))
    }

    /// Reads the file that `from` calls `written`. The error has no location, as with [`LoadContext::read`].
    pub fn read_beside(&mut self, from: &File, written: &str) -> Result<File, Diagnostic> {
        self.read(&self.path_beside(from, written)?)
    }

    /// [`LoadContext::read_beside`] for a name that was written on another machine.
    ///
    /// If its folders lead nowhere, the file is looked for beside `from`.
    pub fn find_beside(&mut self, from: &File, written: &str) -> Result<File, Diagnostic> {
        let whole = self.path_beside(from, written);
        let bare = self.path_beside(from, bare_name(written));
        let tried = || [&whole, &bare].into_iter().flatten();
        tried().for_each(|path| self.note_search(path.file_name(), [path.folder()]));
        let found = tried().find_map(|path| self.vfs.find_ignoring_case(path));
        self.read(&found.map_or_else(|| whole.or(bare), Ok)?)
    }

    /// Also gives the path as the file spells it.
    fn access(
        &mut self,
        path: &VirtualPath,
        get: &dyn Fn(&Self, &VirtualPath) -> io::Result<Contents>,
    ) -> Result<(VirtualPath, Contents), Diagnostic> {
        self.progress().check()?;
        self.check_unpacking(0)?;
        self.dependencies.push(path.clone());
        let (reading, contents) = (self.begin_reading(path), self.check_links(path).and_then(|()| get(self, path)));
        if let Ok((bytes, stream)) = &contents {
            self.count_unpacked(stream.as_ref().map_or(bytes.len() as u64, Stream::size));
        }
        if let Some(reading) = reading {
            self.trail.add_reading(match &contents {
                Ok((_, Some(stream))) => reading.with_stream(stream),
                Ok((bytes, None)) => reading.with_digest(Digest::of(bytes.clone().into())),
                Err(error) => reading.with_digest(Digest::Failure(error.kind())),
            });
        }
        if contents.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            self.note_search(path.file_name(), [path.folder()]);
            if let Some(found) = self.vfs.find_ignoring_case(path).filter(|found| found != path) {
                return self.access(&found, get);
            }
        }
        contents.map(|contents| (path.clone(), contents)).map_err(|error| {
            let fault = explain(&self.vfs.display_name(path), &error);
            if error.kind() != io::ErrorKind::NotFound {
                return fault;
            }
            let neighbours = self.vfs.list(&path.folder()).unwrap_or_default();
            fault.suggesting(path.file_name(), neighbours.iter().map(String::as_str))
        })
    }
}

/// A name without its folders.
pub(super) fn bare_name(written: &str) -> &str {
    written.rsplit(['/', '\\']).next().unwrap_or(written)
}

pub(super) fn explain(name: &str, error: &io::Error) -> Diagnostic {
    let cause = format!("cannot read `{name}`: {error}");
    match error.kind() {
        io::ErrorKind::NotFound => Diagnostic::error(Code::UNREADABLE_FILE, format!("there is no file `{name}`")),
        io::ErrorKind::FileTooLarge => Limit::FileBytes.refusal(cause),
        io::ErrorKind::InvalidData => Diagnostic::error(Code::CORRUPT_FILE, cause),
        _ => Diagnostic::error(Code::UNREADABLE_FILE, cause),
    }
}
