//! What was read from one path.

use std::sync::Arc;

use kulisse_resource::{Diagnostics, GraphDescription, Image, Location, Package, Resource, ResourceType, Sound};

/// What one path holds, and the faults that reading it brought up. It can go into any number of scenes.
#[derive(Clone, Debug)]
pub struct Content {
    pub(super) location: Location,
    pub(super) resource: Option<Resource>,
    /// For a graph that names resources, the package whose folder it lies in.
    pub(super) surrounding: Option<Arc<Package>>,
    pub(super) diagnostics: Diagnostics,
}

impl Content {
    /// The package, graph, image or whatever else it is; `None` if nothing could be read.
    pub fn resource(&self) -> Option<&Resource> {
        self.resource.as_ref()
    }

    /// The resource, if it is a `T`.
    pub fn get<T: ResourceType>(&self) -> Option<&T> {
        self.resource.as_ref()?.get()
    }

    /// The faults in its files. Those in the nodes of a graph only show when it is [assembled](crate::assemble).
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// Whether it is a package, a graph, an image or a sound, which is what a scene can be made of.
    pub fn is_playable(&self) -> bool {
        let kinds = [Package::KIND, GraphDescription::KIND, Image::KIND, Sound::KIND];
        self.resource.as_ref().is_some_and(|resource| kinds.contains(&resource.kind()))
    }
}

/// The resource ids in a graph, as they are written.
pub(crate) fn resource_ids(graph: &GraphDescription) -> impl Iterator<Item = &str> {
    let attributes = (0..).map_while(|index| graph.element(index)).flat_map(|element| element.attributes());
    attributes.filter(|attribute| attribute.name().contains("ResourceId")).map(|attribute| attribute.value().trim())
}
