//! Bytes that shaders read during one frame. Every fragment reads them, so they lie in the device's own memory: written
//! in place where the CPU can reach that, and otherwise copied there.

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Usage};
use gpu_allocator::MemoryLocation;

use super::Stream;
use crate::VulkanError;
use crate::error::{Attempt, Result};
use crate::gpu::{Buffer, Commands, Device, FRAMES_IN_FLIGHT, Owned, Use};

const LEAST_BYTES: usize = 16 << 10;
const TEXEL_BYTES: usize = 16;

struct Transfer {
    source: vk::Buffer,
    destination: vk::Buffer,
    size: u64,
}

#[derive(Default)]
struct Slot {
    texels: Option<Owned<vk::BufferView>>,
    buffer: Option<Buffer>,
    stream: Stream,
}

#[derive(Default)]
pub(crate) struct Transient {
    slots: [Slot; FRAMES_IN_FLIGHT],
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
        let size = bytes.len();
        check_size(name, size, device.limits().max_storage_buffer_range as usize)?;

        let Slot { texels, buffer, stream } = &mut self.slots[self.slot];
        if buffer.as_ref().is_some_and(|buffer| buffer.size() < size) {
            (*texels, *buffer) = (None, None);
        }
        let buffer = match buffer {
            Some(buffer) => buffer,
            empty => {
                let usage =
                    Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::UNIFORM_TEXEL_BUFFER | Usage::TRANSFER_DST;
                let room = (size + size / 2).max(LEAST_BYTES).next_multiple_of(TEXEL_BYTES);
                empty.insert(Buffer::new(device, name, room, usage, MemoryLocation::GpuOnly)?)
            }
        };
        let destination = buffer.raw();
        let written = if buffer.is_mapped() { buffer } else { stream.reserve(device, size)? };
        written.bytes()[..size].copy_from_slice(bytes);
        let (source, size) = (written.raw(), size as u64);
        self.transfer = (source != destination).then_some(Transfer { source, destination, size });
        Ok(vk::DescriptorBufferInfo { buffer: destination, offset: 0, range: size })
    }

    /// [`Transient::stage`], and also a view of the bytes as texels of four words.
    pub(crate) fn stage_texels(
        &mut self,
        device: &Arc<Device>,
        name: &CStr,
        bytes: &[u8],
    ) -> Result<(vk::DescriptorBufferInfo, vk::BufferView)> {
        let most = (device.limits().max_texel_buffer_elements as usize).saturating_mul(TEXEL_BYTES);
        check_size(name, bytes.len(), most)?;
        let staged = self.stage(device, name, bytes)?;
        let Slot { texels, buffer, .. } = &mut self.slots[self.slot];
        let texels = match texels {
            Some(texels) => texels,
            empty => {
                let info =
                    vk::BufferViewCreateInfo::default().buffer(staged.buffer).format(vk::Format::R32G32B32A32_UINT);
                let info = info.range(buffer.as_ref().map_or(0, Buffer::size).min(most) as u64);
                // SAFETY: every device has this format for texel buffers, and the range is whole texels within its limit.
                let raw = unsafe { device.raw.create_buffer_view(&info, None) }.to("view a buffer as texels")?;
                empty.insert(Owned::new(device, raw, name))
            }
        };
        Ok((staged, texels.raw()))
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

fn check_size(name: &CStr, size: usize, most: usize) -> Result<()> {
    let cause = || format!("the frame has {size} bytes of {}; the device allows {most}", name.to_string_lossy());
    if size > most { Err(VulkanError::Unsupported(cause())) } else { Ok(()) }
}
