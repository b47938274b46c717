//! The textures of a metallic-roughness surface.

use glam::Affine2;

use crate::value::Keyword;

crate::keywords! {
    /// What a texture means to [`Program::MetallicRoughness`](super::Program::MetallicRoughness).
    #[non_exhaustive]
    pub enum Map {
        /// Multiplies the base colour and its alpha.
        Base = "BASE",
        /// Multiplies the emissive colour.
        Emissive = "EMISSIVE",
        /// Green multiplies the roughness, and blue the metalness.
        MetallicRoughness = "METALLIC_ROUGHNESS",
        /// Normals in tangent space, with green pointing up in the image. A mesh without tangents gets them per pixel.
        Normal = "NORMAL",
        /// Red is the share of the ambient light and the environment that arrives.
        Occlusion = "OCCLUSION",
    }
}

impl Map {
    /// In the order of their units.
    pub const ALL: &[Self] = Self::VALUES;

    /// Its place in [`Draw::textures`](super::Draw::textures).
    pub const fn unit(self) -> usize {
        self as usize
    }

    /// Whether it holds colours, which are sRGB unless they are floats, rather than plain numbers.
    ///
    /// They are filtered as light only if their texture [decodes](super::Texture::decodes_srgb) them.
    pub const fn is_color(self) -> bool {
        matches!(self, Self::Base | Self::Emissive)
    }
}

/// How one texture lies on a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// From the mesh's coordinates, within the instance's region, to the texture's.
    pub transform: Affine2,
    /// Takes the mesh's [second coordinates](crate::Mesh::second_coordinates), if it has them.
    pub uses_second_coordinates: bool,
}

/// How the textures of a draw are read. The default takes them as they are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mapping {
    placements: [Placement; Map::ALL.len()],
    /// A factor on the X and Y of the normals.
    pub normal_scale: f32,
    /// How much the occlusion counts, from 0 to 1.
    pub occlusion_strength: f32,
}

impl Default for Mapping {
    fn default() -> Self {
        Self { placements: Default::default(), normal_scale: 1.0, occlusion_strength: 1.0 }
    }
}

impl std::ops::Index<Map> for Mapping {
    type Output = Placement;

    fn index(&self, map: Map) -> &Placement {
        &self.placements[map.unit()]
    }
}

impl std::ops::IndexMut<Map> for Mapping {
    fn index_mut(&mut self, map: Map) -> &mut Placement {
        &mut self.placements[map.unit()]
    }
}
