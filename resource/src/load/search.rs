//! Files that are named without their folder.

use foldhash::HashSet;

use super::reading::bare_name;
use super::{File, LoadContext};
use crate::vfs::{Index, VirtualPath, folded};
use crate::{Code, Diagnostic};

impl<'a> LoadContext<'a> {
    /// [`LoadContext::find_beside`], and failing that the file of that bare name in the folders that are
    /// [searched](crate::vfs::Vfs::next_searched_mount). Where a bare name fits several files, the first is read, with a warning.
    pub fn search(&mut self, from: &File, written: &str) -> Result<File, Diagnostic> {
        let bare = bare_name(written);
        self.note_wide_search(bare, from.path());
        let exact = self.find_nearby(from, written);
        if let Some(path) = exact.as_ref().filter(|_| bare != written) {
            return self.read(path);
        }
        let lower = folded(bare);
        let searched = self.indices(from).into_iter().filter_map(|index| index.files.get(&lower)).flatten();
        let nearby = exact.or_else(|| self.find_nearby(from, bare));
        let found = self.distinct(nearby.into_iter().chain(searched.cloned()));
        let [first, others @ ..] = &found[..] else { return self.find_beside(from, written) };
        if let [second, further @ ..] = others {
            let [first, second] = [first, second].map(|path| self.vfs.display_name(path));
            let rest = if further.is_empty() { String::new() } else { format!(" and {} more", further.len()) };
            let message = format!("`{bare}` is found more than once: `{first}` is used, and not `{second}`{rest}");
            self.report(Diagnostic::warning(Code::DUPLICATE_ID, message).at(from.location()));
        }
        self.read(first)
    }

    /// The files with an ending such as `.material`, in any case: those beside `from` by name, then the searched ones.
    pub fn search_all(&mut self, from: &File, ending: &str) -> Vec<VirtualPath> {
        self.note_wide_search(ending, from.path());
        let (ending, mut found) = (folded(ending), Vec::new());
        for folder in from.path().map(VirtualPath::folder).iter().chain(&self.scope.nearby) {
            let names = self.vfs.list(folder).unwrap_or_default();
            let fitting = names.iter().filter(|name| folded(name).ends_with(&ending));
            found.extend(fitting.flat_map(|name| folder.join(name)));
        }
        let searched = self.indices(from).into_iter().flat_map(|index| &index.files);
        found.extend(searched.filter(|(name, _)| name.ends_with(&ending)).flat_map(|(_, paths)| paths).cloned());
        self.distinct(found)
    }

    /// Has searches look in `folder` as they do beside a file, until the file that is being loaded is done.
    #[doc(hidden)]
    pub fn search_also_in(&mut self, folder: VirtualPath) {
        self.scope.nearby.push(folder);
    }

    /// The folder that holds that of `file`, unless it lies outside the file's package or its mount.
    #[doc(hidden)]
    pub fn folder_above(&self, file: &File) -> Option<VirtualPath> {
        let own = file.path()?.folder();
        own.join("..").ok().filter(|above| !self.crosses_fence(&own, above))
    }

    fn find_nearby(&self, from: &File, written: &str) -> Option<VirtualPath> {
        let nearby = self
            .scope
            .nearby
            .iter()
            .filter_map(|folder| folder.join(written).ok().filter(|path| !self.crosses_fence(folder, path)));
        self.path_beside(from, written).into_iter().chain(nearby).find_map(|path| self.vfs.find_ignoring_case(&path))
    }

    fn indices(&mut self, from: &File) -> Vec<&'a Index> {
        let indices: Vec<_> = self.vfs.indices().collect();
        for folder in indices.iter().filter_map(|index| index.overflow.as_ref()) {
            let message = format!("`{}` holds too many files to search them all", self.vfs.display_name(folder));
            self.report(Diagnostic::warning(Code::LIMIT, message).at(from.location()));
        }
        indices
    }

    /// Searched folders may overlap, with each other and with that of the file.
    fn distinct(&self, paths: impl IntoIterator<Item = VirtualPath>) -> Vec<VirtualPath> {
        let mut seen = HashSet::default();
        paths.into_iter().filter(|path| seen.insert(self.vfs.identity(path))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Loaders;
    use crate::vfs::{EmbeddedFiles, Vfs};

    fn vfs() -> Vfs {
        let names =
            ["own/ship.mesh", "own/a.material", "art/deep/Hull.PNG", "art/B.Material", "art/x.png", "more/x.png"];
        let mut vfs = Vfs::new();
        vfs.mount("disk", EmbeddedFiles::from_iter(names.map(|name| (name, name))));
        for folder in ["disk:art", "disk:art/deep", "disk:more", "disk:own"] {
            vfs.link(vfs.next_searched_mount(), folder.parse().unwrap()).unwrap();
        }
        vfs
    }

    #[test]
    fn a_bare_name_is_found_at_any_depth_and_only_true_duplicates_warn() {
        let (loaders, vfs) = (Loaders::new(), vfs());
        let mut context = LoadContext::new(&loaders, &vfs);
        let mesh = context.read(&"disk:own/ship.mesh".parse().unwrap()).unwrap();

        assert_eq!(context.search(&mesh, "C:\\old\\hull.png").unwrap().source().text(), "art/deep/Hull.PNG");
        let scripts: Vec<_> = context.search_all(&mesh, ".material").iter().map(|it| vfs.display_name(it)).collect();
        assert_eq!(scripts, ["disk:/own/a.material", "disk:/art/B.Material"]);
        assert!(context.search(&mesh, "absent.png").is_err());
        assert!(context.take_diagnostics().is_empty());

        assert_eq!(context.search(&mesh, "x.png").unwrap().source().text(), "art/x.png");
        let warnings = context.take_diagnostics();
        assert!(warnings[0].message().contains("`disk:/art/x.png` is used, and not `disk:/more/x.png`"), "{warnings}");
    }
}
