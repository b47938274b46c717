//! The interface that the built-in shaders share.
//!
//! Set 0 holds the tables and the frame's stream, set 1 the textures of a draw, set 2 the lighting of its pass, and set 3
//! the morph targets of its mesh. All descriptors of a set are written, since lavapipe follows even those not read.

use std::sync::Arc;

use ash::vk::{DescriptorType as Type, ShaderStageFlags as Stages};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};
use kulisse_resource::render::Map;

use super::{Interface, SetLayout};
use crate::error::Result;
use crate::gpu::Device;

/// The texture units that the built-in programs read.
pub(crate) const SAMPLED_UNITS: usize = Map::ALL.len();

pub(crate) const TEXTURE_SET: u32 = 1;
pub(crate) const LIGHTING_SET: u32 = 2;
pub(crate) const MORPH_SET: u32 = 3;

/// The push constants; see `Constants` in `object.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Constants {
    pub view_projection: Mat4,
    pub eye: Vec4,
    pub last_rows: [u32; 4],
    pub draw: DrawConstants,
}

/// Those that can change within a pass.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DrawConstants {
    pub texture_flags: u32,
    pub alpha_cutoff: f32,
    pub bones: u32,
    pub morph_targets: u32,
}

pub(crate) struct Layout {
    pub interface: Interface,
    pub tables: SetLayout,
    /// An image and its sampler for each unit.
    pub texture: SetLayout,
    /// See `lighting.wgsl`, `shadow.wgsl`, `maps.wgsl` and `environment.wgsl`. It is bound with the offset of a mapping.
    pub lighting: SetLayout,
    pub morphs: SetLayout,
}

impl Layout {
    pub(super) fn new(device: &Arc<Device>) -> Result<Self> {
        let (vertex, compute) = (Stages::VERTEX, Stages::COMPUTE);
        let buffers = [vertex | compute, vertex, vertex, vertex, compute, vertex | compute]
            .map(|stages| (Type::STORAGE_BUFFER, stages));
        let tables = SetLayout::new(device, c"tables", &buffers)?;
        let in_fragments = |name, kinds: &[Type]| {
            SetLayout::new(device, name, &kinds.iter().map(|&kind| (kind, Stages::FRAGMENT)).collect::<Vec<_>>())
        };
        let unit = [Type::SAMPLED_IMAGE, Type::SAMPLER];
        let texture = in_fragments(c"textures", &unit.repeat(SAMPLED_UNITS))?;
        let (image, texels) = (Type::SAMPLED_IMAGE, Type::UNIFORM_TEXEL_BUFFER);
        let lighting = [Type::UNIFORM_BUFFER, texels, image, Type::UNIFORM_BUFFER_DYNAMIC, image, image, Type::SAMPLER];
        let lighting = in_fragments(c"lighting", &lighting)?;
        let morphs = SetLayout::new(device, c"morph targets", &[(Type::STORAGE_BUFFER, vertex)])?;

        let (sets, stages) = ([&tables, &texture, &lighting, &morphs], vertex | Stages::FRAGMENT | compute);
        let interface = Interface::new::<Constants>(c"built-in interface", &sets, stages)?;
        Ok(Self { interface, tables, texture, lighting, morphs })
    }
}
