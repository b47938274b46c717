//! How the materials of models are drawn, and how any texture is read as a map.

use kulisse_resource::render::{
    Capabilities, Filter, FixedProgram, Map, Mapping, Mipmaps, PipelineState, Program, Swizzle, Texture,
};
use kulisse_resource::{AlphaMode, Mesh, ModelMaterial, ModelTexture, Shading};

use crate::node::definition::Material;

/// What a GPU gets unless the scene says otherwise.
const USUAL_ANISOTROPY: f32 = 16.0;

/// The state and the order, without a program.
pub(super) fn state_of(own: &ModelMaterial) -> Material {
    let mut material = Material { script: own.script.clone().filter(|it| it.is_supported()), ..Material::default() };
    material.set_surface(own.alpha, own.alpha_cutoff, own.is_double_sided);
    material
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

/// Those that a built-in program reads of a material.
pub(crate) fn maps_of(program: &Program) -> &'static [Map] {
    if *program == Program::MetallicRoughness { Map::ALL } else { &[Map::Base] }
}

/// `None` if the default will do.
pub(super) fn mapping_of(own: &ModelMaterial) -> Option<Mapping> {
    let mut mapping = Mapping::default();
    (mapping.normal_scale, mapping.occlusion_strength) = (own.normal_scale, own.occlusion_strength);
    for (map, texture) in Map::ALL.iter().filter_map(|&map| Some((map, own.texture(map)?))) {
        mapping[map].transform = texture.transform;
        mapping[map].uses_second_coordinates = texture.uses_second_coordinates;
    }
    Some(mapping).filter(|mapping| *mapping != Mapping::default())
}

/// Classic materials keep their pixels unless an anisotropy was asked for.
pub(super) fn sampling_of(own: &ModelMaterial, map: Map, texture: &ModelTexture, anisotropy: Anisotropy) -> Texture {
    let mut sampling = Texture::default();
    sampling.sampler = texture.sampler;
    if !texture.has_mipmaps {
        sampling.mipmaps = Mipmaps::None;
    }
    let shows_alpha = own.alpha != AlphaMode::Opaque;
    if matches!(own.shading, Shading::MetallicRoughness | Shading::Unlit) {
        return as_map(with_anisotropy(sampling, anisotropy.usual), map, shows_alpha);
    }
    sampling.swizzle = if shows_alpha { Swizzle::Rgba } else { Swizzle::Rgb };
    with_anisotropy(sampling, anisotropy.chosen.unwrap_or(1.0))
}

pub(super) fn shows_alpha(state: &PipelineState) -> bool {
    let opaque = PipelineState::default();
    state.blend.is_some() || (state.alpha_test, state.alpha_cutoff) != (opaque.alpha_test, opaque.alpha_cutoff)
}

/// Colours are filtered as light, and other maps as plain numbers. An alpha that does not show weighs nothing.
pub(super) fn as_map(mut sampling: Texture, map: Map, shows_alpha: bool) -> Texture {
    sampling.decodes_srgb = map.is_color();
    if let Mipmaps::Generated { gamma_correct, .. } = &mut sampling.mipmaps {
        *gamma_correct = map.is_color();
    }
    sampling.swizzle = match sampling.swizzle {
        swizzle if map == Map::Base && shows_alpha => swizzle,
        Swizzle::Rgba => Swizzle::Rgb,
        Swizzle::LuminanceAlpha => Swizzle::Luminance,
        swizzle => swizzle,
    };
    sampling
}

/// The degree of anisotropic filtering for the textures that state none.
#[derive(Clone, Copy)]
pub(super) struct Anisotropy {
    /// By the scene.
    chosen: Option<f32>,
    /// That, or else what suits the device.
    pub(super) usual: f32,
}

impl Anisotropy {
    pub(super) fn new(chosen: Option<f32>, device: &Capabilities) -> Self {
        Self { chosen, usual: chosen.unwrap_or(if device.is_software { 1.0 } else { USUAL_ANISOTROPY }) }
    }
}

/// It would blur texels that are meant to be crisp, so those go without.
pub(super) fn with_anisotropy(mut sampling: Texture, degree: f32) -> Texture {
    let sampler = &mut sampling.sampler;
    if [sampler.magnify, sampler.mip] == [Filter::Linear; 2] && sampling.mipmaps != Mipmaps::None {
        sampler.max_anisotropy = sampler.max_anisotropy.max(degree);
    }
    sampling
}
