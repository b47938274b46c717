//! What the shaders that content brings along read, in the [one interface](kulisse_resource::shader) that they share.
//!
//! A frame is [begun](Shading::begin), its draws ask for what they need, and that is then staged and recorded.

mod constants;
mod inputs;
mod poses;
mod units;

use std::sync::Arc;

use ash::vk;
use kulisse_resource::render::Frame;
use kulisse_resource::shader::ShaderProgram;

pub(crate) use self::constants::{AlphaTest, ShaderConstants};
use self::inputs::Inputs;
use self::poses::{Posed, Poses};
use self::units::Units;
use crate::error::Result;
use crate::gpu::{Commands, Device, Garbage};
use crate::pipeline::{Descriptor, FrameSets, Interface, Layout, PipelineKey, Pipelines, SetLayout, Stages};
use crate::store::{GpuMesh, Uploads};
use crate::tables::{Staged, Transient};

const BOTH_STAGES: vk::ShaderStageFlags =
    vk::ShaderStageFlags::from_raw(vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw());

/// What a draw with a shader binds besides its mesh.
pub(crate) struct ShaderBindings {
    /// If it reads any texture.
    pub units: Option<vk::DescriptorSet>,
    pub posed: Option<Posed>,
    pub constants: ShaderConstants,
}

pub(crate) struct Shading {
    pub interface: Interface,
    pub units: Units,
    pub poses: Poses,
    uniforms: Transient,
    uniform_layout: SetLayout,
    uniform_sets: FrameSets,
    /// That of the staged frame.
    uniform_set: vk::DescriptorSet,
    inputs: Inputs,
    /// Whether this frame has a draw with a shader.
    is_used: bool,
    device: Arc<Device>,
}

impl Shading {
    pub(crate) fn new(device: &Arc<Device>, built_in: &Layout, uploads: &mut Uploads) -> Result<Self> {
        let uniform_layout = SetLayout::new(device, c"uniforms", &[(vk::DescriptorType::STORAGE_BUFFER, BOTH_STAGES)])?;
        let (units, poses) = (Units::new(device)?, Poses::new(device, built_in)?);
        let sets = [&uniform_layout, &units.layout];
        let interface = Interface::new::<ShaderConstants>(c"shader interface", &sets, BOTH_STAGES)?;
        let inputs = Inputs::new(device, uploads)?;
        let ((uniforms, uniform_sets, uniform_set, is_used), device) = (Default::default(), device.clone());
        Ok(Self {
            interface,
            units,
            poses,
            uniforms,
            uniform_layout,
            uniform_sets,
            uniform_set,
            inputs,
            is_used,
            device,
        })
    }

    /// Begins a frame in a free slot.
    pub(crate) fn begin(&mut self, slot: usize) {
        self.is_used = false;
        self.uniforms.begin(slot);
        self.uniform_sets.begin(slot);
        self.units.begin(slot);
        self.poses.begin(slot);
    }

    /// For a draw of this frame.
    pub(crate) fn pipeline(
        &mut self,
        key: PipelineKey,
        program: &ShaderProgram,
        pipelines: &mut Pipelines,
    ) -> Result<vk::Pipeline> {
        self.is_used = true;
        pipelines.shader(key, &self.interface, || Stages::of(program, inputs::describe(program)))
    }

    /// Makes room for what the frame's draws have asked for, and returns the bytes that go to the device.
    pub(crate) fn stage(&mut self, frame: &Frame<'_>, pipelines: &mut Pipelines, garbage: &mut Garbage) -> Result<u64> {
        if !self.is_used {
            return Ok(0);
        }
        self.poses.stage(pipelines, garbage)?;
        let uniforms = self.uniforms.stage(&self.device, c"uniforms", bytemuck::cast_slice(frame.uniforms))?;
        self.uniform_set = self.uniform_sets.of(&self.uniform_layout, [Descriptor::Buffer(uniforms)])?;
        Ok(size_of_val(frame.uniforms) as u64)
    }

    /// Comes after the tables, and before any rendering.
    pub(crate) fn record(&self, commands: Commands<'_>, tables: &Staged) {
        self.uniforms.record(commands);
        self.poses.record(commands, tables);
    }

    pub(crate) fn bind_uniforms(&self, commands: Commands<'_>) {
        self.interface.bind(commands, vk::PipelineBindPoint::GRAPHICS, 0, self.uniform_set);
    }

    pub(crate) fn bind_mesh(&self, commands: Commands<'_>, mesh: &GpuMesh) {
        mesh.bind_indices(commands);
        self.inputs.bind(commands, mesh);
    }

    /// Puts the vertices of a draw's instance with this number in the place of those of its mesh.
    pub(crate) fn bind_pose(&self, commands: Commands<'_>, posed: Posed, number: usize) {
        inputs::bind_posed(commands, self.poses.buffer(), posed.offset + number as u64 * posed.stride);
    }
}
