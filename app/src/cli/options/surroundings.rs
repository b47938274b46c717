//! The options that put a scene into an environment.

use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::{Failure, Result};
use crate::graph::node::Definition;
use crate::graph::{NodeBuilder, NodeId, SceneError, Value};
use crate::resource::{Image, Resource};
use crate::{Files, Scene};

#[derive(Args)]
pub(super) struct Surroundings {
    /// Light metallic-roughness surfaces with this panorama or cube map, such as an .hdr
    #[arg(long, value_name = "FILE")]
    environment: Option<PathBuf>,
    /// Show the environment behind the content
    #[arg(long)]
    sky: bool,
}

impl Surroundings {
    pub(super) fn add_to(&self, scene: &mut Scene, files: &Files, studio: Option<NodeId>) -> Result {
        let read = |path: &PathBuf| {
            let resource = super::read_one(files, path, None)?;
            if resource.get::<Image>().is_none() {
                let (path, kind) = (path.display(), resource.kind());
                return Err(Failure::Fault(format!("--environment takes an image, and `{path}` is of type {kind}")));
            }
            Ok(resource)
        };
        let image = self.environment.as_ref().map(read).transpose()?;
        let removed = studio.filter(|_| image.is_some()).map_or(Ok(()), |studio| scene.remove(studio));
        removed.and_then(|()| self.change(scene, image)).map_err(|error| Failure::Fault(error.to_string()))
    }

    fn change(&self, scene: &mut Scene, image: Option<Resource>) -> std::result::Result<(), SceneError> {
        let mut node = NodeBuilder::new("Environment").with("sky", self.sky);
        if let Some(image) = image {
            node = node
                .with("imageResourceId", Value::Resource(scene.library_mut().insert_resource(":(environment)", image)));
        } else if !self.sky || show_skies(scene)? {
            return Ok(());
        }
        // Being the last, it wins over those of the content.
        scene.spawn(scene.root(), &node).map(drop)
    }
}

/// Says whether the scene has any environment.
fn show_skies(scene: &mut Scene) -> std::result::Result<bool, SceneError> {
    let (mut unvisited, mut has_any) = (vec![scene.root()], false);
    while let Some(node) = unvisited.pop() {
        if scene.definitions(node).iter().any(|it| matches!(it, Definition::Environment(_))) {
            scene.set_attribute(node, "sky", true)?;
            has_any = true;
        }
        unvisited.extend(scene.children(node)?);
    }
    Ok(has_any)
}
