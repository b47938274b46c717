//! The renderer that a scene sees: a part of another's target.

use kulisse_resource::glam::UVec2;
use kulisse_resource::render::{
    Capabilities, Frame, FreeQueue, Identity, MeshId, Outcome, Program, ProgramId, Rect, RenderError, Renderer,
    Sampler, TargetFormat, Texture, TextureId,
};
use kulisse_resource::{Image, Mesh};

use super::Layout;
use super::composition::Composition;
use super::uploads::Uploads;

pub(super) struct Inset<'a> {
    pub(super) renderer: &'a mut dyn Renderer,
    pub(super) area: Rect,
    pub(super) layout: &'a Layout,
    pub(super) uploads: &'a mut Uploads,
    pub(super) composition: &'a mut Composition,
}

impl Renderer for Inset<'_> {
    /// The scene's programs must come through here, so it must not take this for the renderer itself.
    fn identity(&self) -> Identity {
        self.uploads.identity
    }

    fn capabilities(&self) -> &Capabilities {
        self.renderer.capabilities()
    }

    fn size(&self) -> UVec2 {
        self.area.size
    }

    fn create_mesh(&mut self, mesh: &Mesh) -> Result<MeshId, RenderError> {
        self.renderer.create_mesh(mesh)
    }

    fn update_mesh(&mut self, id: MeshId, mesh: &Mesh) -> Result<(), RenderError> {
        self.composition.has_replacements = true;
        self.renderer.update_mesh(id, mesh)
    }

    fn free_mesh(&mut self, id: MeshId) {
        self.renderer.free_mesh(id);
    }

    fn create_texture(&mut self, image: &Image, texture: &Texture) -> Result<TextureId, RenderError> {
        self.renderer.create_texture(image, texture)
    }

    fn update_texture(&mut self, id: TextureId, image: &Image, texture: &Texture) -> Result<(), RenderError> {
        self.composition.has_replacements = true;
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
        let id = self.renderer.create_program(program)?;
        if matches!(program, Program::Shader(shader) if shader.takes_pixel_position()) {
            self.uploads.placed_programs.insert(id);
        }
        Ok(id)
    }

    fn free_program(&mut self, id: ProgramId) {
        self.uploads.placed_programs.remove(&id);
        self.renderer.free_program(id);
    }

    fn free_queue(&self) -> &FreeQueue {
        self.renderer.free_queue()
    }

    fn render(&mut self, frame: &Frame<'_>) -> Result<Outcome, RenderError> {
        self.composition.render(frame, self.area, self.layout, self.uploads, self.renderer)
    }
}
