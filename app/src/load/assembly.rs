//! Makes one scene of what was read, and goes on after a fault so that one run finds them all.

use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneError, SceneOptions, Value};
use kulisse_resource::{
    Bounds, Code, Diagnostic, Diagnostics, GraphDescription, Image, Materials, Model, Package, Resource, Sound,
};

use super::content::{Content, resource_ids};
use super::lighting::Rig;
use super::{framing, players, preview};
use crate::game::LevelCameras;

/// A scene that is ready to play from time 0.
#[non_exhaustive]
pub struct Loaded {
    /// The scene.
    pub scene: Scene,
    /// The faults that it survived, and the findings of [`Scene::lint`].
    pub warnings: Diagnostics,
    /// The camera node that was made for content without one, or for a model's [own camera](Content::with_camera).
    pub added_camera: Option<NodeId>,
    /// The node that was made with it to light metallic-roughness materials. Remove it to light them yourself.
    pub added_studio: Option<NodeId>,
    /// The box that an added camera frames, which holds the geometry throughout its animation.
    pub framed: Option<Bounds>,
}

/// Puts contents into one scene, in order. The error holds every fault, those from reading and warnings included.
///
/// | Content | Becomes |
/// |---|---|
/// | package, level | its resources and instances |
/// | graph | an instance; bare resource ids mean the package around the file, or an earlier one that has them |
/// | model | a `Model` that loops its first clip, with those of glTF that move other nodes, or [another](Content::with_clip) |
/// | materials | a sphere in the first, or [another](Content::with_material) |
/// | image | a picture that fits the target, in front of everything else |
/// | sound | a voice that plays it once |
///
/// If there is no camera but those of overlays, one is added that sees all geometry throughout its animation, and a light with it.
/// For metallic-roughness materials that camera has HDR, and the built-in studio lights them.
pub fn assemble<'a>(
    contents: impl IntoIterator<Item = &'a Content>,
    options: SceneOptions,
) -> Result<Loaded, Diagnostics> {
    let contents: Vec<_> = contents.into_iter().collect();
    let mut assembly = Assembly::new(options.clone());
    let outcome = assembly.fill(&contents, options);
    assembly.report(outcome, None);

    let Assembly { mut scene, mut diagnostics, rig, studio: added_studio, framed, .. } = assembly;
    diagnostics.extend(scene.take_diagnostics());
    if !diagnostics.has_errors() {
        diagnostics.extend(scene.lint());
    }
    let added_camera = rig.map(|rig| rig.camera);
    if diagnostics.has_errors() {
        Err(diagnostics)
    } else {
        Ok(Loaded { scene, warnings: diagnostics, added_camera, added_studio, framed })
    }
}

struct Assembly<'a> {
    scene: Scene,
    diagnostics: Diagnostics,
    packages: Vec<&'a Package>,
    /// The number of resources that came without a package.
    loose: usize,
    previews: u16,
    rig: Option<Rig>,
    studio: Option<NodeId>,
    framed: Option<Bounds>,
}

impl<'a> Assembly<'a> {
    fn new(options: SceneOptions) -> Self {
        let (diagnostics, packages, loose, previews, rig, studio, framed) = Default::default();
        Self { scene: Scene::with_options(options), diagnostics, packages, loose, previews, rig, studio, framed }
    }

