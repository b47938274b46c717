//! The properties of a pass that set faces, depth and blending.

use kulisse_resource::render::BlendFactor::{self, *};
use kulisse_resource::render::{Blend, BlendEquation, BlendTerm, Comparison, Faces, PipelineState, PolygonMode};

use super::values::{Result, Values};

pub(super) const PROPERTIES: &str = "scene_blend separate_scene_blend scene_blend_op separate_scene_blend_op \
    depth_check depth_write depth_func depth_bias alpha_rejection cull_hardware polygon_mode colour_write";

const SHORTHANDS: [(&str, [BlendFactor; 2]); 5] = [
    ("add", [One, One]),
    ("modulate", [DstColor, Zero]),
    ("colour_blend", [SrcColor, OneMinusSrcColor]),
    ("alpha_blend", [SrcAlpha, OneMinusSrcAlpha]),
    ("replace", [One, Zero]),
];
const FACTORS: [(&str, BlendFactor); 10] = [
    ("one", One),
    ("zero", Zero),
    ("src_colour", SrcColor),
    ("dest_colour", DstColor),
    ("src_alpha", SrcAlpha),
    ("dest_alpha", DstAlpha),
    ("one_minus_src_colour", OneMinusSrcColor),
    ("one_minus_dest_colour", OneMinusDstColor),
    ("one_minus_src_alpha", OneMinusSrcAlpha),
    ("one_minus_dest_alpha", OneMinusDstAlpha),
];
const EQUATIONS: [(&str, BlendEquation); 5] = [
    ("add", BlendEquation::Add),
    ("subtract", BlendEquation::Subtract),
    ("reverse_subtract", BlendEquation::ReverseSubtract),
    ("min", BlendEquation::Min),
    ("max", BlendEquation::Max),
];
pub(super) const COMPARISONS: [(&str, Comparison); 8] = [
    ("always_fail", Comparison::Never),
    ("always_pass", Comparison::Always),
    ("less", Comparison::Less),
    ("less_equal", Comparison::LessOrEqual),
    ("equal", Comparison::Equal),
    ("not_equal", Comparison::NotEqual),
    ("greater_equal", Comparison::GreaterOrEqual),
    ("greater", Comparison::Greater),
];
/// Ogre names the faces that are removed.
const CULLING: [(&str, Faces); 3] =
    [("clockwise", Faces::Front), ("anticlockwise", Faces::Back), ("none", Faces::Both)];
const REPLACE: BlendTerm = BlendTerm { source: One, destination: Zero, equation: BlendEquation::Add };

pub(super) struct State {
    state: PipelineState,
    /// For colour and for alpha.
    terms: [BlendTerm; 2],
    checks_depth: bool,
}

impl State {
    pub(super) fn new() -> Self {
        Self { state: PipelineState::default(), terms: [REPLACE; 2], checks_depth: true }
    }

    /// `name` is one of [`PROPERTIES`].
    pub(super) fn read(&mut self, name: &str, values: &mut Values<'_>) -> Result<()> {
        let (state, is_separate) = (&mut self.state, name.starts_with("separate_"));
        match name {
            "scene_blend" | "separate_scene_blend" => {
                let is_short = values.left() <= 1 + usize::from(is_separate);
                let mut pair = || match is_short {
                    true => values.choice(&SHORTHANDS),
                    false => Ok([values.choice(&FACTORS)?, values.choice(&FACTORS)?]),
                };
                let color = pair()?;
                let alpha = if is_separate { pair()? } else { color };
                for (term, factors) in self.terms.iter_mut().zip([color, alpha]) {
                    [term.source, term.destination] = factors;
                }
            }
            "scene_blend_op" | "separate_scene_blend_op" => {
                let color = values.choice(&EQUATIONS)?;
                let alpha = if is_separate { values.choice(&EQUATIONS)? } else { color };
                (self.terms[0].equation, self.terms[1].equation) = (color, alpha);
            }
            "depth_check" => self.checks_depth = values.flag()?,
            "depth_write" => state.depth_write = values.flag()?,
            "depth_func" => state.depth_test = values.choice(&COMPARISONS)?,
            // Ogre's goes towards the camera.
            "depth_bias" => {
                let bias = values.numbers(1..=2)?;
                (state.depth_bias_constant, state.depth_bias_slope) =
                    (0.0 - bias[0], 0.0 - bias.get(1).unwrap_or(&0.0));
            }
            "alpha_rejection" => {
                let (test, level) = (values.choice(&COMPARISONS)?, values.numbers(0..=1)?);
                (state.alpha_test, state.alpha_cutoff) = match test {
                    Comparison::Always => (Comparison::GreaterOrEqual, 0.0),
                    _ => (test, level.first().unwrap_or(&0.0) / 255.0),
                };
            }
            "cull_hardware" => state.faces = values.choice(&CULLING)?,
            "polygon_mode" => state.polygon_mode = values.keyword::<PolygonMode>()?,
            _ if values.left() > 1 => {
                state.color_write = [values.flag()?, values.flag()?, values.flag()?, values.flag()?];
            }
            _ => state.color_write = [values.flag()?; 4],
        }
        Ok(())
    }

    /// Also says whether the pass reads what is in the target.
    pub(super) fn finish(self) -> (PipelineState, bool) {
        let Self { mut state, terms: [color, alpha], checks_depth } = self;
        // Neither OpenGL nor Direct3D writes depth without the test.
        if !checks_depth {
            (state.depth_test, state.depth_write) = (Comparison::Always, false);
        }
        if [color, alpha] != [REPLACE; 2] {
            let blend = state.blend.insert(Blend::default());
            (blend.color, blend.alpha) = (color, alpha);
        }
        let reads_target = color.destination != Zero
            || matches!(color.source, DstColor | OneMinusDstColor | DstAlpha | OneMinusDstAlpha)
            || matches!(color.equation, BlendEquation::Min | BlendEquation::Max);
        (state, reads_target)
    }
}
