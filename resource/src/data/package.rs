//! A loaded package: resources under ids, and what it adds to a scene.

use std::sync::Arc;

use crate::{GraphDescription, Resource, ResourceType};

/// Resources that belong together. [`Library::add_package`](crate::Library::add_package) makes them findable.
#[derive(Clone, Debug)]
pub struct Package {
    id: String,
    entries: Vec<PackageEntry>,
    instances: Arc<GraphDescription>,
}

/// One resource of a package.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackageEntry {
    /// The id within the package.
    pub id: String,
    /// `None` if loading gave an error. The entry is kept, so that its users do not each report it as missing.
    pub resource: Option<Resource>,
    /// The file, as the package names it.
    pub file: Option<String>,
}

impl PackageEntry {
    /// An entry without a file.
    pub fn new(id: impl Into<String>, resource: Option<Resource>) -> Self {
        Self { id: id.into(), resource, file: None }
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
}

impl ResourceType for Package {
    const KIND: &'static str = "package";
}
