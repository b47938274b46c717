//! The textures that frame buffers and shadows draw into.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use glam::UVec2;
use kulisse_resource::render::{FreeQueue, RenderError, Renderer, Sampler, Target, TargetFormat, TextureId};
use smallvec::SmallVec;

use crate::NodeId;
use crate::tables::Definitions;

type Shape = (UVec2, TargetFormat, Sampler);

#[derive(Default)]
pub(super) struct Targets {
    /// By the node of a texture, or for a depth buffer of its own by that of a frame buffer.
    textures: HashMap<NodeId, (Shape, TextureId)>,
    by_frame_buffer: HashMap<NodeId, Target>,
    /// That of all shadow maps.
    atlas: Option<(TextureId, UVec2)>,
    viewport: UVec2,
    /// Kept only for its storage.
    wanted: HashMap<NodeId, Shape>,
}

impl Targets {
    /// Whether they may have to follow the viewport.
    pub(super) fn are_outdated(&self, viewport: UVec2) -> bool {
        !self.textures.is_empty() && self.viewport != viewport
    }

    /// A texture keeps its contents for as long as it keeps its shape.
    pub(super) fn update(
        &mut self,
        definitions: &Definitions,
        viewport: UVec2,
        renderer: &mut dyn Renderer,
    ) -> Result<(), RenderError> {
        let wanted = &mut self.wanted;
        add_shapes(wanted, definitions, viewport);
        let outdated = self.textures.extract_if(|node, (shape, _)| wanted.get(node) != Some(shape));
        outdated.for_each(|(_, (_, id))| renderer.free_texture(id));
        for (node, shape @ (size, format, sampler)) in wanted.drain() {
            if let Entry::Vacant(place) = self.textures.entry(node) {
                place.insert((shape, renderer.create_target(size, format, &sampler)?));
            }
        }

        self.viewport = viewport;
        self.by_frame_buffer.clear();
        for (node, buffer) in definitions.frame_buffers() {
            let (size, mut target, mut taken) =
                (definitions.target_size(node, viewport), Target::default(), SmallVec::<[_; 8]>::new());
            let mut attach = |texture: Option<NodeId>, is_depth: bool| {
                let &((own, format, _), id) = self.textures.get(&texture?)?;
                let fits = Some(own) == size && (format == TargetFormat::Depth) == is_depth && !taken.contains(&id);
                taken.extend(fits.then_some(id));
                fits.then_some(id)
            };
            target.colors = buffer.colors.map(|texture| attach(texture, false));
            target.depth = attach(buffer.depth.or(Some(node)), true);
            self.by_frame_buffer.extend((!taken.is_empty()).then_some((node, target)));
        }
        Ok(())
    }

    /// What a texture node stands for if it is drawn into, and its size.
    pub(super) fn texture(&self, node: NodeId) -> Option<(TextureId, UVec2)> {
        self.textures.get(&node).map(|&((size, ..), id)| (id, size))
    }

    pub(super) fn of(&self, frame_buffer: NodeId) -> Option<Target> {
        self.by_frame_buffer.get(&frame_buffer).copied()
    }

    /// 0 without one.
    pub(super) fn atlas_size(&self) -> UVec2 {
        self.atlas.map_or(UVec2::ZERO, |(_, size)| size)
    }

    /// The depth texture for shadows, which is made anew if it has another size.
    pub(super) fn atlas(&mut self, size: UVec2, renderer: &mut dyn Renderer) -> Result<TextureId, RenderError> {
        if let Some((id, _)) = self.atlas.filter(|&(_, own)| own == size) {
            return Ok(id);
        }
        self.free_atlas(renderer);
        renderer
            .create_target(size, TargetFormat::Depth, &Sampler::default())
            .inspect(|&id| self.atlas = Some((id, size)))
    }

    pub(super) fn free_atlas(&mut self, renderer: &mut dyn Renderer) {
        self.atlas.take().into_iter().for_each(|(id, _)| renderer.free_texture(id));
    }

    pub(super) fn free_all(self, queue: &FreeQueue) {
        self.atlas.into_iter().for_each(|(id, _)| queue.free_texture(id));
        self.textures.into_values().for_each(|(_, id)| queue.free_texture(id));
    }
}

/// A texture that any frame buffer takes for its depth holds depth.
fn add_shapes(shapes: &mut HashMap<NodeId, Shape>, definitions: &Definitions, viewport: UVec2) {
    for (node, buffer) in definitions.frame_buffers() {
        for (node, texture) in buffer.textures().filter_map(|node| Some((node, definitions.texture(node)?))) {
            let color = if texture.has_floats { TargetFormat::Rgba16Float } else { TargetFormat::Rgba8 };
            let shape =
                shapes.entry(node).or_insert((texture.size_as_target(viewport), color, texture.sampling.sampler));
            shape.1 = if buffer.depth == Some(node) { TargetFormat::Depth } else { shape.1 };
        }
        let size = definitions.target_size(node, viewport).filter(|_| buffer.has_depth && buffer.depth.is_none());
        shapes.extend(size.map(|size| (node, (size, TargetFormat::Depth, Sampler::default()))));
    }
}
