//! A program is no more than the switches of its shader.

use kulisse_resource::render::Program;

use crate::VulkanError;
use crate::error::Result;
use crate::pipeline::Variant;

pub(crate) fn variant_of(program: &Program) -> Result<Variant> {
    match program {
        Program::MetallicRoughness => {
            Ok(Variant::METALLIC_ROUGHNESS | Variant::TEXTURE_0 | Variant::TEXTURE_1 | Variant::LIGHTING)
        }
        Program::Unlit => Ok(Variant::METALLIC_ROUGHNESS | Variant::TEXTURE_0),
        Program::Fixed(fixed) => {
            let switches = [
                (fixed.coloring, Variant::COLORING),
                (fixed.vertex_coloring, Variant::VERTEX_COLORING),
                (fixed.lighting, Variant::LIGHTING),
                (fixed.two_sided, Variant::TWO_SIDED),
                (fixed.textures[0], Variant::TEXTURE_0),
                (fixed.textures[1], Variant::TEXTURE_1),
            ];
            Ok(switches.into_iter().filter_map(|(on, flag)| on.then_some(flag)).collect())
        }
        other => Err(VulkanError::unknown("program", other)),
    }
}
