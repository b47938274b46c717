//! Fits a built-in program to one draw, so that it does only the work that the draw needs.

use kulisse_resource::render::{Draw, Map, TextureKind};
use kulisse_resource::shader::VertexAttribute;

use super::output::Output;
use crate::pipeline::{DrawConstants, PipelineKey, SAMPLED_UNITS, Switches, Variant};
use crate::store::{GpuMesh, GpuTexture, Store};

/// All that a draw decides of its program. The lighting of its pass decides the rest.
pub(super) struct Fit<'a> {
    pub variant: Variant,
    pub switches: Switches,
    /// Those that it reads.
    pub textures: [Option<&'a GpuTexture>; SAMPLED_UNITS],
    pub constants: DrawConstants,
}

impl<'a> Fit<'a> {
    pub(super) fn new(
        (variant, switches): (Variant, Switches),
        (draw, mesh): (&Draw, &GpuMesh),
        output: &Output,
        store: &'a Store,
    ) -> Self {
        let constants = DrawConstants { alpha_cutoff: draw.state.alpha_cutoff, ..bytemuck::Zeroable::zeroed() };
        let mut fit = Self { variant, switches, textures: [None; _], constants };
        fit.switches.set(Switches::ALPHA_TEST, constants.alpha_cutoff > 0.0);
        // Without a colour to draw into, all that matters is which fragments stay.
        if output.attachments.colors[0].is_none() {
            fit.switches &= Switches::ALPHA_TEST;
            fit.variant = if fit.switches.is_empty() { Variant::empty() } else { variant - Variant::LIGHTING };
        }

        let texture_in = |unit: usize| output.readable(draw.textures[unit], store);
        if fit.variant.contains(Variant::METALLIC_ROUGHNESS) {
            fit.variant.set(Variant::VERTEX_COLORING, mesh.has_colors);
            let is_opaque =
                if output.attachments.is_hdr { PipelineKey::hides(&draw.state) } else { draw.state.blend.is_none() };
            fit.switches.set(Switches::OPAQUE, is_opaque);
            fit.switches.set(Switches::LINEAR, output.attachments.is_hdr);
            fit.take_maps(texture_in, draw, mesh);
        } else {
            fit.take_units(texture_in);
        }
        for (unit, texture) in fit.textures[..2].iter().enumerate() {
            let flags =
                |it: &GpuTexture| u32::from(it.premultiplied) | u32::from(it.kind == TextureKind::DistanceField) << 1;
            fit.constants.texture_flags |= texture.map_or(0, flags) << (2 * unit);
        }
        if let Some(deformation) = mesh.deformation.as_ref().filter(|_| draw.is_deformed) {
            fit.variant |= Variant::DEFORMED;
            (fit.constants.bones, fit.constants.morph_targets) = (deformation.bones, deformation.morph_targets);
        }
        fit
    }

    /// An empty unit is white, and multiplying by white is not sampling at all.
    fn take_units(&mut self, texture_in: impl Fn(usize) -> Option<&'a GpuTexture>) {
        let units = [(Variant::TEXTURE_0, Variant::CUBE_0), (Variant::TEXTURE_1, Variant::CUBE_1)];
        for (unit, (reads_unit, reads_cube)) in units.into_iter().enumerate() {
            let texture = self.variant.contains(reads_unit).then(|| texture_in(unit)).flatten();
            self.textures[unit] = texture.filter(|texture| is_flat(texture) || texture.kind == TextureKind::Cube);
            self.variant.set(reads_unit, texture.is_some_and(is_flat));
            self.variant.set(reads_cube, texture.is_some_and(|texture| texture.kind == TextureKind::Cube));
        }
    }

    fn take_maps(&mut self, texture_in: impl Fn(usize) -> Option<&'a GpuTexture>, draw: &Draw, mesh: &GpuMesh) {
        let maps = if self.variant.contains(Variant::LIGHTING) { Map::ALL } else { &[Map::Base] };
        for &map in maps {
            let Some(texture) = texture_in(map.unit()).filter(|texture| is_flat(texture)) else { continue };
            let only_if = |holds: bool, switch| if holds { switch } else { Switches::empty() };
            self.switches |= match map {
                Map::Base => Switches::BASE_MAP | only_if(!texture.texels.are_light, Switches::ENCODED_BASE),
                Map::Emissive => {
                    Switches::EMISSIVE_MAP | only_if(!texture.texels.are_light, Switches::ENCODED_EMISSIVE)
                }
                Map::MetallicRoughness => Switches::METALLIC_ROUGHNESS_MAP,
                Map::Normal => {
                    Switches::NORMAL_MAP
                        | only_if(texture.texels.lack_blue, Switches::NORMALS_LACK_Z)
                        | only_if(texture.texels.are_signed, Switches::SIGNED_NORMALS)
                        | only_if(mesh.array(VertexAttribute::Tangent).is_some(), Switches::TANGENTS)
                }
                Map::Occlusion => Switches::OCCLUSION_MAP,
                _ => continue,
            };
            self.switches |= only_if(draw.mapping.is_some(), Switches::MAPPING);
            self.variant |= Variant::MAPS;
            self.textures[map.unit()] = Some(texture);
        }
    }
}

fn is_flat(texture: &GpuTexture) -> bool {
    matches!(texture.kind, TextureKind::Flat | TextureKind::DistanceField)
}
