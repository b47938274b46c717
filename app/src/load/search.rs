//! The folders in which bare file names are also looked for.

use std::io;
use std::path::{Path, PathBuf};

use kulisse_resource::vfs::{Bytes, FileSystem, Folder, Stream};
use kulisse_resource::{Code, Diagnostic, File};

use super::Files;
use super::input::{in_any_case, is_manifest};

const LIST: &str = "resources.cfg";

impl Files {
    /// Has bare file names also looked for in `path`, at any depth and after the paths of earlier calls.
    ///
    /// It is whatever can be [mounted](Files::mount), or else a file that ends in `.cfg` and lists folders and zip files
    /// as Ogre's `resources.cfg` does. Faults in such a list come as warnings with everything that is read.
    pub fn search(&mut self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cfg")) && !path.is_dir() {
            return self.search_listed(path, |_| true);
        }
        self.mount(&self.vfs.next_searched_mount(), path)
    }

    /// A copy that also searches what a `resources.cfg` beside `file` lists; `None` if there is none to add.
    ///
    /// Nobody has named that list, so it stays in its folder and the working directory. One in a package has come
    /// with that, and stays inside.
    pub(super) fn with_list_beside(&self, file: &Path) -> Option<Self> {
        let list = in_any_case(&file.with_file_name(LIST))?;
        list.canonicalize().ok().filter(|real| real.is_file() && !self.lists.contains(real))?;
        let own = folder_of(&list);
        let open = [own, if is_manifest(file) { own } else { Path::new(".") }].map(Path::canonicalize);
        let is_open = |path: &Path| {
            path.canonicalize().is_ok_and(|real| open.iter().flatten().any(|folder| real.starts_with(folder)))
        };
        let mut files = self.clone();
        (is_open(&list) && files.search_listed(&list, is_open).is_ok()).then_some(files)
    }

    fn search_listed(&mut self, list: &Path, is_allowed: impl Fn(&Path) -> bool) -> io::Result<()> {
        let file = File::new(list.display().to_string(), Stream::open(list)?.read_all(self.limits.file_bytes)?);
        self.lists.push(list.canonicalize()?);
        let mut folders = Vec::new();
        for entry in kulisse_formats::resource_locations(&file) {
            let outcome = entry.and_then(|(written, place)| {
                let skipped = |code, cause: &str| {
                    Diagnostic::warning(code, format!("`{written}` is not searched: {cause}")).at(place.clone())
                };
                // Ogre has meant the folder of the list, and before that the working directory.
                let found = [list.with_file_name("").join(&written), written.as_str().into()];
                let Some(path) = found.iter().find_map(|path| in_any_case(path)) else {
                    return Err(skipped(Code::UNREADABLE_FILE, "it does not exist"));
                };
                if !is_allowed(&path) {
                    let help = format!("name the list with `--search {}`", list.display());
                    let cause = "it lies outside the folder of the list";
                    return Err(skipped(Code::BAD_PATH, cause).with_help(help));
                }
                let mount = self.vfs.next_searched_mount();
                if !path.is_dir() {
                    return self
                        .mount(&mount, path)
                        .map_err(|error| skipped(Code::UNREADABLE_FILE, &error.to_string()));
                }
                self.vfs.mount(mount, Shallow(Folder::new(&path)));
                folders.push(path);
                Ok(())
            });
            self.list_warnings.extend(outcome.err());
        }
        // Ogre sees no sub-folders, so what lies there must hide nothing that it would find.
        folders.into_iter().for_each(|folder| self.vfs.mount(self.vfs.next_searched_mount(), Folder::new(folder)));
        Ok(())
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A folder that lists no folders.
struct Shallow(Folder);

impl FileSystem for Shallow {
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        self.0.read(path, limit)
    }

    fn open(&self, path: &str, limit: u64) -> io::Result<Stream> {
        self.0.open(path, limit)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.0.list(folder)
    }

    fn display_name(&self, path: &str) -> Option<String> {
        self.0.display_name(path)
    }

    fn real_path(&self, path: &str) -> Option<PathBuf> {
        self.0.real_path(path)
    }
}
