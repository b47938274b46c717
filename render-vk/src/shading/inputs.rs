//! The vertex inputs of a shader: the arrays of a mesh, and constants for all else.
//!
//! Binding 0 is left to the order. Each array has a binding from 1 on, and the constants share the one after those.

use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Usage, Format};
use gpu_allocator::MemoryLocation;
use kulisse_resource::shader::{Scalar, ShaderProgram, VertexAttribute as Attribute};

use super::poses::POSED_VERTEX_BYTES;
use crate::error::Result;
use crate::gpu::{Buffer, Commands, Device};
use crate::pipeline::VertexInputs;
use crate::store::{Array, GpuMesh, Uploads};

/// What a mesh may have. A pose replaces the first four.
const ARRAYS: [(Attribute, Format); 7] = [
    (Attribute::Position, Format::R32G32B32_SFLOAT),
    (Attribute::Normal, Format::R32G32B32_SFLOAT),
    (Attribute::Tangent, Format::R32G32B32A32_SFLOAT),
    (Attribute::Binormal, Format::R32G32B32_SFLOAT),
    (Attribute::Color, Format::R32G32B32A32_SFLOAT),
    (Attribute::Coordinates(0), Format::R32G32_SFLOAT),
    (Attribute::Coordinates(1), Format::R32G32_SFLOAT),
];
const LOCATIONS: usize = 16;

/// For each location: its constant as floats, and as integers.
type Constants = [[[u32; 4]; 2]; LOCATIONS];

fn constant(attribute: Option<Attribute>) -> [u8; 4] {
    match attribute {
        Some(Attribute::Normal) => [0, 0, 1, 1],
        Some(Attribute::Color) => [1, 1, 1, 1],
        Some(Attribute::Tangent) => [1, 0, 0, 1],
        Some(Attribute::Binormal) => [0, 1, 0, 1],
        Some(Attribute::Bones) => [0, 0, 0, 0],
        Some(Attribute::Weights) => [1, 0, 0, 0],
        _ => [0, 0, 0, 1],
    }
}

fn constant_offset(location: u32, scalar: Scalar) -> u32 {
    32 * location + if scalar == Scalar::Float { 0 } else { 16 }
}

pub(super) struct Inputs {
    constants: Buffer,
}

impl Inputs {
    pub(super) fn new(device: &Arc<Device>, uploads: &mut Uploads) -> Result<Self> {
        let values: Constants = std::array::from_fn(|location| {
            let value = constant(Attribute::at(location as u32));
            [value.map(|it| f32::from(it).to_bits()), value.map(u32::from)]
        });
        let (size, usage) = (size_of::<Constants>(), Usage::VERTEX_BUFFER | Usage::TRANSFER_DST);
        let constants = Buffer::new(device, c"constant inputs", size, usage, MemoryLocation::GpuOnly)?;
        uploads.buffer(&constants, size)?.copy_from_slice(bytemuck::bytes_of(&values));
        Ok(Self { constants })
    }

    pub(super) fn bind(&self, Commands { device, raw }: Commands<'_>, mesh: &GpuMesh) {
        const COUNT: usize = ARRAYS.len() + 1;
        let (mut buffers, mut offsets, mut strides) = ([self.constants.raw(); COUNT], [0; COUNT], [0; COUNT]);
        for (index, (attribute, _)) in ARRAYS.into_iter().enumerate() {
            match mesh.array(attribute) {
                Some(Array { offset, stride }) => {
                    (buffers[index], offsets[index], strides[index]) = (mesh.buffer.raw(), offset, stride);
                }
                None => offsets[index] = constant_offset(attribute.location(), Scalar::Float).into(),
            }
        }
        // SAFETY: each offset is that of an array with a value for every vertex, or of constants without a stride.
        unsafe { device.cmd_bind_vertex_buffers2(raw, 1, &buffers, &offsets, None, Some(&strides)) };
    }
}

/// Binds the vertices that `pose.wgsl` has written from `start` on.
pub(super) fn bind_posed(Commands { device, raw }: Commands<'_>, buffer: vk::Buffer, start: u64) {
    let offsets = [0, 16, 32, 48].map(|member| start + member);
    // SAFETY: there is one for every vertex of the mesh.
    unsafe { device.cmd_bind_vertex_buffers2(raw, 1, &[buffer; 4], &offsets, None, Some(&[POSED_VERTEX_BYTES; 4])) };
}

/// A mesh holds floats, which no format turns into integers. So an input of integers reads its constant.
pub(super) fn describe(program: &ShaderProgram) -> VertexInputs {
    let mut inputs = VertexInputs::default();
    for port in program.attributes() {
        let (location, scalar) = (port.location, port.scalar);
        let array = ARRAYS.iter().position(|(it, _)| it.location() == location && scalar == Scalar::Float);
        let (format, offset) = match (array, scalar) {
            (Some(index), _) => (ARRAYS[index].1, 0),
            (None, Scalar::Signed) => (Format::R32G32B32A32_SINT, constant_offset(location, scalar)),
            (None, Scalar::Unsigned) => (Format::R32G32B32A32_UINT, constant_offset(location, scalar)),
            (None, _) => (Format::R32G32B32A32_SFLOAT, constant_offset(location, scalar)),
        };
        let binding = 1 + array.unwrap_or(ARRAYS.len()) as u32;
        inputs.attributes.push(vk::VertexInputAttributeDescription { location, binding, format, offset });
        if inputs.bindings.iter().all(|other| other.binding != binding) {
            // The stride is dynamic. This one merely covers every offset.
            let (stride, input_rate) = (size_of::<Constants>() as u32, vk::VertexInputRate::VERTEX);
            inputs.bindings.push(vk::VertexInputBindingDescription { binding, stride, input_rate });
        }
    }
    inputs
}
