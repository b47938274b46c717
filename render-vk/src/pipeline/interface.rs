//! What pipelines are given: descriptor sets and push constants.

use std::ffi::{CStr, CString};
use std::sync::Arc;

use ash::vk::{self, DescriptorType as Type, ShaderStageFlags as Stages};
use bytemuck::Pod;

use crate::error::{Attempt, Result};
use crate::gpu::{Commands, Device, Owned, Use};

/// What a binding of a set names.
#[derive(Clone, Copy)]
pub(crate) enum Descriptor {
    /// The range is aligned, and within its buffer and the device's limit.
    Buffer(vk::DescriptorBufferInfo),
    Texels(vk::BufferView),
    /// The binding takes the image, the sampler or both, whichever it is for.
    Texture(Unit),
}

/// An image that is ready to be sampled, and its sampler.
pub(crate) type Unit = (vk::ImageView, vk::Sampler);

/// The shape of a descriptor set.
pub(crate) struct SetLayout {
    layout: Owned<vk::DescriptorSetLayout>,
    types: Vec<Type>,
    /// Its sets and their pools have it too.
    name: CString,
}

impl SetLayout {
    pub(crate) fn new(device: &Arc<Device>, name: &CStr, bindings: &[(Type, Stages)]) -> Result<Self> {
        let binding = |(index, &(kind, stages))| {
            let binding = vk::DescriptorSetLayoutBinding::default().binding(index).descriptor_count(1);
            binding.descriptor_type(kind).stage_flags(stages)
        };
        let bindings: Vec<_> = (0..).zip(bindings).map(binding).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: a device that allows a stage fewer descriptors is not opened.
        let raw = unsafe { device.raw.create_descriptor_set_layout(&info, None) }.to("lay out descriptors")?;
        let types = bindings.iter().map(|binding| binding.descriptor_type).collect();
        Ok(Self { layout: Owned::new(device, raw, name), types, name: name.into() })
    }

    /// Fills the first bindings of a set that no unfinished submission uses, except where there is `None`.
    pub(crate) fn write<const N: usize>(&self, set: vk::DescriptorSet, descriptors: [Option<Descriptor>; N]) {
        let image_layout = Use::TEXTURE.layout();
        let infos = descriptors.map(|descriptor| {
            let mut info =
                <([vk::DescriptorBufferInfo; 1], [vk::BufferView; 1], [vk::DescriptorImageInfo; 1])>::default();
            match descriptor? {
                Descriptor::Buffer(range) => info.0 = [range],
                Descriptor::Texels(view) => info.1 = [view],
                Descriptor::Texture((image_view, sampler)) => {
                    info.2 = [vk::DescriptorImageInfo { sampler, image_view, image_layout }];
                }
            }
            Some(info)
        });
        let (mut writes, mut count) = ([vk::WriteDescriptorSet::default().dst_set(set); N], 0);
        for ((binding, info), &kind) in (0..).zip(&infos).zip(&self.types) {
            let Some((buffer, texels, image)) = info else { continue };
            let write = writes[count].dst_binding(binding).descriptor_type(kind);
            writes[count] = write.buffer_info(buffer).texel_buffer_view(texels).image_info(image);
            count += 1;
        }
        // SAFETY: the set has these bindings, and Vulkan reads only the info that suits the type of each.
        unsafe { self.layout.device().raw.update_descriptor_sets(&writes[..count], &[]) };
    }

    /// Makes `count` sets, which last as long as the pool that comes with them.
    pub(crate) fn allocate(&self, count: usize) -> Result<(Owned<vk::DescriptorPool>, Vec<vk::DescriptorSet>)> {
        let device = self.layout.device();
        let sizes: Vec<_> =
            self.types.iter().map(|&ty| vk::DescriptorPoolSize { ty, descriptor_count: count as u32 }).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(count as u32).pool_sizes(&sizes);
        // SAFETY: no count is 0.
        let pool = unsafe { device.raw.create_descriptor_pool(&info, None) }.to("create a descriptor pool")?;
        let pool = Owned::new(device, pool, &self.name);
        let layouts = vec![self.layout.raw(); count];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool.raw()).set_layouts(&layouts);
        // SAFETY: the pool was sized for exactly these sets.
        let sets = unsafe { device.raw.allocate_descriptor_sets(&info) }.to("allocate descriptors")?;
        sets.iter().for_each(|&set| device.name(set, &self.name));
        Ok((pool, sets))
    }
}

/// A pipeline layout with one range of push constants.
pub(crate) struct Interface {
    layout: Owned<vk::PipelineLayout>,
    constants: vk::PushConstantRange,
}

impl Interface {
    /// `Constants` are for all of `stages`.
    pub(crate) fn new<Constants>(name: &CStr, sets: &[&SetLayout], stages: Stages) -> Result<Self> {
        const { assert!(size_of::<Constants>() <= 128) };
        let (device, sets) = (sets[0].layout.device(), sets.iter().map(|set| set.layout.raw()).collect::<Vec<_>>());
        let ranges = [vk::PushConstantRange::default().stage_flags(stages).size(size_of::<Constants>() as u32)];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&ranges);
        // SAFETY: every device allows four sets, which no caller exceeds, and 128 bytes of constants.
        let raw = unsafe { device.raw.create_pipeline_layout(&info, None) }.to("lay out pipelines")?;
        Ok(Self { layout: Owned::new(device, raw, name), constants: ranges[0] })
    }

    pub(super) fn raw(&self) -> vk::PipelineLayout {
        self.layout.raw()
    }

    pub(crate) fn push<T: Pod>(&self, commands: Commands<'_>, constants: &T) {
        assert!(size_of::<T>() <= self.constants.size as usize);
        let (bytes, stages) = (bytemuck::bytes_of(constants), self.constants.stage_flags);
        // SAFETY: the bytes lie within the layout's one range, which has these stages.
        unsafe { commands.device.cmd_push_constants(commands.raw, self.raw(), stages, 0, bytes) };
    }

    pub(crate) fn bind(
        &self,
        commands: Commands<'_>,
        point: vk::PipelineBindPoint,
        index: u32,
        set: vk::DescriptorSet,
    ) {
        self.bind_with_offsets(commands, point, index, (set, &[]));
    }

    /// There is an offset for each dynamic descriptor, which keeps it within its buffer.
    pub(crate) fn bind_with_offsets(
        &self,
        commands: Commands<'_>,
        point: vk::PipelineBindPoint,
        index: u32,
        (set, offsets): (vk::DescriptorSet, &[u32]),
    ) {
        // SAFETY: callers bind each set at its own index, with all its descriptors written.
        unsafe { commands.device.cmd_bind_descriptor_sets(commands.raw, point, self.raw(), index, &[set], offsets) };
    }
}
