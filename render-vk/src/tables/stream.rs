//! A mapped buffer that carries what changes in one frame.

use std::sync::Arc;

use ash::vk::BufferUsageFlags as Usage;
use gpu_allocator::MemoryLocation;

use crate::error::Result;
use crate::gpu::{Buffer, Device};

const LEAST_BYTES: usize = 16 << 10;

/// Belongs to one submission slot, and is written only while that is free.
#[derive(Default)]
pub(crate) struct Stream(Option<Buffer>);

impl Stream {
    /// A buffer with room for `size` bytes. It grows with room to spare, since frames vary.
    pub(crate) fn reserve(&mut self, device: &Arc<Device>, size: usize) -> Result<&mut Buffer> {
        self.0.take_if(|buffer| buffer.size() < size);
        match &mut self.0 {
            Some(buffer) => Ok(buffer),
            empty => {
                let usage = Usage::TRANSFER_SRC | Usage::STORAGE_BUFFER | Usage::VERTEX_BUFFER;
                let size = (size + size / 2).max(LEAST_BYTES);
                Ok(empty.insert(Buffer::new(device, c"stream", size, usage, MemoryLocation::CpuToGpu)?))
            }
        }
    }
}

/// Hands out a stream's bytes from front to back.
pub(super) struct Cursor<'a> {
    bytes: &'a mut [u8],
    position: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub(super) fn position(&self) -> u64 {
        self.position as u64
    }

    pub(super) fn take(&mut self, size: usize) -> &mut [u8] {
        self.position += size;
        &mut self.bytes[self.position - size..self.position]
    }
}
