//! The edges of all triangles, over the picture.

use std::ops::Range;

use kulisse_resource::Color;
use kulisse_resource::render::{Blend, BlendFactor, Comparison, Draw, PolygonMode, ProgramId};

use super::lists::Lists;
use crate::Scene;

/// A line is not rasterised as its triangle is, and must still pass against that one's depth.
const DEPTH_BIAS: f32 = -1.5;

/// A program that draws opaque white, and the colour that blending makes of that.
#[derive(Clone, Copy)]
pub(super) struct Wires {
    pub(super) program: ProgramId,
    pub(super) color: Color,
}

impl Scene {
    /// Has the edges of triangles drawn over all geometry outside overlays, in this colour and with its opacity.
    ///
    /// They are hidden as their triangles are, and follow skins and morphs, but not a vertex shader.
    pub fn set_wireframe(&mut self, color: Option<Color>) {
        self.drawing.wireframe = color;
    }
}

impl Wires {
    /// Repeats some draws at the end of the last pass.
    pub(super) fn trace(self, draws: Range<usize>, lists: &mut Lists) {
        let Color { r, g, b, a } = self.color;
        let mut blend = Blend::default();
        (blend.color.source, blend.color.destination) =
            (BlendFactor::ConstantColor, BlendFactor::OneMinusConstantAlpha);
        blend.constant = Color::rgba(r * a, g * a, b * a, a);
        for index in draws {
            let solid = &lists.draws[index];
            let mut wire = Draw::new(self.program, solid.mesh, solid.instances.clone());
            (wire.is_deformed, wire.scissor) = (solid.is_deformed, solid.scissor);
            let state = &mut wire.state;
            (state.faces, state.front_face) = (solid.state.faces, solid.state.front_face);
            if solid.state.depth_test == Comparison::Always {
                state.depth_test = Comparison::Always;
            }
            (state.polygon_mode, state.blend, state.depth_write) = (PolygonMode::Wireframe, Some(blend), false);
            (state.depth_bias_slope, state.depth_bias_constant) = (DEPTH_BIAS, DEPTH_BIAS);
            lists.draws.push(wire);
        }
        lists.passes.last_mut().into_iter().for_each(|pass| pass.draws.end = lists.draws.len() as u32);
    }
}
