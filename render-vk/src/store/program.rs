//! A program is no more than the switches of a built-in shader, or the code of another.

use std::sync::Arc;

use kulisse_resource::render::Program;
use kulisse_resource::shader::ShaderProgram;

use crate::VulkanError;
use crate::error::Result;
use crate::pipeline::{Switches, Variant};

pub(crate) enum GpuProgram {
    BuiltIn(Variant, Switches),
    Shader(Arc<ShaderProgram>),
}

impl GpuProgram {
    pub(crate) fn new(program: &Program) -> Result<Self> {
        Ok(match program {
            Program::Shader(shader) => Self::Shader(shader.clone()),
            Program::MetallicRoughness => {
                Self::BuiltIn(Variant::METALLIC_ROUGHNESS | Variant::LIGHTING, Switches::empty())
            }
            Program::Unlit => Self::BuiltIn(Variant::METALLIC_ROUGHNESS, Switches::empty()),
            Program::Fixed(fixed) => {
                let flags = [
                    (fixed.coloring, Variant::COLORING),
                    (fixed.vertex_coloring, Variant::VERTEX_COLORING),
                    (fixed.lighting, Variant::LIGHTING),
                    (fixed.textures[0], Variant::TEXTURE_0),
                    (fixed.textures[1], Variant::TEXTURE_1),
                ];
                let switches = if fixed.two_sided && fixed.lighting { Switches::TWO_SIDED } else { Switches::empty() };
                Self::BuiltIn(flags.into_iter().filter_map(|(on, flag)| on.then_some(flag)).collect(), switches)
            }
            other => return Err(VulkanError::unknown("program", other)),
        })
    }
}
