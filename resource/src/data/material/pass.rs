//! One drawing of a surface.

use std::sync::Arc;

use super::TextureUnit;
use crate::render::{LightKind, Parameters, PipelineState};
use crate::shader::{ShaderProgram, Stage, UniformValue};

/// A value for the uniforms of a name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// What the source calls them.
    pub name: String,
    /// Confines it to one stage.
    pub stage: Option<Stage>,
    /// What they are set to.
    pub value: UniformValue,
}

impl Setting {
    /// A value for both stages.
    pub fn new(name: impl Into<String>, value: UniformValue) -> Self {
        Self { name: name.into(), stage: None, value }
    }
}

/// How often a pass is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Iteration {
    /// The rounds in all, or for each group of lights. Default: 1.
    pub count: u16,
    /// Makes groups of so many lights. Without a light the pass is then not drawn.
    pub lights_a_round: Option<u8>,
    /// Leaves all other lights out of those groups.
    pub light_kind: Option<LightKind>,
    /// Leaves out so many of the object's lights, which are the directional ones and then the nearest.
    pub first_light: u8,
    /// Takes no more of them. Default: 8.
    pub most_lights: u8,
    /// Without this, the object's lights stay in the order of their units. Default: yes.
    pub sorts_lights: bool,
}

impl Default for Iteration {
    fn default() -> Self {
        Self { count: 1, lights_a_round: None, light_kind: None, first_light: 0, most_lights: 8, sorts_lights: true }
    }
}

/// A program with all that it reads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialPass {
    /// What colours it.
    pub program: Arc<ShaderProgram>,
    /// Faces, depth and blending. The camera decides which faces are the front ones.
    pub state: PipelineState,
    /// The colours that automatic values give.
    pub colors: Parameters,
    /// They replace the defaults of uniforms, and later ones earlier ones.
    pub settings: Vec<Setting>,
    /// The textures, by unit.
    pub units: Vec<TextureUnit>,
    /// How often it is drawn.
    pub iteration: Iteration,
    /// Added to the constant depth bias in each further round.
    pub depth_bias_a_round: f32,
    /// In a technique's first pass: its objects are drawn after the others, from back to front.
    pub sorts_by_depth: bool,
}

impl MaterialPass {
    /// An opaque pass that is drawn once.
    pub fn new(program: impl Into<Arc<ShaderProgram>>) -> Self {
        let (program, (state, colors, settings, units, iteration)) = (program.into(), Default::default());
        Self { program, state, colors, settings, units, iteration, depth_bias_a_round: 0.0, sorts_by_depth: false }
    }
}
