//! What a node can have to do with a model.

use std::sync::Arc;

use glam::Vec3;
use kulisse_resource::{Handle, Model};

use super::Slots;

/// A model at a node, and what it plays by itself. [`Scene::model_mut`](crate::Scene::model_mut) can do more.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelInstance {
    /// The model.
    pub model: Handle<Model>,
    /// Sizes it. The node's children do not inherit that.
    pub scale: Vec3,
    /// Where it finds the state that replaces its own materials.
    pub slots: Option<Slots>,
    /// What it plays, by name or index.
    pub clip: Option<Arc<str>>,
    /// Another model to take the clip from.
    pub clip_source: Option<Handle<Model>>,
    /// Loops the clip, or else the first. Without this the clip follows the current timeline of unit 0.
    pub autoplay: bool,
    /// Seconds of the clip for each second.
    pub speed: f32,
    /// Seconds added to the clip's time.
    pub time_offset: f32,
    /// Beyond this distance from the camera, and each doubling of it, its level of detail is one coarser. 0 is never.
    pub lod_distance: f32,
    /// The joint whose travel along the ground moves the node, and not the pose.
    pub root_motion: Option<Arc<str>>,
    /// Its joints follow those of the same names in the model that it lies in, as clothes do.
    pub shares_skeleton: bool,
    /// See [`Drawable::casts_shadows`](super::Drawable::casts_shadows).
    pub casts_shadows: bool,
    /// Whether its own lights cast shadows.
    pub lights_cast_shadows: bool,
    /// The [mask](super::definition::Light::mask) of its own lights.
    pub light_mask: u32,
}

impl ModelInstance {
    /// The model at rest, in its own materials.
    pub fn new(model: Handle<Model>) -> Self {
        Self {
            model,
            scale: Vec3::ONE,
            slots: None,
            clip: None,
            clip_source: None,
            autoplay: false,
            speed: 1.0,
            time_offset: 0.0,
            lod_distance: 0.0,
            root_motion: None,
            shares_skeleton: false,
            casts_shadows: true,
            lights_cast_shadows: false,
            light_mask: 1,
        }
    }
}

/// All that one node has stated about models.
#[derive(Debug, Default)]
pub(crate) struct Casting {
    pub(crate) model: Option<ModelInstance>,
    /// The joint that it follows, of the model that it lies in.
    pub(crate) joint: Option<Arc<str>>,
    /// An event in that model, and the clip that it is confined to.
    pub(crate) event: Option<(Option<Arc<str>>, kulisse_animation::ClipEvent)>,
}

impl Casting {
    /// Whether it needs a model above it.
    pub(crate) fn is_dependent(&self) -> bool {
        self.joint.is_some() || self.event.is_some() || self.model.as_ref().is_some_and(|model| model.shares_skeleton)
    }
}
