//! Other versions of resources and packages, taken in as a whole or not at all.

use std::collections::BTreeMap;
use std::sync::Arc;

use kulisse_resource::{
    AnyHandle, Diagnostic, Diagnostics, GraphDescription, Library, Package, Resource, ResourceType,
};

use super::Scene;
use super::spawn::Renewal;
use crate::{NodeId, SceneError};

/// What [`Scene::revise`] is to take in.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    /// By id. `None` is one that goes.
    resources: BTreeMap<String, Option<Resource>>,
    /// Each as it was and as it is.
    packages: Vec<[Package; 2]>,
}

/// What a [`Revision`] has done to a scene.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The ids of the resources that were added, replaced or removed.
    pub resources: Vec<String>,
    /// The new nodes.
    pub created: Vec<NodeId>,
    /// The nodes that are written otherwise now. They have kept their ids, and have all attributes as written.
    pub changed: Vec<NodeId>,
    /// The number of nodes that have gone.
    pub removed: usize,
}

/// A resource that has been exchanged in the library.
pub(super) struct Exchange {
    id: String,
    pub(super) handle: AnyHandle,
    pub(super) old: Option<Resource>,
    pub(super) new: Option<Resource>,
}

impl Exchange {
    /// Both versions, if both are of this type.
    pub(super) fn versions<T: ResourceType>(&self) -> Option<[Arc<T>; 2]> {
        Some([self.old.as_ref()?.share()?, self.new.as_ref()?.share()?])
    }
}

impl Revision {
    /// One that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces the resource `package:id`.
    pub fn insert(&mut self, id: &str, resource: Resource) -> &mut Self {
        self.resources.insert(id.to_owned(), Some(resource));
        self
    }

    /// Removes the resource `package:id`.
    pub fn remove(&mut self, id: &str) -> &mut Self {
        self.resources.insert(id.to_owned(), None);
        self
    }

    /// Puts `new` in the place of `old`, if that is in the scene.
    ///
    /// The resources that the two share stay as they are, and so do those that `new` could not load.
    pub fn replace_package(&mut self, old: &Package, new: &Package) -> &mut Self {
        self.packages.push([old.clone(), new.clone()]);
        self
    }
}

impl Scene {
    /// Takes in other versions of resources and packages. After an error the scene is as it was.
    ///
    /// The instances of a graph that is replaced make their nodes again, in place and with their parameters. A node
    /// that is still there keeps its id, its clock, its clips and the children that were spawned below it. If it is
    /// written as before, it also keeps what has been set on it, apart from the links that are written. It is an error
    /// if a node from a file would lose what it names. Warnings go to [`Scene::take_diagnostics`].
    ///
    /// ```
    /// use kulisse_graph::{NodeBuilder, Revision, Scene};
    /// use kulisse_resource::{GraphDescription, Resource};
    ///
    /// let door_at = |x: &str| {
    ///     let mut graph = GraphDescription::builder();
    ///     graph.open("Transform").attribute("id", "door").attribute("posX", x);
    ///     Resource::new(graph.finish())
    /// };
    /// let mut scene = Scene::new();
    /// scene.library_mut().insert_resource("house", door_at("1"));
    /// scene.spawn(scene.root(), &NodeBuilder::new("Instance").with("graphResourceId", "house"))?;
    /// let door = scene.find("door")?;
    ///
    /// assert_eq!(scene.revise(Revision::new().insert("house", door_at("2")))?.changed, [door]);
    /// assert!(scene.revise(Revision::new().insert("house", door_at("far"))).is_err());
    /// assert_eq!(scene.transform(door)?.translation.x, 2.0);
    /// # Ok::<(), kulisse_graph::SceneError>(())
    /// ```
    pub fn revise(&mut self, revision: &Revision) -> Result<Changes, SceneError> {
        Ok(self.attempt(revision, |faults| !faults.has_errors())?)
    }

    /// The faults that [`Scene::revise`] would find. The scene stays as it is.
    pub fn review(&mut self, revision: &Revision) -> Diagnostics {
        self.attempt(revision, |_| false).err().unwrap_or_default()
    }

