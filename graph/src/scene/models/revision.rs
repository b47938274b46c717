//! Lets what a model was doing outlive a revision of that model, or of one that it takes clips from.

use std::sync::Arc;

use kulisse_animation::{Animator, JointId, LayerId, SkeletalClip};
use kulisse_resource::Model;

use crate::node::ModelInstance;
use crate::scene::revision::Exchange;
use crate::tables::{Figure, PartState};
use crate::{NodeId, Scene};

/// A figure as it was.
pub(in crate::scene) struct Performance {
    node: NodeId,
    instance: ModelInstance,
    animator: Animator,
    hidden: Vec<JointId>,
    watched: Vec<JointId>,
    parts: Vec<PartState>,
}

impl Scene {
    /// Those of the figures that show or play anything of the old versions.
    pub(in crate::scene) fn performances(&self, exchanges: &[Exchange]) -> Vec<Performance> {
        let models: Vec<[Arc<Model>; 2]> = exchanges.iter().filter_map(Exchange::versions).collect();
        let is_affected = |figure: &&Figure| {
            let plays_from =
                |model: &Model| figure.animator.playbacks().any(|playback| has_clip(model, playback.clip()));
            models.iter().any(|[old, _]| Arc::ptr_eq(old, &figure.model) || plays_from(old))
        };
        let performance = |figure: &Figure| Performance {
            node: figure.node,
            instance: figure.instance.clone(),
            animator: figure.animator.clone(),
            hidden: figure.hidden.clone(),
            watched: figure.watched.clone(),
            parts: figure.parts.clone(),
        };
        self.figures.rows.iter().flatten().filter(is_affected).map(performance).collect()
    }

    /// Has figures go on where they were, unless their nodes now ask for something else. Names decide what is what.
    pub(in crate::scene) fn resume(&mut self, performances: Vec<Performance>, exchanges: &[Exchange]) {
        let models: Vec<[Arc<Model>; 2]> = exchanges.iter().filter_map(Exchange::versions).collect();
        let successor = |clip: &Arc<SkeletalClip>| match models.iter().find(|[old, _]| has_clip(old, clip)) {
            Some([_, new]) => new.rig.clip(clip.name()).ok().cloned(),
            None => Some(clip.clone()),
        };
        for old in performances {
            let request = |it: &ModelInstance| (it.model, it.clip.clone(), it.clip_source, it.autoplay, it.speed);
            let is_alike = |&figure: &u32| request(&self.figures[figure].instance) == request(&old.instance);
            let Some(number) = self.figures.find(old.node).filter(is_alike) else { continue };
            let figure = &mut self.figures[number];
            let started = figure.animator.layer(LayerId::BASE).clone();
            figure.animator.take_over(&old.animator, successor);
            let is_playing = |animator: &Animator| !animator.layer(LayerId::BASE).playbacks().is_empty();
            if is_playing(&old.animator) && !is_playing(&figure.animator) {
                *figure.animator.layer_mut(LayerId::BASE) = started;
            }
            if old.parts.len() == figure.parts.len() {
                figure.parts.iter_mut().zip(&old.parts).for_each(|(part, old)| part.material = old.material);
            }
            let renamed = |joint: &JointId| {
                figure.model.skeleton().find(&old.animator.skeleton().joints().get(joint.index())?.name)
            };
            let [hidden, watched] =
                [&old.hidden, &old.watched].map(|it| it.iter().filter_map(renamed).collect::<Vec<_>>());
            if let Ok(mut model) = self.model_mut(old.node) {
                hidden.into_iter().for_each(|joint| model.set_visible(joint, false));
                model.set_needed(watched);
            }
        }
    }
}

fn has_clip(model: &Model, clip: &Arc<SkeletalClip>) -> bool {
    model.rig.clips().iter().any(|own| Arc::ptr_eq(own, clip))
}
