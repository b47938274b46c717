//! A material that needs no program, and adds its light to what is behind it.

use kulisse::graph::field;
use kulisse::graph::node::{Declaration, Definition, Effects, Node, Register, definition};
use kulisse::resource::render::{Blend, BlendFactor, FixedProgram, Program};

/// `MyApp::Material`.
#[derive(Default)]
pub struct Material {
    glows: bool,
    slot: u8,
}

impl Node for Material {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("glows", field!(glows), "Adds to what is behind it, rather than covering that.");
        node.attribute("slot", field!(slot), "The slot in which its children find it.");
    }

    fn resolve(&self, effects: &mut Effects) {
        let (mut program, mut blend) = (FixedProgram::default(), Blend::default());
        (program.coloring, program.textures[0]) = (true, true);
        if self.glows {
            blend.color.destination = BlendFactor::One;
        }
        let mut material = definition::Material::default();
        (material.program, material.sorts_by_depth) = (Some(effects.node()), true);
        (material.state.blend, material.state.depth_write) = (Some(blend), false);

        effects.define(Definition::Program(Program::Fixed(program)));
        effects.define(Definition::Material(material));
        effects.set_for_children(Register::material(self.slot), effects.node());
    }
}
