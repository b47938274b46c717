//! The options that put a scene into an environment.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::failure::{Failure, Result};
use crate::graph::node::Definition;
use crate::graph::{NodeBuilder, NodeId, SceneError, Value};
use crate::resource::{Image, Resource};
use crate::{Content, Scene};

/// What the library calls the image.
pub(super) const ENVIRONMENT: &str = ":(environment)";

#[derive(Args, Clone)]
pub(super) struct Surroundings {
    /// Light metallic-roughness surfaces with this panorama or cube map, such as an .hdr
    #[arg(long, value_name = "FILE")]
    pub(super) environment: Option<PathBuf>,
    /// Show the environment behind the content
    #[arg(long)]
    sky: bool,
}

impl Surroundings {
    /// Reads the image, if there is one, and prints its faults.
    pub(super) fn read(&self, read: impl FnOnce(&Path) -> Content) -> Result<Option<Content>> {
        let read = |path: &PathBuf| {
            let content = read(path);
            let resource = super::accept(&content)?;
            if resource.get::<Image>().is_none() {
                let (path, kind) = (path.display(), resource.kind());
                return Err(Failure::Fault(format!("--environment takes an image, and `{path}` is of type {kind}")));
            }
            Ok(content)
        };
        self.environment.as_ref().map(read).transpose()
    }

    pub(super) fn add_to(&self, scene: &mut Scene, image: Option<&Content>, studio: Option<NodeId>) -> Result {
        let image = image.and_then(Content::resource).cloned();
        let removed = studio.filter(|_| image.is_some()).map_or(Ok(()), |studio| scene.remove(studio));
        removed.and_then(|()| self.change(scene, image)).map_err(|error| Failure::Fault(error.to_string()))
    }

    /// For the environments that a reload has brought.
    pub(super) fn add_again(&self, scene: &mut Scene) -> std::result::Result<(), SceneError> {
        if self.sky && self.environment.is_none() { show_skies(scene).map(drop) } else { Ok(()) }
    }

    fn change(&self, scene: &mut Scene, image: Option<Resource>) -> std::result::Result<(), SceneError> {
        let mut node = NodeBuilder::new("Environment").with("sky", self.sky);
        if let Some(image) = image {
            node =
                node.with("imageResourceId", Value::Resource(scene.library_mut().insert_resource(ENVIRONMENT, image)));
        } else if !self.sky || show_skies(scene)? {
            return Ok(());
        }
        // Being the last, it wins over those of the content.
        scene.spawn(scene.root(), &node).map(drop)
    }
}

/// Says whether the scene has any environment.
fn show_skies(scene: &mut Scene) -> std::result::Result<bool, SceneError> {
    let is_one = |node: &NodeId| scene.definitions(*node).iter().any(|it| matches!(it, Definition::Environment(_)));
    let environments: Vec<_> = scene.subtree(scene.root())?.filter(is_one).collect();
    environments.iter().try_for_each(|&node| scene.set_attribute(node, "sky", true))?;
    Ok(!environments.is_empty())
}
