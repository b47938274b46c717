//! Makes one scene of what was read, and goes on after a fault so that one run finds them all.

use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneError, SceneOptions, Value};
use kulisse_resource::{Bounds, Code, Diagnostic, Diagnostics, Image, Materials, Model, Resource, Sound};

use super::content::Content;
use super::inventory::Item;
use super::staging::{Player, Staging};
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
    assemble_staged(&contents, options, false).map(|(loaded, ..)| loaded)
}

/// Also gives what was added to the content, and the warnings that making nodes has given.
///
/// A scene that `may_change` keeps the place for a camera even if it needs none now.
pub(crate) fn assemble_staged(
    contents: &[&Content],
    options: SceneOptions,
    may_change: bool,
) -> Result<(Loaded, Staging, Diagnostics), Diagnostics> {
    let items = Item::list(contents.iter().copied());
    let mut assembly = Assembly::new(contents, &items, options.clone());
    let outcome = assembly.fill(options, may_change);
    assembly.report(outcome, None);

    let Assembly { mut scene, mut diagnostics, staging, framed, .. } = assembly;
    let spawn_warnings = scene.take_diagnostics();
    diagnostics.extend(spawn_warnings.iter().cloned());
    if !diagnostics.has_errors() {
        diagnostics.extend(scene.lint());
    }
    if diagnostics.has_errors() {
        return Err(diagnostics);
    }
    let (added_camera, added_studio) = (staging.added_camera(), staging.rig.and_then(|rig| rig.studio));
    Ok((Loaded { scene, warnings: diagnostics, added_camera, added_studio, framed }, staging, spawn_warnings))
}

/// A refusal as faults.
pub(crate) fn faults_of(refusal: SceneError) -> Diagnostics {
    match refusal {
        SceneError::Content(faults) => faults,
        other => Diagnostic::error(Code::WRONG_KIND, other.to_string()).into(),
    }
}

struct Assembly<'a> {
    contents: &'a [&'a Content],
    items: &'a [Item],
    scene: Scene,
    diagnostics: Diagnostics,
    previews: u16,
    staging: Staging,
    framed: Option<Bounds>,
}

impl<'a> Assembly<'a> {
    fn new(contents: &'a [&'a Content], items: &'a [Item], options: SceneOptions) -> Self {
        let (diagnostics, previews, staging, framed) = Default::default();
        Self { contents, items, scene: Scene::with_options(options), diagnostics, previews, staging, framed }
    }

    fn fill(&mut self, options: SceneOptions, may_change: bool) -> Result<(), SceneError> {
        // An image brings a camera of its own, which must not count as the scene's.
        let (images, others): (Vec<_>, Vec<_>) =
            (0..self.contents.len()).partition(|&place| self.contents[place].get::<Image>().is_some());

        // State only reaches later nodes, so the camera's place is kept before it is known to be needed.
        let frame = *self.staging.frame.insert(self.scene.spawn(self.scene.root(), &NodeBuilder::new("Node"))?);
        self.add_all(&others);
        if self.scene.camera().is_none() {
            let bounds = framing::animated_bounds(&mut self.scene, || {
                let mut rehearsal = Assembly::new(self.contents, self.items, options);
                rehearsal.add_all(&others);
                rehearsal.scene
            });
            self.framed = bounds;
            self.staging.rig = Some(framing::add_camera_and_light(&mut self.scene, frame, bounds)?);
        } else if !may_change {
            self.scene.remove(frame)?;
        }
        self.staging.rig.iter_mut().try_for_each(|rig| rig.suit_content(&mut self.scene))?;
        self.add_all(&images);
        Ok(())
    }

    fn add_all(&mut self, places: &[usize]) {
        for &place in places {
            self.diagnostics.extend(self.contents[place].diagnostics.iter().cloned());
            let outcome = self.add(place);
            self.report(outcome, Some(self.contents[place]));
        }
    }

    fn add(&mut self, place: usize) -> Result<(), SceneError> {
        let (content, item, scene) = (self.contents[place], &self.items[place], &mut self.scene);
        let Some(resource) = content.resource() else { return Ok(()) };
        let mut store = |(id, resource): (String, Resource)| scene.library_mut().insert_resource(&id, resource);
        item.surrounding_resources().for_each(|entry| _ = store(entry));
        let stored = item.loose.clone().map(store).map_or(Value::Unset, Value::Resource);

        if let Some(package) = &item.package {
            scene.add_package(package)?;
            let Some(name) = content.camera.as_ref().filter(|_| item.loose.is_none()) else { return Ok(()) };
            let misfit =
                || Diagnostic::error(Code::MISSING_NODE, format!("there is no level to have a camera `{name}`"));
            LevelCameras::of(scene).ok_or_else(misfit)?.choose(scene, name)?;
        } else if let Some(model) = resource.get::<Model>() {
            if let Some((rig, carrier)) = players::show_model(scene, model, stored, content)? {
                self.staging.rig = Some(rig);
                self.staging.players.push((place, Player::ModelCamera([rig.camera, carrier])));
            }
        } else if let Some(script) = resource.get::<Materials>() {
            let to_its_left = self.previews;
            self.previews = to_its_left.wrapping_add(1);
            preview::show_material(scene, script, stored, content.material.as_deref(), to_its_left)?;
        } else if let Some(image) = resource.get::<Image>() {
            self.staging.players.push((place, Player::Image(players::show_image(scene, image, stored)?)));
        } else if let Some(sound) = resource.get::<Sound>() {
            self.staging.players.push((place, Player::Sound(players::play_sound(scene, sound, stored)?)));
        } else {
            let message = format!("a file of type {} cannot be played by itself", resource.kind());
            let help = "name a package, a graph, a level, a model, a material script, an image or a sound".to_owned();
            return Err(Diagnostic::error(Code::WRONG_KIND, message).with_help(help).into());
        }
        Ok(())
    }

    /// Records a refusal. A fault without a place gets that of `content`.
    fn report(&mut self, outcome: Result<(), SceneError>, content: Option<&Content>) {
        self.diagnostics.extend(outcome.err().into_iter().flat_map(faults_of).map(|fault| {
            let place = fault.location().or(content.map(|content| &content.location)).cloned();
            fault.at(place)
        }));
    }
}
