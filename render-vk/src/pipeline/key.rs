//! All that tells one pipeline from another.

use ash::vk;
use kulisse_resource::Topology;
use kulisse_resource::render::{
    BlendEquation, BlendFactor, BlendTerm, PipelineState, PolygonMode, ProgramId, TARGET_COLORS, TargetFormat,
};

use super::{Screen, Switches, Variant};
use crate::error::Result;
use crate::gpu::Device;
use crate::{VulkanError, background};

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
        let (mut blend, mut color_write) = (state.blend.map(|blend| [blend.color, blend.alpha]), state.color_write);
        if attachments.is_hdr {
            blend = blend.filter(|_| !Self::hides(state)).map(|[color, _]| [color, coverage_of(color)]);
        } else if attachments.is_transparent {
            blend = Some(background::blend(blend.map(|[color, _]| color)));
        }
        if attachments.is_hdr || attachments.is_transparent {
            color_write[3] = color_write[..3].contains(&true);
        }
        Self { code, attachments, topology, polygon_mode, blend, color_write }
    }

    /// Whether a draw's colour takes the place of what is there, whatever its alpha.
    pub(crate) fn hides(state: &PipelineState) -> bool {
        let replacing =
            BlendTerm { source: BlendFactor::One, destination: BlendFactor::Zero, equation: BlendEquation::Add };
        state.blend.is_none_or(|blend| blend.color == replacing)
    }
}

/// The alpha of an HDR pass's floats is how much of the target they hide. This blend keeps it so.
fn coverage_of(color: BlendTerm) -> BlendTerm {
    use BlendFactor::{One, OneMinusSrcAlpha, Zero};
    let (source, destination) =
        if color.destination == OneMinusSrcAlpha { (One, OneMinusSrcAlpha) } else { (Zero, One) };
    BlendTerm { source, destination, equation: BlendEquation::Add }
}

/// What a pipeline runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Code {
    /// The variant is [essential](Variant::essential).
    BuiltIn(Variant, Switches),
    Screen(Screen, Switches),
    Shader {
        program: ProgramId,
        tests_alpha: bool,
    },
}

impl Code {
    /// The value of the specialisation constant 0.
    pub(super) fn specialisation(self) -> u32 {
        match self {
            Self::BuiltIn(_, switches) | Self::Screen(_, switches) => switches.bits(),
            Self::Shader { tests_alpha, .. } => tests_alpha.into(),
        }
    }

    /// Whether its colours are stored values, whatever it draws into.
    pub(super) fn gives_stored_values(self) -> bool {
        match self {
            Self::BuiltIn(variant, _) => !variant.contains(Variant::METALLIC_ROUGHNESS),
            Self::Screen(..) => false,
            Self::Shader { .. } => true,
        }
    }
}

/// What a pipeline draws into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Attachments {
    pub colors: [Option<vk::Format>; TARGET_COLORS],
    pub has_depth: bool,
    pub samples: vk::SampleCountFlags,
    /// Whether the colour is the floats of an HDR pass.
    pub is_hdr: bool,
    /// Whether its alpha keeps how much shows through; see [`background`].
    pub is_transparent: bool,
}

impl Attachments {
    /// One colour without a depth.
    pub(crate) fn color(format: vk::Format, samples: vk::SampleCountFlags) -> Self {
        Self {
            colors: [Some(format), None, None, None],
            has_depth: false,
            samples,
            is_hdr: false,
            is_transparent: false,
        }
    }

    /// Of the colours up to the last that is there, and of the depth. What is absent is undefined.
    pub(super) fn formats(self, device: &Device) -> (Vec<vk::Format>, vk::Format) {
        let colors = up_to_last(&self.colors).iter().map(|color| color.unwrap_or(vk::Format::UNDEFINED));
        (colors.collect(), if self.has_depth { device.adapter.depth_format } else { vk::Format::UNDEFINED })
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
