//! A mesh on the device: one buffer with the morph targets, the indices and an array for each attribute.
//!
//! A program fetches only the arrays that it reads. An absent attribute of the built-in programs is one value with a
//! stride of 0.

use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Usage};
use bytemuck::Pod;
use glam::{Vec2, Vec3, Vec4};
use gpu_allocator::MemoryLocation;
use kulisse_resource::shader::VertexAttribute;
use kulisse_resource::{Color, Influences, Mesh, Topology};

use super::Uploads;
use crate::VulkanError;
use crate::error::Result;
use crate::gpu::{Buffer, Commands, Device, Owned};
use crate::pipeline::{Descriptor, SetLayout};

/// Where the weights begin in [`Influences`].
const WEIGHTS_OFFSET: u64 = 8;

/// Where the values of an attribute lie in a buffer.
#[derive(Clone, Copy)]
pub(crate) struct Array {
    pub offset: u64,
    pub stride: u64,
}

pub(crate) struct GpuMesh {
    pub buffer: Buffer,
    index_offset: u64,
    /// Of positions, normals, coordinates, colours, bones and weights.
    offsets: [u64; 6],
    strides: [u64; 6],
    /// Tangents, binormals and second coordinates, which few programs read.
    extras: [Option<Array>; 3],
    pub vertex_count: usize,
    pub index_count: u32,
    pub topology: Topology,
    pub has_colors: bool,
    pub deformation: Option<Deformation>,
}

/// What the shaders need of a mesh that has bones or morph targets.
pub(crate) struct Deformation {
    pub bones: u32,
    pub morph_targets: u32,
    pub set: vk::DescriptorSet,
    _pool: Owned<vk::DescriptorPool>,
}

impl GpuMesh {
    pub(crate) fn new(device: &Arc<Device>, uploads: &mut Uploads, morphs: &SetLayout, mesh: &Mesh) -> Result<Self> {
        let (vertices, indices, offsets) = (mesh.positions().len(), mesh.indices().len(), morph_offsets(mesh));
        let [morph_bytes, index_bytes]: [&[u8]; 2] =
            [bytemuck::cast_slice(&offsets), bytemuck::cast_slice(mesh.indices())];
        let fits = vertices - 1 <= device.limits().max_draw_indexed_index_value as usize
            && morph_bytes.len() <= device.limits().max_storage_buffer_range as usize;
        let index_count = u32::try_from(indices).ok().filter(|_| fits).ok_or_else(|| {
            let targets = mesh.morph_targets().len();
            let what = format!("{vertices} vertices with {indices} indices and {targets} morph targets");
            VulkanError::Unsupported(format!("the device cannot draw {what}"))
        })?;

        let attributes = [
            attribute(Some(mesh.positions()), &Vec3::ZERO),
            attribute(mesh.normals(), &Vec3::Z),
            attribute(mesh.texture_coordinates(), &Vec2::ZERO),
            attribute(mesh.colors(), &Color::WHITE),
            attribute(mesh.influences(), &const { Influences::only(0) }),
        ];
        let binormals = binormals(mesh);
        let extras =
            [mesh.tangents().map(array), binormals.as_deref().map(array), mesh.second_coordinates().map(array)];
        let arrays = attributes.iter().chain(extras.iter().flatten());
        let size = morph_bytes.len() + index_bytes.len() + arrays.map(|(bytes, _)| bytes.len()).sum::<usize>();
        let usage = Usage::INDEX_BUFFER | Usage::VERTEX_BUFFER | Usage::STORAGE_BUFFER | Usage::TRANSFER_DST;
        // Robust access lets a device read only whole strides of a binding, and that of the weights begins late.
        let slack = if mesh.influences().is_some() { WEIGHTS_OFFSET as usize } else { 0 };
        let buffer = Buffer::new(device, c"mesh", size + slack, usage, MemoryLocation::GpuOnly)?;
        let deform = || Deformation::new(morphs, mesh, &buffer, morph_bytes.len());
        let deformation = mesh.is_deformable().then(deform).transpose()?;

        let (staged, mut end) = (uploads.buffer(&buffer, size)?, 0);
        let mut append = |bytes: &[u8]| {
            let start = end;
            end += bytes.len();
            staged[start..end].copy_from_slice(bytes);
            start as u64
        };
        let [_, index_offset] = [morph_bytes, index_bytes].map(&mut append);
        let starts = attributes.map(|(bytes, _)| append(bytes));
        let extras = extras.map(|extra| extra.map(|(bytes, stride)| Array { offset: append(bytes), stride }));
        // The bones and the weights are two inputs from one array.
        let arrays = [0, 1, 2, 3, 4, 4];
        let (mut offsets, strides) = (arrays.map(|array| starts[array]), arrays.map(|array| attributes[array].1));
        offsets[5] += WEIGHTS_OFFSET;
        let (topology, has_colors) = (mesh.topology(), mesh.colors().is_some());
        Ok(Self {
            buffer,
            index_offset,
            offsets,
            strides,
            extras,
            vertex_count: vertices,
            index_count,
            topology,
            has_colors,
            deformation,
        })
    }

