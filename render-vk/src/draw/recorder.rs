//! Records draws, and of their state only what differs from the draw before.

use ash::vk;
use bytemuck::Zeroable;
use kulisse_resource::Topology;
use kulisse_resource::render::{Comparison, Draw, Faces, MeshId, PipelineState, Winding};

use super::plan::Bindings;
use crate::Statistics;
use crate::gpu::Commands;
use crate::pipeline::{Constants, DrawConstants, Layout, MORPH_SET, SAMPLED_UNITS};
use crate::store::GpuMesh;

/// The value that the command buffer has been given, if any.
struct Current<T>(Option<T>);

impl<T> Default for Current<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy + PartialEq> Current<T> {
    /// Takes a value, and returns whether the command buffer must be told.
    fn becomes(&mut self, value: T) -> bool {
        self.0.replace(value) != Some(value)
    }
}

#[derive(Default)]
struct Bound {
    pipeline: Current<vk::Pipeline>,
    textures: [Current<vk::DescriptorSet>; SAMPLED_UNITS],
    morphs: Current<vk::DescriptorSet>,
    constants: Current<DrawConstants>,
    mesh: Current<MeshId>,
    scissor: Current<vk::Rect2D>,
    faces: Current<(Faces, Winding)>,
    depth: Current<(Comparison, bool)>,
    depth_bias: Current<[f32; 2]>,
    blend_constant: Current<[f32; 4]>,
}

/// Lives within one rendering, for which the viewport, the tables and the order have been set.
pub(super) struct Recorder<'a> {
    commands: Commands<'a>,
    layout: &'a Layout,
    constants: Constants,
    bound: Bound,
    pub statistics: Statistics,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(commands: Commands<'a>, layout: &'a Layout) -> Self {
        Self {
            commands,
            layout,
            constants: Constants::zeroed(),
            bound: Bound::default(),
            statistics: Statistics::default(),
        }
    }

    /// Takes a pass's constants, which are pushed with its first draw.
    pub(super) fn set_constants(&mut self, constants: Constants) {
        (self.constants, self.bound.constants) = (constants, Current::default());
    }

    pub(super) fn draw(&mut self, draw: &Draw, mesh: &GpuMesh, bindings: &Bindings, scissor: vk::Rect2D) {
        let Commands { device, raw } = self.commands;
        self.bind(bindings);
        self.set_state(&draw.state);
        if self.bound.mesh.becomes(draw.mesh) {
            mesh.bind(self.commands);
        }
        if self.bound.scissor.becomes(scissor) {
            // SAFETY: the scissor lies within the target.
            unsafe { device.cmd_set_scissor(raw, 0, &[scissor]) };
        }

        let instances = draw.instances.end - draw.instances.start;
        // SAFETY: all state is set, the range lies within the order, and the order names only existing rows.
        unsafe { device.cmd_draw_indexed(raw, mesh.index_count, instances, 0, 0, draw.instances.start) };
        self.statistics.draws += 1;
        self.statistics.instances += u64::from(instances);
        if mesh.topology == Topology::Triangles {
            self.statistics.triangles += u64::from(instances) * u64::from(mesh.index_count / 3);
        }
    }

    fn bind(&mut self, &Bindings { pipeline, textures, morphs, constants }: &Bindings) {
        let graphics = vk::PipelineBindPoint::GRAPHICS;
        if self.bound.pipeline.becomes(pipeline) {
            // SAFETY: the pipeline was made for the target's formats, and lasts as long as the renderer.
            unsafe { self.commands.device.cmd_bind_pipeline(self.commands.raw, graphics, pipeline) };
        }
        for (unit, set) in textures.into_iter().enumerate() {
            if let Some(set) = set.filter(|&set| self.bound.textures[unit].becomes(set)) {
                self.layout.bind(self.commands, graphics, 1 + unit as u32, set);
            }
        }
        if let Some(set) = morphs.filter(|&set| self.bound.morphs.becomes(set)) {
            self.layout.bind(self.commands, graphics, MORPH_SET, set);
        }
        if self.bound.constants.becomes(constants) {
            self.layout.push(self.commands, &Constants { draw: constants, ..self.constants });
        }
    }

    fn set_state(&mut self, state: &PipelineState) {
        let Commands { device, raw } = self.commands;
        if self.bound.faces.becomes((state.faces, state.front_face)) {
            // SAFETY: this state is core in Vulkan 1.3 and dynamic in every pipeline, and any value is valid.
            unsafe {
                device.cmd_set_cull_mode(raw, cull_mode(state.faces));
                device.cmd_set_front_face(raw, front_face(state.front_face));
            }
        }
        if self.bound.depth.becomes((state.depth_test, state.depth_write)) {
            // SAFETY: as above.
            unsafe {
                // Vulkan writes depth only while it tests it.
                device.cmd_set_depth_test_enable(raw, state.depth_write || state.depth_test != Comparison::Always);
                device.cmd_set_depth_compare_op(raw, compare_op(state.depth_test));
                device.cmd_set_depth_write_enable(raw, state.depth_write);
            }
        }
        let bias @ [constant, slope] = [state.depth_bias_constant, state.depth_bias_slope];
        if self.bound.depth_bias.becomes(bias) {
            // SAFETY: as above; only a clamp other than 0 would need a feature.
            unsafe {
                device.cmd_set_depth_bias_enable(raw, bias != [0.0; 2]);
                device.cmd_set_depth_bias(raw, constant, 0.0, slope);
            }
        }
        let constant = state.blend.map_or([0.0; 4], |blend| bytemuck::cast(blend.constant));
        if self.bound.blend_constant.becomes(constant) {
            // SAFETY: as above.
            unsafe { device.cmd_set_blend_constants(raw, &constant) };
        }
    }
}

fn cull_mode(kept: Faces) -> vk::CullModeFlags {
    match kept {
        Faces::None => vk::CullModeFlags::FRONT_AND_BACK,
        Faces::Front => vk::CullModeFlags::BACK,
        Faces::Back => vk::CullModeFlags::FRONT,
        Faces::Both => vk::CullModeFlags::NONE,
    }
}

fn front_face(winding: Winding) -> vk::FrontFace {
    match winding {
        Winding::CounterClockwise => vk::FrontFace::COUNTER_CLOCKWISE,
        Winding::Clockwise => vk::FrontFace::CLOCKWISE,
    }
}

fn compare_op(comparison: Comparison) -> vk::CompareOp {
    match comparison {
        Comparison::Never => vk::CompareOp::NEVER,
        Comparison::Less => vk::CompareOp::LESS,
        Comparison::LessOrEqual => vk::CompareOp::LESS_OR_EQUAL,
        Comparison::Greater => vk::CompareOp::GREATER,
        Comparison::GreaterOrEqual => vk::CompareOp::GREATER_OR_EQUAL,
        Comparison::Equal => vk::CompareOp::EQUAL,
        Comparison::NotEqual => vk::CompareOp::NOT_EQUAL,
        Comparison::Always => vk::CompareOp::ALWAYS,
    }
}
