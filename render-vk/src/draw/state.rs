//! The dynamic state of draws, of which only the changes are recorded.

use ash::vk;
use kulisse_resource::render::{Comparison, Faces, PipelineState, Rect, Winding};

use super::rendering::rectangle;
use crate::gpu::Commands;

/// The value that the command buffer has been given, if any.
pub(super) struct Current<T>(Option<T>);

impl<T> Default for Current<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy + PartialEq> Current<T> {
    /// Takes a value, and returns whether the command buffer must be told.
    pub(super) fn becomes(&mut self, value: T) -> bool {
        self.0.replace(value) != Some(value)
    }
}

#[derive(Default)]
pub(super) struct DynamicState {
    viewport: Current<Rect>,
    scissor: Current<Rect>,
    faces: Current<(Faces, Winding)>,
    depth: Current<(Comparison, bool)>,
    depth_bias: Current<[f32; 2]>,
    blend_constant: Current<[f32; 4]>,
}

impl DynamicState {
    pub(super) fn set_viewport(&mut self, Commands { device, raw }: Commands<'_>, area: Rect) {
        if self.viewport.becomes(area) {
            // A negative height makes Y point up.
            let ([x, top], [width, height]) = (area.origin.as_vec2().to_array(), area.size.as_vec2().to_array());
            let viewport = vk::Viewport { x, y: top + height, width, height: -height, min_depth: 0.0, max_depth: 1.0 };
            // SAFETY: it lies within a target, whose size is within the device's limits on viewports.
            unsafe { device.cmd_set_viewport(raw, 0, &[viewport]) };
        }
    }

    /// Without a depth attachment, Vulkan ignores the depth state.
    pub(super) fn set(&mut self, Commands { device, raw }: Commands<'_>, state: &PipelineState, scissor: Rect) {
        if self.scissor.becomes(scissor) {
            // SAFETY: the scissor lies within the target.
            unsafe { device.cmd_set_scissor(raw, 0, &[rectangle(scissor)]) };
        }
        if self.faces.becomes((state.faces, state.front_face)) {
            // SAFETY: this state is core in Vulkan 1.3 and dynamic in every pipeline, and any value is valid.
            unsafe {
                device.cmd_set_cull_mode(raw, cull_mode(state.faces));
                device.cmd_set_front_face(raw, front_face(state.front_face));
            }
        }
        if self.depth.becomes((state.depth_test, state.depth_write)) {
            // SAFETY: as above.
            unsafe {
                // Vulkan writes depth only while it tests it.
                device.cmd_set_depth_test_enable(raw, state.depth_write || state.depth_test != Comparison::Always);
                device.cmd_set_depth_compare_op(raw, compare_op(state.depth_test));
                device.cmd_set_depth_write_enable(raw, state.depth_write);
            }
        }
        let bias @ [constant, slope] = [state.depth_bias_constant, state.depth_bias_slope];
        if self.depth_bias.becomes(bias) {
            // SAFETY: as above; only a clamp other than 0 would need a feature.
            unsafe {
                device.cmd_set_depth_bias_enable(raw, bias != [0.0; 2]);
                device.cmd_set_depth_bias(raw, constant, 0.0, slope);
            }
        }
        let constant = state.blend.map_or([0.0; 4], |blend| bytemuck::cast(blend.constant));
        if self.blend_constant.becomes(constant) {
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
