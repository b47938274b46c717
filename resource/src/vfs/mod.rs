//! Virtual paths: every loader reads through named mounts and cannot leave them.
//!
//! ```
//! # use kulisse_resource::vfs::{MemoryFiles, Vfs, VirtualPath};
//! let mut vfs = Vfs::new();
//! vfs.mount("ui", MemoryFiles::from_iter([("gfx/logo.txt", "logo")]));
//! let menu = VirtualPath::new("ui", "menus/main.xml")?;
//! let logo = menu.sibling("..\\gfx\\logo.txt")?;
//! assert_eq!(logo.to_string(), "ui:/gfx/logo.txt");
//! assert_eq!(&*vfs.read(&logo, 1024)?, b"logo");
//! assert!(menu.sibling("../../secret").is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bytes;
mod folder;
mod memory;
mod path;

use std::io;
use std::sync::Arc;

pub use bytes::Bytes;
pub use folder::Folder;
use foldhash::HashMap;
pub use memory::MemoryFiles;
pub use path::{PathError, VirtualPath};

/// A tree of files that can be mounted. Paths are relative, use `/` and hold no `.` or `..`.
pub trait FileSystem: Send + Sync {
    /// The contents of a file. One of more than `limit` bytes gives [`io::ErrorKind::FileTooLarge`].
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes>;

    /// The names of the files in a folder, in any order. The empty path is the root.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// What a user would call the file, where that is not its virtual path.
    fn display_name(&self, _path: &str) -> Option<String> {
        None
    }
}

/// File systems under their mount names.
#[derive(Clone, Default)]
pub struct Vfs {
    mounts: HashMap<String, Arc<dyn FileSystem>>,
}

impl Vfs {
    /// No mounts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes `files` readable as `name:/`, in place of an earlier mount of that name.
    pub fn mount(&mut self, name: impl Into<String>, files: impl FileSystem + 'static) {
        self.mounts.insert(name.into(), Arc::new(files));
    }

    /// The contents of a file of at most `limit` bytes.
    pub fn read(&self, path: &VirtualPath, limit: u64) -> io::Result<Bytes> {
        self.mount_of(path)?.read(path.path(), limit)
    }

    /// The names of the files in a folder, sorted.
    pub fn list(&self, folder: &VirtualPath) -> io::Result<Vec<String>> {
        let mut names = self.mount_of(folder)?.list(folder.path())?;
        names.sort_unstable();
        Ok(names)
    }

    /// What diagnostics call the file: for a folder its real path, so that an editor can open it.
    pub fn display_name(&self, path: &VirtualPath) -> String {
        self.mount_of(path).ok().and_then(|files| files.display_name(path.path())).unwrap_or_else(|| path.to_string())
    }

    fn mount_of(&self, path: &VirtualPath) -> io::Result<&dyn FileSystem> {
        let files = self.mounts.get(path.mount()).map(Arc::as_ref);
        files.ok_or_else(|| io::Error::other(format!("nothing is mounted as `{}`", path.mount())))
    }
}

fn check_size(size: u64, limit: u64) -> io::Result<()> {
    if size <= limit {
        return Ok(());
    }
    Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it has {size} bytes, and the limit is {limit}")))
}
