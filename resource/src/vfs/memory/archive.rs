//! Names and folders for files in memory.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use parking_lot::Mutex;

use super::{MemoryFile, MemoryWriter};
use crate::vfs::{Bytes, FileSystem, Stream, VirtualPath, check_size, names_in};

/// A writable tree of files in memory, such as the one behind `memory:/`. Clones are the same tree.
///
/// ```
/// # use std::io::Write;
/// # use kulisse_resource::vfs::Vfs;
/// let vfs = Vfs::standard();
/// vfs.memory().create_folder("saves")?;
/// vfs.memory().create("saves/slot1.txt")?.write_all(b"act two")?;
///
/// let stream = vfs.open(&"memory:/saves/slot1.txt".parse()?, u64::MAX)?;
/// assert_eq!(std::io::read_to_string(stream)?, "act two");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MemoryArchive(Arc<Mutex<BTreeMap<String, Entry>>>);

#[derive(Debug)]
enum Entry {
    Folder,
    File(MemoryFile),
}

impl MemoryArchive {
    /// An empty tree.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a folder. It fails if the name is taken or the folder above is missing.
    pub fn create_folder(&self, path: &str) -> io::Result<()> {
        self.insert(path, Entry::Folder)
    }

    /// Makes a file and opens it. It fails if the name is taken or the folder is missing.
    pub fn create(&self, path: &str) -> io::Result<MemoryWriter> {
        let file = MemoryFile::new();
        let writer = file.writer()?;
        self.insert(path, Entry::File(file)).map(|()| writer)
    }

    /// The file of this name, to open for reading or writing.
    pub fn file(&self, path: &str) -> io::Result<MemoryFile> {
        match self.0.lock().get(normal(path)?.path()) {
            Some(Entry::File(file)) => Ok(file.clone()),
            Some(Entry::Folder) => Err(ErrorKind::IsADirectory.into()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    /// Whether there is a file or a folder of this name.
    pub fn contains(&self, path: &str) -> bool {
        normal(path).is_ok_and(|path| path.path().is_empty() || self.0.lock().contains_key(path.path()))
    }

    /// Removes a file, or a folder with all that it holds. Streams that are open keep their data.
    pub fn remove(&self, path: &str) -> io::Result<()> {
        let (path, mut entries) = (normal(path)?, self.0.lock());
        if let Entry::Folder = entries.remove(path.path()).ok_or(ErrorKind::NotFound)? {
            let inside = format!("{}/", path.path());
            entries.retain(|name, _| !name.starts_with(&inside));
        }
        Ok(())
    }

    fn insert(&self, path: &str, entry: Entry) -> io::Result<()> {
        let (path, mut entries) = (normal(path)?, self.0.lock());
        if path.path().is_empty() || entries.contains_key(path.path()) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        require_folder(&entries, path.folder().path())?;
        entries.insert(path.path().to_owned(), entry);
        Ok(())
    }

    fn names(&self, folder: &str, is_wanted: fn(&Entry) -> bool) -> io::Result<Vec<String>> {
        let (folder, entries) = (normal(folder)?, self.0.lock());
        require_folder(&entries, folder.path())?;
        Ok(names_in(folder.path(), entries.iter().filter(|(_, entry)| is_wanted(entry)).map(|(name, _)| name)))
    }
}

fn normal(path: &str) -> io::Result<VirtualPath> {
    VirtualPath::new("", path.trim_start_matches(['/', '\\']))
        .map_err(|error| io::Error::new(ErrorKind::InvalidInput, error))
}

fn require_folder(entries: &BTreeMap<String, Entry>, path: &str) -> io::Result<()> {
    if path.is_empty() || matches!(entries.get(path), Some(Entry::Folder)) {
        return Ok(());
    }
    Err(io::Error::new(ErrorKind::NotFound, format!("there is no folder `{path}`")))
}

impl FileSystem for MemoryArchive {
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        let bytes = self.file(path)?.contents()?;
        check_size(bytes.len() as u64, limit).map(|()| bytes)
    }

    fn open(&self, path: &str, _: u64) -> io::Result<Stream> {
        self.file(path)?.reader()
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.names(folder, |entry| matches!(entry, Entry::File(_)))
    }

    fn list_folders(&self, folder: &str) -> io::Result<Vec<String>> {
        self.names(folder, |entry| matches!(entry, Entry::Folder))
    }
}
