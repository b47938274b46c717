//! The push constants of a shader.

use bytemuck::{Pod, Zeroable};
use kulisse_resource::render::{Comparison, Draw, PipelineState};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShaderConstants {
    /// What the instance index lacks of the row of uniforms.
    row_offset: u32,
    alpha_test: AlphaTest,
}

impl ShaderConstants {
    pub(crate) fn new(draw: &Draw, alpha_test: Option<AlphaTest>) -> Self {
        let row_offset = draw.first_row.wrapping_sub(draw.instances.start);
        Self { row_offset, alpha_test: alpha_test.unwrap_or(AlphaTest::ALL) }
    }
}

/// A fragment stays if its alpha lies in a closed interval, or else outside it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct AlphaTest {
    low: f32,
    high: f32,
    outside: u32,
}

impl AlphaTest {
    /// No alpha lies within its interval.
    const ALL: Self = Self { low: 1.0, high: 0.0, outside: 1 };

    /// `None` if all fragments stay.
    pub(crate) fn of(state: &PipelineState) -> Option<Self> {
        let cutoff = state.alpha_cutoff;
        let (low, high, outside) = match state.alpha_test {
            Comparison::Always => return None,
            Comparison::GreaterOrEqual if cutoff <= 0.0 => return None,
            Comparison::Never => (Self::ALL.low, Self::ALL.high, false),
            Comparison::GreaterOrEqual => (cutoff, f32::INFINITY, false),
            Comparison::Less => (cutoff, f32::INFINITY, true),
            Comparison::LessOrEqual => (f32::NEG_INFINITY, cutoff, false),
            Comparison::Greater => (f32::NEG_INFINITY, cutoff, true),
            Comparison::Equal => (cutoff, cutoff, false),
            Comparison::NotEqual => (cutoff, cutoff, true),
        };
        Some(Self { low, high, outside: outside.into() })
    }
}
