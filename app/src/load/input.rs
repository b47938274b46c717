//! Which file a path means, and how loaders see it.

use std::io;
use std::path::{Component, Path, PathBuf};

use kulisse_formats::PACKAGE_ENDINGS;
use kulisse_resource::vfs::{Bytes, FileSystem, Folder, PathError, Stream, VirtualPath, folded};
use kulisse_resource::{Code, Diagnostic};

const MANIFEST: &str = "package.xml";
const PACKAGE_EXTENSION: &str = "murlres";

/// What a path that begins with a mount stands for, unless there is a file of that very name.
pub(super) fn virtual_path(path: &Path) -> Option<Result<VirtualPath, PathError>> {
    VirtualPath::with_mount(path.to_str()?).filter(|_| !path.exists())
}

/// The file itself, or that of a package whose name lacks its ending.
pub(super) fn file_meant_by(path: &Path) -> Result<PathBuf, Diagnostic> {
    let complete = |ending| {
        let mut name = path.components().as_path().as_os_str().to_owned();
        name.push(ending);
        PathBuf::from(name)
    };
    let candidates = || [path.to_owned()].into_iter().chain(PACKAGE_ENDINGS.map(complete));
    let mut candidates = candidates().chain(candidates().filter_map(|file| in_any_case(&file)));
    if let Some(file) = candidates.find(|file| file.exists() && !file.is_dir() && !path.as_os_str().is_empty()) {
        return Ok(file);
    }
    let folders = [path.to_owned(), path.with_added_extension(PACKAGE_EXTENSION)];
    let Some(folder) = folders.into_iter().find(|folder| folder.is_dir()) else { return Ok(path.to_owned()) };
    Err(Diagnostic::error(Code::UNREADABLE_FILE, format!("the folder `{}` has no `{MANIFEST}`", folder.display()))
        .with_help("name a package's folder, or a file".to_owned()))
}

/// The `package.xml` beside a file, or that of the `.murlres` folder which it lies in.
pub(crate) fn manifest_around(file: &Path) -> Option<PathBuf> {
    let packages = file
        .ancestors()
        .filter(|folder| folder.extension().is_some_and(|end| end.eq_ignore_ascii_case(PACKAGE_EXTENSION)));
    file.parent().into_iter().chain(packages).find_map(manifest_in)
}

/// The `package.xml` of a folder that is a package.
pub(crate) fn manifest_in(folder: &Path) -> Option<PathBuf> {
    in_any_case(&folder.join(MANIFEST)).filter(|manifest| manifest.is_file())
}

/// The file or folder at `path`, or else one whose path differs only in case. For paths that lie in no mount.
pub(super) fn in_any_case(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |folder, written| {
        let exact = folder.join(written);
        if exact.exists() || matches!(written, Component::Prefix(_)) {
            return Some(exact);
        }
        let wanted = folded(&written.as_os_str().to_string_lossy());
        let names = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
        names.filter(|name| folded(&name.to_string_lossy()) == wanted).min().map(|name| folder.join(name))
    })
}

pub(super) fn is_manifest(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
}

/// The folder of a file that the user named.
///
/// Content is confined to that folder, but the user is not: the one file may be a link and have any name. A
/// `package.xml` counts as content, since the user has mostly named only its folder.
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

    fn is_users(&self, path: &str) -> bool {
        path == self.name && !is_manifest(&self.file)
    }
}

impl FileSystem for Input {
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        if self.is_users(path) { Stream::open(&self.file)?.read_all(limit) } else { self.folder.read(path, limit) }
    }

    fn open(&self, path: &str, limit: u64) -> io::Result<Stream> {
        if self.is_users(path) { Stream::open(&self.file) } else { self.folder.open(path, limit) }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.folder.list(folder)
    }

    fn list_folders(&self, folder: &str) -> io::Result<Vec<String>> {
        self.folder.list_folders(folder)
    }

    fn display_name(&self, path: &str) -> Option<String> {
        if path == self.name { Some(self.file.display().to_string()) } else { self.folder.display_name(path) }
    }

    fn real_path(&self, path: &str) -> Option<PathBuf> {
        if path == self.name { self.file.canonicalize().ok() } else { self.folder.real_path(path) }
    }
}
