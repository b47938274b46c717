//! Which environment lights each camera, and which cameras show its sky.

use foldhash::HashMap;
use kulisse_resource::Library;
use kulisse_resource::render::{self, RenderError, Renderer, TextureId};

use super::shots::{Ground, Shot};
use super::uploads::Uploads;
use crate::NodeId;
use crate::tables::{Definitions, Is, Tree};

/// The textures of the environments that have images. [`Uploads`] owns them.
#[derive(Default)]
pub(super) struct Environments(HashMap<NodeId, TextureId>);

impl Environments {
    /// Takes the hidden ones too, so that switching to one does not wait for its prefiltering.
    pub(super) fn upload(
        &mut self,
        definitions: &Definitions,
        library: &Library,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<(), RenderError> {
        self.0.clear();
        for (node, environment) in definitions.environments() {
            let texture = environment.texture();
            self.0.extend(uploads.texture(&texture, texture.sampling, library, renderer)?.map(|id| (node, id)));
        }
        Ok(())
    }

    /// `shots` are in drawing order.
    pub(super) fn assign(&self, shots: &mut [Shot], definitions: &Definitions, tree: &Tree) {
        let place = |node: NodeId| tree.occurrences_that(node.home, Is::VISIBLE).map(|it| it.label).max();
        let visible = definitions.environments().filter_map(|(node, _)| Some((place(node)?, node)));
        let last = visible.max_by_key(|&(label, _)| label).map(|(_, node)| node);
        for index in 0..shots.len() {
            let (earlier, [shot, ..]) = shots.split_at_mut(index) else { break };
            let own = shot.settings.environment.filter(|&node| definitions.environment(node).is_some());
            let Some(mut light) = own.or(last).and_then(|node| self.light(node, definitions)) else { continue };
            let is_first = || shot.order.0 != Ground::Overlay && !earlier.iter().any(|other| covers(other, shot));
            light.sky = light
                .sky
                .filter(|_| shot.is_visible && (own.is_some() || shot.settings.clear_color.is_some() || is_first()));
            shot.lighting.environment = Some(light);
        }
    }

    fn light(&self, node: NodeId, definitions: &Definitions) -> Option<render::Environment> {
        let mut light = definitions.environment(node)?.light;
        light.texture = self.0.get(&node).copied();
        Some(light)
    }
}

/// Whether a sky in `later` would hide something that `earlier` has drawn.
fn covers(earlier: &Shot, later: &Shot) -> bool {
    let are_apart = earlier.scissor.zip(later.scissor).is_some_and(|(one, other)| {
        one.origin.max(other.origin).cmpge((one.origin + one.size).min(other.origin + other.size)).any()
    });
    earlier.is_visible && earlier.frame_buffer == later.frame_buffer && !are_apart
}
