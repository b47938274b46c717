//! What a renderer holds on the scene's behalf. Equal things are uploaded once.

use foldhash::HashMap;
use kulisse_resource::render::{MeshId, Program, ProgramId, RenderError, Renderer, Texture, TextureId};
use kulisse_resource::{Handle, Image, Library};
use smallvec::SmallVec;

use super::shapes::shape_mesh;
use crate::node::{Shape, definition};
use crate::tables::Definitions;

struct UploadedTexture {
    sampling: Texture,
    id: TextureId,
    version: u32,
    is_used: bool,
}

#[derive(Default)]
pub(super) struct Uploads {
    programs: HashMap<Program, ProgramId>,
    /// Each with the version that was uploaded.
    meshes: HashMap<Shape, (MeshId, u32)>,
    textures: HashMap<Handle<Image>, SmallVec<[UploadedTexture; 1]>>,
}

impl Uploads {
    pub(super) fn program(&mut self, program: &Program, renderer: &mut dyn Renderer) -> Result<ProgramId, RenderError> {
        if let Some(&id) = self.programs.get(program) {
            return Ok(id);
        }
        renderer.create_program(program).inspect(|&id| _ = self.programs.insert(program.clone(), id))
    }

    pub(super) fn mesh(
        &mut self,
        shape: Shape,
        library: &Library,
        renderer: &mut dyn Renderer,
    ) -> Result<Option<MeshId>, RenderError> {
        let Some(mesh) = shape_mesh(shape, library) else { return Ok(None) };
        let version = if let Shape::Mesh(handle) = shape { library.version(handle) } else { 0 };
        let id = match self.meshes.get(&shape) {
            Some(&(id, uploaded)) if uploaded == version => return Ok(Some(id)),
            Some(&(id, _)) => renderer.update_mesh(id, mesh).map(|()| id)?,
            None => renderer.create_mesh(mesh)?,
        };
        self.meshes.insert(shape, (id, version));
        Ok(Some(id))
    }

    pub(super) fn texture(
        &mut self,
        &definition::Texture { image, sampling }: &definition::Texture,
        library: &Library,
        renderer: &mut dyn Renderer,
    ) -> Result<Option<TextureId>, RenderError> {
        let Some((handle, image)) = image.and_then(|handle| Some((handle, library.get(handle)?))) else {
            return Ok(None);
        };
        let with_name = |error| match error {
            RenderError::Unsupported(cause) => {
                RenderError::Unsupported(format!("the image `{}`: {cause}", library.id(handle).unwrap_or_default()))
            }
            other => other,
        };
        let (variants, version) = (self.textures.entry(handle).or_default(), library.version(handle));
        let Some(uploaded) = variants.iter_mut().find(|uploaded| uploaded.sampling == sampling) else {
            let id = renderer.create_texture(image, &sampling).map_err(with_name)?;
            variants.push(UploadedTexture { sampling, id, version, is_used: false });
            return Ok(Some(id));
        };
        if uploaded.version != version {
            renderer.update_texture(uploaded.id, image, &sampling).map_err(with_name)?;
            uploaded.version = version;
        }
        Ok(Some(uploaded.id))
    }

    /// Frees what has left the library, and the textures that no node defines any more.
    pub(super) fn free_unused(&mut self, definitions: &Definitions, library: &Library, renderer: &mut dyn Renderer) {
        let gone = self.meshes.extract_if(|&shape, _| shape_mesh(shape, library).is_none());
        gone.for_each(|(_, (id, _))| renderer.free_mesh(id));

        for texture in definitions.textures().filter(|one| one.image.is_some_and(|image| library.get(image).is_some()))
        {
            let variants = texture.image.and_then(|image| self.textures.get_mut(&image)).into_iter().flatten();
            variants.for_each(|uploaded| uploaded.is_used |= uploaded.sampling == texture.sampling);
        }
        self.textures.retain(|_, variants| {
            variants.iter().filter(|uploaded| !uploaded.is_used).for_each(|unused| renderer.free_texture(unused.id));
            variants.retain(|uploaded| std::mem::take(&mut uploaded.is_used));
            !variants.is_empty()
        });
    }

    pub(super) fn free_all(self, renderer: &mut dyn Renderer) {
        self.programs.into_values().for_each(|id| renderer.free_program(id));
        self.meshes.into_values().for_each(|(id, _)| renderer.free_mesh(id));
        self.textures.into_values().flatten().for_each(|uploaded| renderer.free_texture(uploaded.id));
    }
}
