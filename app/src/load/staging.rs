//! The nodes that assembling adds to the content, and how they follow a change of it.

use kulisse_graph::node::Definition;
use kulisse_graph::{Changes, NodeId, Scene, SceneError};
use kulisse_resource::{Bounds, Code, Diagnostic, Image, Model, Package, Sound};

use super::lighting::Rig;
use super::{Content, framing, players};
use crate::game::LevelCameras;

#[derive(Default)]
pub(crate) struct Staging {
    /// The first child of the root, which holds the camera for content that has none.
    pub(super) frame: Option<NodeId>,
    pub(super) rig: Option<Rig>,
    /// Each with the place of its content.
    pub(super) players: Vec<(usize, Player)>,
}

/// The nodes that are made to fit a loose file.
pub(super) enum Player {
    /// With the node that carries it.
    ModelCamera([NodeId; 2]),
    Image(players::Picture),
    /// Its timeline.
    Sound(NodeId),
}

impl Staging {
    pub(crate) fn added_camera(&self) -> Option<NodeId> {
        self.rig.map(|rig| rig.camera)
    }

    /// Why `new` cannot take the place of `old`, as far as the scene would not find that.
    pub(crate) fn objection(old: &Content, new: &Content) -> Option<Diagnostic> {
        let [before, now] = [old.resource()?.kind(), new.resource()?.kind()];
        let fault = if before == now {
            players::find_camera(new.get::<Model>()?, new.camera.as_deref()?).err()?
        } else {
            let message = format!("the file was of type {before}, and is now of type {now}");
            Diagnostic::error(Code::WRONG_KIND, message).with_help("open it anew".to_owned())
        };
        Some(fault.at(new.location.clone()))
    }

    /// Takes in a revision, and adds the camera and the studio to its `changes` if it makes those.
    pub(crate) fn follow(
        &mut self,
        scene: &mut Scene,
        contents: &[&Content],
        changes: &mut Changes,
    ) -> Result<(), SceneError> {
        let is_restructured = !changes.created.is_empty() || changes.removed > 0;
        let is_rewritten = is_restructured || !changes.changed.is_empty();
        let has_new_model = changes.resources.iter().any(|id| scene.library().find::<Model>(id).is_ok());
        self.refit_players(scene, contents, has_new_model)?;
        if is_rewritten {
            self.reconsider_camera(scene, changes)?;
        }
        if let Some(rig) = self.rig.as_mut().filter(|rig| (is_rewritten || has_new_model) && scene.contains(rig.camera))
        {
            let studio = rig.studio;
            rig.suit_content(scene)?;
            changes.created.extend(rig.studio.filter(|_| rig.studio != studio));
        }
        let mut of_levels =
            contents.iter().filter(|it| it.get::<Package>().is_some()).filter_map(|it| it.camera.as_ref());
        match of_levels.next_back().filter(|_| is_restructured).zip(LevelCameras::of(scene)) {
            Some((name, cameras)) => cameras.choose(scene, name),
            None => Ok(()),
        }
    }

    fn refit_players(
        &mut self,
        scene: &mut Scene,
        contents: &[&Content],
        has_new_model: bool,
    ) -> Result<(), SceneError> {
        // A picture is in front of those before it.
        let mut is_behind = false;
        for (place, player) in &mut self.players {
            let content = contents[*place];
            match (player, content.get::<Model>(), content.get::<Image>(), content.get::<Sound>()) {
                (Player::ModelCamera(nodes), Some(model), ..) if has_new_model && scene.contains(nodes[1]) => {
                    players::aim(scene, *nodes, model, content.camera.as_deref().unwrap_or_default())?;
                }
                (Player::Image(picture), _, Some(image), _) if scene.contains(picture.view) => {
                    is_behind |= !picture.fits(image);
                    if is_behind {
                        scene.remove(picture.view)?;
                        *picture = players::show_image(scene, image, picture.stored.clone())?;
                    }
                }
                (Player::Sound(timeline), .., Some(sound)) if scene.contains(*timeline) => {
                    players::outlast(scene, *timeline, sound)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The added camera goes when the content gets one, and comes when that loses its last.
    fn reconsider_camera(&mut self, scene: &mut Scene, changes: &mut Changes) -> Result<(), SceneError> {
        let Some(frame) = self.frame.filter(|&frame| scene.contains(frame)) else { return Ok(()) };
        let framing: Vec<_> = scene.children(frame)?.collect();
        if !framing.is_empty() && changes.created.iter().chain(&changes.changed).any(|&node| is_camera(scene, node)) {
            self.rig = None;
            framing.into_iter().try_for_each(|node| scene.remove(node))?;
        } else if self.rig.is_none() && !self.has_camera(scene) {
            let bounds = self.bounds_without_pictures(scene)?;
            let rig = self.rig.insert(framing::add_camera_and_light(scene, frame, bounds)?);
            changes.created.push(rig.camera);
        }
        Ok(())
    }

    fn pictures(&self) -> impl Iterator<Item = NodeId> {
        self.players
            .iter()
            .filter_map(|(_, it)| if let Player::Image(picture) = it { Some(picture.view) } else { None })
    }

    fn has_camera(&self, scene: &Scene) -> bool {
        let is_of_picture = |camera| self.pictures().any(|view| scene.parent(camera).ok() == Some(Some(view)));
        // That of a picture is drawn last, so it is the first only if there is no other.
        scene.camera().is_some_and(|camera| !is_of_picture(camera))
    }

    fn bounds_without_pictures(&self, scene: &mut Scene) -> Result<Option<Bounds>, SceneError> {
        let pictures: Vec<_> = self.pictures().filter(|&view| scene.contains(view)).collect();
        pictures.iter().try_for_each(|&view| scene.set_visible(view, false))?;
        let bounds = scene.bounds();
        pictures.iter().try_for_each(|&view| scene.set_visible(view, true)).map(|()| bounds)
    }
}

fn is_camera(scene: &Scene, node: NodeId) -> bool {
    scene.definitions(node).iter().any(|it| matches!(it, Definition::Camera(camera) if !camera.is_overlay))
}
