//! The parts of the viewer that look into a scene: its cameras, the tree, the inspector, playback and overlays.
//!
//! A frame is [`Tools::advance`], the panels in any order, and [`Tools::picture`] last.

mod camera;
mod icons;
mod inspector;
mod overlays;
mod playback;
mod selection;
#[cfg(test)]
mod tests;
mod tree;

use egui::{Event, Key, Pos2, Rect, Response, Ui};
use kulisse_graph::{NodeId, Scene};
use kulisse_resource::audio::AudioOutput;
use kulisse_resource::glam::Vec2;

use self::selection::Selection;
use crate::Error;

/// Who decides where the camera is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CameraMode {
    /// The content does.
    Scene,
    /// The mouse turns it about a point.
    Orbit,
    /// The mouse turns it where it stands, and keys move it.
    Fly,
}

/// What the toolbar decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ToolSettings {
    pub(super) camera: CameraMode,
    /// A factor on the speed of flying.
    pub(super) move_speed: f32,
    /// A factor on how far a drag turns the camera.
    pub(super) turn_speed: f32,
    pub(super) wireframe: bool,
    pub(super) bounds: bool,
    pub(super) skeleton: bool,
}

/// All that the viewer remembers about one scene.
#[derive(Default)]
pub(super) struct Tools {
    selection: Selection,
    tree: tree::Tree,
    inspector: inspector::Inspector,
    camera: camera::FreeCamera,
    playback: playback::Playback,
}

impl Tools {
    /// Lets `seconds` of real time pass: updates the scene and plays its sound, as far as the transport says so.
    pub(super) fn advance(
        &mut self,
        scene: &mut Scene,
        seconds: f64,
        audio: &mut dyn AudioOutput,
    ) -> Result<(), Error> {
        Ok(self.playback.clock.advance(scene, seconds, audio)?)
    }

    /// Whether [`Self::advance`] has nothing left to do.
    pub(super) fn is_idle(&self, scene: &Scene) -> bool {
        self.playback.clock.is_idle(scene)
    }

    /// Finds its way in a scene that has been edited from outside.
    pub(super) fn reloaded(&mut self, scene: &mut Scene) {
        self.selection.recover(scene);
        self.camera.recover(scene);
        self.playback.clips.recover(scene);
    }

    /// The tree of nodes, with its filter.
    pub(super) fn tree(&mut self, ui: &mut Ui, scene: &mut Scene) {
        self.tree.show(ui, scene, &mut self.selection);
    }

    /// The attributes of the selected node.
    pub(super) fn inspector(&mut self, ui: &mut Ui, scene: &mut Scene) {
        self.inspector.show(ui, scene, &mut self.selection);
    }

    /// The bar for playing and scrubbing, and the clip ranges that fold out of it.
    pub(super) fn transport(&mut self, ui: &mut Ui, scene: &mut Scene) {
        self.playback.show(ui, scene, self.selection.get(scene));
    }

    /// Steers the camera, selects and paints the overlays. `response` is the area that the scene is drawn on.
    ///
    /// Steering the scene's own camera changes the mode in `settings`.
    pub(super) fn picture(&mut self, ui: &Ui, response: &Response, scene: &mut Scene, settings: &mut ToolSettings) {
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let pixel = pixel_at(pointer, response.rect, scene);
            self.selection.set(scene, scene.pick(pixel).map(|hit| hit.node).or_else(|| scene.button_at(pixel)));
        }
        if self.selection.take_wish_to_frame() || presses(ui).contains(&Key::F) {
            self.camera.frame(scene, self.selection.get(scene), settings);
        }
        self.camera.steer(response, scene, settings);
        presses(ui).into_iter().for_each(|key| self.playback.follow_key(key, scene));
        overlays::paint(&ui.painter_at(response.rect), response.rect, scene, settings, self.selection.get(scene));
    }
}

/// The place in the scene's viewport of a point of the window.
fn pixel_at(point: Pos2, picture: Rect, scene: &Scene) -> Vec2 {
    let share = (point - picture.min) / picture.size();
    Vec2::new(share.x, share.y) * scene.viewport().as_vec2()
}

/// Whether keys are shortcuts just now: no widget has the focus, and neither Ctrl nor Alt is held.
fn takes_keys(context: &egui::Context) -> bool {
    !context.egui_wants_keyboard_input() && context.input(|input| !input.modifiers.command && !input.modifiers.alt)
}

/// The shortcuts of this frame, in order. A slow frame may have several of one key.
fn presses(ui: &Ui) -> Vec<Key> {
    let key = |event: &Event| if let &Event::Key { key, pressed: true, .. } = event { Some(key) } else { None };
    if takes_keys(ui.ctx()) { ui.input(|input| input.events.iter().filter_map(key).collect()) } else { Vec::new() }
}

/// What a node is called in lists: its path, or else its id or its tag.
fn title(scene: &Scene, node: NodeId) -> String {
    let tag = || format!("<{}>", scene.node_type(node).map_or("removed", |node_type| node_type.tag()));
    scene.path_of(node).or_else(|| scene.id_of(node).map(str::to_owned)).unwrap_or_else(tag)
}

/// A node, its parent, and so on.
fn lineage(scene: &Scene, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |&node| scene.parent(node).ok().flatten())
}
