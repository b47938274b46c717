//! A program is no more than the switches of a built-in shader, or the code of another.

use std::sync::Arc;

use kulisse_resource::render::Program;
use kulisse_resource::shader::ShaderProgram;

use crate::VulkanError;
use crate::error::Result;
use crate::pipeline::Variant;

pub(crate) enum GpuProgram {
    BuiltIn(Variant),
    Shader(Arc<ShaderProgram>),
}

impl GpuProgram {
    pub(crate) fn new(program: &Program) -> Result<Self> {
        Ok(Self::BuiltIn(match program {
            Program::Shader(shader) => return Ok(Self::Shader(shader.clone())),
            Program::MetallicRoughness => {
                Variant::METALLIC_ROUGHNESS | Variant::TEXTURE_0 | Variant::TEXTURE_1 | Variant::LIGHTING
            }
            Program::Unlit => Variant::METALLIC_ROUGHNESS | Variant::TEXTURE_0,
            Program::Fixed(fixed) => {
                let switches = [
                    (fixed.coloring, Variant::COLORING),
                    (fixed.vertex_coloring, Variant::VERTEX_COLORING),
                    (fixed.lighting, Variant::LIGHTING),
                    (fixed.two_sided, Variant::TWO_SIDED),
                    (fixed.textures[0], Variant::TEXTURE_0),
                    (fixed.textures[1], Variant::TEXTURE_1),
                ];
                switches.into_iter().filter_map(|(on, flag)| on.then_some(flag)).collect()
            }
            other => return Err(VulkanError::unknown("program", other)),
        }))
    }
}
