//! A mesh on the device: one buffer with the indices and an array for each attribute.
//!
//! A program fetches only the arrays that it reads. An absent attribute is one value with a stride of 0.

use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Usage};
use bytemuck::Pod;
use glam::{Vec2, Vec3};
use gpu_allocator::MemoryLocation;
use kulisse_resource::{Color, Mesh};

use super::Uploads;
use crate::VulkanError;
use crate::error::Result;
use crate::gpu::{Buffer, Commands, Device};

pub(crate) struct GpuMesh {
    buffer: Buffer,
    offsets: [u64; 4],
    strides: [u64; 4],
    pub index_count: u32,
}

impl GpuMesh {
    pub(crate) fn new(device: &Arc<Device>, uploads: &mut Uploads, mesh: &Mesh) -> Result<Self> {
        let (vertices, indices) = (mesh.positions().len(), mesh.indices().len());
        let fits = vertices - 1 <= device.limits().max_draw_indexed_index_value as usize;
        let index_count = u32::try_from(indices).ok().filter(|_| fits).ok_or_else(|| {
            VulkanError::Unsupported(format!("the device cannot draw {vertices} vertices with {indices} indices"))
        })?;

        let indices: &[u8] = bytemuck::cast_slice(mesh.indices());
        let attributes = [
            attribute(Some(mesh.positions()), &Vec3::ZERO),
            attribute(mesh.normals(), &Vec3::Z),
            attribute(mesh.texture_coordinates(), &Vec2::ZERO),
            attribute(mesh.colors(), &Color::WHITE),
        ];
        let size = indices.len() + attributes.iter().map(|(bytes, _)| bytes.len()).sum::<usize>();
        let usage = Usage::INDEX_BUFFER | Usage::VERTEX_BUFFER | Usage::TRANSFER_DST;
        let buffer = Buffer::new(device, c"mesh", size, usage, MemoryLocation::GpuOnly)?;

        let (staged, mut end) = (uploads.buffer(&buffer, size)?, 0);
        let mut append = |bytes: &[u8]| {
            let start = end;
            end += bytes.len();
            staged[start..end].copy_from_slice(bytes);
            start as u64
        };
        append(indices);
        let offsets = attributes.map(|(bytes, _)| append(bytes));
        Ok(Self { buffer, offsets, strides: attributes.map(|(_, stride)| stride), index_count })
    }

    pub(crate) fn bind(&self, commands: Commands<'_>) {
        let (Commands { device, raw }, buffer) = (commands, self.buffer.raw());
        // SAFETY: the buffer begins with the indices, and a `Mesh` has none that is out of range.
        unsafe { device.cmd_bind_index_buffer(raw, buffer, 0, vk::IndexType::UINT32) };
        // SAFETY: each offset is that of an array with a value for every vertex, or of one value without a stride.
        unsafe { device.cmd_bind_vertex_buffers2(raw, 1, &[buffer; 4], &self.offsets, None, Some(&self.strides)) };
    }
}

/// The bytes of an attribute, and their stride.
fn attribute<'a, T: Pod>(values: Option<&'a [T]>, absent: &'a T) -> (&'a [u8], u64) {
    values.map_or((bytemuck::bytes_of(absent), 0), |values| (bytemuck::cast_slice(values), size_of::<T>() as u64))
}
