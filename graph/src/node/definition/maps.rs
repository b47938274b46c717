//! The images of a metallic-roughness material.

use glam::Affine2;
use kulisse_resource::render::{Map, Mapping, Mipmaps, Sampler, Wrap};
use kulisse_resource::{Handle, Image};

use super::{Images, Texture};

/// What a built-in program reads in place of the current textures, if its node defines this too.
///
/// The [parameters](super::Definition::Parameters) of that node then replace the current ones. Each array is in the
/// order of the maps' [units](Map::unit).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Maps {
    /// Their images.
    pub images: [Option<Handle<Image>>; Map::ALL.len()],
    /// The default repeats. An anisotropy of 0, which is the default, stands for the [scene's](crate::Scene::set_anisotropy).
    pub sampler: Sampler,
    /// Whether smaller levels are used.
    pub has_mipmaps: bool,
    /// From the mesh's coordinates to the images'.
    pub transform: Affine2,
    /// The maps to which that applies.
    pub is_transformed: [bool; Map::ALL.len()],
    /// Those that lie on the mesh's second coordinates.
    pub uses_second_coordinates: [bool; Map::ALL.len()],
    /// A factor on the X and Y of the normals.
    pub normal_scale: f32,
    /// How much the occlusion counts, from 0 to 1.
    pub occlusion_strength: f32,
}

impl Default for Maps {
    fn default() -> Self {
        let mut sampler = Sampler::default();
        (sampler.wrap_x, sampler.wrap_y, sampler.max_anisotropy) = (Wrap::Repeat, Wrap::Repeat, 0.0);
        Self {
            images: Default::default(),
            sampler,
            has_mipmaps: true,
            transform: Affine2::IDENTITY,
            is_transformed: [true; _],
            uses_second_coordinates: [false; _],
            normal_scale: 1.0,
            occlusion_strength: 1.0,
        }
    }
}

impl Maps {
    pub(crate) fn textures(&self) -> impl Iterator<Item = (Map, Texture)> {
        let mut texture = Texture::default();
        texture.sampling.sampler = self.sampler;
        if !self.has_mipmaps {
            texture.sampling.mipmaps = Mipmaps::None;
        }
        let maps = Map::ALL.iter().zip(self.images);
        maps.filter_map(move |(&map, image)| Some((map, Texture { images: Some(Images::One(image?)), ..texture })))
    }

    pub(crate) fn mapping(&self) -> Mapping {
        let mut mapping = Mapping::default();
        (mapping.normal_scale, mapping.occlusion_strength) = (self.normal_scale, self.occlusion_strength);
        for &map in Map::ALL {
            mapping[map].transform = if self.is_transformed[map.unit()] { self.transform } else { Affine2::IDENTITY };
            mapping[map].uses_second_coordinates = self.uses_second_coordinates[map.unit()];
        }
        mapping
    }
}
