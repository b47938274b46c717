//! What a renderer holds on the scene's behalf. Equal things are uploaded once.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;
use glam::UVec2;
use kulisse_resource::render::{
    FreeQueue, MeshId, Program, ProgramId, RenderError, Renderer, Texture, TextureId, TextureKind,
};
use kulisse_resource::shader::{Shader, ShaderProgram};
use kulisse_resource::{Image, Library, ModelImage};
use smallvec::SmallVec;

use super::shapes::shape_mesh;
use super::targets::Targets;
use crate::NodeId;
use crate::node::Shape;
use crate::node::definition::{self, Images};
use crate::tables::{Definitions, MaterialRef};
use crate::text::Pages;

struct UploadedTexture {
    /// As it was defined.
    source: Texture,
    /// As a program needs it.
    sampling: Texture,
    id: TextureId,
    version: u32,
    is_used: bool,
}

/// The textures of an image of a model or of a script.
struct UploadedImage {
    /// Held, so that no other image gets its address.
    image: Arc<Image>,
    /// They go once this no longer has the image.
    owner: MaterialRef,
    variants: SmallVec<[(Texture, TextureId); 1]>,
}

type Link = ([Arc<Shader>; 2], Option<Arc<ShaderProgram>>);

#[derive(Default)]
pub(super) struct Uploads {
    pub(super) targets: Targets,
    programs: HashMap<Program, ProgramId>,
    /// By the addresses of the stages, which it holds. `None` if they do not fit each other.
    links: HashMap<[usize; 2], Link>,
    /// Each with the version that was uploaded.
    meshes: HashMap<Shape, (MeshId, u32)>,
    textures: HashMap<Images, SmallVec<[UploadedTexture; 1]>>,
    /// By address.
    model_images: HashMap<usize, UploadedImage>,
    pages: HashMap<u16, (TextureId, u32)>,
}

impl Uploads {
    pub(super) fn program(&mut self, program: &Program, renderer: &mut dyn Renderer) -> Result<ProgramId, RenderError> {
        if let Some(&id) = self.programs.get(program) {
            return Ok(id);
        }
        renderer.create_program(program).inspect(|&id| _ = self.programs.insert(program.clone(), id))
    }

    /// In no particular order.
    pub(super) fn programs(&self) -> impl Iterator<Item = (&Program, ProgramId)> {
        self.programs.iter().map(|(program, &id)| (program, id))
    }

    /// The program of a node, if that is made of shaders.
    pub(super) fn shader_program(&mut self, node: NodeId, definitions: &Definitions) -> Option<Arc<ShaderProgram>> {
        if let Some(Program::Shader(program)) = definitions.program(node) {
            return Some(program.clone());
        }
        let [vertex, fragment] = definitions.stages(node)?.map(|stage| definitions.shader(stage));
        let stages @ [vertex, fragment] = [vertex?.vertex.as_ref()?, fragment?.fragment.as_ref()?];
        let link =
            || (stages.map(Arc::clone), ShaderProgram::link(vertex, fragment, |slot| slot.unit).ok().map(Arc::new));
        self.links.entry(stages.map(|stage| Arc::as_ptr(stage).addr())).or_insert_with(link).1.clone()
    }

    pub(super) fn mesh(
        &mut self,
        shape: Shape,
        library: &Library,
        renderer: &mut dyn Renderer,
    ) -> Result<Option<MeshId>, RenderError> {
        let Some(mesh) = shape_mesh(shape, library) else { return Ok(None) };
        let version = shape.resource().map_or(0, |handle| library.version(handle));
        let id = match self.meshes.get(&shape) {
            Some(&(id, uploaded)) if uploaded == version => return Ok(Some(id)),
            Some(&(id, _)) => renderer.update_mesh(id, mesh).map(|()| id)?,
            None => renderer.create_mesh(mesh)?,
        };
        self.meshes.insert(shape, (id, version));
        Ok(Some(id))
    }

    /// What a texture node stands for, and its size.
    pub(super) fn texture_of(
        &mut self,
        node: Option<NodeId>,
        definitions: &Definitions,
        library: &Library,
        renderer: &mut dyn Renderer,
    ) -> Result<Option<(TextureId, UVec2)>, RenderError> {
        self.adapted_texture_of(node, |sampling| sampling, definitions, library, renderer)
    }

    /// The same, sampled as `adapt` says. What is drawn into stays as it is.
    pub(super) fn adapted_texture_of(
        &mut self,
        node: Option<NodeId>,
        adapt: impl FnOnce(Texture) -> Texture,
        definitions: &Definitions,
        library: &Library,
        renderer: &mut dyn Renderer,
    ) -> Result<Option<(TextureId, UVec2)>, RenderError> {
        let drawn = node.and_then(|node| self.targets.texture(node));
        let Some(texture) = definitions.texture(node).filter(|_| drawn.is_none()) else { return Ok(drawn) };
        let layout = texture.images.and_then(|images| library.get(images.handles()[0])).map(Image::layout);
        let id = self.texture(texture, adapt(texture.sampling), library, renderer)?;
        Ok(id.zip(layout.map(|it| UVec2::new(it.width, it.height))))
    }

