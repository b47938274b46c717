//! The materials that models bring along.

use std::sync::Arc;

use glam::Affine2;

use crate::render::{Map, Parameters, Sampler};
use crate::vfs::Bytes;
use crate::{Image, Material, ResourceType};

crate::keywords! {
    /// Which [program](crate::render::Program) a material is meant for.
    #[non_exhaustive]
    pub enum Shading {
        /// Blinn-Phong on stored values, as .x and Ogre have it.
        Classic = "classic",
        /// The same colours without light.
        ClassicUnlit = "classic-unlit",
        /// That of glTF, with linear colours.
        MetallicRoughness = "metallic-roughness",
        /// Its base colour without light.
        Unlit = "unlit",
    }

    /// What a material's alpha does.
    #[non_exhaustive]
    pub enum AlphaMode {
        /// Nothing.
        Opaque = "OPAQUE",
        /// It leaves a hole where it is below the cutoff.
        Mask = "MASK",
        /// It lets through what lies behind.
        Blend = "BLEND",
    }
}

/// A picture that materials share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelImage {
    /// What the model calls it: mostly the name of a file.
    pub name: String,
    /// The texels.
    pub image: Arc<Image>,
    /// The file that they came from, which an export stores as it is.
    pub file: Option<Bytes>,
    /// The texels only stand in for a file that was not read.
    pub is_placeholder: bool,
}

impl ModelImage {
    /// An image without a file.
    pub fn new(name: impl Into<String>, image: impl Into<Arc<Image>>) -> Self {
        Self { name: name.into(), image: image.into(), file: None, is_placeholder: false }
    }
}

impl PartialEq for ModelImage {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.image == other.image
    }
}

/// An image, and how a material reads it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelTexture {
    /// The picture.
    pub image: Arc<ModelImage>,
    /// Filtering and wrapping.
    pub sampler: Sampler,
    /// Whether smaller levels are used.
    pub has_mipmaps: bool,
    /// Whether it lies on the mesh's [second coordinates](crate::Mesh::second_coordinates). The base texture never does.
    pub uses_second_coordinates: bool,
    /// From the mesh's coordinates to the image's.
    pub transform: Affine2,
}

impl ModelTexture {
    /// A trilinear texture that repeats.
    pub fn new(image: impl Into<Arc<ModelImage>>) -> Self {
        let wrap = crate::render::Wrap::Repeat;
        let sampler = Sampler { wrap_x: wrap, wrap_y: wrap, ..Sampler::default() };
        let transform = Affine2::IDENTITY;
        Self { image: image.into(), sampler, has_mipmaps: true, uses_second_coordinates: false, transform }
    }
}

/// How a part of a model looks. The default is opaque, matt and white. A library can hold one by itself.
///
/// Only [`Shading::MetallicRoughness`] draws more than the base texture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelMaterial {
    /// It may be empty.
    pub name: String,
    /// Its program.
    pub shading: Shading,
    /// Its colours.
    pub parameters: Parameters,
    /// What its alpha does.
    pub alpha: AlphaMode,
    /// For [`AlphaMode::Mask`].
    pub alpha_cutoff: f32,
    /// Whether back faces are drawn.
    pub is_double_sided: bool,
    /// Multiplies the diffuse or base colour.
    pub base_texture: Option<ModelTexture>,
    /// Roughness in green and metalness in blue.
    pub metallic_roughness_texture: Option<ModelTexture>,
    /// Normals in tangent space.
    pub normal_texture: Option<ModelTexture>,
    /// A factor on their X and Y.
    pub normal_scale: f32,
    /// The share of ambient light, in red.
    pub occlusion_texture: Option<ModelTexture>,
    /// How much that counts.
    pub occlusion_strength: f32,
    /// Multiplies the emissive colour.
    pub emissive_texture: Option<ModelTexture>,
    /// glTF's `extras`, as JSON.
    pub extras: Option<String>,
    /// Draws it, where the fields above cannot say all that its script does. Those are then the nearest that they get.
    pub script: Option<Arc<Material>>,
}

impl Default for ModelMaterial {
    fn default() -> Self {
        let matt = Parameters::default();
        Self {
            name: String::new(),
            shading: Shading::Classic,
            parameters: Parameters { ambient: matt.diffuse, ..matt },
            alpha: AlphaMode::Opaque,
            alpha_cutoff: 0.5,
            is_double_sided: false,
            base_texture: None,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emissive_texture: None,
            extras: None,
            script: None,
        }
    }
}

impl ModelMaterial {
    /// The texture for a map.
    pub fn texture(&self, map: Map) -> Option<&ModelTexture> {
        match map {
            Map::Base => self.base_texture.as_ref(),
            Map::Emissive => self.emissive_texture.as_ref(),
            Map::MetallicRoughness => self.metallic_roughness_texture.as_ref(),
            Map::Normal => self.normal_texture.as_ref(),
            Map::Occlusion => self.occlusion_texture.as_ref(),
        }
    }

    /// The textures that it has, the base first.
    pub fn textures(&self) -> impl Iterator<Item = &ModelTexture> {
        let Self { base_texture: a, metallic_roughness_texture: b, normal_texture: c, .. } = self;
        [a, b, c, &self.occlusion_texture, &self.emissive_texture].into_iter().flatten()
    }
}

impl ResourceType for ModelMaterial {
    const KIND: &'static str = "material";
}
