//! Files that are built into the program.

use std::io;

use foldhash::HashMap;

use super::{Bytes, FileSystem, check_size};

/// Files that never change, collected from pairs of path and contents, such as those of `include_bytes!`.
#[derive(Clone, Debug, Default)]
pub struct EmbeddedFiles {
    files: HashMap<String, Bytes>,
}

impl<P: Into<String>, B: AsRef<[u8]> + Send + Sync + 'static> FromIterator<(P, B)> for EmbeddedFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self { files: files.into_iter().map(|(path, bytes)| (path.into(), Bytes::new(bytes))).collect() }
    }
}

impl FileSystem for EmbeddedFiles {
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        let bytes = self.files.get(path).ok_or(io::ErrorKind::NotFound)?;
        check_size(bytes.len() as u64, limit)?;
        Ok(bytes.clone())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(super::names_in(folder, self.files.keys()))
    }

    fn list_folders(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(super::folders_in(folder, self.files.keys()))
    }
}
