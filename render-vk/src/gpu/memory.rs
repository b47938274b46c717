//! Memory, and the buffers that lie in it.
//!
//! Only coherent memory is ever mapped for use, so nothing needs flushing or invalidating.

use std::ffi::CStr;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};

use super::{Device, Owned};
use crate::VulkanError;
use crate::error::{Attempt, Result};

pub(super) struct Memory {
    pub allocation: Allocation,
    device: Arc<Device>,
}

impl Memory {
    pub(super) fn new(
        device: &Arc<Device>,
        needs: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Self> {
        check_size(device, needs.size)?;
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let request = AllocationCreateDesc { name: "", requirements: needs, location, linear, allocation_scheme };
        let allocation = device.allocator.lock().allocate(&request).to("allocate memory on the device")?;
        device.allocated_bytes.fetch_add(allocation.size(), Ordering::Relaxed);
        // SAFETY: the handle is only named.
        device.name(unsafe { allocation.memory() }, c"block of memory");
        Ok(Self { allocation, device: device.clone() })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.device.allocated_bytes.fetch_sub(self.allocation.size(), Ordering::Relaxed);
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