    fn fill(&mut self, contents: &[&'a Content], options: SceneOptions) -> Result<(), SceneError> {
        // An image brings a camera of its own, which must not count as the scene's.
        let (images, others): (Vec<_>, Vec<_>) = contents.iter().partition(|content| content.get::<Image>().is_some());

        // State only reaches later nodes, so the camera's place is kept before it is known to be needed.
        let rig = self.scene.spawn(self.scene.root(), &NodeBuilder::new("Node"))?;
        self.add_all(&others);
        if self.scene.camera().is_some() {
            self.scene.remove(rig)?;
        } else {
            let bounds = framing::animated_bounds(&mut self.scene, || {
                let mut rehearsal = Assembly::new(options);
                rehearsal.add_all(&others);
                rehearsal.scene
            });
            self.framed = bounds;
            self.rig = Some(framing::add_camera_and_light(&mut self.scene, rig, bounds)?);
        }
        self.studio = self.rig.map_or(Ok(None), |rig| rig.suit_content(&mut self.scene))?;
        self.add_all(&images);
        Ok(())
    }

    fn add_all(&mut self, contents: &[&'a Content]) {
        for content in contents {
            self.diagnostics.extend(content.diagnostics.iter().cloned());
            let outcome = self.add(content);
            self.report(outcome, Some(content));
        }
    }

    fn add(&mut self, content: &'a Content) -> Result<(), SceneError> {
        let Some(resource) = content.resource() else { return Ok(()) };
        if let Some(package) = resource.get() {
            self.packages.push(package);
            self.scene.add_package(package)?;
            let Some(name) = &content.camera else { return Ok(()) };
            let misfit =
                || Diagnostic::error(Code::MISSING_NODE, format!("there is no level to have a camera `{name}`"));
            LevelCameras::of(&self.scene).ok_or_else(misfit)?.choose(&mut self.scene, name)
        } else if let Some(graph) = resource.get() {
            let package = self.package_for(graph, content.surrounding.as_deref());
            let instance = NodeBuilder::new("Instance").with("graphResourceId", self.store(resource, package));
            self.scene.spawn(self.scene.root(), &instance).map(drop)
        } else if let Some(model) = resource.get::<Model>() {
            let stored = self.store(resource, "");
            players::show_model(&mut self.scene, model, stored, content).map(|rig| self.rig = rig.or(self.rig))
        } else if let Some(script) = resource.get::<Materials>() {
            let (stored, place) = (self.store(resource, ""), self.previews);
            self.previews = place.wrapping_add(1);
            preview::show_material(&mut self.scene, script, stored, content.material.as_deref(), place)
        } else if let Some(image) = resource.get::<Image>() {
            let stored = self.store(resource, "");
            players::show_image(&mut self.scene, image, stored)
        } else if let Some(sound) = resource.get::<Sound>() {
            let stored = self.store(resource, "");
            players::play_sound(&mut self.scene, sound, stored)
        } else {
            let message = format!("a file of type {} cannot be played by itself", resource.kind());
            let help = "name a package, a graph, a level, a model, a material script, an image or a sound".to_owned();
            Err(Diagnostic::error(Code::WRONG_KIND, message).with_help(help).into())
        }
    }

    /// The id of the package in which the bare ids of a loose graph are looked up.
    fn package_for(&mut self, graph: &GraphDescription, surrounding: Option<&'a Package>) -> &'a str {
        // Its instances stay out, and so does its id: the package itself may still follow.
        if let Some(package) = surrounding.filter(|package| self.packages.iter().all(|one| one.id() != package.id())) {
            for (id, resource) in
                package.all_entries().into_iter().filter_map(|(id, one)| Some((id, one.resource.clone()?)))
            {
                self.scene.library_mut().insert_resource(&format!("{}:{id}", package.id()), resource);
            }
        }
        let ids_found = |package: &&Package| {
            resource_ids(graph).filter(|&id| package.entries().iter().any(|entry| entry.id == id)).count()
        };
        // Of equals the last wins.
        self.packages.iter().copied().chain(surrounding).max_by_key(ids_found).map_or("", Package::id)
    }

    fn store(&mut self, resource: &Resource, package: &str) -> Value {
        self.loose += 1;
        let id = format!("{package}:(loose file {})", self.loose);
        Value::Resource(self.scene.library_mut().insert_resource(&id, resource.clone()))
    }

    /// Records a refusal. A fault without a place gets that of `content`.
    fn report(&mut self, outcome: Result<(), SceneError>, content: Option<&Content>) {
        let faults = match outcome {
            Ok(()) => return,
            Err(SceneError::Content(faults)) => faults,
            Err(other) => Diagnostic::error(Code::WRONG_KIND, other.to_string()).into(),
        };
        self.diagnostics.extend(faults.into_iter().map(|fault| {
            let place = fault.location().or(content.map(|content| &content.location)).cloned();
            fault.at(place)
        }));
    }
}
