//! egui's images and meshes, and their copies in a renderer.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{ColorImage, ImageData, TextureFilter, TextureOptions, TextureWrapMode, TexturesDelta};
use kulisse_resource::glam::{UVec2, Vec2, Vec3, Vec4};
use kulisse_resource::render::{
    Filter, FixedProgram, FreeQueue, Identity, MeshId, Mipmaps, Program, ProgramId, RenderError, Renderer, Sampler,
    Target, TargetFormat, Texture, TextureId, Wrap,
};
use kulisse_resource::{Image, Mesh, MeshError};

use super::Layout;

/// egui sends parts of images, and a renderer takes whole ones.
#[derive(Default)]
pub(super) struct Images {
    /// An upload holds on to the image that it was made of, so a change gives another `Arc`.
    whole: HashMap<egui::TextureId, (Arc<ColorImage>, TextureOptions)>,
    /// The current layout may still show them.
    dropped: Vec<egui::TextureId>,
}

impl Images {
    pub(super) fn apply(&mut self, mut delta: TexturesDelta) {
        self.dropped.drain(..).for_each(|id| _ = self.whole.remove(&id));
        self.dropped.extend(delta.free.drain());
        for (id, changes) in delta.set.drain() {
            for ImageDelta { image: ImageData::Color(part), options, pos } in changes {
                match (pos, self.whole.get_mut(&id)) {
                    (Some(corner), Some((whole, _))) => paste(Arc::make_mut(whole), &part, corner),
                    _ => _ = self.whole.insert(id, (part, options)),
                }
            }
        }
    }
}

fn paste(whole: &mut ColorImage, part: &ColorImage, [left, top]: [usize; 2]) {
    let width = whole.width().max(1);
    let rows = whole.pixels_mut().chunks_mut(width).skip(top).zip(part.pixels().chunks(part.width().max(1)));
    rows.for_each(|(row, new)| row.iter_mut().skip(left).zip(new).for_each(|(pixel, new)| *pixel = *new));
}

/// What one renderer holds for an interface. Dropping it gives that back.
pub(super) struct Uploads {
    pub(super) holder: Identity,
    /// What the scene knows the renderer by.
    pub(super) identity: Identity,
    queue: FreeQueue,
    pub(super) program: ProgramId,
    /// From -1 to 1, with a whole texture upright on it.
    pub(super) square: MeshId,
    pub(super) textures: HashMap<egui::TextureId, (Arc<ColorImage>, TextureId)>,
    /// One for each of the layout. A mesh with a number that is not finite has no id.
    pub(super) meshes: Vec<(egui::Mesh, Option<MeshId>)>,
    /// The scene's programs that would notice an offset viewport.
    pub(super) placed_programs: HashSet<ProgramId>,
    target: Option<(UVec2, Target)>,
}

impl Uploads {
    pub(super) fn new(renderer: &mut dyn Renderer) -> Result<Self, RenderError> {
        let mut fixed = FixedProgram::default();
        (fixed.vertex_coloring, fixed.textures) = (true, [true, false]);
        let mut square = egui::Mesh::default();
        let corners =
            |[left, top, right, bottom]: [f32; 4]| egui::Rect { min: (left, top).into(), max: (right, bottom).into() };
        square.add_rect_with_uv(corners([-1.0, 1.0, 1.0, -1.0]), corners([0.0, 0.0, 1.0, 1.0]), egui::Color32::WHITE);
        Ok(Self {
            holder: renderer.identity(),
            identity: Identity::unique(),
            queue: renderer.free_queue().clone(),
            square: renderer.create_mesh(&mesh_of(&square).map_err(|error| RenderError::Backend(error.into()))?)?,
            program: renderer.create_program(&Program::Fixed(fixed))?,
            textures: HashMap::new(),
            meshes: Vec::new(),
            placed_programs: HashSet::new(),
            target: None,
        })
    }

