//! Records draws, and of their bindings only what differs from the draw before.

use std::ops::Range;

use ash::vk;
use bytemuck::Zeroable;
use kulisse_resource::Topology;
use kulisse_resource::render::{Draw, MeshId};

use super::plan::{Bindings, BuiltInBindings, Step};
use super::state::{Current, DynamicState};
use crate::Statistics;
use crate::gpu::Commands;
use crate::pipeline::{Constants, DrawConstants, Layout, MORPH_SET, SAMPLED_UNITS};
use crate::shading::{ShaderBindings, Shading};
use crate::store::GpuMesh;
use crate::tables::Staged;

const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;

/// What has been bound through one interface. A change to the other one disturbs it all.
#[derive(Default)]
struct Bound {
    textures: [Current<vk::DescriptorSet>; SAMPLED_UNITS],
    morphs: Current<vk::DescriptorSet>,
    constants: Current<DrawConstants>,
    mesh: Current<MeshId>,
}

pub(crate) struct Recorder<'a> {
    pub(super) commands: Commands<'a>,
    layout: &'a Layout,
    tables: &'a Staged,
    shading: Option<&'a Shading>,
    constants: Constants,
    pipeline: Current<vk::Pipeline>,
    is_built_in: Current<bool>,
    bound: Bound,
    state: DynamicState,
    pub(super) statistics: Statistics,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(
        commands: Commands<'a>,
        layout: &'a Layout,
        tables: &'a Staged,
        shading: Option<&'a Shading>,
    ) -> Self {
        let constants = Constants { last_rows: tables.last_rows, ..Constants::zeroed() };
        let (pipeline, is_built_in, bound, state, statistics) = Default::default();
        Self { commands, layout, tables, shading, constants, pipeline, is_built_in, bound, state, statistics }
    }

    /// Takes a pass's camera, which is pushed with its first built-in draw.
    pub(super) fn set_camera(&mut self, view_projection: glam::Mat4, eye: glam::Vec4) {
        self.constants = Constants { view_projection, eye, ..self.constants };
        self.bound.constants = Current::default();
    }

    /// A rendering has begun, with the attachments that the step was planned for.
    pub(super) fn draw(&mut self, draw: &Draw, mesh: &GpuMesh, step: &Step, scissor: vk::Rect2D) {
        if self.pipeline.becomes(step.pipeline) {
            // SAFETY: the pipeline was made for the attachments' formats, and outlives the submission.
            unsafe { self.commands.device.cmd_bind_pipeline(self.commands.raw, GRAPHICS, step.pipeline) };
        }
        self.state.set(self.commands, &draw.state, scissor);
        match &step.bindings {
            Bindings::BuiltIn(bindings) => self.draw_built_in(draw, mesh, bindings),
            Bindings::Shader(bindings) => self.draw_shader(draw, mesh, bindings),
        }
    }

    fn draw_built_in(&mut self, draw: &Draw, mesh: &GpuMesh, bindings: &BuiltInBindings) {
        let (commands, interface) = (self.commands, &self.layout.interface);
        if self.is_built_in.becomes(true) {
            self.bound = Bound::default();
            self.tables.bind(commands, self.layout);
        }
        for (unit, set) in bindings.textures.into_iter().enumerate() {
            if let Some(set) = set.filter(|&set| self.bound.textures[unit].becomes(set)) {
                interface.bind(commands, GRAPHICS, 1 + unit as u32, set);
            }
        }
        if let Some(set) = bindings.morphs.filter(|&set| self.bound.morphs.becomes(set)) {
            interface.bind(commands, GRAPHICS, MORPH_SET, set);
        }
        if self.bound.constants.becomes(bindings.constants) {
            interface.push(commands, &Constants { draw: bindings.constants, ..self.constants });
        }
        if self.bound.mesh.becomes(draw.mesh) {
            mesh.bind(commands);
        }
        self.call(mesh, draw.instances.clone());
    }

    fn draw_shader(&mut self, draw: &Draw, mesh: &GpuMesh, bindings: &ShaderBindings) {
        let (commands, shading) = (self.commands, self.shading.expect("it has planned this draw"));
        if self.is_built_in.becomes(false) {
            self.bound = Bound::default();
            shading.bind_uniforms(commands);
        }
        if let Some(set) = bindings.units.filter(|&set| self.bound.textures[0].becomes(set)) {
            shading.interface.bind(commands, GRAPHICS, 1, set);
        }
        shading.interface.push(commands, &bindings.constants);
        if self.bound.mesh.becomes(draw.mesh) {
            shading.bind_mesh(commands, mesh);
        }
        let Some(posed) = bindings.posed else { return self.call(mesh, draw.instances.clone()) };
        for (number, instance) in draw.instances.clone().enumerate() {
            shading.bind_pose(commands, posed, number);
            self.call(mesh, instance..instance + 1);
        }
        self.bound.mesh = Current::default();
    }

    fn call(&mut self, mesh: &GpuMesh, instances: Range<u32>) {
        let (Commands { device, raw }, count) = (self.commands, instances.end - instances.start);
        // SAFETY: all state is set, the range lies within the order, and every row that it leads to exists.
        unsafe { device.cmd_draw_indexed(raw, mesh.index_count, count, 0, 0, instances.start) };
        self.statistics.draws += 1;
        self.statistics.instances += u64::from(count);
        if mesh.topology == Topology::Triangles {
            self.statistics.triangles += u64::from(count) * u64::from(mesh.index_count / 3);
        }
    }
}
