//! Images, with their memory and their one view.

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk;
use glam::UVec2;
use gpu_allocator::MemoryLocation;

use super::memory::Memory;
use super::{Device, Owned};
use crate::VulkanError;
use crate::error::{Attempt, Result};

/// How the pictures of an image are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Flat,
    Cube,
    Volume { slices: u32 },
    Array { layers: u32 },
}

impl Form {
    pub(crate) fn layers(self) -> u32 {
        match self {
            Self::Cube => 6,
            Self::Array { layers } => layers,
            Self::Flat | Self::Volume { .. } => 1,
        }
    }

    pub(crate) fn slices(self) -> u32 {
        if let Self::Volume { slices } = self { slices } else { 1 }
    }

    fn view_type(self) -> vk::ImageViewType {
        match self {
            Self::Flat => vk::ImageViewType::TYPE_2D,
            Self::Cube => vk::ImageViewType::CUBE,
            Self::Volume { .. } => vk::ImageViewType::TYPE_3D,
            Self::Array { .. } => vk::ImageViewType::TYPE_2D_ARRAY,
        }
    }
}

/// What an image holds, and how its view shows it.
#[derive(Clone, Copy)]
pub(crate) struct ImageShape {
    pub format: vk::Format,
    pub size: UVec2,
    pub levels: u32,
    pub samples: vk::SampleCountFlags,
    pub form: Form,
    pub aspect: vk::ImageAspectFlags,
    pub components: vk::ComponentMapping,
}

impl ImageShape {
    pub(crate) fn color(format: vk::Format, size: UVec2) -> Self {
        Self {
            format,
            size,
            levels: 1,
            samples: vk::SampleCountFlags::TYPE_1,
            form: Form::Flat,
            aspect: vk::ImageAspectFlags::COLOR,
            components: Default::default(),
        }
    }

    pub(crate) fn depth(format: vk::Format, size: UVec2) -> Self {
        Self { aspect: vk::ImageAspectFlags::DEPTH, ..Self::color(format, size) }
    }

    /// A view of all of `image`, which has this shape.
    pub(crate) fn view(&self, device: &Arc<Device>, image: vk::Image, name: &CStr) -> Result<Owned<vk::ImageView>> {
        let all = vk::ImageSubresourceRange::default()
            .aspect_mask(self.aspect)
            .level_count(self.levels)
            .layer_count(self.form.layers());
        let info = vk::ImageViewCreateInfo::default()
            .image(image)
            .view_type(self.form.view_type())
            .format(self.format)
            .components(self.components)
            .subresource_range(all);
        // SAFETY: the image has memory, and this format and these levels.
        Ok(Owned::new(device, unsafe { device.raw.create_image_view(&info, None) }.to("create an image view")?, name))
    }
}

pub(crate) struct Image {
    view: Owned<vk::ImageView>,
    image: Owned<vk::Image>,
    _memory: Memory,
    size: UVec2,
    aspect: vk::ImageAspectFlags,
}

impl Image {
    /// Refuses a format, size or usage that the device does not support.
    pub(crate) fn new(
        device: &Arc<Device>,
        name: &CStr,
        shape: ImageShape,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let ImageShape { format, size, levels, samples, form, .. } = shape;
        let kind = if matches!(form, Form::Volume { .. }) { vk::ImageType::TYPE_3D } else { vk::ImageType::TYPE_2D };
        let (tiling, slices, layers) = (vk::ImageTiling::OPTIMAL, form.slices(), form.layers());
        let flags =
            if form == Form::Cube { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { vk::ImageCreateFlags::empty() };
        let (instance, adapter) = (&device.instance.raw, device.adapter.raw);
        // SAFETY: the adapter came from this instance.
        let most = unsafe {
            instance.get_physical_device_image_format_properties(adapter, format, kind, tiling, usage, flags)
        };
        let fits = |vk::ImageFormatProperties { max_extent, max_array_layers, sample_counts, .. }| {
            let vk::Extent3D { width, height, depth } = max_extent;
            let is_small = size.x <= width && size.y <= height && slices <= depth && layers <= max_array_layers;
            is_small && sample_counts.contains(samples)
        };
        if matches!(most, Err(vk::Result::ERROR_FORMAT_NOT_SUPPORTED)) || !fits(most.to("ask about an image")?) {
            let deep = if slices * layers > 1 { format!("x{}", slices * layers) } else { String::new() };
            let message = format!("the device cannot hold an image of {}x{}{deep} in this format", size.x, size.y);
            return Err(VulkanError::Unsupported(message));
        }

        let info = vk::ImageCreateInfo::default()
            .image_type(kind)
            .format(format)
            .extent(vk::Extent3D { width: size.x, height: size.y, depth: slices })
            .mip_levels(levels)
            .array_layers(layers)
            .flags(flags)
            .samples(samples)
            .tiling(tiling)
            .usage(usage);
        // SAFETY: the device has just said that it supports this, and no caller passes an empty size.
        let raw = unsafe { device.raw.create_image(&info, None) }.to("create an image")?;
        let image = Owned::new(device, raw, name);
        // SAFETY: the image is this device's.
        let needs = unsafe { device.raw.get_image_memory_requirements(raw) };
        let memory = Memory::new(device, needs, MemoryLocation::GpuOnly, false)?;
        // SAFETY: the allocation meets the image's requirements and is dropped after it.
        unsafe { device.raw.bind_image_memory(raw, memory.allocation.memory(), memory.allocation.offset()) }
            .to("give an image its memory")?;
        Ok(Self { view: shape.view(device, raw, name)?, image, _memory: memory, size, aspect: shape.aspect })
    }

    pub(crate) fn raw(&self) -> vk::Image {
        self.image.raw()
    }

    pub(crate) fn view(&self) -> vk::ImageView {
        self.view.raw()
    }

    pub(crate) fn aspect(&self) -> vk::ImageAspectFlags {
        self.aspect
    }

    pub(crate) fn size(&self) -> UVec2 {
        self.size
    }
}
