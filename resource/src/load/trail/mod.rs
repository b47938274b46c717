//! What a load has read, so that the next one decodes only what has changed since.

mod reading;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

pub(super) use self::reading::Digest;
use self::reading::Reading;
use super::LoadContext;
use crate::vfs::{Vfs, VirtualPath, folded};
use crate::{Diagnostics, Location, Resource};

/// The files that a load has read or looked for, and what its [parts](LoadContext::remember) came to.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Trail {
    readings: Vec<Arc<Reading>>,
    /// How the names end that were searched for, in lower case. Any such file may change the outcome.
    sought: BTreeSet<String>,
    /// The lists of folders that were searched.
    searched: Vec<Arc<[PathBuf]>>,
    parts: HashMap<String, Arc<Part>>,
}

#[derive(Debug)]
struct Part {
    resource: Option<Resource>,
    diagnostics: Diagnostics,
    /// Where it was asked for, which its diagnostics may point at.
    place: Location,
    trail: Arc<Trail>,
}

/// The trail of an earlier load, and the files and folders that may have changed since.
pub(super) type Precedent = (Arc<Trail>, Arc<[PathBuf]>);

impl Trail {
    /// The folders on disk in which a change may count, as absolute paths and with repeats. Some may not exist.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        let read = self.readings.iter().flat_map(|reading| reading.on_disk()).filter_map(|file| file.parent());
        read.chain(self.searched.iter().flat_map(|list| list.iter()).map(PathBuf::as_path))
    }

    pub(super) fn add_reading(&mut self, reading: Reading) {
        self.readings.push(Arc::new(reading));
    }

    pub(super) fn join(&mut self, fork: Self) {
        self.join_inputs(&fork);
        self.parts.extend(fork.parts);
    }

    fn join_inputs(&mut self, other: &Self) {
        self.readings.extend(other.readings.iter().cloned());
        self.sought.extend(other.sought.iter().cloned());
        other.searched.iter().for_each(|list| self.add_searched(list));
    }

    fn add_searched(&mut self, folders: &Arc<[PathBuf]>) {
        if !self.searched.iter().any(|known| Arc::ptr_eq(known, folders) || known == folders) {
            self.searched.push(folders.clone());
        }
    }

    /// Whether the load is sure to come to the same again.
    fn holds(&self, vfs: &Vfs, changed: &[PathBuf]) -> bool {
        // Nobody tells of the files that turn up in an archive.
        let is_on_disk = || self.readings.iter().all(|reading| !reading.on_disk().is_empty());
        let finds_the_same = || is_on_disk() && !changed.iter().any(|path| self.may_be_sought(path));
        (self.sought.is_empty() || finds_the_same()) && self.readings.iter().all(|it| it.holds(vfs, changed))
    }

    fn may_be_sought(&self, path: &Path) -> bool {
        let name = folded(&path.file_name().unwrap_or_default().to_string_lossy());
        let is_read = || self.readings.iter().flat_map(|reading| reading.on_disk()).any(|file| file == path);
        let is_new_folder = || path.is_dir() && self.folders().any(|folder| path.parent() == Some(folder));
        let is_above = || self.folders().any(|folder| folder.starts_with(path));
        self.sought.iter().any(|ending| name.ends_with(ending)) && !is_read() || is_new_folder() || is_above()
    }

    fn has_read_the_same(&self, other: &Self) -> bool {
        self.readings.len() == other.readings.len()
            && self.readings.iter().zip(&other.readings).all(|(one, other)| one.is_same(other))
    }
}