    pub(super) fn texture(
        &mut self,
        &definition::Texture { images, sampling: source, .. }: &definition::Texture,
        sampling: Texture,
        library: &Library,
        renderer: &mut dyn Renderer,
    ) -> Result<Option<TextureId>, RenderError> {
        let Some(images) = images.filter(|images| are_present(images, library)) else { return Ok(None) };
        let version = images.handles().iter().fold(0_u32, |sum, &image| sum.wrapping_add(library.version(image)));
        let variants = self.textures.entry(images).or_default();
        let uploaded = variants.iter_mut().find(|uploaded| (uploaded.source, uploaded.sampling) == (source, sampling));
        if let Some(current) = uploaded.as_ref().filter(|uploaded| uploaded.version == version) {
            return Ok(Some(current.id));
        }
        let Some(image) = assemble(images, sampling.kind, library) else { return Ok(None) };
        let with_name = |error| named(library.id(images.handles()[0]).unwrap_or_default(), error);
        let Some(uploaded) = uploaded else {
            let id = renderer.create_texture(&image, &sampling).map_err(with_name)?;
            variants.push(UploadedTexture { source, sampling, id, version, is_used: false });
            return Ok(Some(id));
        };
        renderer.update_texture(uploaded.id, &image, &sampling).map_err(with_name)?;
        uploaded.version = version;
        Ok(Some(uploaded.id))
    }

    pub(super) fn model_texture(
        &mut self,
        owner: MaterialRef,
        ModelImage { name, image, .. }: &ModelImage,
        sampling: Texture,
        renderer: &mut dyn Renderer,
    ) -> Result<TextureId, RenderError> {
        let fresh = || UploadedImage { image: image.clone(), owner, variants: SmallVec::new() };
        let variants = &mut self.model_images.entry(Arc::as_ptr(image).addr()).or_insert_with(fresh).variants;
        if let Some(&(_, id)) = variants.iter().find(|(known, _)| *known == sampling) {
            return Ok(id);
        }
        let id = renderer.create_texture(image, &sampling).map_err(|error| named(name, error))?;
        variants.push((sampling, id));
        Ok(id)
    }

    pub(super) fn page(
        &mut self,
        page: u16,
        pages: &Pages,
        renderer: &mut dyn Renderer,
    ) -> Result<TextureId, RenderError> {
        let (image, version) = pages.get(page);
        let id = match self.pages.get(&page) {
            Some(&(id, uploaded)) if uploaded == *version => id,
            Some(&(id, _)) => renderer.update_texture(id, image, &Pages::sampling()).map(|()| id)?,
            None => renderer.create_texture(image, &Pages::sampling())?,
        };
        self.pages.insert(page, (id, *version));
        Ok(id)
    }

    /// Frees what has left the library, and the textures that no node defines any more.
    pub(super) fn free_unused(&mut self, definitions: &Definitions, library: &Library, renderer: &mut dyn Renderer) {
        let gone = self.meshes.extract_if(|&shape, _| shape_mesh(shape, library).is_none());
        gone.for_each(|(_, (id, _))| renderer.free_mesh(id));
        self.links.retain(|_, (stages, _)| stages.iter().all(|stage| Arc::strong_count(stage) > 1));
        let gone = self.programs.extract_if(|it, _| matches!(it, Program::Shader(it) if Arc::strong_count(it) == 1));
        gone.for_each(|(_, id)| renderer.free_program(id));
        let gone = self.model_images.extract_if(|_, uploaded| {
            let (own, is_it) =
                (uploaded.owner.in_library(library), |it: &ModelImage| Arc::ptr_eq(&it.image, &uploaded.image));
            let script =
                own.map(|own| &own.script).or(definitions.material(uploaded.owner.node()).map(|it| &it.script));
            let passes = script.into_iter().flatten().flat_map(|it| &it.techniques).flat_map(|it| &it.passes);
            let mut frames = passes.flat_map(|pass| &pass.units).flat_map(|unit| &unit.frames);
            !own.is_some_and(|own| own.textures().any(|texture| is_it(&texture.image)))
                && !frames.any(|frame| is_it(frame))
        });
        gone.flat_map(|(_, uploaded)| uploaded.variants).for_each(|(_, id)| renderer.free_texture(id));

        for texture in definitions.textures().chain(definitions.environments().map(|(_, it)| it.texture())) {
            let images = texture.images.filter(|images| are_present(images, library));
            let variants = images.and_then(|images| self.textures.get_mut(&images)).into_iter().flatten();
            variants.for_each(|uploaded| uploaded.is_used |= uploaded.source == texture.sampling);
        }
        self.textures.retain(|_, variants| {
            variants.iter().filter(|uploaded| !uploaded.is_used).for_each(|unused| renderer.free_texture(unused.id));
            variants.retain(|uploaded| std::mem::take(&mut uploaded.is_used));
            !variants.is_empty()
        });
    }

    pub(super) fn free_all(self, queue: &FreeQueue) {
        self.targets.free_all(queue);
        self.programs.into_values().for_each(|id| queue.free_program(id));
        self.meshes.into_values().for_each(|(id, _)| queue.free_mesh(id));
        self.textures.into_values().flatten().for_each(|uploaded| queue.free_texture(uploaded.id));
        self.model_images.into_values().flat_map(|it| it.variants).for_each(|(_, id)| queue.free_texture(id));
        self.pages.into_values().for_each(|(id, _)| queue.free_texture(id));
    }
}

fn named(image: &str, error: RenderError) -> RenderError {
    match error {
        RenderError::Unsupported(cause) => RenderError::Unsupported(format!("the image `{image}`: {cause}")),
        other => other,
    }
}

fn are_present(images: &Images, library: &Library) -> bool {
    images.handles().iter().all(|&image| library.get(image).is_some())
}

/// `None` if the images make no texture of that kind.
fn assemble(images: Images, kind: TextureKind, library: &Library) -> Option<Cow<'_, Image>> {
    let image = match images {
        Images::One(image) => Cow::Borrowed(library.get(image)?),
        Images::Faces(faces) => {
            let faces: Vec<_> = faces.into_iter().filter_map(|face| library.get(face)).collect();
            Cow::Owned(Image::cube(faces.try_into().ok()?).ok()?)
        }
    };
    (kind != TextureKind::Cube || image.layout().faces == 6).then_some(image)
}
