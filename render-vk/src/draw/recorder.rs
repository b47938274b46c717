//! Records draws, and of their bindings only what differs from the draw before.

use std::ops::Range;

use ash::vk;
use bytemuck::{Pod, Zeroable};
use kulisse_resource::Topology;
use kulisse_resource::render::{Comparison, Draw, Faces, MeshId, PipelineState, Rect};

use super::plan::{Bindings, BuiltInBindings, Step};
use super::state::{Current, DynamicState};
use crate::Statistics;
use crate::gpu::Commands;
use crate::pipeline::{Constants, DrawConstants, LIGHTING_SET, Layout, MORPH_SET, TEXTURE_SET};
use crate::sections::Sections;
use crate::shading::{ShaderBindings, Shading};
use crate::store::GpuMesh;
use crate::tables::Staged;

const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;

/// What has been bound through one interface. A change to the other one disturbs it all.
#[derive(Default)]
struct Bound {
    textures: Current<vk::DescriptorSet>,
    lighting: Current<(vk::DescriptorSet, u32)>,
    morphs: Current<vk::DescriptorSet>,
    constants: Current<DrawConstants>,
    /// And whether with its tangents and second coordinates.
    mesh: Current<(MeshId, bool)>,
}

pub(crate) struct Recorder<'a> {
    pub(super) commands: Commands<'a>,
    sections: Sections<'a>,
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
        sections: Sections<'a>,
        layout: &'a Layout,
        tables: &'a Staged,
        shading: Option<&'a Shading>,
    ) -> Self {
        let constants = Constants { last_rows: tables.last_rows, ..Constants::zeroed() };
        let (pipeline, is_built_in, bound, state, statistics) = Default::default();
        Self { commands, sections, layout, tables, shading, constants, pipeline, is_built_in, bound, state, statistics }
    }

    pub(super) fn begin_section(&mut self, label: &'static str) {
        self.sections.begin(label);
    }

    pub(super) fn end_section(&mut self) {
        self.sections.end(&self.statistics);
    }

    /// Takes a pass's camera, which is pushed with its first built-in draw.
    pub(super) fn set_camera(&mut self, view_projection: glam::Mat4, eye: glam::Vec4) {
        self.constants = Constants { view_projection, eye, ..self.constants };
        self.bound.constants = Current::default();
    }

    pub(super) fn set_viewport(&mut self, area: Rect) {
        self.state.set_viewport(self.commands, area);
    }

    /// Runs a [`Screen`](crate::pipeline::Screen) program over `area`, with its sets of textures and of lighting.
    pub(super) fn cover(
        &mut self,
        pipeline: vk::Pipeline,
        [textures, lighting]: [Option<vk::DescriptorSet>; 2],
        constants: &impl Pod,
        area: Rect,
    ) {
        let mut state = PipelineState::default();
        (state.faces, state.depth_test, state.depth_write) = (Faces::Both, Comparison::Always, false);
        self.bind_pipeline(pipeline, &state, area);
        let (commands, interface) = (self.commands, &self.layout.interface);
        textures.into_iter().for_each(|set| interface.bind(commands, GRAPHICS, TEXTURE_SET, set));
        lighting.into_iter().for_each(|set| interface.bind_with_offsets(commands, GRAPHICS, LIGHTING_SET, (set, &[0])));
        interface.push(commands, constants);
        // SAFETY: all state is set, and the program has no inputs.
        unsafe { self.commands.device.cmd_draw(self.commands.raw, 3, 1, 0, 0) };
        self.is_built_in = Current::default();
    }

    /// A rendering has begun, with the attachments that the pipeline was planned for.
    fn bind_pipeline(&mut self, pipeline: vk::Pipeline, state: &PipelineState, scissor: Rect) {
        if self.pipeline.becomes(pipeline) {
            // SAFETY: the pipeline was made for the attachments' formats, and outlives the submission.
            unsafe { self.commands.device.cmd_bind_pipeline(self.commands.raw, GRAPHICS, pipeline) };
        }
        self.state.set(self.commands, state, scissor);
    }

    pub(super) fn draw(&mut self, draw: &Draw, mesh: &GpuMesh, step: &Step, scissor: Rect) {
        self.bind_pipeline(step.pipeline, &draw.state, scissor);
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
        if let Some(set) = bindings.textures.filter(|&set| self.bound.textures.becomes(set)) {
            interface.bind(commands, GRAPHICS, TEXTURE_SET, set);
        }
        if let Some((set, mapping)) = bindings.lighting.filter(|&both| self.bound.lighting.becomes(both)) {
            interface.bind_with_offsets(commands, GRAPHICS, LIGHTING_SET, (set, &[mapping]));
        }
        if let Some(set) = bindings.morphs.filter(|&set| self.bound.morphs.becomes(set)) {
            interface.bind(commands, GRAPHICS, MORPH_SET, set);
        }
        if self.bound.constants.becomes(bindings.constants) {
            interface.push(commands, &Constants { draw: bindings.constants, ..self.constants });
        }
        if self.bound.mesh.becomes((draw.mesh, bindings.has_maps)) {
            mesh.bind(commands, bindings.has_maps);
        }
        self.call(mesh, draw.instances.clone());
    }

    fn draw_shader(&mut self, draw: &Draw, mesh: &GpuMesh, bindings: &ShaderBindings) {
        let (commands, shading) = (self.commands, self.shading.expect("it has planned this draw"));
        if self.is_built_in.becomes(false) {
            self.bound = Bound::default();
            shading.bind_uniforms(commands);
        }
        if let Some(set) = bindings.units.filter(|&set| self.bound.textures.becomes(set)) {
            shading.interface.bind(commands, GRAPHICS, 1, set);
        }
        shading.interface.push(commands, &bindings.constants);
        if self.bound.mesh.becomes((draw.mesh, true)) {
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
