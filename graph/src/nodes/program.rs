//! The built-in programs and their parameters.

use kulisse_animation::Channel;
use kulisse_resource::render::{self, Parameters, Program};

use crate::field;
use crate::node::{Declaration, Definition, Effects, Field, Node, Register};

kulisse_resource::keywords! {
    enum LightModel {
        OneSided = "ONE_SIDED",
        TwoSided = "TWO_SIDED",
    }
}

/// The program with colours, textures and classic lighting.
#[derive(Default)]
pub struct FixedProgram {
    program: render::FixedProgram,
}

impl Node for FixedProgram {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("coloringEnabled", field!(program.coloring), "Uses the parameters; otherwise all is white.");
        node.attribute("vertexColoringEnabled", field!(program.vertex_coloring), "Uses the colours of the vertices.");
        node.attribute("lightingEnabled", field!(program.lighting), "Uses the light in unit 0.");
        node.attribute("textureUnit0Enabled", field!(program.textures[0]), "Multiplies by the texture in unit 0.");
        node.attribute("textureUnit1Enabled", field!(program.textures[1]), "Multiplies by the texture in unit 1.");
        let model = Field::new(
            |node: &Self| if node.program.two_sided { LightModel::TwoSided } else { LightModel::OneSided },
            |node, model| node.program.two_sided = model == LightModel::TwoSided,
        );
        node.attribute("lightModel", model, "Whether back faces are lit from their own side.");
        node.ignore(&["numberOfTextureUnits"]);
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.define(Definition::Program(Program::Fixed(self.program)));
    }
}

/// The metallic-roughness program. Its maps are the textures in the units 0 to 4.
#[derive(Default)]
#[non_exhaustive]
pub struct PbrProgram;

impl Node for PbrProgram {
    fn declare(_: &mut Declaration<Self>) {}

    fn resolve(&self, effects: &mut Effects) {
        effects.define(Definition::Program(Program::MetallicRoughness));
    }
}

/// What the parameters of both programs share.
#[derive(Clone, Default)]
struct Surface {
    values: Parameters,
    slot: u8,
}

impl Surface {
    fn declare(surface: &mut Declaration<Self>) {
        surface.attribute("alpha", field!(values.diffuse.a), "The opacity alone.").driven_by(Channel::Alpha);
        surface
            .attribute("emissiveColor", field!(values.emissive), "What it shows without light.")
            .driven_by(Channel::EmissiveColor);
        surface.attribute("slot", field!(slot), "The slot in which its children find it.");
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.define(Definition::Parameters(self.values));
        effects.set_for_children(Register::parameters(self.slot), effects.node());
    }
}

/// The colours for a `FixedProgram`.
#[derive(Default)]
pub struct FixedParameters {
    surface: Surface,
}

impl FixedParameters {
    /// The colours.
    pub fn values(&self) -> &Parameters {
        &self.surface.values
    }

    /// The colours, to change.
    pub fn values_mut(&mut self) -> &mut Parameters {
        &mut self.surface.values
    }
}

impl Node for FixedParameters {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("diffuseColor", field!(surface.values.diffuse), "The colour, and the opacity.")
            .driven_by(Channel::DiffuseColor);
        node.attribute("ambientColor", field!(surface.values.ambient), "Its answer to a light's ambient colour.")
            .driven_by(Channel::AmbientColor);
        node.attribute("specularColor", field!(surface.values.specular), "The colour of highlights.")
            .driven_by(Channel::SpecularColor);
        node.attribute("shininess", field!(surface.values.shininess), "Higher makes highlights smaller.").at_least(0.0);
        node.include(field!(surface), Surface::declare);
    }

    fn resolve(&self, effects: &mut Effects) {
        self.surface.resolve(effects);
    }
}

/// The colours for a `PbrProgram`.
#[derive(Default)]
pub struct PbrParameters {
    surface: Surface,
}

impl PbrParameters {
    /// The colours. The diffuse one is the base colour.
    pub fn values(&self) -> &Parameters {
        &self.surface.values
    }

    /// The colours, to change.
    pub fn values_mut(&mut self) -> &mut Parameters {
        &mut self.surface.values
    }
}

impl Node for PbrParameters {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("baseColor", field!(surface.values.diffuse), "The linear base colour, and the opacity.")
            .driven_by(Channel::DiffuseColor);
        node.attribute("metallic", field!(surface.values.metallic), "0 for a dielectric, 1 for a metal.")
            .at_least(0.0)
            .driven_by(Channel::Metallic);
        node.attribute("roughness", field!(surface.values.roughness), "Perceptual roughness, from 0 to 1.")
            .at_least(0.0)
            .driven_by(Channel::Roughness);
        node.include(field!(surface), Surface::declare);
    }

    fn resolve(&self, effects: &mut Effects) {
        self.surface.resolve(effects);
    }
}
