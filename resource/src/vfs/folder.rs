//! A folder on disk.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::stream::regular_size;
use super::{Bytes, FileSystem, Stream, check_size};

/// The files in and below a folder. Symbolic links that lead out of it are refused.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    /// The empty path is the working directory. Nothing is opened until a file is read.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    fn resolve(&self, path: &str) -> io::Result<PathBuf> {
        let root = self.root.join(".").canonicalize()?;
        let real = root.join(path).canonicalize()?;
        if !real.starts_with(root) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it links to a file outside its folder"));
        }
        Ok(real)
    }

    /// Most paths hold no link, and finding that out takes far fewer system calls than resolving them.
    fn reach(&self, path: &str) -> io::Result<PathBuf> {
        let mut place = self.root.join(".");
        for part in Path::new(path).components() {
            place.push(part);
            // Windows takes the `C:` of `a/C:/b` for a name, but by itself for a drive, which `push` changes to.
            let is_name = matches!(Path::new(&part).components().next(), Some(Component::Normal(_)));
            if !is_name || place.symlink_metadata()?.is_symlink() {
                return self.resolve(path);
            }
        }
        Ok(place)
    }

    fn names(&self, folder: &str, is_wanted: fn(&Path) -> bool) -> io::Result<Vec<String>> {
        let entries = fs::read_dir(self.reach(folder)?)?.flatten().filter(|entry| is_wanted(&entry.path()));
        Ok(entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect())
    }
}

impl FileSystem for Folder {
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        let real = self.reach(path)?;
        check_size(regular_size(&real)?, limit)?;
        fs::read(real).map(Bytes::new)
    }

    fn open(&self, path: &str, _: u64) -> io::Result<Stream> {
        Stream::open(self.reach(path)?)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.names(folder, Path::is_file)
    }

    fn list_folders(&self, folder: &str) -> io::Result<Vec<String>> {
        self.names(folder, Path::is_dir)
    }

    fn display_name(&self, path: &str) -> Option<String> {
        Some(self.root.join(path).display().to_string())
    }

    fn real_path(&self, path: &str) -> Option<PathBuf> {
        self.resolve(path).ok()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn reads_only_small_enough_files_inside_the_folder() {
        let outside = tempfile::tempdir().unwrap();
        let root = outside.path().join("root");
        fs::create_dir_all(root.join("sub")).unwrap();
        fs::write(outside.path().join("private"), "private").unwrap();
        fs::write(root.join("file"), "12345").unwrap();
        std::os::unix::fs::symlink("../private", root.join("out")).unwrap();
        std::os::unix::fs::symlink("../..", root.join("sub/up")).unwrap();
        std::os::unix::fs::symlink("file", root.join("in")).unwrap();

        let folder = Folder::new(root);
        let refusal = |path, limit| folder.read(path, limit).unwrap_err().kind();
        assert_eq!(&*folder.read("in", 5).unwrap(), b"12345");
        assert_eq!(refusal("file", 4), io::ErrorKind::FileTooLarge);
        for way_out in ["out", "sub/up/private", "../private"] {
            assert_eq!(refusal(way_out, 100), io::ErrorKind::PermissionDenied, "{way_out}");
        }
        assert_eq!(refusal("absent", 100), io::ErrorKind::NotFound);
        assert!(folder.read("sub", 1 << 20).is_err());
    }
}
