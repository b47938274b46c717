//! The table of mounts.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::{Bytes, FileSystem, Folder, Index, MemoryArchive, Stream, VirtualPath, folded};
use crate::suggest;

const SEARCHED: &str = "search-";

/// File systems under their mount names. Clones share the file systems, but not later changes to the table.
#[derive(Clone, Default)]
pub struct Vfs {
    mounts: BTreeMap<String, Mount>,
    /// The mounts that are searched, by their numbers.
    searched: BTreeMap<u16, (String, Arc<OnceLock<Index>>)>,
    /// The mounts that nobody has chosen, and that content therefore may not name.
    closed: Vec<&'static str>,
    memory: MemoryArchive,
}

#[derive(Clone)]
enum Mount {
    Files(Arc<dyn FileSystem>),
    /// A folder of another mount. Links never form a cycle.
    Link(VirtualPath),
}

/// Mounts that would lie within each other.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the mounts form a cycle: {}", .0.join(" -> "))]
pub struct MountCycle(Vec<String>);

impl Vfs {
    /// No mounts.
    pub fn new() -> Self {
        Self::default()
    }

    /// The mounts that every program has.
    ///
    /// | Mount | Is |
    /// |---|---|
    /// | `cwd:/` | the working directory |
    /// | `media:/` | the assets: the working directory, until it is mounted anew |
    /// | `memory:/` | [`Vfs::memory`] |
    /// | `app:/` | the executable's folder, where the system tells it |
    ///
    /// The three on disk are for the program. Content can only name one of them once it has been mounted anew.
    pub fn standard() -> Self {
        let mut vfs = Self::new();
        vfs.mount("cwd", Folder::new(""));
        vfs.mount("media", Folder::new(""));
        vfs.mount("memory", vfs.memory.clone());
        if let Some(folder) = std::env::current_exe().ok().as_deref().and_then(Path::parent) {
            vfs.mount("app", Folder::new(folder));
        }
        Self { closed: vec!["cwd", "media", "app"], ..vfs }
    }

    /// The writable files that [`Vfs::standard`] mounts as `memory:/`.
    pub fn memory(&self) -> &MemoryArchive {
        &self.memory
    }

    /// Makes `files` readable as `name:/`, in place of an earlier mount of that name.
    pub fn mount(&mut self, name: impl Into<String>, files: impl FileSystem + 'static) {
        self.insert(name.into(), Mount::Files(Arc::new(files)));
    }

    /// Makes a folder of another mount readable as `name:/`. That mount may follow later, or be replaced.
    pub fn link(&mut self, name: impl Into<String>, folder: VirtualPath) -> Result<(), MountCycle> {
        let (name, mut next) = (name.into(), Some(&folder));
        let mut chain = vec![name.clone()];
        while let Some(target) = next {
            chain.push(target.mount().to_owned());
            next = match self.mounts.get(target.mount()) {
                _ if target.mount() == name => return Err(MountCycle(chain)),
                Some(Mount::Link(further)) => Some(further),
                _ => None,
            };
        }
        self.insert(name, Mount::Link(folder));
        Ok(())
    }

    /// Removes a mount, and says whether it was there.
    pub fn unmount(&mut self, name: &str) -> bool {
        self.searched.retain(|_, (mount, _)| mount != name);
        self.mounts.remove(name).is_some()
    }

    /// The name under which to mount a folder, so that it is [searched](crate::LoadContext::search) after the others.
    ///
    /// The mounts `search-1`, `search-2` and so on are searched in that order, at any depth. Each is listed once, for
    /// all clones, and again when it is mounted anew.
    pub fn next_searched_mount(&self) -> String {
        format!("{SEARCHED}{}", self.searched.keys().next_back().map_or(1, |&last| u32::from(last) + 1))
    }

    /// Has the searched mounts listed anew for the next search, as their files may have changed.
    pub fn forget_listings(&mut self) {
        self.searched.values_mut().for_each(|(_, index)| *index = Arc::default());
    }

    /// The contents of a file of at most `limit` bytes.
    pub fn read(&self, path: &VirtualPath, limit: u64) -> io::Result<Bytes> {
        self.resolve(path).and_then(|(files, path)| files.read(path.path(), limit))
    }

    /// Opens a file to read parts of it. `limit` counts where it has to be unpacked into memory.
    pub fn open(&self, path: &VirtualPath, limit: u64) -> io::Result<Stream> {
        self.resolve(path).and_then(|(files, path)| files.open(path.path(), limit))
    }

