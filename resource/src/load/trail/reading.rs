//! One file as a load found it.

use std::hash::BuildHasher;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foldhash::quality::FixedState;

use crate::vfs::{Stream, Vfs, VirtualPath};

/// A longer file may never be read as a whole, so every save of one counts as a change.
const MOST_HASHED_BYTES: u64 = 64 << 20;
const CHUNK_BYTES: u64 = 64 << 10;

#[derive(Debug)]
pub(in crate::load) struct Reading {
    /// `None` for a file that lies in no mount.
    pub(super) path: Option<VirtualPath>,
    /// Where it lies or would lie, and then where that leads if it is a link.
    on_disk: Vec<PathBuf>,
    stamp: Stamp,
    digest: Digest,
}

/// The size and the time of the last change.
type Stamp = Option<(u64, SystemTime)>;

/// What stands for the contents of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::load) enum Digest {
    Hash(u64),
    Failure(io::ErrorKind),
    Unknown,
}

impl Digest {
    pub(in crate::load) fn of(mut stream: Stream) -> Self {
        if stream.size() > MOST_HASHED_BYTES {
            return Self::Unknown;
        }
        let (mut hash, mut chunk) = (0, Vec::with_capacity(CHUNK_BYTES as usize));
        loop {
            chunk.clear();
            match stream.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk) {
                Ok(0) => return Self::Hash(hash),
                Ok(_) => hash = FixedState::default().hash_one((hash, &chunk)),
                Err(error) => return Self::Failure(error.kind()),
            }
        }
    }

    fn is_same(self, other: Self) -> bool {
        self == other && self != Self::Unknown
    }
}

impl Reading {
    pub(super) fn of(vfs: &Vfs, path: &VirtualPath) -> Self {
        let named = vfs.place_on_disk(&path.folder()).map(|folder| folder.join(path.file_name()));
        Self::new(Some(path.clone()), [named, vfs.place_on_disk(path)])
    }

    pub(super) fn of_unmounted(file: &Path) -> Self {
        Self { digest: Digest::Hash(0), ..Self::new(None, [file.canonicalize().ok(), None]) }
    }

    fn new(path: Option<VirtualPath>, places: [Option<PathBuf>; 2]) -> Self {
        let mut on_disk: Vec<_> = places.into_iter().flatten().collect();
        on_disk.dedup();
        Self { path, stamp: stamp(&on_disk), on_disk, digest: Digest::Unknown }
    }

    /// Ends the reading of a file that has been taken as a whole, or not at all.
    pub(in crate::load) fn with_digest(self, digest: Digest) -> Self {
        Self { digest, ..self }
    }

    /// Ends that of one which stays open. Inside an archive, equal contents may well have moved.
    pub(in crate::load) fn with_stream(self, stream: &Stream) -> Self {
        let digest = if self.on_disk.is_empty() { Digest::Unknown } else { Digest::of(stream.clone()) };
        self.with_digest(digest)
    }

    pub(super) fn on_disk(&self) -> &[PathBuf] {
        &self.on_disk
    }

    /// Whether the file is as it was.
    pub(super) fn holds(&self, vfs: &Vfs, changed: &[PathBuf]) -> bool {
        let any = |is_meant: fn(&Path, &Path) -> bool| {
            self.on_disk.iter().any(|file| changed.iter().any(|path| is_meant(file, path)))
        };
        let is_suspect = self.on_disk.is_empty()
            || any(|file, path| file.starts_with(path))
                && (any(|file, path| file == path) || stamp(&self.on_disk) != self.stamp);
        let digest = |path| vfs.open(path, MOST_HASHED_BYTES).map_or_else(|it| Digest::Failure(it.kind()), Digest::of);
        !is_suspect || self.path.as_ref().is_some_and(|path| digest(path).is_same(self.digest))
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.path == other.path && self.digest.is_same(other.digest)
    }
}

fn stamp(on_disk: &[PathBuf]) -> Stamp {
    let metadata = on_disk.last()?.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
