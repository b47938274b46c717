//! The store of loaded resources, by id and by handle.

mod error;
mod handle;
mod id;
mod resource;

use std::sync::Arc;

pub use error::LookupError;
use foldhash::{HashMap, HashSet};
pub use handle::{AnyHandle, Handle};
pub use resource::{Resource, ResourceType};

use crate::{Code, Diagnostic, Package, suggest};

/// The entries that "did you mean" looks at. Without a bound, many misses in a large library take quadratic time.
const MOST_SUGGESTED: usize = 2048;

/// Resources of any type under ids such as `ui:logo`.
///
/// ```
/// # use kulisse_resource::{Library, Text};
/// let mut library = Library::new();
/// let title = library.insert("ui:title", Text::new("Fish"));
/// assert_eq!(library.find::<Text>("/ui/title"), Ok(title));
///
/// library.insert("ui:title", Text::new("Chips"));
/// assert_eq!(library.get(title).map(Text::as_str), Some("Chips"));
/// assert_eq!(library.version(title), 1);
/// ```
#[derive(Debug, Default)]
pub struct Library {
    entries: Vec<Entry>,
    by_id: HashMap<Arc<str>, AnyHandle>,
    packages: HashSet<String>,
    revision: u64,
}

#[derive(Debug)]
struct Entry {
    id: Arc<str>,
    /// `None` for an entry that could not be loaded, or was removed.
    resource: Option<Resource>,
    /// The entry stays, so that its handles are good again if the id comes back.
    is_removed: bool,
    version: u32,
    /// The library's revision just after the last replacement or removal.
    revision: u64,
}

impl Entry {
    /// `revision` is the library's.
    fn replace(&mut self, resource: Option<Resource>, revision: &mut u64) {
        *revision += 1;
        (self.resource, self.is_removed) = (resource, false);
        (self.version, self.revision) = (self.version.wrapping_add(1), *revision);
    }

    fn remove(&mut self, revision: &mut u64) {
        self.replace(None, revision);
        self.is_removed = true;
    }
}

impl Library {
    /// An empty library.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stores `value` under `id`. If the id is taken, its value is replaced and its handles stay good.
    pub fn insert<T: ResourceType>(&mut self, id: &str, value: T) -> Handle<T> {
        self.insert_resource(id, Resource::new(value)).typed()
    }

    /// [`Library::insert`] for a resource whose type is not known.
    pub fn insert_resource(&mut self, id: &str, resource: Resource) -> AnyHandle {
        self.store(id::canonical(id, ""), Some(resource))
    }

    /// Puts another value under a handle of this library.
    pub fn replace<T: ResourceType>(&mut self, handle: Handle<T>, value: T) {
        if let Some(entry) = self.entries.get_mut(AnyHandle::from(handle).0 as usize) {
            entry.replace(Some(Resource::new(value)), &mut self.revision);
        }
    }

    /// Stores each resource of a package as `package:id`, and those of a sub-package as `package:inner:id`.
    ///
    /// A second package of the same id is refused.
    pub fn add_package(&mut self, package: &Package) -> Result<(), Diagnostic> {
        let name = id::canonical(package.id(), "");
        self.claim(&name).map_err(|error| error.at(package.instances().root().location()))?;
        for (id, entry) in package.all_entries() {
            self.store(id::canonical(&format!("{name}:{id}"), ""), entry.resource.clone());
        }
        Ok(())
    }

    /// Counts a package under another id, unless that is taken. Its resources keep theirs.
    #[doc(hidden)]
    pub fn rename_package(&mut self, old: &str, new: &str) -> Result<(), Diagnostic> {
        self.claim(&id::canonical(new, ""))?;
        self.packages.remove(&id::canonical(old, ""));
        Ok(())
    }

    /// Lets go of everything under a package's id, and says whether there was such a package.
    ///
    /// The handles find nothing until the same ids are stored again.
    pub fn remove_package(&mut self, id: &str) -> bool {
        let name = id::canonical(id, "");
        if !self.packages.remove(&name) {
            return false;
        }
        let members = self.entries.iter_mut().filter(|entry| id::lies_in(&entry.id, &name));
        members.for_each(|entry| entry.remove(&mut self.revision));
        true
    }

    /// Lets go of one resource. Its handles find nothing until its id is stored again.
    pub fn remove(&mut self, handle: impl Into<AnyHandle>) {
        if let Some(entry) = self.entries.get_mut(handle.into().0 as usize) {
            entry.remove(&mut self.revision);
        }
    }

    /// The `T` called `package:id` or `/package/id`.
    pub fn find<T: ResourceType>(&self, id: &str) -> Result<Handle<T>, LookupError> {
        self.find_in(id, "")
    }

    /// The `T` that `id` means to content of `package`, where a bare id is enough.
    ///
    /// A sub-package can also name itself and its siblings as it would if they were loaded by themselves.
    pub fn find_in<T: ResourceType>(&self, id: &str, package: &str) -> Result<Handle<T>, LookupError> {
        let id = id::canonical(id, package);
        let enclosing = package.rmatch_indices(':').map(|(end, _)| format!("{}:{id}", &package[..end]));
        let Some(handle) = self.present(&id).or_else(|| enclosing.into_iter().find_map(|id| self.present(&id))) else {
            return Err(LookupError::Missing { suggestion: self.similar::<T>(&id), id });
        };
        match self.entry(handle).and_then(|entry| entry.resource.as_ref()) {
            Some(resource) if resource.get::<T>().is_some() => Ok(handle.typed()),
            Some(resource) => Err(LookupError::WrongKind { id, expected: T::KIND, found: resource.kind() }),
            None => Err(LookupError::Broken { id }),
        }
    }

