//! Builds the pipeline for a draw. Faces, depth and strides are dynamic, so that few are needed.

use std::ffi::CString;
use std::sync::Arc;

use ash::vk::{self, DynamicState as Dynamic};
use kulisse_resource::Topology;
use kulisse_resource::render::{BlendEquation, BlendFactor, BlendTerm, PipelineState};

use super::{Pipelines, Variant, shaders};
use crate::VulkanError;
use crate::error::{Attempt, Result};
use crate::gpu::{Device, Owned};

const DYNAMIC: [Dynamic; 11] = [
    Dynamic::VIEWPORT,
    Dynamic::SCISSOR,
    Dynamic::CULL_MODE,
    Dynamic::FRONT_FACE,
    Dynamic::DEPTH_TEST_ENABLE,
    Dynamic::DEPTH_WRITE_ENABLE,
    Dynamic::DEPTH_COMPARE_OP,
    Dynamic::DEPTH_BIAS_ENABLE,
    Dynamic::DEPTH_BIAS,
    Dynamic::BLEND_CONSTANTS,
    Dynamic::VERTEX_INPUT_BINDING_STRIDE,
];

/// All that tells one pipeline from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    variant: Variant,
    topology: Topology,
    blend: Option<[BlendTerm; 2]>,
    color_write: [bool; 4],
}

impl PipelineKey {
    pub(crate) fn new(variant: Variant, topology: Topology, state: &PipelineState) -> Self {
        let blend = state.blend.map(|blend| [blend.color, blend.alpha]);
        Self { variant: variant.essential(), topology, blend, color_write: state.color_write }
    }
}

pub(super) fn create(pipelines: &Pipelines, key: PipelineKey) -> Result<Owned<vk::Pipeline>> {
    let device = &pipelines.device;
    let [vertex, fragment] = shaders::program(device, key.variant)?;
    let stages = [
        (vk::ShaderStageFlags::VERTEX, &vertex, c"vertex_main"),
        (vk::ShaderStageFlags::FRAGMENT, &fragment, c"fragment_main"),
    ]
    .map(|(stage, module, name)| {
        vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module.raw()).name(name)
    });

    let (bindings, attributes) = vertex_inputs(key.variant);
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&bindings)
        .vertex_attribute_descriptions(&attributes);
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(match key.topology {
        Topology::Points => vk::PrimitiveTopology::POINT_LIST,
        Topology::Lines => vk::PrimitiveTopology::LINE_LIST,
        Topology::Triangles => vk::PrimitiveTopology::TRIANGLE_LIST,
    });
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let depth = vk::PipelineDepthStencilStateCreateInfo::default();
    let attachments = [blend_state(device, key)?];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
    let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&DYNAMIC);
    let color_formats = [pipelines.color_format];
    let mut formats = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(&color_formats)
        .depth_attachment_format(device.adapter.depth_format);

    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&samples)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .dynamic_state(&dynamic)
        .layout(pipelines.layout.raw())
        .push_next(&mut formats);
    // SAFETY: `info` borrows what it points to, and the shaders were written for this layout and these inputs.
    let made = unsafe { device.raw.create_graphics_pipelines(pipelines.cache.raw(), &[info], None) };
    let name = CString::new(format!("{:?}", key.variant)).unwrap_or_default();
    Ok(Owned::new(device, made.map_err(|(_, error)| error).to("compile a pipeline")?[0], &name))
}

/// The inputs of `Vertex` in `object.wgsl` that a variant reads. Each has a binding of its own.
fn vertex_inputs(
    variant: Variant,
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let inputs = [
        (vk::Format::R32_UINT, 4, true),
        (vk::Format::R32G32B32_SFLOAT, 12, true),
        (vk::Format::R32G32B32_SFLOAT, 12, variant.contains(Variant::LIGHTING)),
        (vk::Format::R32G32_SFLOAT, 8, variant.intersects(Variant::TEXTURE_0 | Variant::TEXTURE_1)),
        (vk::Format::R32G32B32A32_SFLOAT, 16, variant.contains(Variant::VERTEX_COLORING)),
        (vk::Format::R16G16B16A16_UINT, 8, variant.contains(Variant::DEFORMED)),
        (vk::Format::R32G32B32A32_SFLOAT, 16, variant.contains(Variant::DEFORMED)),
    ];
    let describe = |(binding, (format, stride, _))| {
        let input_rate = if binding == 0 { vk::VertexInputRate::INSTANCE } else { vk::VertexInputRate::VERTEX };
        (
            vk::VertexInputBindingDescription { binding, stride, input_rate },
            vk::VertexInputAttributeDescription { location: binding, binding, format, offset: 0 },
        )
    };
    (0..).zip(inputs).filter(|(_, (.., is_read))| *is_read).map(describe).unzip()
}

