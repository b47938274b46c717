//! Files that live in the program.

use std::io;

use foldhash::HashMap;

use super::{Bytes, FileSystem, check_size};

/// Files in memory, collected from pairs of path and contents, such as those of `include_bytes!`.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    files: HashMap<String, Bytes>,
}

impl<P: Into<String>, B: AsRef<[u8]> + Send + Sync + 'static> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self { files: files.into_iter().map(|(path, bytes)| (path.into(), Bytes::new(bytes))).collect() }
    }
}

impl FileSystem for MemoryFiles {
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        let bytes = self.files.get(path).ok_or(io::ErrorKind::NotFound)?;
        check_size(bytes.len() as u64, limit)?;
        Ok(bytes.clone())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let split = self.files.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        Ok(split.filter(|&(parent, _)| parent == folder).map(|(_, name)| name.to_owned()).collect())
    }
}
