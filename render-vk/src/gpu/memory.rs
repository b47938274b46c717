//! Buffers and images, with their memory.
//!
//! Only coherent memory is ever mapped for use, so nothing needs flushing or invalidating.

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk;
use glam::UVec2;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};

use super::{Device, Owned};
use crate::VulkanError;
use crate::error::{Attempt, Result};

struct Memory {
    allocation: Allocation,
    device: Arc<Device>,
}

impl Memory {
    fn new(
        device: &Arc<Device>,
        needs: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Self> {
        check_size(device, needs.size)?;
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let request = AllocationCreateDesc { name: "", requirements: needs, location, linear, allocation_scheme };
        let allocation = device.allocator.lock().allocate(&request).to("allocate memory on the device")?;
        Ok(Self { allocation, device: device.clone() })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // Freeing fails only for another allocator's memory.
        let _ = self.device.allocator.lock().free(std::mem::take(&mut self.allocation));
    }
}

fn check_size(device: &Device, size: u64) -> Result<()> {
    let most = device.adapter.max_allocation;
    if size > most {
        return Err(VulkanError::Unsupported(format!(
            "{size} bytes are needed in one piece; the device allows {most}"
        )));
    }
    Ok(())
}

pub(crate) struct Buffer {
    buffer: Owned<vk::Buffer>,
    memory: Memory,
    size: usize,
}

impl Buffer {
    pub(crate) fn new(
        device: &Arc<Device>,
        name: &CStr,
        size: usize,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self> {
        assert!(size > 0, "Vulkan has no empty buffers");
        check_size(device, size as u64)?;
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        // SAFETY: the size has been checked, and no usage needs a feature.
        let raw = unsafe { device.raw.create_buffer(&info, None) }.to("create a buffer")?;
        let buffer = Owned::new(device, raw, name);
        // SAFETY: the buffer is this device's.
        let memory = Memory::new(device, unsafe { device.raw.get_buffer_memory_requirements(raw) }, location, true)?;
        // SAFETY: the allocation meets the buffer's requirements and is dropped after it.
        unsafe { device.raw.bind_buffer_memory(raw, memory.allocation.memory(), memory.allocation.offset()) }
            .to("give a buffer its memory")?;
        Ok(Self { buffer, memory, size })
    }

    pub(crate) fn raw(&self) -> vk::Buffer {
        self.buffer.raw()
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Whether the CPU can reach the contents: always if that was asked for, and otherwise on unified memory.
    pub(crate) fn is_mapped(&self) -> bool {
        let reachable = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        self.memory.allocation.memory_properties().contains(reachable)
    }

    /// The contents of a mapped buffer that no unfinished submission uses.
    pub(crate) fn bytes(&mut self) -> &mut [u8] {
        &mut self.memory.allocation.mapped_slice_mut().expect("the buffer is mapped")[..self.size]
    }
}

/// What an image holds, and how its view shows it.
#[derive(Clone, Copy)]
pub(crate) struct ImageShape {
    pub format: vk::Format,
    pub size: UVec2,
    pub levels: u32,
    pub is_cube: bool,
    pub aspect: vk::ImageAspectFlags,
    pub components: vk::ComponentMapping,
}

impl ImageShape {
    pub(crate) fn color(format: vk::Format, size: UVec2) -> Self {
        Self {
            format,
            size,
            levels: 1,
            is_cube: false,
            aspect: vk::ImageAspectFlags::COLOR,
            components: Default::default(),
        }
    }

    fn layers(&self) -> u32 {
        if self.is_cube { 6 } else { 1 }
    }

    /// A view of all of `image`, which has this shape.
    pub(crate) fn view(&self, device: &Arc<Device>, image: vk::Image, name: &CStr) -> Result<Owned<vk::ImageView>> {
        let all = vk::ImageSubresourceRange::default()
            .aspect_mask(self.aspect)
            .level_count(self.levels)
            .layer_count(self.layers());
        let info = vk::ImageViewCreateInfo::default()
            .image(image)
            .view_type(if self.is_cube { vk::ImageViewType::CUBE } else { vk::ImageViewType::TYPE_2D })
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
}

impl Image {
    /// Refuses a format, size or usage that the device does not support.
    pub(crate) fn new(
        device: &Arc<Device>,
        name: &CStr,
        shape: ImageShape,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let ImageShape { format, size, levels, .. } = shape;
        let (flat, tiling) = (vk::ImageType::TYPE_2D, vk::ImageTiling::OPTIMAL);
        let flags = if shape.is_cube { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { vk::ImageCreateFlags::empty() };
        let (instance, adapter) = (&device.instance.raw, device.adapter.raw);
        // SAFETY: the adapter came from this instance.
        let most = unsafe {
            instance.get_physical_device_image_format_properties(adapter, format, flat, tiling, usage, flags)
        };
        if !most.is_ok_and(|most| size.x <= most.max_extent.width && size.y <= most.max_extent.height) {
            let message = format!("the device cannot hold an image of {}x{} in this format", size.x, size.y);
            return Err(VulkanError::Unsupported(message));
        }

        let info = vk::ImageCreateInfo::default()
            .image_type(flat)
            .format(format)
            .extent(vk::Extent3D { width: size.x, height: size.y, depth: 1 })
            .mip_levels(levels)
            .array_layers(shape.layers())
            .flags(flags)
            .samples(vk::SampleCountFlags::TYPE_1)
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
        Ok(Self { view: shape.view(device, raw, name)?, image, _memory: memory, size })
    }

    pub(crate) fn raw(&self) -> vk::Image {
        self.image.raw()
    }

    pub(crate) fn view(&self) -> vk::ImageView {
        self.view.raw()
    }

    pub(crate) fn size(&self) -> UVec2 {
        self.size
    }
}
