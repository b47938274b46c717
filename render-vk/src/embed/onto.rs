//! A renderer that is aimed at a caller's image.

use glam::UVec2;
use kulisse_resource::render::{
    Capabilities, Frame, FreeQueue, Identity, MeshId, Outcome, Program, ProgramId, RenderError, Renderer, Sampler,
    TargetFormat, Texture, TextureId,
};
use kulisse_resource::{Image, Mesh};

use super::Destination;
use crate::VulkanRenderer;

/// A [`Renderer`] that draws one frame into a caller's image; see [`VulkanRenderer::onto`].
///
/// It has the size of that image, and shares its identity, meshes, textures and programs with the renderer that it
/// borrows. A second frame is refused, since the image's layout and the semaphores have moved on.
#[derive(Debug)]
#[must_use = "nothing is drawn until it is given a frame"]
pub struct Onto<'a> {
    renderer: &'a mut VulkanRenderer,
    destination: Destination<'a>,
    is_spent: bool,
}

impl<'a> Onto<'a> {
    pub(super) fn new(renderer: &'a mut VulkanRenderer, destination: Destination<'a>) -> Self {
        Self { renderer, destination, is_spent: false }
    }
}

impl Renderer for Onto<'_> {
    fn identity(&self) -> Identity {
        self.renderer.identity()
    }

    fn capabilities(&self) -> &Capabilities {
        self.renderer.capabilities()
    }

    fn size(&self) -> UVec2 {
        self.destination.size
    }

    fn create_mesh(&mut self, mesh: &Mesh) -> Result<MeshId, RenderError> {
        self.renderer.create_mesh(mesh)
    }

    fn update_mesh(&mut self, id: MeshId, mesh: &Mesh) -> Result<(), RenderError> {
        self.renderer.update_mesh(id, mesh)
    }

    fn free_mesh(&mut self, id: MeshId) {
        self.renderer.free_mesh(id);
    }

    fn create_texture(&mut self, image: &Image, texture: &Texture) -> Result<TextureId, RenderError> {
        self.renderer.create_texture(image, texture)
    }

    fn update_texture(&mut self, id: TextureId, image: &Image, texture: &Texture) -> Result<(), RenderError> {
        self.renderer.update_texture(id, image, texture)
    }

    fn create_target(
        &mut self,
        size: UVec2,
        format: TargetFormat,
        sampler: &Sampler,
    ) -> Result<TextureId, RenderError> {
        self.renderer.create_target(size, format, sampler)
    }

    fn free_texture(&mut self, id: TextureId) {
        self.renderer.free_texture(id);
    }

    fn create_program(&mut self, program: &Program) -> Result<ProgramId, RenderError> {
        self.renderer.create_program(program)
    }

    fn free_program(&mut self, id: ProgramId) {
        self.renderer.free_program(id);
    }

    fn free_queue(&self) -> &FreeQueue {
        self.renderer.free_queue()
    }

    fn render(&mut self, frame: &Frame<'_>) -> Result<Outcome, RenderError> {
        if self.is_spent {
            return Err(RenderError::Invalid("a destination takes one frame"));
        }
        self.renderer.render_into(frame, Some(&self.destination)).inspect(|_| self.is_spent = true)
    }
}
