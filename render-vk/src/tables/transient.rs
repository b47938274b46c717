//! Bytes that shaders read during one frame. Every fragment reads them, so they lie in the device's own memory: written
//! in place where the CPU can reach that, and otherwise copied there.

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Usage};
use gpu_allocator::MemoryLocation;

use super::Stream;
use crate::VulkanError;
use crate::error::Result;
use crate::gpu::{Buffer, Commands, Device, FRAMES_IN_FLIGHT, Use};

const LEAST_BYTES: usize = 16 << 10;

struct Transfer {
    source: vk::Buffer,
    destination: vk::Buffer,
    size: u64,
}

#[derive(Default)]
pub(crate) struct Transient {
    slots: [(Option<Buffer>, Stream); FRAMES_IN_FLIGHT],
    slot: usize,
    transfer: Option<Transfer>,
}

impl Transient {
    /// Begins a frame in a free slot.
    pub(crate) fn begin(&mut self, slot: usize) {
        (self.slot, self.transfer) = (slot, None);
    }

    /// Returns where the bytes will be.
    pub(crate) fn stage(
        &mut self,
        device: &Arc<Device>,
        name: &CStr,
        bytes: &[u8],
    ) -> Result<vk::DescriptorBufferInfo> {
        // Vulkan has no empty ranges.
        let bytes = if bytes.is_empty() { &[0; 16] } else { bytes };
        let (size, most) = (bytes.len(), device.limits().max_storage_buffer_range as usize);
        if size > most {
            let cause = format!("the frame has {size} bytes of {}; the device allows {most}", name.to_string_lossy());
            return Err(VulkanError::Unsupported(cause));
        }

        let (buffer, stream) = &mut self.slots[self.slot];
        buffer.take_if(|buffer| buffer.size() < size);
        let buffer = match buffer {
            Some(buffer) => buffer,
            empty => {
                let usage = Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::TRANSFER_DST;
                empty.insert(Buffer::new(
                    device,
                    name,
                    (size + size / 2).max(LEAST_BYTES),
                    usage,
                    MemoryLocation::GpuOnly,
                )?)
            }
        };
        let destination = buffer.raw();
        let written = if buffer.is_mapped() { buffer } else { stream.reserve(device, size)? };
        written.bytes()[..size].copy_from_slice(bytes);
        let (source, size) = (written.raw(), size as u64);
        self.transfer = (source != destination).then_some(Transfer { source, destination, size });
        Ok(vk::DescriptorBufferInfo { buffer: destination, offset: 0, range: size })
    }

    pub(crate) fn record(&self, commands: Commands<'_>) {
        if let Some(Transfer { source, destination, size }) = self.transfer {
            let all = [vk::BufferCopy::default().size(size)];
            // SAFETY: both buffers have this size at least, and belong to the submission's slot.
            unsafe { commands.device.cmd_copy_buffer(commands.raw, source, destination, &all) };
            commands.barrier(Use::COPY_TO, Use::UNIFORMS);
        }
    }
}