    /// The values of an attribute, if the mesh has them.
    pub(crate) fn array(&self, attribute: VertexAttribute) -> Option<Array> {
        let index = match attribute {
            VertexAttribute::Position => 0,
            VertexAttribute::Normal => 1,
            VertexAttribute::Coordinates(0) => 2,
            VertexAttribute::Color => 3,
            VertexAttribute::Bones => 4,
            VertexAttribute::Tangent => return self.extras[0],
            VertexAttribute::Binormal => return self.extras[1],
            VertexAttribute::Coordinates(1) => return self.extras[2],
            _ => return None,
        };
        Some(Array { offset: self.offsets[index], stride: self.strides[index] }).filter(|array| array.stride > 0)
    }

    pub(crate) fn bind_indices(&self, Commands { device, raw }: Commands<'_>) {
        // SAFETY: the indices lie at this offset, and a `Mesh` has none that is out of range.
        unsafe { device.cmd_bind_index_buffer(raw, self.buffer.raw(), self.index_offset, vk::IndexType::UINT32) };
    }

    /// Gives the built-in programs the indices and the vertices, and if they ask the tangents and second coordinates.
    pub(crate) fn bind(&self, commands: Commands<'_>, with_extras: bool) {
        let (Commands { device, raw }, buffer) = (commands, self.buffer.raw());
        self.bind_indices(commands);
        // Absent tangents are not read, and absent second coordinates are the first.
        let [coordinates, colors] =
            [2, 3].map(|index| Array { offset: self.offsets[index], stride: self.strides[index] });
        let extras = [self.extras[0].unwrap_or(colors), self.extras[2].unwrap_or(coordinates)];
        let (offsets, strides) = (extras.map(|array| array.offset), extras.map(|array| array.stride));
        // SAFETY: each offset is that of an array with a value for every vertex, or of one value without a stride.
        unsafe {
            device.cmd_bind_vertex_buffers2(raw, 1, &[buffer; 6], &self.offsets, None, Some(&self.strides));
            if with_extras {
                device.cmd_bind_vertex_buffers2(raw, 7, &[buffer; 2], &offsets, None, Some(&strides));
            }
        }
    }
}

impl Deformation {
    fn new(layout: &SetLayout, mesh: &Mesh, buffer: &Buffer, morph_bytes: usize) -> Result<Self> {
        let (pool, sets) = layout.allocate(1)?;
        let morphs = vk::DescriptorBufferInfo { buffer: buffer.raw(), offset: 0, range: morph_bytes.max(4) as u64 };
        layout.write(sets[0], [Some(Descriptor::Buffer(morphs))]);
        let (bones, morph_targets) = (mesh.bone_count() as u32, mesh.morph_targets().len() as u32);
        Ok(Self { bones, morph_targets, set: sets[0], _pool: pool })
    }
}

/// See `morph_offsets` in `deform.wgsl`.
fn morph_offsets(mesh: &Mesh) -> Vec<[Vec3; 2]> {
    let of_vertex = |vertex: usize| {
        let targets = mesh.morph_targets().iter();
        targets.map(move |it| [it.positions[vertex], it.normals.as_ref().map_or(Vec3::ZERO, |normals| normals[vertex])])
    };
    (0..mesh.positions().len()).flat_map(of_vertex).collect()
}

fn binormals(mesh: &Mesh) -> Option<Vec<Vec3>> {
    let binormal = |(vertex, tangent): (usize, &Vec4)| {
        mesh.normals().map_or(Vec3::Z, |normals| normals[vertex]).cross(tangent.truncate()) * tangent.w
    };
    Some(mesh.tangents()?.iter().enumerate().map(binormal).collect())
}

/// The bytes of an attribute, and their stride.
fn array<T: Pod>(values: &[T]) -> (&[u8], u64) {
    (bytemuck::cast_slice(values), size_of::<T>() as u64)
}

fn attribute<'a, T: Pod>(values: Option<&'a [T]>, absent: &'a T) -> (&'a [u8], u64) {
    values.map_or((bytemuck::bytes_of(absent), 0), array)
}