impl LoadContext<'_> {
    /// Has the load leave a [`Trail`], and take from an `earlier` one the parts that are still up to date.
    ///
    /// `changed` has the files and folders on disk that may have changed since, as absolute paths without links.
    #[must_use]
    #[doc(hidden)]
    pub fn with_trail(mut self, earlier: Arc<Trail>, changed: Arc<[PathBuf]>) -> Self {
        self.scope.precedent = Some((earlier, changed));
        self
    }

    /// The trail so far. It is empty unless one was [asked for](LoadContext::with_trail).
    #[doc(hidden)]
    pub fn take_trail(&mut self) -> Trail {
        std::mem::take(&mut self.trail)
    }

    /// Loads a part, such as an entry of a package, unless the earlier load's is up to date.
    ///
    /// `key` must tell it from the other parts, and hold all that it depends on apart from files. `place` is where it
    /// is asked for. If it reads the same bytes as before, the result is the very resource of then.
    #[doc(hidden)]
    pub fn remember(
        &mut self,
        key: impl FnOnce() -> String,
        place: Location,
        load: impl FnOnce(&mut Self) -> Option<Resource>,
    ) -> Option<Resource> {
        let Some((earlier, changed)) = self.scope.precedent.clone() else { return load(self) };
        let key = key();
        let earlier = earlier.parts.get(&key);
        let holds = |part: &&Arc<Part>| {
            (part.diagnostics.is_empty() || part.place == place) && part.trail.holds(self.vfs, &changed)
        };
        let part = earlier.filter(holds).cloned().unwrap_or_else(|| {
            let mut fork = self.fork();
            fork.scope.precedent = Some((earlier.map(|part| part.trail.clone()).unwrap_or_default(), changed.clone()));
            let (resource, trail) = (load(&mut fork), Arc::new(fork.take_trail()));
            let same = earlier.filter(|part| part.trail.has_read_the_same(&trail)).and_then(|it| it.resource.clone());
            let resource = resource.map(|fresh| same.unwrap_or(fresh));
            Arc::new(Part { resource, diagnostics: fork.take_diagnostics(), place, trail })
        });
        part.diagnostics.iter().for_each(|diagnostic| self.report(diagnostic.clone()));
        self.dependencies.extend(part.trail.readings.iter().filter_map(|reading| reading.path.clone()));
        self.trail.join_inputs(&part.trail);
        self.trail.parts.insert(key, part.clone());
        part.resource.clone()
    }

    /// Puts a file on the trail that has shaped the load without being read by it, such as a mounted archive.
    #[doc(hidden)]
    pub fn depend_on(&mut self, file: &Path) {
        if self.scope.precedent.is_some() {
            self.trail.add_reading(Reading::of_unmounted(file));
        }
    }

    /// Takes in what a [fork with other mounts](LoadContext::fork_with_mounts) has found.
    #[doc(hidden)]
    pub fn join_mounted(&mut self, mut fork: LoadContext<'_>) {
        fork.take_diagnostics().into_iter().for_each(|diagnostic| self.report(diagnostic));
        self.trail.parts.extend(fork.trail.parts);
    }

    /// Begins to note a file, before it is read; `None` if no trail is left.
    pub(super) fn begin_reading(&self, path: &VirtualPath) -> Option<Reading> {
        self.scope.precedent.as_ref().map(|_| Reading::of(self.vfs, path))
    }

    /// Notes a search in some folders for names with this ending.
    pub(super) fn note_search(&mut self, ending: &str, folders: impl IntoIterator<Item = VirtualPath>) {
        if self.scope.precedent.is_some() {
            self.trail.sought.insert(folded(ending));
            let on_disk = folders.into_iter().filter_map(|folder| self.vfs.place_on_disk(&folder));
            self.trail.add_searched(&on_disk.collect());
        }
    }

    /// The same for the searched mounts, and for the folders that count as lying beside every file.
    pub(super) fn note_wide_search(&mut self, ending: &str, from: Option<&VirtualPath>) {
        if self.scope.precedent.is_some() {
            self.note_search(ending, from.map(VirtualPath::folder).into_iter().chain(self.scope.nearby.clone()));
            self.vfs.indices().for_each(|index| self.trail.add_searched(&index.folders));
        }
    }
}
