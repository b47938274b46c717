//! A frame's rows of uniforms. Every fragment reads them, so they lie in the device's own memory: written in place
//! where the CPU can reach that, and otherwise copied there.

use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Usage};
use gpu_allocator::MemoryLocation;

use super::BOTH_STAGES;
use super::sets::FrameSets;
use crate::VulkanError;
use crate::error::Result;
use crate::gpu::{Buffer, Commands, Device, FRAMES_IN_FLIGHT, Use};
use crate::pipeline::SetLayout;
use crate::tables::Stream;

const LEAST_BYTES: usize = 16 << 10;

struct Transfer {
    source: vk::Buffer,
    destination: vk::Buffer,
    size: u64,
}

pub(super) struct Uniforms {
    slots: [(Option<Buffer>, Stream); FRAMES_IN_FLIGHT],
    slot: usize,
    sets: FrameSets<1>,
    set: vk::DescriptorSet,
    transfer: Option<Transfer>,
    device: Arc<Device>,
}

impl Uniforms {
    pub(super) fn new(device: &Arc<Device>) -> Result<Self> {
        let sets = FrameSets::new(device, c"uniforms", vk::DescriptorType::STORAGE_BUFFER, BOTH_STAGES)?;
        let (slots, slot, set, transfer) = Default::default();
        Ok(Self { slots, slot, sets, set, transfer, device: device.clone() })
    }

    pub(super) fn layout(&self) -> &SetLayout {
        &self.sets.layout
    }

    /// That of the staged frame.
    pub(super) fn set(&self) -> vk::DescriptorSet {
        self.set
    }

    pub(super) fn begin(&mut self, slot: usize) {
        (self.slot, self.transfer) = (slot, None);
        self.sets.begin(slot);
    }

    pub(super) fn stage(&mut self, words: &[u32]) -> Result<()> {
        // Vulkan has no empty ranges.
        let bytes: &[u8] = if words.is_empty() { &[0; 16] } else { bytemuck::cast_slice(words) };
        let (size, most) = (bytes.len(), self.device.limits().max_storage_buffer_range as usize);
        if size > most {
            let cause = format!("the frame has {size} bytes of uniforms; the device allows {most}");
            return Err(VulkanError::Unsupported(cause));
        }

        let (buffer, stream) = &mut self.slots[self.slot];
        buffer.take_if(|buffer| buffer.size() < size);
        let buffer = match buffer {
            Some(buffer) => buffer,
            empty => {
                let (room, usage) = ((size + size / 2).max(LEAST_BYTES), Usage::STORAGE_BUFFER | Usage::TRANSFER_DST);
                empty.insert(Buffer::new(&self.device, c"uniforms", room, usage, MemoryLocation::GpuOnly)?)
            }
        };
        let destination = buffer.raw();
        let written = if buffer.is_mapped() { buffer } else { stream.reserve(&self.device, size)? };
        written.bytes()[..size].copy_from_slice(bytes);
        let (source, size) = (written.raw(), size as u64);
        self.transfer = (source != destination).then_some(Transfer { source, destination, size });
        self.set = self.sets.of_buffers(&[vk::DescriptorBufferInfo { buffer: destination, offset: 0, range: size }])?;
        Ok(())
    }

    pub(super) fn record(&self, commands: Commands<'_>) {
        if let Some(Transfer { source, destination, size }) = self.transfer {
            let all = [vk::BufferCopy::default().size(size)];
            // SAFETY: both buffers have this size at least, and belong to the submission's slot.
            unsafe { commands.device.cmd_copy_buffer(commands.raw, source, destination, &all) };
            commands.barrier(Use::COPY_TO, Use::UNIFORMS);
        }
    }
}
