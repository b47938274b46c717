//! The material node: a program and its fixed state.

use kulisse_resource::Color;
use kulisse_resource::render::{Blend, Comparison};

use super::below;
use crate::field;
use crate::node::{Declaration, Definition, DefinitionKind, Effects, Field, Node, Register, definition};

kulisse_resource::keywords! {
    enum DepthBufferMode {
        None = "NONE",
        ReadOnly = "READ_ONLY",
        WriteOnly = "WRITE_ONLY",
        ReadAndWrite = "READ_AND_WRITE",
    }

    enum BlendMode {
        None = "NONE",
        Alpha = "ALPHA",
    }

    enum ColorBufferMode {
        None = "NONE",
        WriteOnly = "WRITE_ONLY",
    }

    enum Component {
        Red = "RED",
        Green = "GREEN",
        Blue = "BLUE",
        Alpha = "ALPHA",
        All = "ALL",
        None = "NONE",
    }

    enum SortMode {
        ByMaterial = "BY_MATERIAL",
        ByDepth = "BY_DEPTH",
    }
}

/// A program and its fixed state.
#[derive(Clone)]
pub struct Material {
    material: definition::Material,
    slot: u8,
    depth_mode: DepthBufferMode,
    blend_mode: BlendMode,
    blend: Blend,
    color_mode: ColorBufferMode,
    color_mask: Vec<Component>,
    sort_mode: Option<SortMode>,
    clears_color: bool,
    color: Color,
    clears_depth: bool,
    depth: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            material: definition::Material::default(),
            slot: 0,
            depth_mode: DepthBufferMode::ReadAndWrite,
            blend_mode: BlendMode::None,
            blend: Blend::default(),
            color_mode: ColorBufferMode::WriteOnly,
            color_mask: vec![Component::All],
            sort_mode: None,
            clears_color: false,
            color: Color::BLACK,
            clears_depth: false,
            depth: 1.0,
        }
    }
}

impl Node for Material {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("programId", field!(material.program), "Its program.")
            .links_to(DefinitionKind::Program)
            .required();
        node.attribute("slot", field!(slot), "The slot in which its children find it.");
        node.attribute("visibleFaces", field!(material.state.faces), "The faces that are kept.");
        node.attribute("depthBufferMode", field!(depth_mode), "Whether depth is tested and written.");
        node.attribute("depthTestFunction", field!(material.state.depth_test), "When the depth test passes.");
        node.attribute("variableDepthOffset", field!(material.state.depth_bias_slope), "Polygon offset: the factor.");
        node.attribute("constantDepthOffset", field!(material.state.depth_bias_constant), "Polygon offset: the units.");
        node.attribute("blendMode", field!(blend_mode), "`ALPHA` turns blending on.");
        node.include(field!(blend), declare_blend);
        node.attribute("colorBufferMode", field!(color_mode), "Whether colour is written.");
        node.attribute("colorBufferMask", field!(color_mask), "The components that are written.");
        node.attribute(
            "objectSortMode",
            field!(sort_mode),
            "How geometry is ordered; by depth if depth is not written.",
        );
        node.include(field!(material), declare_order);
        node.attribute("clearColorBuffer", field!(clears_color), "Fills the colour whenever drawing changes to it.");
        node.attribute("colorClearValue", field!(color), "The colour to fill with.");
        node.attribute("clearDepthBuffer", field!(clears_depth), "Fills the depth whenever drawing changes to it.");
        node.attribute("depthClearValue", field!(depth), "The depth to fill with, from 0 to 1.");
        node.unsupported("stencilBufferMode", "NONE");
        node.ignore(&[
            "clearStencilBuffer",
            "stencilClearValue",
            "textureStages",
            "minNumberOfLightStages",
            "maxNumberOfLightStages",
            "parametersStage",
        ]);
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut material = self.material.clone();
        let state = &mut material.state;
        if matches!(self.depth_mode, DepthBufferMode::None | DepthBufferMode::WriteOnly) {
            state.depth_test = Comparison::Always;
        }
        state.depth_write = matches!(self.depth_mode, DepthBufferMode::WriteOnly | DepthBufferMode::ReadAndWrite);
        state.blend = (self.blend_mode == BlendMode::Alpha).then_some(self.blend);
        state.color_write = [Component::Red, Component::Green, Component::Blue, Component::Alpha].map(|component| {
            let is_in_mask = self.color_mask.contains(&component) || self.color_mask.contains(&Component::All);
            is_in_mask && self.color_mode == ColorBufferMode::WriteOnly
        });
        material.sorts_by_depth = self.sort_mode.map_or(!state.depth_write, |mode| mode == SortMode::ByDepth);
        material.clear_color = self.clears_color.then_some(self.color);
        material.clear_depth = self.clears_depth.then_some(self.depth);
        effects.define(Definition::Material(material));
        effects.set_for_children(Register::material(self.slot), effects.node());
    }
}

/// Where in the frame a material is drawn.
pub(super) fn declare_order(material: &mut Declaration<definition::Material>) {
    material.attribute("sortOrder", field!(sort_order), "Higher is drawn later.");
    material
        .attribute("cameraSlot", field!(camera_slot), "The slot that holds its camera.")
        .range(below(Register::CAMERA_SLOTS));
    material.attribute("layerOffset", field!(layer_offset), "Added to the current layer.");
}

fn declare_blend(blend: &mut Declaration<Blend>) {
    macro_rules! both {
        ($part:ident) => {
            Field::new(
                |blend: &Blend| blend.color.$part,
                |blend, value| (blend.color.$part, blend.alpha.$part) = (value, value),
            )
        };
    }
    blend.attribute("srcBlendFunction", both!(source), "The factor on the fragment, for colour and alpha.");
    blend.attribute("dstBlendFunction", both!(destination), "The factor on the target, for colour and alpha.");
    blend.attribute("blendEquation", both!(equation), "How the two are combined, for colour and alpha.");
    blend.attribute("srcColorBlendFunction", field!(color.source), "The factor on the fragment's colour.");
    blend.attribute("dstColorBlendFunction", field!(color.destination), "The factor on the target's colour.");
    blend.attribute("colorBlendEquation", field!(color.equation), "How the colours are combined.");
    blend.attribute("srcAlphaBlendFunction", field!(alpha.source), "The factor on the fragment's alpha.");
    blend.attribute("dstAlphaBlendFunction", field!(alpha.destination), "The factor on the target's alpha.");
    blend.attribute("alphaBlendEquation", field!(alpha.equation), "How the alphas are combined.");
    blend.attribute("blendColor", field!(constant), "What the `CONSTANT` factors refer to.");
}
