//! A file in the cache folder: a checksum followed by data.
//!
//! The cache only saves time, so no failure to read or write it is an error.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Write};
use std::path::Path;

/// The data, if they are whole.
pub(crate) fn read(path: &Path) -> Option<Vec<u8>> {
    let (mut file, mut sum, mut data) = (std::fs::File::open(path).ok()?, [0; 8], Vec::new());
    file.read_exact(&mut sum).and_then(|()| file.read_to_end(&mut data)).ok()?;
    (sum == checksum(&data)).then_some(data)
}

/// Another process sees the old file or the new one, never a part.
pub(crate) fn write(path: &Path, data: &[u8]) {
    let _ = replace(path, data);
}

fn replace(path: &Path, data: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    std::fs::create_dir_all(folder)?;
    let mut beside = tempfile::NamedTempFile::new_in(folder)?;
    beside.write_all(&checksum(data))?;
    beside.write_all(data)?;
    beside.persist(path)?;
    Ok(())
}

fn checksum(data: &[u8]) -> [u8; 8] {
    let mut hasher = DefaultHasher::new();
    hasher.write(data);
    hasher.finish().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_cut_short_gives_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/data.bin");
        write(&path, b"pipelines");
        assert_eq!(read(&path).as_deref(), Some(&b"pipelines"[..]));
        std::fs::File::options().write(true).open(&path).unwrap().set_len(16).unwrap();
        assert_eq!(read(&path), None);
    }
}
