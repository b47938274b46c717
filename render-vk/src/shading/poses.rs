//! Morphs and skins vertices with `pose.wgsl` before a frame is drawn, so that a shader need not know of either.

use std::ops::Range;
use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Usage};
use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use gpu_allocator::MemoryLocation;
use kulisse_resource::render::{Draw, MeshId};
use kulisse_resource::shader::VertexAttribute;

use crate::VulkanError;
use crate::error::Result;
use crate::gpu::{Buffer, Commands, Device, Garbage, Use};
use crate::pipeline::{Descriptor, FrameSets, Interface, Kernel, Layout, Pipelines, SetLayout};
use crate::store::GpuMesh;
use crate::tables::Staged;

pub(super) const POSED_VERTEX_BYTES: u64 = 64;
const WORKGROUP_SIZE: u32 = 64;
/// No device asks more of the offset of a storage buffer.
const ALIGNMENT: u64 = 256;

/// See `Constants` in `pose.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Constants {
    vertices: u32,
    bones: u32,
    morph_targets: u32,
    arrays: [u32; 4],
    stride: u32,
    order: u32,
    last_palette: u32,
}

/// Where the vertices of a draw's first instance lie, and how far apart those of the others.
#[derive(Clone, Copy)]
pub(crate) struct Posed {
    pub offset: u64,
    pub stride: u64,
}

/// One dispatch.
struct Job {
    mesh: vk::DescriptorBufferInfo,
    posed: Range<u64>,
    instances: Range<u32>,
    constants: Constants,
    /// From when it is staged.
    set: vk::DescriptorSet,
}

pub(crate) struct Poses {
    interface: Interface,
    pipeline: vk::Pipeline,
    layout: SetLayout,
    sets: FrameSets,
    buffer: Option<Buffer>,
    jobs: Vec<Job>,
    /// By mesh and first row: a range of the order that this frame has already posed.
    known: HashMap<(MeshId, u32), (Range<usize>, Posed)>,
    device: Arc<Device>,
}

impl Poses {
    pub(super) fn new(device: &Arc<Device>, built_in: &Layout) -> Result<Self> {
        let compute = vk::ShaderStageFlags::COMPUTE;
        let layout = SetLayout::new(device, c"pose", &[(vk::DescriptorType::STORAGE_BUFFER, compute); 2])?;
        let interface = Interface::new::<Constants>(c"pose interface", &[&built_in.tables, &layout], compute)?;
        let (pipeline, buffer, jobs, known) = Default::default();
        Ok(Self {
            interface,
            pipeline,
            layout,
            sets: FrameSets::default(),
            buffer,
            jobs,
            known,
            device: device.clone(),
        })
    }

    pub(super) fn begin(&mut self, slot: usize) {
        self.sets.begin(slot);
        self.jobs.clear();
        self.known.clear();
    }

    /// Finds a place for the vertices of a deformed draw with instances. Draws of the same ones share it.
    pub(crate) fn request(&mut self, draw: &Draw, mesh: &GpuMesh, order: &[u32]) -> Result<Posed> {
        let instances = draw.instances.start as usize..draw.instances.end as usize;
        let key = (draw.mesh, order[instances.start]);
        if let Some((earlier, posed)) = self.known.get(&key)
            && order[earlier.clone()].starts_with(&order[instances.clone()])
        {
            return Ok(*posed);
        }
        let posed = self.add_jobs(mesh, draw.instances.clone())?;
        self.known.insert(key, (instances, posed));
        Ok(posed)
    }

