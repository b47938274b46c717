//! Nodes that make something current for the rest of the walk, and the fence that stops them.

use super::below;
use crate::node::{Declaration, DefinitionKind, Effects, Node, Register};
use crate::{NodeId, field};

#[derive(Default)]
pub(super) struct SubState;

impl Node for SubState {
    fn declare(_: &mut Declaration<Self>) {}

    fn resolve(&self, effects: &mut Effects) {
        effects.fence();
    }
}

#[derive(Default)]
pub(super) struct LayerState {
    index: u8,
}

impl Node for LayerState {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("index", field!(index), "The layer; higher ones are drawn later.");
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.set_layer(self.index);
    }
}

/// Declares a node that puts the definition named by one attribute into the register chosen by another.
macro_rules! state_node {
    ($name:ident, $link:literal, $kind:ident, $index:literal, $range:expr, $register:path) => {
        #[derive(Default)]
        pub(super) struct $name {
            target: Option<NodeId>,
            index: u8,
        }

        impl Node for $name {
            fn declare(node: &mut Declaration<Self>) {
                node.attribute($link, field!(target), "What becomes current.")
                    .links_to(DefinitionKind::$kind)
                    .required();
                node.attribute($index, field!(index), "Where it becomes current.").range($range);
            }

            fn resolve(&self, effects: &mut Effects) {
                effects.set($register(self.index), self.target);
            }
        }
    };
}

state_node!(CameraState, "cameraId", Camera, "slot", below(Register::CAMERA_SLOTS), Register::camera);
state_node!(MaterialState, "materialId", Material, "slot", 0..=255, Register::material);
state_node!(ParametersState, "parametersId", Parameters, "slot", 0..=255, Register::parameters);
state_node!(LightState, "lightId", Light, "unit", below(Register::LIGHT_UNITS), Register::light);
state_node!(TimelineState, "timelineId", Timeline, "unit", below(Register::TIMELINE_UNITS), Register::timeline);

#[derive(Default)]
pub(super) struct TextureState {
    texture: Option<NodeId>,
    unit: u8,
    slot: u8,
}

impl Node for TextureState {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("textureId", field!(texture), "What becomes current.")
            .links_to(DefinitionKind::Texture)
            .required();
        node.attribute("unit", field!(unit), "The unit in which it becomes current.")
            .range(below(Register::TEXTURE_UNITS));
        node.attribute("slot", field!(slot), "The slot of that unit.");
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.set(Register::texture(self.unit, self.slot), self.texture);
    }
}
