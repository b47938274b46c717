//! Virtual paths: every loader reads through named mounts and cannot leave them.
//!
//! ```
//! # use kulisse_resource::vfs::{EmbeddedFiles, Vfs, VirtualPath};
//! let mut vfs = Vfs::new();
//! vfs.mount("ui", EmbeddedFiles::from_iter([("gfx/logo.txt", "logo")]));
//! let menu = VirtualPath::new("ui", "menus/main.xml")?;
//! let logo = menu.sibling("..\\gfx\\logo.txt")?;
//! assert_eq!(logo.to_string(), "ui:/gfx/logo.txt");
//! assert_eq!(&*vfs.read(&logo, 1024)?, b"logo");
//! assert!(menu.sibling("../../secret").is_err());
//!
//! vfs.link("image", "ui:gfx".parse()?)?;
//! assert_eq!(&*vfs.read(&"image:logo.txt".parse()?, 1024)?, b"logo");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bytes;
mod embedded;
mod folder;
mod index;
mod memory;
mod mounts;
mod path;
mod stream;

use std::io;
use std::path::PathBuf;

pub use bytes::Bytes;
pub use embedded::EmbeddedFiles;
pub use folder::Folder;
pub(crate) use index::Index;
pub use memory::{MemoryArchive, MemoryFile, MemoryWriter};
pub use mounts::{MountCycle, Vfs};
pub use path::{PathError, VirtualPath, folded};
pub use stream::{RandomAccess, Stream};

/// A file of up to so many bytes is read whole, even if it could be read in parts.
pub const SMALL_FILE_BYTES: u64 = 1 << 20;

/// A tree of files that can be mounted. Paths are relative, use `/` and hold no `.` or `..`.
///
/// A file that is found to be damaged gives [`io::ErrorKind::InvalidData`].
pub trait FileSystem: Send + Sync {
    /// The contents of a file. One of more than `limit` bytes gives [`io::ErrorKind::FileTooLarge`].
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes>;

    /// Opens a file to read parts of it. `limit` only counts where that means holding all of it, as by default.
    fn open(&self, path: &str, limit: u64) -> io::Result<Stream> {
        self.read(path, limit).map(Stream::from)
    }

    /// The names of the files in a folder, in any order. The empty path is the root.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// The names of the folders in a folder, in any order and perhaps repeated. They serve to ignore case and to search.
    fn list_folders(&self, _folder: &str) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// What a user would call the file, where that is not its virtual path.
    fn display_name(&self, _path: &str) -> Option<String> {
        None
    }

    /// Where a file or folder really is on disk, by which a search knows one that it reaches in two ways.
    fn real_path(&self, _path: &str) -> Option<PathBuf> {
        None
    }
}

/// For a [`FileSystem`]: the error that a file of `size` bytes gives if that is more than `limit`.
pub fn check_size(size: u64, limit: u64) -> io::Result<()> {
    if size <= limit {
        return Ok(());
    }
    Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it has {size} bytes, and the limit is {limit}")))
}

/// For a [`FileSystem`] that keeps whole paths: the names of those that lie directly in `folder`.
pub fn names_in(folder: &str, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let name = |path: &str| {
        let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
        (parent == folder).then(|| name.to_owned())
    };
    paths.into_iter().filter_map(|path| name(path.as_ref())).collect()
}

/// For a [`FileSystem`] that keeps whole paths: the names of the folders that lie directly in `folder`.
pub fn folders_in(folder: &str, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let name = |path: &str| {
        let inside = if folder.is_empty() { path } else { path.strip_prefix(folder)?.strip_prefix('/')? };
        Some(inside.split_once('/')?.0.to_owned())
    };
    paths.into_iter().filter_map(|path| name(path.as_ref())).collect()
}

#[cfg(test)]
mod tests;
