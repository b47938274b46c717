//! The light node.

use kulisse_animation::Channel;
use kulisse_resource::Color;

use super::below;
use crate::field;
use crate::node::{Declaration, Definition, Effects, Node, Register, definition};

/// A light.
pub struct Light {
    settings: definition::Light,
    /// Multiplies its colours.
    pub intensity: f32,
    range: f32,
    unit: u8,
}

impl Default for Light {
    fn default() -> Self {
        Self { settings: definition::Light::default(), intensity: 1.0, range: 0.0, unit: 0 }
    }
}

impl Node for Light {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("type", field!(settings.light.kind), "Its shape. It shines along its transform's -Z.");
        node.attribute("ambientColor", field!(settings.light.ambient), "What it adds from all sides.")
            .driven_by(Channel::AmbientColor);
        node.attribute("diffuseColor", field!(settings.light.diffuse), "Its colour.").driven_by(Channel::DiffuseColor);
        node.attribute("specularColor", field!(settings.light.specular), "Its colour in highlights.")
            .driven_by(Channel::SpecularColor);
        node.attribute("intensity", field!(intensity), "Multiplies the three colours.");
        node.attribute("constantAttenuation", field!(settings.light.attenuation.x), "c in 1 / (c + l d + q d²).")
            .at_least(0.0);
        node.attribute("linearAttenuation", field!(settings.light.attenuation.y), "l in that formula.").at_least(0.0);
        node.attribute("quadraticAttenuation", field!(settings.light.attenuation.z), "q in that formula.")
            .at_least(0.0);
        node.attribute("range", field!(range), "The distance at which it has faded out; 0 is none.").at_least(0.0);
        node.attribute("spotExponent", field!(settings.light.spot_exponent), "Higher makes a spot fade sooner.")
            .at_least(0.0);
        node.attribute(
            "spotCutoffAngle",
            field!(settings.light.spot_cutoff),
            "The angle from a spot's axis to its rim.",
        )
        .angle();
        node.attribute("spotInnerAngle", field!(settings.light.spot_inner), "From this angle to its rim a spot fades.")
            .angle();
        node.attribute("lightMask", field!(settings.mask), "Cameras that share a bit see it.").bit_mask();
        node.attribute("castShadows", field!(settings.casts_shadows), "Whether geometry blocks it.");
        node.attribute(
            "shadowDistance",
            field!(settings.shadow_distance),
            "The depth at which a directional light's shadows end; 0 is the far plane.",
        )
        .at_least(0.0);
        node.attribute(
            "shadowMapSize",
            field!(settings.shadow_map_size),
            "The most texels along a side of each shadow map; 0 chooses.",
        )
        .range(0..=8192);
        node.attribute("unit", field!(unit), "The unit in which its children find it.")
            .range(below(Register::LIGHT_UNITS));
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut settings = self.settings;
        let light = &mut settings.light;
        for color in [&mut light.ambient, &mut light.diffuse, &mut light.specular] {
            *color = Color::rgba(color.r * self.intensity, color.g * self.intensity, color.b * self.intensity, color.a);
        }
        light.range = if self.range > 0.0 { self.range } else { f32::INFINITY };
        effects.define(Definition::Light(settings));
        effects.set_for_children(Register::light(self.unit), effects.node());
    }
}