    fn attempt(&mut self, revision: &Revision, is_kept: fn(&Diagnostics) -> bool) -> Result<Changes, Diagnostics> {
        self.follow_library();
        let packages: Vec<_> =
            revision.packages.iter().filter(|[old, _]| self.package_named(old.id()).is_some()).collect();
        let mut resources = revision.resources.clone();
        packages.iter().for_each(|[old, new]| note_differences(old, new, &mut resources));

        // What the application has brought about is no fault of the revision. Nodes judge no graphs.
        let is_judged = resources.values().flatten().any(|resource| resource.get::<GraphDescription>().is_none());
        let (known_faults, warnings) = (is_judged.then(|| self.faults_of_nodes()), self.diagnostics.clone());

        let exchanges = exchange(&mut self.library, resources);
        let (renamed, refusal) = rename(&mut self.library, &packages);
        let (renewal, mut faults) = Renewal::begin(self, &exchanges, if refusal.is_none() { &packages } else { &[] });
        faults.extend(refusal);
        if !faults.has_errors() {
            faults.extend(renewal.audit(self, &exchanges, known_faults));
        }
        if !is_kept(&faults) {
            renamed.iter().rev().for_each(|[old, new]| _ = self.library.rename_package(new, old));
            exchange(&mut self.library, exchanges.into_iter().map(|exchange| (exchange.id, exchange.old)));
            renewal.undo(self);
            self.follow_library();
            self.diagnostics = warnings;
            return Err(faults);
        }

        self.diagnostics.extend(faults);
        let performances = self.performances(&exchanges);
        let changes = renewal.keep(self, &packages);
        self.follow_library();
        self.resume(performances, &exchanges);
        self.voices.restart(&self.definitions, |sound| exchanges.iter().any(|exchange| exchange.handle == sound));
        Ok(Changes { resources: exchanges.into_iter().map(|exchange| exchange.id).collect(), ..changes })
    }
}

fn note_differences(old: &Package, new: &Package, resources: &mut BTreeMap<String, Option<Resource>>) {
    let [mut old, new] = [old, new].map(|package| {
        let entries = package.all_entries().into_iter();
        entries.map(|(id, entry)| (format!("{}:{id}", package.id()), &entry.resource)).collect::<BTreeMap<_, _>>()
    });
    for (id, resource) in new {
        let (old, Some(resource)) = (old.remove(&id).and_then(Option::as_ref), resource) else { continue };
        // A sub-package counts by its entries.
        let is_same =
            |old: &Resource| old.is_same(resource) || old.get::<Package>().and(resource.get::<Package>()).is_some();
        if !old.is_some_and(is_same) {
            resources.insert(id, Some(resource.clone()));
        }
    }
    resources.extend(old.into_keys().map(|id| (id, None)));
}

fn exchange(library: &mut Library, resources: impl IntoIterator<Item = (String, Option<Resource>)>) -> Vec<Exchange> {
    let exchange_one = |(id, new): (String, Option<Resource>)| {
        let (handle, old) = library.find_resource(&id).map(|(handle, old)| (handle, old.clone())).unzip();
        let handle = match &new {
            Some(new) => library.insert_resource(&id, new.clone()),
            None => handle.inspect(|&handle| library.remove(handle))?,
        };
        Some(Exchange { id: library.id(handle)?.to_owned(), handle, old, new })
    };
    resources.into_iter().filter_map(exchange_one).collect()
}

/// Gives the old and the new id of each package that has been renamed, up to one whose new id is taken.
fn rename<'a>(library: &mut Library, packages: &[&'a [Package; 2]]) -> (Vec<[&'a str; 2]>, Option<Diagnostic>) {
    let mut renamed = Vec::new();
    for [old, new] in packages.iter().filter(|[old, new]| old.id() != new.id()) {
        if let Err(error) = library.rename_package(old.id(), new.id()) {
            return (renamed, Some(error.at(new.instances().root().location())));
        }
        renamed.push([old.id(), new.id()]);
    }
    (renamed, None)
}
