//! How the materials of models are drawn.

use kulisse_resource::render::{Blend, Faces, FixedProgram, Mipmaps, Parameters, Program, Swizzle, Texture};
use kulisse_resource::{AlphaMode, Mesh, ModelMaterial, ModelTexture, Shading};

use crate::node::definition::Material;

/// The state and the order, without a program.
pub(super) fn state_of(own: &ModelMaterial) -> Material {
    let mut material = Material { script: own.script.clone().filter(|it| it.is_supported()), ..Material::default() };
    material.state.faces = if own.is_double_sided { Faces::Both } else { Faces::Front };
    match own.alpha {
        AlphaMode::Mask => material.state.alpha_cutoff = own.alpha_cutoff,
        AlphaMode::Blend => {
            (material.state.blend, material.state.depth_write, material.sorts_by_depth) =
                (Some(Blend::default()), false, true);
        }
        _ => {}
    }
    material
}

pub(crate) fn colors_of(own: &ModelMaterial) -> Parameters {
    let mut colors = own.parameters;
    colors.texture_transform =
        textures_of(own).next().map_or(colors.texture_transform, |(_, texture)| texture.transform);
    colors
}

/// Those that are drawn, each with its unit.
pub(super) fn textures_of(own: &ModelMaterial) -> impl Iterator<Item = (usize, &ModelTexture)> {
    let emissive = own.emissive_texture.as_ref().filter(|_| own.shading == Shading::MetallicRoughness);
    [own.base_texture.as_ref(), emissive].into_iter().enumerate().filter_map(|(unit, texture)| Some((unit, texture?)))
}

/// Points and lines have no normals to be lit by, unless their file gives them some.
pub(super) fn program_of(own: &ModelMaterial, mesh: &Mesh) -> Program {
    match (own.shading, mesh.normals().is_some()) {
        (Shading::MetallicRoughness, true) => Program::MetallicRoughness,
        (Shading::MetallicRoughness | Shading::Unlit, _) => Program::Unlit,
        (shading, has_normals) => {
            let mut fixed = FixedProgram::default();
            (fixed.coloring, fixed.vertex_coloring, fixed.textures[0]) = (true, mesh.colors().is_some(), true);
            (fixed.lighting, fixed.two_sided) = (shading == Shading::Classic && has_normals, own.is_double_sided);
            Program::Fixed(fixed)
        }
    }
}

pub(super) fn sampling_of(own: &ModelMaterial, texture: &ModelTexture) -> Texture {
    let (mut sampling, gamma_correct) =
        (Texture::default(), matches!(own.shading, Shading::MetallicRoughness | Shading::Unlit));
    sampling.sampler = texture.sampler;
    sampling.mipmaps =
        if texture.has_mipmaps { Mipmaps::Generated { gamma_correct, keep_stored: true } } else { Mipmaps::None };
    sampling.swizzle = if own.alpha == AlphaMode::Opaque { Swizzle::Rgb } else { Swizzle::Rgba };
    sampling
}
