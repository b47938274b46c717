//! The options that change how the content looks.

use clap::Args;

use super::values;
use crate::Scene;
use crate::cli::terminal;
use crate::graph::node::{Definition, definition};
use crate::graph::{NodeId, SceneError};
use crate::resource::{Code, Diagnostic};

#[derive(Args, Clone)]
pub(super) struct Look {
    /// Multiply all light by this, in the camera that is added and in those with HDR [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = values::rate)]
    exposure: Option<f32>,
    /// Let this share of bright light spread in those cameras, from 0 to 1 [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = values::share)]
    bloom: Option<f32>,
    /// Filter the textures of models and of PbrMaterial up to N times along a slant; 1 is off
    /// [default: 16 for glTF and PbrMaterial, but 1 on a CPU device]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    anisotropy: Option<u8>,
}

impl Look {
    pub(super) fn apply(&self, scene: &mut Scene, added_camera: Option<NodeId>) -> Result<(), SceneError> {
        scene.set_anisotropy(self.anisotropy.map(f32::from));
        for (name, value) in [("exposure", self.exposure), ("bloom", self.bloom)] {
            let Some(value) = value else { continue };
            let mut cameras = cameras_that(scene, name, |camera| camera.hdr.is_some());
            cameras.extend(added_camera);
            if cameras.is_empty() {
                let warning =
                    Diagnostic::warning(Code::BAD_VALUE, format!("--{name} does nothing, as no camera has HDR"));
                terminal::show(&[warning.with_help("give the <Camera> `hdr=\"yes\"`".to_owned())]);
            }
            cameras.into_iter().try_for_each(|camera| scene.set_attribute(camera, name, value))?;
        }
        Ok(())
    }
}

/// The cameras outside overlays that have an attribute, and fit.
pub(super) fn cameras_that(scene: &Scene, attribute: &str, fit: impl Fn(&definition::Camera) -> bool) -> Vec<NodeId> {
    let fits = |it: &Definition| matches!(it, Definition::Camera(it) if !it.is_overlay && fit(it));
    let nodes = scene.subtree(scene.root()).into_iter().flatten();
    nodes.filter(|&node| scene.definitions(node).iter().any(fits) && scene.attribute(node, attribute).is_ok()).collect()
}