    /// Whatever is called `package:id` or `/package/id`, unless that is missing or could not be loaded.
    pub fn find_resource(&self, id: &str) -> Option<(AnyHandle, &Resource)> {
        let handle = self.present(&id::canonical(id, ""))?;
        Some((handle, self.entry(handle)?.resource.as_ref()?))
    }

    /// The current value under a handle.
    pub fn get<T: ResourceType>(&self, handle: Handle<T>) -> Option<&T> {
        self.entry(handle)?.resource.as_ref()?.get()
    }

    /// A share in the current value under a handle.
    pub fn share<T: ResourceType>(&self, handle: Handle<T>) -> Option<Arc<T>> {
        self.entry(handle)?.resource.as_ref()?.share()
    }

    /// The id of an entry, as `package:id`.
    pub fn id(&self, handle: impl Into<AnyHandle>) -> Option<&str> {
        self.entry(handle).map(|entry| &*entry.id)
    }

    /// The ids of all entries, as `package:id`.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|entry| !entry.is_removed).map(|entry| &*entry.id)
    }

    /// The id of the package that an entry belongs to; empty if there is none.
    pub fn package_of(&self, handle: impl Into<AnyHandle>) -> &str {
        self.id(handle).map_or("", id::package_of)
    }

    /// How often the value under a handle has been replaced.
    pub fn version(&self, handle: impl Into<AnyHandle>) -> u32 {
        self.entry(handle).map_or(0, |entry| entry.version)
    }

    /// A number that grows whenever any value is replaced or removed, so that caches need not compare each version.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The entries that have been replaced or removed since the library had this [`Library::revision`].
    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = AnyHandle> {
        (0..).zip(&self.entries).filter(move |(_, entry)| entry.revision > revision).map(|(row, _)| AnyHandle(row))
    }

    fn claim(&mut self, package: &str) -> Result<(), Diagnostic> {
        if self.packages.insert(package.to_owned()) {
            return Ok(());
        }
        Err(Diagnostic::error(Code::DUPLICATE_ID, format!("a package with the id `{package}` is already loaded")))
    }

    fn present(&self, id: &str) -> Option<AnyHandle> {
        self.by_id.get(id).copied().filter(|&handle| self.entry(handle).is_some_and(|entry| !entry.is_removed))
    }

    fn entry(&self, handle: impl Into<AnyHandle>) -> Option<&Entry> {
        self.entries.get(handle.into().0 as usize)
    }

    fn store(&mut self, id: String, resource: Option<Resource>) -> AnyHandle {
        if let Some(&handle) = self.by_id.get(id.as_str()) {
            self.entries[handle.0 as usize].replace(resource, &mut self.revision);
            return handle;
        }
        let (handle, id) = (AnyHandle(self.entries.len() as u32), Arc::<str>::from(id));
        self.by_id.insert(id.clone(), handle);
        self.entries.push(Entry { id, resource, is_removed: false, version: 0, revision: 0 });
        handle
    }

    /// A `T` with a similar id, or else with the same name in another package.
    fn similar<T: ResourceType>(&self, id: &str) -> Option<String> {
        let fits = |entry: &&Entry| entry.resource.as_ref().is_some_and(|resource| resource.get::<T>().is_some());
        let mut ids = self.entries.iter().take(MOST_SUGGESTED).filter(fits).map(|entry| &*entry.id);
        let name = id.rsplit(':').next();
        suggest(id, ids.clone()).or_else(|| ids.find(|other| other.rsplit(':').next() == name)).map(str::to_owned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GraphDescription, Image, PackageEntry, Text};

    fn library() -> (Library, Package) {
        let title = PackageEntry::new("title", Some(Resource::new(Text::new("Fish"))));
        let package =
            Package::new("interface", vec![title, PackageEntry::new("logo", None)], GraphDescription::default());
        let mut library = Library::new();
        library.add_package(&package).unwrap();
        (library, package)
    }

    #[test]
    fn a_failed_lookup_says_why() {
        let (library, _) = library();
        let help = |id| Diagnostic::from(library.find::<Text>(id).unwrap_err()).help().map(str::to_owned);
        assert_eq!(help("interface:titel").as_deref(), Some("did you mean `interface:title`?"));
        assert_eq!(help("title").as_deref(), Some("did you mean `interface:title`?"));
        assert!(matches!(library.find::<Image>("interface:title"), Err(LookupError::WrongKind { found: "text", .. })));
        assert!(matches!(library.find_in::<Image>("logo", "interface"), Err(LookupError::Broken { .. })));
    }

    #[test]
    fn a_removed_package_is_let_go_and_can_come_back() {
        let (mut library, package) = library();
        let title = library.find::<Text>("interface:title").unwrap();
        library.insert("interface2:title", Text::new("Chips"));
        assert!(library.remove_package("interface") && !library.remove_package("interface"));
        assert!(matches!(library.find::<Text>("interface:title"), Err(LookupError::Missing { .. })));
        assert!(library.get(title).is_none() && library.find::<Text>("interface2:title").is_ok());

        library.add_package(&package).unwrap();
        assert_eq!(library.get(title).map(Text::as_str), Some("Fish"));
    }

    #[test]
    fn a_package_id_is_taken_once() {
        let (mut library, package) = library();
        assert_eq!(library.add_package(&package).unwrap_err().code(), Code::DUPLICATE_ID);
    }
}
