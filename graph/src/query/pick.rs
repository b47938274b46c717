//! What is seen at a pixel, found by drawing that one pixel in thought.

use glam::Vec2;
use kulisse_resource::render::{Comparison, Faces, Winding};

use super::{Hit, is_nearer};
use crate::draw::material_for;
use crate::draw::shots::{self, Shot};
use crate::{NodeId, Scene};

impl Scene {
    /// The geometry in front at a place of the target, in physical pixels from the top left, as of the last update.
    ///
    /// Views, cameras, layers, depth tests and visible faces count as they do in drawing. Textures do not, so an
    /// invisible texel can be picked. The distance is measured from the camera's near plane.
    pub fn pick(&self, pixel: Vec2) -> Option<Hit> {
        self.pick_among(pixel, |_| true)
    }

    /// [`Scene::pick`], as if only the nodes were there that `filter` accepts.
    pub fn pick_among(&self, pixel: Vec2, mut filter: impl FnMut(NodeId) -> bool) -> Option<Hit> {
        let mut all = Vec::new();
        shots::collect(&mut all, self);
        for shot in all.iter().rev().filter(|shot| shot.covers(pixel)) {
            let hit = self.pick_through(shot, pixel, &mut filter);
            if hit.is_some() || shot.is_visible && shot.settings.clear_color.is_some() {
                return hit;
            }
        }
        None
    }

    fn pick_through(&self, shot: &Shot, pixel: Vec2, filter: &mut dyn FnMut(NodeId) -> bool) -> Option<Hit> {
        let (ray, mut fragments) = (shot.ray(pixel), Vec::new());
        for (drawable, _) in self.world_boxes().filter(|&(_, bounds)| ray.meets(bounds)) {
            let Some(binding) = self.drawables.binding(drawable).filter(|it| it.camera == shot.node) else { continue };
            let Some(material) = material_for(&binding, &self.definitions, &self.library) else { continue };
            let shows = |is_front: bool| match material.state.faces {
                Faces::None => false,
                Faces::Front | Faces::Back => {
                    (is_front == (shot.settings.front_face == Winding::CounterClockwise))
                        == (material.state.faces == Faces::Front)
                }
                Faces::Both => true,
            };
            let Some(hit) = filter(self.node_of(drawable)).then(|| self.hit(drawable, &ray, shows)).flatten() else {
                continue;
            };
            let tie = self.drawables.ties[drawable as usize];
            let origin = self.drawables.node_world(drawable, &self.transforms).translation;
            let depth = material.sorts_by_depth.then(|| (shot.nearness(origin.into()), tie.depth_order));
            let layer = material.layer_offset.saturating_add(binding.layer.into());
            fragments.push(((layer, depth, material.sort_order, tie.label, tie.part), material.state, hit));
        }
        fragments.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));

        let (mut depth, mut seen) = (f32::INFINITY, None);
        for (_, state, hit) in fragments {
            let (is_before, is_behind) = (is_nearer(hit.distance, depth), is_nearer(depth, hit.distance));
            let passes = match state.depth_test {
                Comparison::Never => false,
                Comparison::Less => is_before,
                Comparison::LessOrEqual => !is_behind,
                Comparison::Equal => !is_before && !is_behind,
                Comparison::NotEqual => is_before || is_behind,
                Comparison::GreaterOrEqual => !is_before,
                Comparison::Greater => is_behind,
                Comparison::Always => true,
            };
            depth = if passes && state.depth_write { hit.distance } else { depth };
            seen = if passes && state.color_write.contains(&true) { Some(hit) } else { seen };
        }
        seen
    }
}
