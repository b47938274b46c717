//! The one interface that all shaders share.
//!
//! Set 0 holds the tables and the frame's stream. Sets 1 and 2 each hold a texture and its sampler, and set 3 the morph
//! targets of a mesh.

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk::{self, DescriptorType as Type, ShaderStageFlags as Stages};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};

use crate::error::{Attempt, Result};
use crate::gpu::{Commands, Device, Owned};

/// The texture units that the built-in programs read.
pub(crate) const SAMPLED_UNITS: usize = 2;

/// The set for [`Layout::morphs`].
pub(crate) const MORPH_SET: u32 = 3;

const ALL_STAGES: Stages =
    Stages::from_raw(Stages::VERTEX.as_raw() | Stages::FRAGMENT.as_raw() | Stages::COMPUTE.as_raw());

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

/// The shape of a descriptor set.
pub(crate) struct SetLayout {
    layout: Owned<vk::DescriptorSetLayout>,
    types: Vec<Type>,
}

impl SetLayout {
    fn new(device: &Arc<Device>, name: &CStr, bindings: &[(Type, Stages)]) -> Result<Self> {
        let binding = |(index, &(kind, stages))| {
            let binding = vk::DescriptorSetLayoutBinding::default().binding(index).descriptor_count(1);
            binding.descriptor_type(kind).stage_flags(stages)
        };
        let bindings: Vec<_> = (0..).zip(bindings).map(binding).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: a device that allows a stage fewer descriptors is not opened.
        let raw = unsafe { device.raw.create_descriptor_set_layout(&info, None) }.to("lay out descriptors")?;
        let types = bindings.iter().map(|binding| binding.descriptor_type).collect();
        Ok(Self { layout: Owned::new(device, raw, name), types })
    }

    /// Makes `count` sets, which last as long as the pool that comes with them.
    pub(crate) fn allocate(&self, count: usize) -> Result<(Owned<vk::DescriptorPool>, Vec<vk::DescriptorSet>)> {
        let device = self.layout.device();
        let sizes: Vec<_> =
            self.types.iter().map(|&ty| vk::DescriptorPoolSize { ty, descriptor_count: count as u32 }).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(count as u32).pool_sizes(&sizes);
        // SAFETY: no count is 0.
        let pool = unsafe { device.raw.create_descriptor_pool(&info, None) }.to("create a descriptor pool")?;
        let pool = Owned::new(device, pool, c"descriptors");
        let layouts = vec![self.layout.raw(); count];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool.raw()).set_layouts(&layouts);
        // SAFETY: the pool was sized for exactly these sets.
        Ok((pool, unsafe { device.raw.allocate_descriptor_sets(&info) }.to("allocate descriptors")?))
    }
}

pub(crate) struct Layout {
    pipeline: Owned<vk::PipelineLayout>,
    pub tables: SetLayout,
    pub texture: SetLayout,
    pub morphs: SetLayout,
}

impl Layout {
    pub(super) fn new(device: &Arc<Device>) -> Result<Self> {
        let (vertex, compute) = (Stages::VERTEX, Stages::COMPUTE);
        let buffers =
            [vertex | compute, vertex, vertex, vertex, compute, vertex].map(|stages| (Type::STORAGE_BUFFER, stages));
        let tables = SetLayout::new(device, c"tables", &buffers)?;
        let texture = [Type::SAMPLED_IMAGE, Type::SAMPLER].map(|kind| (kind, Stages::FRAGMENT));
        let texture = SetLayout::new(device, c"texture", &texture)?;

        let morphs = SetLayout::new(device, c"morph targets", &[(Type::STORAGE_BUFFER, vertex)])?;

        let sets = [&tables, &texture, &texture, &morphs].map(|set| set.layout.raw());
        let constants = [vk::PushConstantRange::default().stage_flags(ALL_STAGES).size(size_of::<Constants>() as u32)];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&constants);
        // SAFETY: every device allows four sets and 128 bytes of constants.
        let raw = unsafe { device.raw.create_pipeline_layout(&info, None) }.to("lay out pipelines")?;
        Ok(Self { pipeline: Owned::new(device, raw, c"shader interface"), tables, texture, morphs })
    }

    pub(super) fn raw(&self) -> vk::PipelineLayout {
        self.pipeline.raw()
    }

    pub(crate) fn push<T: Pod>(&self, commands: Commands<'_>, constants: &T) {
        const { assert!(size_of::<T>() <= size_of::<Constants>()) };
        let bytes = bytemuck::bytes_of(constants);
        // SAFETY: the bytes lie within the layout's one range, which has these stages.
        unsafe { commands.device.cmd_push_constants(commands.raw, self.raw(), ALL_STAGES, 0, bytes) };
    }

    pub(crate) fn bind(
        &self,
        commands: Commands<'_>,
        point: vk::PipelineBindPoint,
        index: u32,
        set: vk::DescriptorSet,
    ) {
        // SAFETY: callers bind each set at its own index, with all its descriptors written.
        unsafe { commands.device.cmd_bind_descriptor_sets(commands.raw, point, self.raw(), index, &[set], &[]) };
    }
}
