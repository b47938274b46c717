//! How a pipeline's colours get into its attachments.

use ash::vk;
use kulisse_resource::render::{BlendEquation, BlendFactor};

use super::PipelineKey;
use crate::VulkanError;
use crate::error::Result;
use crate::gpu::Device;

/// The state of each attachment. One that is not written stays as it is.
pub(super) fn states(
    device: &Device,
    key: PipelineKey,
    written: &[bool],
) -> Result<Vec<vk::PipelineColorBlendAttachmentState>> {
    let state = state(device, key)?;
    if device.adapter.enabled.core.independent_blend == vk::FALSE && written.contains(&true) && written.contains(&false)
    {
        return Err(VulkanError::Unsupported("the device cannot draw into only some of a target's colours".into()));
    }
    Ok(written.iter().map(|&is_written| if is_written { state } else { Default::default() }).collect())
}

fn state(device: &Device, key: PipelineKey) -> Result<vk::PipelineColorBlendAttachmentState> {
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
        BlendEquation::Min => vk::BlendOp::MIN,
        BlendEquation::Max => vk::BlendOp::MAX,
        other => return Err(VulkanError::unknown("blend equation", other)),
    })
}
