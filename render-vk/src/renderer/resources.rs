//! The [`Renderer`] trait: meshes, textures and programs come and go.

use glam::UVec2;
use kulisse_resource::render::{
    Capabilities, Frame, FreeQueue, Identity, MeshId, Outcome, Program, ProgramId, RenderError, Renderer, Sampler,
    TargetFormat, Texture, TextureId, TextureKind,
};
use kulisse_resource::{Image, Mesh};

use super::VulkanRenderer;
use crate::environment::{self, Decoder};
use crate::shading::Shading;
use crate::store::{GpuMesh, GpuProgram, GpuTexture, Store, TextureMaker};
use crate::{VulkanError, target};

impl Renderer for VulkanRenderer {
    fn identity(&self) -> Identity {
        self.identity
    }

    fn capabilities(&self) -> &Capabilities {
        &self.device().capabilities
    }

    fn size(&self) -> UVec2 {
        self.target.size()
    }

    fn create_mesh(&mut self, mesh: &Mesh) -> Result<MeshId, RenderError> {
        self.attempt(|this| {
            let made = this.make_mesh(mesh)?;
            let id = this.store.meshes.insert(made);
            this.name_mesh(id)
        })
    }

    fn update_mesh(&mut self, id: MeshId, mesh: &Mesh) -> Result<(), RenderError> {
        self.attempt(|this| {
            this.store.meshes.get(id)?;
            let made = this.make_mesh(mesh)?;
            this.submissions.garbage.extend(this.store.meshes.replace(id, made));
            this.name_mesh(id).map(drop)
        })
    }

    fn free_mesh(&mut self, id: MeshId) {
        self.submissions.garbage.extend(self.store.meshes.remove(id));
    }

    fn create_texture(&mut self, image: &Image, texture: &Texture) -> Result<TextureId, RenderError> {
        self.attempt(|this| {
            let made = this.make_texture(image, texture)?;
            let id = this.store.textures.insert(made);
            this.name_texture(id)
        })
    }

    fn update_texture(&mut self, id: TextureId, image: &Image, texture: &Texture) -> Result<(), RenderError> {
        self.attempt(|this| {
            this.store.textures.get(id)?;
            let made = this.make_texture(image, texture)?;
            this.submissions.garbage.extend(this.store.textures.replace(id, made));
            this.name_texture(id).map(drop)
        })
    }

    fn create_target(
        &mut self,
        size: UVec2,
        format: TargetFormat,
        sampler: &Sampler,
    ) -> Result<TextureId, RenderError> {
        if size.min_element() == 0 {
            return Err(RenderError::Invalid("a target has no area"));
        }
        target::check_size(&self.device, size)?;
        self.attempt(|this| {
            let (mut maker, store) = this.texture_maker();
            let id = store.textures.insert(maker.target(size, format, sampler)?);
            this.name_texture(id)
        })
    }

    fn free_texture(&mut self, id: TextureId) {
        self.submissions.garbage.extend(self.store.textures.remove(id));
    }

    fn create_program(&mut self, program: &Program) -> Result<ProgramId, RenderError> {
        self.attempt(|this| {
            if let Program::Shader(shader) = program {
                this.device.adapter.enabled.check_shader(shader)?;
                if this.shading.is_none() {
                    this.shading = Some(Shading::new(&this.device, &this.pipelines.layout, &mut this.uploads)?);
                }
            }
            Ok::<_, VulkanError>(())
        })?;
        Ok(self.store.programs.insert(GpuProgram::new(program)?))
    }

    fn free_program(&mut self, id: ProgramId) {
        if let Some(GpuProgram::Shader(_)) = self.store.programs.remove(id) {
            self.pipelines.free(id, &mut self.submissions.garbage);
        }
    }

    fn free_queue(&self) -> &FreeQueue {
        &self.free_queue
    }

    fn render(&mut self, frame: &Frame<'_>) -> Result<Outcome, RenderError> {
        self.render_into(frame, None)
    }
}

impl VulkanRenderer {
    fn make_mesh(&mut self, mesh: &Mesh) -> Result<GpuMesh, VulkanError> {
        GpuMesh::new(&self.device, &mut self.uploads, &self.pipelines.layout.morphs, mesh)
    }

    fn texture_maker(&mut self) -> (TextureMaker<'_>, &mut Store) {
        let Self { device, uploads, sampling, pipelines, store, .. } = self;
        (TextureMaker { device, uploads, sampling, layout: &pipelines.layout.texture }, store)
    }

    /// `None` for a texture that is no environment.
    fn prefiltered(&mut self, image: &Image, texture: &Texture) -> Result<Option<Image>, VulkanError> {
        let Self { device, submissions, uploads, cache_folder, .. } = self;
        let prefilter =
            || environment::prefiltered(image, cache_folder.as_deref(), Decoder { device, submissions, uploads });
        (texture.kind == TextureKind::Environment).then(prefilter).transpose()
    }

    fn make_texture(&mut self, image: &Image, texture: &Texture) -> Result<GpuTexture, VulkanError> {
        match self.prefiltered(image, texture)? {
            Some(prefiltered) => self.texture_maker().0.environment(&prefiltered),
            None => self.texture_maker().0.upload(image, texture),
        }
    }

    fn name_mesh(&self, id: MeshId) -> Result<MeshId, RenderError> {
        let mesh = self.store.meshes.get(id)?;
        self.device.name_as(mesh.buffer.raw(), format_args!("mesh {}, {} vertices", id.index(), mesh.vertex_count));
        Ok(id)
    }

    fn name_texture(&self, id: TextureId) -> Result<TextureId, RenderError> {
        let texture = self.store.textures.get(id)?;
        let (kind, size) = (if texture.target_format.is_some() { "target" } else { "texture" }, texture.image.size());
        let name = format_args!("{kind} {}, {}x{}", id.index(), size.x, size.y);
        self.device.name_as(texture.image.raw(), name);
        self.device.name_as(texture.image.view(), name);
        Ok(id)
    }
}
