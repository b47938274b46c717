//! Choosing what a model or a timeline plays.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{ComboBox, Ui};
use kulisse_animation::{Animation, Layer, SkeletalClip};
use kulisse_graph::node::{Definition, definition};
use kulisse_graph::{NodeId, Scene, Value};

use crate::viewer::tools::{lineage, title};

/// What a model plays in place of its own clips.
struct Choice {
    /// Both are kept, since a reload may reorder clips and two may have the same name.
    index: usize,
    name: String,
    /// A part of that clip, in seconds.
    range: Option<[f32; 2]>,
    /// What the model played before.
    own: Vec<Layer>,
}

#[derive(Default)]
pub(in crate::viewer::tools) struct Clips {
    /// The node whose clips are offered.
    subject: Option<NodeId>,
    has_searched: bool,
    choices: HashMap<NodeId, Choice>,
}

impl Clips {
    /// The nearest node with clips at or above the selection; else the last such, or the scene's first.
    pub(super) fn subject(&mut self, scene: &Scene, selected: Option<NodeId>) -> Option<NodeId> {
        let has_clips = |&node: &NodeId| {
            scene.model(node).is_ok_and(|model| !model.rig().clips().is_empty()) || animation_of(scene, node).is_some()
        };
        let near = selected.and_then(|node| lineage(scene, node).find(has_clips));
        self.subject = near.or(self.subject.filter(has_clips));
        if !std::mem::replace(&mut self.has_searched, true) && self.subject.is_none() {
            self.subject = scene.subtree(scene.root()).ok()?.find(has_clips);
        }
        self.subject
    }

    /// The list of a node's clips.
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, node: NodeId) {
        let (names, current) = match animation_of(scene, node) {
            Some((timeline, animation)) => {
                let names: Vec<_> = animation.clips().iter().map(|clip| clip.name().unwrap_or_default()).collect();
                let named = names.iter().position(|&name| Some(name) == timeline.clip_name.as_deref());
                (labels(names), named.unwrap_or(timeline.clip_index as usize))
            }
            None => {
                let Some((current, _)) = self.source(scene, node) else { return };
                let clips = scene.model(node).map(|model| labels(model.rig().clips().iter().map(|clip| clip.name())));
                (clips.unwrap_or_default(), current)
            }
        };
        let list = ComboBox::from_id_salt("clip").width(ui.available_width()).height(320.0).truncate();
        let shown = list.selected_text(names.get(current).map_or("", String::as_str)).show_ui(ui, |ui| {
            if self.choices.contains_key(&node) && ui.selectable_label(false, "As loaded").clicked() {
                self.release(scene, node);
                scene.seek(0.0);
            }
            for (index, name) in names.iter().enumerate() {
                if ui.selectable_label(index == current, name).clicked() {
                    self.play(scene, node, index, None);
                    scene.seek(0.0);
                }
            }
        });
        shown.response.on_hover_text(format!("The clip of {}", title(scene, node)));
    }

    /// The clip that was chosen for a model; else the one of its own that it plays, or its first.
    pub(super) fn source(&self, scene: &Scene, node: NodeId) -> Option<(usize, Arc<SkeletalClip>)> {
        let model = scene.model(node).ok()?;
        let clips = model.rig().clips();
        let playing = || model.playbacks().find_map(|it| clips.iter().position(|clip| Arc::ptr_eq(clip, it.clip())));
        let index = self.choices.get(&node).map(|choice| choice.index).or_else(playing).unwrap_or(0);
        Some((index, clips.get(index)?.clone()))
    }

    /// The seconds of its source that a model has been chosen to play.
    pub(super) fn chosen_span(&self, scene: &Scene, node: NodeId) -> Option<[f32; 2]> {
        self.choices.get(&node)?.range.or_else(|| Some([0.0, self.source(scene, node)?.1.duration()]))
    }

    /// Has a model loop one clip, or a range of it, and nothing else. A timeline only changes its clip.
    pub(super) fn play(&mut self, scene: &mut Scene, node: NodeId, index: usize, range: Option<[f32; 2]>) {
        let time = scene.time();
        let Ok(mut model) = scene.model_mut(node) else {
            // The two are the attributes of `Timeline`. A type of another name that lacks them keeps its clip.
            _ = scene.set_attribute(node, "clipName", Value::Unset);
            _ = scene.set_attribute(node, "clipIndex", Value::Int(index as i64));
            return;
        };
        let rig = model.rig().clone();
        let Some(whole) = rig.clips().get(index) else { return };
        let own = self.choices.remove(&node).map_or_else(|| model.layers_mut().to_vec(), |earlier| earlier.own);
        self.choices.insert(node, Choice { index, name: whole.name().to_owned(), range, own });

        let clip = range.map_or_else(|| whole.clone(), |[start, end]| Arc::new(whole.cut(whole.name(), start, end)));
        model.layers_mut().iter_mut().for_each(Layer::stop);
        model.play(&clip).into_iter().for_each(|playback| _ = playback.seek(time));
    }

    /// Makes the choices again, for the models that are still there and still have those clips.
    pub(in crate::viewer::tools) fn recover(&mut self, scene: &mut Scene) {
        self.has_searched = false;
        for node in Vec::from_iter(self.choices.keys().copied()) {
            let Choice { index, ref name, range, .. } = self.choices[&node];
            let found = scene.model_mut(node).ok().and_then(|model| {
                let (clips, is_it) = (model.rig().clips(), |clip: &Arc<SkeletalClip>| clip.name() == name);
                clips.get(index).filter(|clip| is_it(clip)).map(|_| index).or_else(|| clips.iter().position(is_it))
            });
            match found {
                Some(index) => self.play(scene, node, index, range),
                None => self.release(scene, node),
            }
        }
    }

    /// Gives a model back what it played by itself.
    fn release(&mut self, scene: &mut Scene, node: NodeId) {
        let Some((choice, mut model)) = self.choices.remove(&node).zip(scene.model_mut(node).ok()) else { return };
        let rig = model.rig().clone();
        for (layer, own) in model.layers_mut().iter_mut().zip(choice.own) {
            layer.stop();
            for old in own.playbacks() {
                // A reload may have replaced the clips.
                let same = rig.clips().iter().find(|clip| Arc::ptr_eq(clip, old.clip()));
                let clip = same.or_else(|| rig.clip(old.clip().name()).ok()).unwrap_or(old.clip());
                if let Ok(new) = layer.blend(clip, old.weight()) {
                    (new.speed, new.looping) = (old.speed, old.looping);
                }
            }
        }
    }
}

/// A timeline's settings and the animation that it takes its range from, if that has clips to choose among.
fn animation_of(scene: &Scene, node: NodeId) -> Option<(&definition::Timeline, &Animation)> {
    scene.definitions(node).iter().find_map(|definition| {
        let Definition::Timeline(timeline) = definition else { return None };
        Some((timeline, scene.library().get(timeline.animation?).filter(|animation| animation.clips().len() > 1)?))
    })
}

fn labels<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let label = |(index, name): (usize, &str)| if name.is_empty() { format!("Clip {index}") } else { name.to_owned() };
    names.into_iter().enumerate().map(label).collect()
}