    /// Whether there is a file, readable or not, under this path.
    pub fn is_file(&self, path: &VirtualPath) -> bool {
        use io::ErrorKind::{FileTooLarge, InvalidData, ResourceBusy};
        self.open(path, 0).err().is_none_or(|error| matches!(error.kind(), FileTooLarge | InvalidData | ResourceBusy))
    }

    /// The names of the files in a folder, sorted.
    pub fn list(&self, folder: &VirtualPath) -> io::Result<Vec<String>> {
        let mut names = self.resolve(folder).and_then(|(files, folder)| files.list(folder.path()))?;
        names.sort_unstable();
        Ok(names)
    }

    /// The names of the folders in a folder, sorted.
    pub fn list_folders(&self, folder: &VirtualPath) -> io::Result<Vec<String>> {
        let mut names = self.resolve(folder).and_then(|(files, folder)| files.list_folders(folder.path()))?;
        names.sort_unstable();
        names.dedup();
        Ok(names)
    }

    /// The file at `path`, or else one whose path differs only in the case of its letters or the encoding of its accents.
    pub fn find_ignoring_case(&self, path: &VirtualPath) -> Option<VirtualPath> {
        if self.is_file(path) {
            return Some(path.clone());
        }
        let (mut found, depth) = (VirtualPath::new(path.mount(), "").ok()?, path.path().split('/').count());
        for (level, written) in (1..).zip(path.path().split('/')) {
            let (files, folder) = self.resolve(&found).ok()?;
            let names = if level < depth { files.list_folders(folder.path()) } else { files.list(folder.path()) };
            let lower = folded(written);
            let alike = names.ok()?.into_iter().filter(|name| folded(name) == lower);
            let name = alike.min_by_key(|name| (name != written, name.clone()));
            found = found.join(name.as_deref().unwrap_or(written)).ok()?;
        }
        self.is_file(&found).then_some(found)
    }

    /// What diagnostics call the file: for a folder its real path, so that an editor can open it.
    pub fn display_name(&self, path: &VirtualPath) -> String {
        match self.resolve(path) {
            Ok((files, real)) => files.display_name(real.path()).unwrap_or_else(|| real.to_string()),
            Err(_) => path.to_string(),
        }
    }

    /// It is the same for two paths that lead to one file or folder.
    #[doc(hidden)]
    pub fn identity(&self, path: &VirtualPath) -> PathBuf {
        self.real_path(path).unwrap_or_else(|| self.display_name(path).into())
    }

    /// Where a file or folder is on disk, with its links resolved.
    pub(crate) fn real_path(&self, path: &VirtualPath) -> Option<PathBuf> {
        self.resolve(path).ok().and_then(|(files, path)| files.real_path(path.path()))
    }

    /// Whether a folder is the root of a file system, and not only of a link into one.
    pub(crate) fn is_top(&self, folder: &VirtualPath) -> bool {
        self.resolve(folder).is_ok_and(|(_, folder)| folder.path().is_empty())
    }

    /// Where a file or folder lies on disk, or would if it were there; `None` in a mount of another kind.
    pub(crate) fn place_on_disk(&self, path: &VirtualPath) -> Option<PathBuf> {
        let (files, path) = self.resolve(path).ok()?;
        let mut found = path.clone().into_owned();
        loop {
            match files.real_path(found.path()) {
                Some(real) => return Some(real.iter().chain(Path::new(path.relative_to(&found)?)).collect()),
                None if found.path().is_empty() => return None,
                None => found = found.folder(),
            }
        }
    }

    pub(crate) fn is_closed_to_content(&self, mount: &str) -> bool {
        self.closed.contains(&mount)
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = &Index> {
        self.searched.values().map(|(mount, index)| index.get_or_init(|| Index::of(self, mount)))
    }

    fn insert(&mut self, name: String, mount: Mount) {
        if let Some(number) = name.strip_prefix(SEARCHED).and_then(|number| number.parse().ok()) {
            self.searched.insert(number, (name.clone(), Arc::default()));
        }
        self.closed.retain(|closed| *closed != name);
        self.mounts.insert(name, mount);
    }

    fn resolve<'a>(&self, path: &'a VirtualPath) -> io::Result<(&dyn FileSystem, Cow<'a, VirtualPath>)> {
        let mut path = Cow::Borrowed(path);
        loop {
            match self.mounts.get(path.mount()) {
                Some(Mount::Files(files)) => return Ok((files.as_ref(), path)),
                Some(Mount::Link(folder)) => path = Cow::Owned(path.moved_to(folder)),
                None => {
                    let similar = suggest(path.mount(), self.mounts.keys().map(String::as_str));
                    let hint = similar.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
                    return Err(io::Error::other(format!("nothing is mounted as `{}`{hint}", path.mount())));
                }
            }
        }
    }
}
