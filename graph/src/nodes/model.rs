//! Models, and what hangs on their joints and clips.

use std::sync::Arc;

use kulisse_resource::{Code, Diagnostic, Handle, Library};

use crate::field;
use crate::node::{Declaration, Effects, ModelInstance, Node};

/// A model in its own materials. `Scene::model_mut` plays and changes it.
pub struct Model {
    model: Option<Handle<kulisse_resource::Model>>,
    clip: Option<Arc<str>>,
    clip_source: Option<Handle<kulisse_resource::Model>>,
    autoplay: bool,
    speed: f32,
    time_offset: f32,
    lod_distance: f32,
    root_motion: Option<Arc<str>>,
    shares_skeleton: bool,
    casts_shadows: Option<bool>,
    light_mask: u32,
}

impl Default for Model {
    fn default() -> Self {
        let (model, clip, clip_source, autoplay, time_offset, lod_distance, root_motion, shares_skeleton) =
            Default::default();
        Self {
            model,
            clip,
            clip_source,
            autoplay,
            speed: 1.0,
            time_offset,
            lod_distance,
            root_motion,
            shares_skeleton,
            casts_shadows: None,
            light_mask: 1,
        }
    }
}

impl Node for Model {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.scale();
        node.attribute("modelResourceId", field!(model), "The model.").required();
        node.attribute("clip", field!(clip), "What it plays, by name or index. It follows the current timeline.");
        node.attribute(
            "clipResourceId",
            field!(clip_source),
            "Another model to take the clip from, by the names of joints.",
        );
        node.attribute("autoplay", field!(autoplay), "Loops the clip, or else the first, without a timeline.");
        node.attribute("timeScale", field!(speed), "The speed of the clip.");
        node.attribute("timeOffset", field!(time_offset), "Seconds added to the clip's time.");
        node.attribute(
            "lodDistance",
            field!(lod_distance),
            "From here on, and at each doubling, more small bones rest; 0 is never.",
        );
        node.attribute(
            "rootMotionJoint",
            field!(root_motion),
            "The joint whose travel along the ground moves the node.",
        );
        node.attribute(
            "sharesSkeleton",
            field!(shares_skeleton),
            "Its joints follow those of the model around it, as clothes do.",
        );
        node.attribute(
            "castShadows",
            field!(casts_shadows),
            "By default its parts cast shadows; with `yes` its lights do too, with `no` neither.",
        );
        node.attribute("lightMask", field!(light_mask), "Cameras that share a bit see its lights.").bit_mask();
    }

    fn resolve(&self, effects: &mut Effects) {
        let Some(mut instance) = self.model.map(ModelInstance::new) else { return };
        (instance.clip, instance.clip_source, instance.autoplay) = (self.clip.clone(), self.clip_source, self.autoplay);
        (instance.speed, instance.time_offset, instance.lod_distance) =
            (self.speed, self.time_offset, self.lod_distance);
        (instance.root_motion, instance.shares_skeleton) = (self.root_motion.clone(), self.shares_skeleton);
        (instance.casts_shadows, instance.lights_cast_shadows) =
            (self.casts_shadows != Some(false), self.casts_shadows == Some(true));
        instance.light_mask = self.light_mask;
        effects.show_model(instance);
    }

    fn check(&self, library: &Library) -> Option<Diagnostic> {
        let unknown = library.get(self.clip_source.or(self.model)?)?.rig.clip(self.clip.as_deref()?).err()?;
        Some(Diagnostic::error(Code::MISSING_CLIP, unknown.to_string()))
    }
}

/// Inside a model: it and its children follow a joint.
#[derive(Default)]
#[non_exhaustive]
pub struct Attachment {
    /// The name of the joint.
    pub joint: Option<Arc<str>>,
}

impl Node for Attachment {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.attribute("joint", field!(joint), "The node of the model that it follows.").required();
    }

    fn resolve(&self, effects: &mut Effects) {
        self.joint.iter().for_each(|joint| effects.attach_to(joint.clone()));
    }
}

#[derive(Default)]
pub(super) struct ClipEvent {
    clip: Option<Arc<str>>,
    time: f32,
    name: Option<Arc<str>>,
}

impl Node for ClipEvent {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("clip", field!(clip), "The clip that it lies in, by name or index; by default every one.");
        node.attribute("time", field!(time), "Seconds into the clip.");
        node.attribute("name", field!(name), "What the model's event is called, once for each crossing.").required();
    }

    fn resolve(&self, effects: &mut Effects) {
        if let Some(name) = &self.name {
            effects.mark_clip(self.clip.clone(), kulisse_animation::ClipEvent::new(self.time, name.clone()));
        }
    }
}
