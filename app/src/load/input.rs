//! Which file a path means, and how loaders see it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use kulisse_resource::vfs::{Bytes, FileSystem, Folder};
use kulisse_resource::{Code, Diagnostic};

const MANIFEST: &str = "package.xml";
const PACKAGE_EXTENSION: &str = "murlres";

/// The file itself, or the `package.xml` of a folder, whose name may lack its extension.
pub(super) fn file_meant_by(path: &Path) -> Result<PathBuf, Diagnostic> {
    if path.is_file() {
        return Ok(path.to_owned());
    }
    let completed = path.with_added_extension(PACKAGE_EXTENSION);
    let folders = [path, &completed].into_iter().filter(|folder| folder.is_dir());
    if let Some(manifest) = folders.clone().map(|folder| folder.join(MANIFEST)).find(|file| file.exists()) {
        return Ok(manifest);
    }
    let Some(folder) = folders.into_iter().next() else { return Ok(path.to_owned()) };
    Err(Diagnostic::error(Code::UNREADABLE_FILE, format!("the folder `{}` has no `{MANIFEST}`", folder.display()))
        .with_help("name a package's folder, or a file".to_owned()))
}

/// The `package.xml` beside a file, or that of the `.murlres` folder which it lies in.
pub(super) fn manifest_around(file: &Path) -> Option<PathBuf> {
    let packages = file.ancestors().filter(|folder| folder.extension().is_some_and(|end| end == PACKAGE_EXTENSION));
    file.parent().into_iter().chain(packages).map(|folder| folder.join(MANIFEST)).find(|manifest| manifest.is_file())
}

/// The folder of a file that the user named.
///
/// Content is confined to that folder, but the user is not: the one file may be a link and have any name.
pub(super) struct Input {
    file: PathBuf,
    /// What stands for the file in virtual paths.
    pub(super) name: String,
    folder: Folder,
}

impl Input {
    pub(super) fn new(file: &Path) -> Self {
        let name = file.file_name().unwrap_or_default().to_string_lossy().replace(['\\', ':'], "_");
        Self { file: file.to_owned(), name, folder: Folder::new(file.parent().unwrap_or(file)) }
    }
}

impl FileSystem for Input {
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        if path != self.name {
            return self.folder.read(path, limit);
        }
        match fs::metadata(&self.file)? {
            // Opening a pipe could block for ever.
            metadata if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
            metadata if metadata.len() > limit => {
                Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it has more than {limit} bytes")))
            }
            _ => fs::read(&self.file).map(Bytes::new),
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.folder.list(folder)
    }

    fn display_name(&self, path: &str) -> Option<String> {
        if path == self.name { Some(self.file.display().to_string()) } else { self.folder.display_name(path) }
    }
}
