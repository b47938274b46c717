//! What each content puts into the library, and how that differs from one reading to the next.

use std::collections::BTreeMap;

use kulisse_graph::Revision;
use kulisse_resource::{GraphDescription, Package, Resource};

use super::content::{Content, resource_ids};

/// What one content brings.
#[derive(Default)]
pub(crate) struct Item {
    /// The package around a loose graph. Its instances stay out, and so does its id: the package itself may follow.
    pub(super) surrounding: Option<Package>,
    /// What came without a package, with its id.
    pub(super) loose: Option<(String, Resource)>,
    /// For a loose graph it is made up, and lists an instance of that.
    pub(super) package: Option<Package>,
}

impl Item {
    /// A resource under `id`, or without one a package.
    pub(crate) fn plain(id: Option<&str>, content: &Content) -> Self {
        match id {
            Some(id) => Self { loose: content.resource().map(|it| (id.to_owned(), it.clone())), ..Self::default() },
            None => Self { package: content.get().cloned(), ..Self::default() },
        }
    }

    /// One for each content of a scene.
    pub(crate) fn list<'a>(contents: impl IntoIterator<Item = &'a Content>) -> Vec<Self> {
        let mut packages = Vec::new();
        let item = |(number, content): (usize, &'a Content)| {
            let name = format!("(loose file {number})");
            if let Some(graph) = content.get() {
                return Self::of_graph(graph, content, &name, &packages);
            }
            packages.extend(content.get::<Package>());
            Self::plain(content.get::<Package>().is_none().then(|| format!(":{name}")).as_deref(), content)
        };
        (1..).zip(contents).map(item).collect()
    }

    /// Its bare ids are looked up in the package that has most of them; of equals, in the last.
    fn of_graph(graph: &GraphDescription, content: &Content, name: &str, earlier: &[&Package]) -> Self {
        let ids_found = |package: &&Package| {
            resource_ids(graph).filter(|&id| package.entries().iter().any(|entry| entry.id == id)).count()
        };
        let surrounding = content.surrounding.as_deref();
        let home = earlier.iter().copied().chain(surrounding).max_by_key(ids_found).map_or("", Package::id);
        let (id, mut instances) = (format!("{home}:{name}"), GraphDescription::builder());
        instances.open("Instance").attribute("graphResourceId", &id);
        Self {
            surrounding: surrounding.filter(|package| earlier.iter().all(|one| one.id() != package.id())).cloned(),
            package: Some(Package::new(name, Vec::new(), instances.finish())),
            ..Self::plain(Some(&id), content)
        }
    }

    /// Those of [`Self::surrounding`], with their ids.
    pub(super) fn surrounding_resources(&self) -> impl Iterator<Item = (String, Resource)> {
        self.surrounding.iter().flat_map(|package| {
            let entries = package.all_entries().into_iter();
            entries.filter_map(move |(id, entry)| Some((format!("{}:{id}", package.id()), entry.resource.clone()?)))
        })
    }

    /// What turns a scene of the `old` items into one of the `new`, which are as many.
    pub(crate) fn revision(old: &[Self], new: &[Self]) -> Revision {
        let mut revision = Revision::new();
        for (old, new) in old.iter().zip(new).filter_map(|(old, new)| old.package.as_ref().zip(new.package.as_ref())) {
            revision.replace_package(old, new);
        }
        let [mut old, new] = [old, new].map(Self::outside_packages);
        for (id, resource) in new {
            if !old.remove(&id).is_some_and(|old| old.is_same(&resource)) {
                revision.insert(&id, resource);
            }
        }
        old.keys().for_each(|id| _ = revision.remove(id));
        revision
    }

    fn outside_packages(items: &[Self]) -> BTreeMap<String, Resource> {
        let is_added = |package: &Package| items.iter().flat_map(|it| &it.package).any(|it| it.id() == package.id());
        let lenders = items.iter().filter(|item| !item.surrounding.as_ref().is_some_and(is_added));
        lenders.flat_map(Self::surrounding_resources).chain(items.iter().filter_map(|it| it.loose.clone())).collect()
    }
}