fn blend_state(device: &Arc<Device>, key: PipelineKey) -> Result<vk::PipelineColorBlendAttachmentState> {
    let channels = key.color_write.iter().rev().fold(0, |mask, &written| mask << 1 | u32::from(written));
    let state = vk::PipelineColorBlendAttachmentState::default();
    let state = state.color_write_mask(vk::ColorComponentFlags::from_raw(channels));
    let Some([color, alpha]) = key.blend else { return Ok(state) };

    let is_constant_alpha = |factor| matches!(factor, BlendFactor::ConstantAlpha | BlendFactor::OneMinusConstantAlpha);
    if device.adapter.subset.is_some_and(|subset| subset.constant_alpha_color_blend_factors == vk::FALSE)
        && (is_constant_alpha(color.source) || is_constant_alpha(color.destination))
    {
        return Err(VulkanError::Unsupported("the device cannot blend colours by a constant alpha".into()));
    }
    Ok(state
        .blend_enable(true)
        .src_color_blend_factor(factor(color.source)?)
        .dst_color_blend_factor(factor(color.destination)?)
        .color_blend_op(equation(color.equation)?)
        .src_alpha_blend_factor(factor(alpha.source)?)
        .dst_alpha_blend_factor(factor(alpha.destination)?)
        .alpha_blend_op(equation(alpha.equation)?))
}

fn factor(factor: BlendFactor) -> Result<vk::BlendFactor> {
    Ok(match factor {
        BlendFactor::Zero => vk::BlendFactor::ZERO,
        BlendFactor::One => vk::BlendFactor::ONE,
        BlendFactor::SrcColor => vk::BlendFactor::SRC_COLOR,
        BlendFactor::OneMinusSrcColor => vk::BlendFactor::ONE_MINUS_SRC_COLOR,
        BlendFactor::DstColor => vk::BlendFactor::DST_COLOR,
        BlendFactor::OneMinusDstColor => vk::BlendFactor::ONE_MINUS_DST_COLOR,
        BlendFactor::SrcAlpha => vk::BlendFactor::SRC_ALPHA,
        BlendFactor::OneMinusSrcAlpha => vk::BlendFactor::ONE_MINUS_SRC_ALPHA,
        BlendFactor::DstAlpha => vk::BlendFactor::DST_ALPHA,
        BlendFactor::OneMinusDstAlpha => vk::BlendFactor::ONE_MINUS_DST_ALPHA,
        BlendFactor::ConstantColor => vk::BlendFactor::CONSTANT_COLOR,
        BlendFactor::OneMinusConstantColor => vk::BlendFactor::ONE_MINUS_CONSTANT_COLOR,
        BlendFactor::ConstantAlpha => vk::BlendFactor::CONSTANT_ALPHA,
        BlendFactor::OneMinusConstantAlpha => vk::BlendFactor::ONE_MINUS_CONSTANT_ALPHA,
        BlendFactor::SrcAlphaSaturate => vk::BlendFactor::SRC_ALPHA_SATURATE,
        other => return Err(VulkanError::unknown("blend factor", other)),
    })
}

fn equation(equation: BlendEquation) -> Result<vk::BlendOp> {
    Ok(match equation {
        BlendEquation::Add => vk::BlendOp::ADD,
        BlendEquation::Subtract => vk::BlendOp::SUBTRACT,
        BlendEquation::ReverseSubtract => vk::BlendOp::REVERSE_SUBTRACT,
        other => return Err(VulkanError::unknown("blend equation", other)),
    })
}
