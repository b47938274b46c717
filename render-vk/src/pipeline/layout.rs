//! The interface that the built-in shaders share.
//!
//! Set 0 holds the tables and the frame's stream. Sets 1 and 2 each hold a texture and its sampler, and set 3 the morph
//! targets of a mesh.

use std::sync::Arc;

use ash::vk::{DescriptorType as Type, ShaderStageFlags as Stages};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};

use super::{Interface, SetLayout};
use crate::error::Result;
use crate::gpu::Device;

/// The texture units that the built-in programs read.
pub(crate) const SAMPLED_UNITS: usize = 2;

/// The set for [`Layout::morphs`].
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
    pub texture: SetLayout,
    pub morphs: SetLayout,
}

impl Layout {
    pub(super) fn new(device: &Arc<Device>) -> Result<Self> {
        let (vertex, compute) = (Stages::VERTEX, Stages::COMPUTE);
        let buffers = [vertex | compute, vertex, vertex, vertex, compute, vertex | compute]
            .map(|stages| (Type::STORAGE_BUFFER, stages));
        let tables = SetLayout::new(device, c"tables", &buffers)?;
        let texture = [Type::SAMPLED_IMAGE, Type::SAMPLER].map(|kind| (kind, Stages::FRAGMENT));
        let texture = SetLayout::new(device, c"texture", &texture)?;

        let morphs = SetLayout::new(device, c"morph targets", &[(Type::STORAGE_BUFFER, vertex)])?;

        let (sets, stages) = ([&tables, &texture, &texture, &morphs], vertex | Stages::FRAGMENT | compute);
        let interface = Interface::new::<Constants>(c"built-in interface", &sets, stages)?;
        Ok(Self { interface, tables, texture, morphs })
    }
}
