//! What was read from one path.

use std::path::PathBuf;
use std::sync::Arc;

use kulisse_resource::{
    Diagnostic, Diagnostics, GraphDescription, Image, Location, Materials, Model, Package, Resource, ResourceType,
    Sound, Trail,
};

/// What one path holds, and the faults that reading it brought up. It can go into any number of scenes.
#[derive(Clone, Debug)]
pub struct Content {
    pub(super) location: Location,
    pub(super) resource: Option<Resource>,
    /// For a graph that names resources, the package whose folder it lies in.
    pub(super) surrounding: Option<Arc<Package>>,
    pub(super) diagnostics: Diagnostics,
    pub(super) clip: Option<String>,
    pub(super) camera: Option<String>,
    pub(super) material: Option<String>,
    /// The path, if it was read live.
    pub(super) path: Option<PathBuf>,
    /// That of the file, and then that of the surrounding package.
    pub(super) trails: Vec<Arc<Trail>>,
}

impl Content {
    pub(super) fn new(location: Location, resource: Option<Resource>, diagnostics: Diagnostics) -> Self {
        let (surrounding, clip, camera, material, path, trails) = Default::default();
        Self { location, resource, surrounding, diagnostics, clip, camera, material, path, trails }
    }

    /// Has a model loop this clip, by name or index, in place of its first.
    #[must_use]
    pub fn with_clip(self, clip: impl Into<String>) -> Self {
        Self { clip: Some(clip.into()), ..self }
    }

    /// Has a model seen through one of its own cameras, by name or index, or a level through one by name.
    #[must_use]
    pub fn with_camera(self, camera: impl Into<String>) -> Self {
        Self { camera: Some(camera.into()), ..self }
    }

    /// Has a script show this material, in place of its first. If that one works, errors in the rest become warnings.
    #[must_use]
    pub fn with_material(mut self, material: impl Into<String>) -> Self {
        let name = material.into();
        if self.get::<Materials>().and_then(|script| script.find(&name)).is_some_and(|it| it.is_supported()) {
            let faults = std::mem::take(&mut self.diagnostics);
            self.diagnostics.extend(faults.into_iter().map(Diagnostic::into_warning));
        }
        Self { material: Some(name), ..self }
    }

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

    /// Whether it is a package, a graph, a model, materials, an image or a sound, which is what a scene can be made of.
    pub fn is_playable(&self) -> bool {
        let kinds = [Package::KIND, GraphDescription::KIND, Model::KIND, Materials::KIND, Image::KIND, Sound::KIND];
        self.resource.as_ref().is_some_and(|resource| kinds.contains(&resource.kind()))
    }

    pub(crate) fn location(&self) -> &Location {
        &self.location
    }

    pub(crate) fn trails(&self) -> &[Arc<Trail>] {
        &self.trails
    }

    /// The resource, unless there is an error.
    pub(crate) fn faultless(&self) -> Result<&Resource, Diagnostics> {
        self.resource.as_ref().filter(|_| !self.diagnostics.has_errors()).ok_or_else(|| self.diagnostics.clone())
    }

    /// Whether both hold the very same resources.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.resource.as_ref().zip(other.resource.as_ref()).is_some_and(|(one, other)| one.is_same(other))
            && self.surrounding.as_ref().map(Arc::as_ptr) == other.surrounding.as_ref().map(Arc::as_ptr)
    }
}

/// The resource ids in a graph, as they are written.
pub(crate) fn resource_ids(graph: &GraphDescription) -> impl Iterator<Item = &str> {
    let attributes = (0..).map_while(|index| graph.element(index)).flat_map(|element| element.attributes());
    attributes.filter(|attribute| attribute.name().contains("ResourceId")).map(|attribute| attribute.value().trim())
}
