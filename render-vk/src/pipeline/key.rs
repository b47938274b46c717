//! All that tells one pipeline from another.

use ash::vk;
use kulisse_resource::Topology;
use kulisse_resource::render::{BlendTerm, PipelineState, PolygonMode, ProgramId, TARGET_COLORS, TargetFormat};

use super::Variant;
use crate::VulkanError;
use crate::error::Result;
use crate::gpu::Device;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub(super) code: Code,
    pub(super) attachments: Attachments,
    pub(super) topology: Topology,
    pub(super) polygon_mode: PolygonMode,
    pub(super) blend: Option<[BlendTerm; 2]>,
    pub(super) color_write: [bool; 4],
}

impl PipelineKey {
    pub(crate) fn new(code: Code, attachments: Attachments, topology: Topology, state: &PipelineState) -> Self {
        let polygon_mode = if topology == Topology::Triangles { state.polygon_mode } else { PolygonMode::Solid };
        let blend = state.blend.map(|blend| [blend.color, blend.alpha]);
        Self { code, attachments, topology, polygon_mode, blend, color_write: state.color_write }
    }
}

/// What a pipeline runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Code {
    /// The variant is [essential](Variant::essential).
    BuiltIn(Variant),
    Shader {
        program: ProgramId,
        tests_alpha: bool,
    },
}

/// What a pipeline draws into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Attachments {
    Canvas,
    Textures { colors: [Option<TargetFormat>; TARGET_COLORS], has_depth: bool },
}

impl Attachments {
    /// Of the colours up to the last that is there, and of the depth. What is absent is undefined.
    pub(super) fn formats(self, device: &Device, canvas: vk::Format) -> Result<(Vec<vk::Format>, vk::Format)> {
        let (depth, absent) = (device.adapter.depth_format, vk::Format::UNDEFINED);
        let Self::Textures { colors, has_depth } = self else { return Ok((vec![canvas], depth)) };
        let colors = up_to_last(&colors).iter().map(|color| color.map_or(Ok(absent), |it| target_format(device, it)));
        Ok((colors.collect::<Result<_>>()?, if has_depth { depth } else { absent }))
    }
}

/// A target's colours, without the holes at their end.
pub(crate) fn up_to_last<T>(colors: &[Option<T>]) -> &[Option<T>] {
    &colors[..colors.iter().rposition(Option::is_some).map_or(0, |last| last + 1)]
}

/// Every device can draw into, blend and filter both formats for colours.
pub(crate) fn target_format(device: &Device, format: TargetFormat) -> Result<vk::Format> {
    Ok(match format {
        TargetFormat::Rgba8 => vk::Format::R8G8B8A8_UNORM,
        TargetFormat::Rgba16Float => vk::Format::R16G16B16A16_SFLOAT,
        TargetFormat::Depth => device.adapter.depth_format,
        other => return Err(VulkanError::unknown("target format", other)),
    })
}
