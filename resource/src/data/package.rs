//! A loaded package: resources under ids, and what it adds to a scene.

use std::sync::Arc;

use crate::{Element, GraphDescription, Resource, ResourceType};

/// Resources that belong together. [`Library::add_package`](crate::Library::add_package) makes them findable.
#[derive(Clone, Debug)]
pub struct Package {
    id: String,
    entries: Vec<PackageEntry>,
    instances: Arc<GraphDescription>,
}

/// One resource of a package. One that is itself a [`Package`] is a sub-package.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackageEntry {
    /// The id within the package.
    pub id: String,
    /// `None` if loading gave an error. The entry is kept, so that its users do not each report it as missing.
    pub resource: Option<Resource>,
    /// The file, as the package names it.
    pub file: Option<String>,
    /// How many of the package's instances are listed before it. Those of a sub-package are made at that point.
    pub instances_before: usize,
}

impl PackageEntry {
    /// An entry without a file.
    pub fn new(id: impl Into<String>, resource: Option<Resource>) -> Self {
        Self { id: id.into(), resource, file: None, instances_before: 0 }
    }

    fn sub_package(&self) -> Option<&Package> {
        self.resource.as_ref()?.get()
    }
}

impl Package {
    /// `instances` holds an `Instance` element for each graph that the package puts into the scene.
    pub fn new(id: impl Into<String>, entries: Vec<PackageEntry>, instances: GraphDescription) -> Self {
        Self { id: id.into(), entries, instances: Arc::new(instances) }
    }

    /// The id, which is the first part of the ids of its resources.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The resources, in the order in which they are listed.
    pub fn entries(&self) -> &[PackageEntry] {
        &self.entries
    }

    /// What the package puts into the scene.
    pub fn instances(&self) -> &Arc<GraphDescription> {
        &self.instances
    }

    /// The entries of the package and of all its sub-packages, each with its id from here, such as `inner:logo`.
    pub fn all_entries(&self) -> Vec<(String, &PackageEntry)> {
        let mut all = Vec::new();
        for entry in &self.entries {
            all.push((entry.id.clone(), entry));
            let inner = entry.sub_package().map(Self::all_entries).unwrap_or_default();
            all.extend(inner.into_iter().map(|(id, inner)| (format!("{}:{id}", entry.id), inner)));
        }
        all
    }

    /// Visits the instances of the package and of all its sub-packages in document order, each with the whole id of
    /// the package that lists it and the description that it lies in.
    pub fn for_each_instance(&self, mut visit: impl FnMut(&str, &Arc<GraphDescription>, Element<'_>)) {
        self.visit_instances(&self.id, &mut visit);
    }

    fn visit_instances(&self, id: &str, visit: &mut dyn FnMut(&str, &Arc<GraphDescription>, Element<'_>)) {
        let mut own = self.instances.root().children().enumerate().peekable();
        for (entry, inner) in self.entries.iter().filter_map(|entry| Some((entry, entry.sub_package()?))) {
            while let Some((_, instance)) = own.next_if(|&(index, _)| index < entry.instances_before) {
                visit(id, &self.instances, instance);
            }
            inner.visit_instances(&format!("{id}:{}", entry.id), visit);
        }
        own.for_each(|(_, instance)| visit(id, &self.instances, instance));
    }
}

impl ResourceType for Package {
    const KIND: &'static str = "package";
}
