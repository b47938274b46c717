//! The light node.

use kulisse_animation::Channel;
use kulisse_resource::{Color, render};

use super::below;
use crate::field;
use crate::node::{Declaration, Definition, Effects, Node, Register};

/// A light.
pub struct Light {
    light: render::Light,
    /// Multiplies its colours.
    pub intensity: f32,
    unit: u8,
}

impl Default for Light {
    fn default() -> Self {
        Self { light: render::Light::default(), intensity: 1.0, unit: 0 }
    }
}

impl Node for Light {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("type", field!(light.kind), "Its shape. It shines along its transform's -Z.");
        node.attribute("ambientColor", field!(light.ambient), "What it adds from all sides.")
            .driven_by(Channel::AmbientColor);
        node.attribute("diffuseColor", field!(light.diffuse), "Its colour.").driven_by(Channel::DiffuseColor);
        node.attribute("specularColor", field!(light.specular), "Its colour in highlights.")
            .driven_by(Channel::SpecularColor);
        node.attribute("intensity", field!(intensity), "Multiplies the three colours.");
        node.attribute("constantAttenuation", field!(light.attenuation.x), "c in 1 / (c + l d + q d²).").at_least(0.0);
        node.attribute("linearAttenuation", field!(light.attenuation.y), "l in that formula.").at_least(0.0);
        node.attribute("quadraticAttenuation", field!(light.attenuation.z), "q in that formula.").at_least(0.0);
        node.attribute("spotExponent", field!(light.spot_exponent), "Higher makes a spot fade sooner.").at_least(0.0);
        node.attribute("spotCutoffAngle", field!(light.spot_cutoff), "The angle from a spot's axis to its rim.")
            .angle();
        node.attribute("unit", field!(unit), "The unit in which its children find it.")
            .range(below(Register::LIGHT_UNITS));
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut light = self.light;
        for color in [&mut light.ambient, &mut light.diffuse, &mut light.specular] {
            *color = Color::rgba(color.r * self.intensity, color.g * self.intensity, color.b * self.intensity, color.a);
        }
        effects.define(Definition::Light(light));
        effects.set_for_children(Register::light(self.unit), effects.node());
    }
}