    /// Says whether anything has changed.
    pub(super) fn update(
        &mut self,
        layout: &Layout,
        images: &Images,
        renderer: &mut dyn Renderer,
    ) -> Result<bool, RenderError> {
        let is_current = |id: &_, image: &_| images.whole.get(id).is_some_and(|(newest, _)| Arc::ptr_eq(newest, image));
        let outdated = self.textures.extract_if(|id, (image, _)| !is_current(id, image));
        outdated.for_each(|(_, (_, texture))| renderer.free_texture(texture));
        let mut has_changed = self.meshes.len() != layout.meshes.len();
        for (id, (image, options)) in &images.whole {
            if !self.textures.contains_key(id) && !image.pixels().is_empty() {
                self.textures.insert(*id, (image.clone(), upload(image, *options, renderer)?));
                has_changed = true;
            }
        }

        self.meshes.resize_with(self.meshes.len().max(layout.meshes.len()), Default::default);
        self.meshes.drain(layout.meshes.len()..).filter_map(|(_, id)| id).for_each(|id| renderer.free_mesh(id));
        for ((held, id), (mesh, _)) in self.meshes.iter_mut().zip(&layout.meshes) {
            if held != mesh {
                let made = mesh_of(mesh).ok().map(|mesh| renderer.create_mesh(&mesh)).transpose()?;
                std::mem::replace(id, made).into_iter().for_each(|old| renderer.free_mesh(old));
                held.clone_from(mesh);
                has_changed = true;
            }
        }
        Ok(has_changed)
    }

    /// A colour and a depth of this size, or with `None` no longer any.
    pub(super) fn target(
        &mut self,
        size: Option<UVec2>,
        renderer: &mut dyn Renderer,
    ) -> Result<Option<Target>, RenderError> {
        if self.target.map(|(size, _)| size) != size {
            self.free_target();
            if let Some(size) = size {
                let mut target = Target::default();
                let color = renderer.create_target(size, TargetFormat::Rgba8, &Sampler::default())?;
                let depth = renderer.create_target(size, TargetFormat::Depth, &Sampler::default());
                (target.colors[0], target.depth) =
                    (Some(color), Some(depth.inspect_err(|_| renderer.free_texture(color))?));
                self.target = Some((size, target));
            }
        }
        Ok(self.target.map(|(_, target)| target))
    }

    fn free_target(&mut self) {
        let textures = self.target.take().into_iter().flat_map(|(_, target)| [target.colors[0], target.depth]);
        textures.flatten().for_each(|id| self.queue.free_texture(id));
    }
}

impl Drop for Uploads {
    fn drop(&mut self) {
        self.free_target();
        self.queue.free_program(self.program);
        self.textures.values().for_each(|(_, id)| self.queue.free_texture(*id));
        self.meshes.iter().filter_map(|(_, id)| *id).chain([self.square]).for_each(|id| self.queue.free_mesh(id));
    }
}

fn mesh_of(mesh: &egui::Mesh) -> Result<Mesh, MeshError> {
    let vertices = || mesh.vertices.iter();
    Mesh::new(vertices().map(|it| Vec3::new(it.pos.x, it.pos.y, 0.0)).collect(), mesh.indices.clone())?
        .with_texture_coordinates(vertices().map(|it| Vec2::new(it.uv.x, it.uv.y)).collect())?
        .with_colors(vertices().map(|it| Vec4::from(it.color.to_normalized_gamma_f32()).into()).collect())
}

fn upload(image: &ColorImage, options: TextureOptions, renderer: &mut dyn Renderer) -> Result<TextureId, RenderError> {
    let filter = |filter| if filter == TextureFilter::Nearest { Filter::Nearest } else { Filter::Linear };
    let wrap = match options.wrap_mode {
        TextureWrapMode::ClampToEdge => Wrap::ClampToEdge,
        TextureWrapMode::Repeat => Wrap::Repeat,
        TextureWrapMode::MirroredRepeat => Wrap::MirroredRepeat,
    };
    let mut texture = Texture::default();
    let sampler = &mut texture.sampler;
    (sampler.magnify, sampler.minify) = (filter(options.magnification), filter(options.minification));
    (sampler.wrap_x, sampler.wrap_y) = (wrap, wrap);
    match options.mipmap_mode {
        Some(between) => sampler.mip = filter(between),
        None => texture.mipmaps = Mipmaps::None,
    }

    let bytes = image.pixels().iter().flat_map(egui::Color32::to_array).collect();
    let image = Image::rgba8(image.width() as u32, image.height() as u32, bytes);
    // The colours are premultiplied, so none may bleed into invisible texels.
    let image = image.map_err(|error| RenderError::Backend(error.into()))?.with_hidden_color_kept(true);
    renderer.create_texture(&image, &texture)
}
