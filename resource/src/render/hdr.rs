//! How light beyond white becomes a picture.

crate::keywords! {
    /// From exposed light to the range of a display.
    #[non_exhaustive]
    pub enum ToneMapping {
        /// Khronos PBR Neutral, which keeps base colours and rolls off highlights.
        Neutral = "NEUTRAL",
        /// Each channel is cut off at white.
        Clamp = "CLAMP",
    }
}

/// Has a pass drawn in linear light, into floats, which are then exposed, tone-mapped and encoded as sRGB.
///
/// Neighbouring passes with the same settings, target and scissor share those floats. The picture is laid over what
/// the target holds, as far as the draws cover it, before the next pass begins. What the fixed program and shaders give
/// is decoded as sRGB. A clear colour is shown as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hdr {
    /// Multiplies all light. The default is 1.
    pub exposure: f32,
    /// The default is [`ToneMapping::Neutral`].
    pub tone_mapping: ToneMapping,
    /// The share, from 0 (the default) to 1, of the light above the threshold that spreads around its source.
    pub bloom: f32,
    /// In exposed light. The default is 1.
    pub bloom_threshold: f32,
}

impl Default for Hdr {
    fn default() -> Self {
        Self { exposure: 1.0, tone_mapping: ToneMapping::Neutral, bloom: 0.0, bloom_threshold: 1.0 }
    }
}