    fn add_jobs(&mut self, mesh: &GpuMesh, instances: Range<u32>) -> Result<Posed> {
        let (limits, vertices) = (self.device.limits(), mesh.vertex_count as u64);
        let ([most_across, most_down, _], most_bytes) =
            (limits.max_compute_work_group_count, u64::from(limits.max_storage_buffer_range));
        let (stride, mesh_bytes) =
            ((vertices * POSED_VERTEX_BYTES).next_multiple_of(ALIGNMENT), mesh.buffer.size() as u64);
        if stride.max(mesh_bytes) > most_bytes || vertices.div_ceil(WORKGROUP_SIZE.into()) > most_across.into() {
            return Err(VulkanError::Unsupported(format!("the device cannot pose {vertices} vertices for a shader")));
        }

        use VertexAttribute::{Bones, Normal, Position, Tangent};
        let (bones, morph_targets) = mesh.deformation.as_ref().map_or((0, 0), |it| (it.bones, it.morph_targets));
        let constants = Constants {
            vertices: vertices as u32,
            bones,
            morph_targets,
            arrays: [Position, Normal, Tangent, Bones].map(|it| mesh.array(it).map_or(0, |it| (it.offset / 4) as u32)),
            stride: (stride / POSED_VERTEX_BYTES) as u32,
            ..Constants::zeroed()
        };
        let mesh = vk::DescriptorBufferInfo { buffer: mesh.buffer.raw(), offset: 0, range: mesh_bytes };
        let (offset, in_a_job) = (self.bytes(), most_down.min((most_bytes / stride) as u32));
        for first in instances.clone().step_by(in_a_job as usize) {
            let (count, start) = (in_a_job.min(instances.end - first), self.bytes());
            let (posed, instances) = (start..start + u64::from(count) * stride, first..first + count);
            self.jobs.push(Job { mesh, posed, instances, constants, set: vk::DescriptorSet::null() });
        }
        Ok(Posed { offset, stride })
    }

    fn bytes(&self) -> u64 {
        self.jobs.last().map_or(0, |job| job.posed.end)
    }

    /// That of the staged frame.
    pub(super) fn buffer(&self) -> vk::Buffer {
        self.buffer.as_ref().expect("poses have been staged").raw()
    }

    pub(super) fn stage(&mut self, pipelines: &mut Pipelines, garbage: &mut Garbage) -> Result<()> {
        if self.jobs.is_empty() {
            return Ok(());
        }
        // Robust access lets a device read only whole strides of a binding, and most begin within a vertex.
        let size = self.bytes() + POSED_VERTEX_BYTES;
        self.pipeline = pipelines.kernel(Kernel::Pose, Some(&self.interface))?;
        if self.buffer.as_ref().is_none_or(|buffer| (buffer.size() as u64) < size) {
            let room = (size + size / 4).min(self.device.adapter.max_allocation).max(size) as usize;
            let usage = Usage::STORAGE_BUFFER | Usage::VERTEX_BUFFER;
            let buffer = Buffer::new(&self.device, c"posed vertices", room, usage, MemoryLocation::GpuOnly)?;
            garbage.extend(self.buffer.replace(buffer));
        }
        let buffer = self.buffer();
        for Job { mesh, posed, set, .. } in &mut self.jobs {
            let posed = vk::DescriptorBufferInfo { buffer, offset: posed.start, range: posed.end - posed.start };
            *set = self.sets.of(&self.layout, [*mesh, posed].map(Descriptor::Buffer))?;
        }
        Ok(())
    }

    pub(super) fn record(&self, commands: Commands<'_>, tables: &Staged) {
        if self.jobs.is_empty() {
            return;
        }
        let (Commands { device, raw }, compute) = (commands, vk::PipelineBindPoint::COMPUTE);
        commands.barrier(Use::GEOMETRY.or(Use::COMPUTE_TO), Use::COMPUTE_TO);
        // SAFETY: kernels last as long as the renderer.
        unsafe { device.cmd_bind_pipeline(raw, compute, self.pipeline) };
        self.interface.bind(commands, compute, 0, tables.set);
        for Job { instances, constants, set, .. } in &self.jobs {
            let (order, [.., last_palette]) = ((tables.order_offset / 4) as u32 + instances.start, tables.last_rows);
            self.interface.bind(commands, compute, 1, *set);
            self.interface.push(commands, &Constants { order, last_palette, ..*constants });
            // SAFETY: both counts are within the device's limits, and each job writes a range of its own.
            unsafe { device.cmd_dispatch(raw, constants.vertices.div_ceil(WORKGROUP_SIZE), instances.len() as u32, 1) };
        }
        commands.barrier(Use::COMPUTE_TO, Use::GEOMETRY);
    }
}
